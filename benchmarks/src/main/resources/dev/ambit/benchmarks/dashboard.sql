-- What a dashboard asks, each beside the fastest SQL that we found for the base table. :paid stands for the condition of revenue.

-- @totals {"metrics": ["revenue", "order_count", "average_order_value"]}
SELECT sum(amount) FILTER (WHERE :paid), count(*) FILTER (WHERE status <> 'cancelled'), round(avg(amount) FILTER (WHERE :paid), 2) FROM orders

-- @by-channel {"metrics": ["revenue", "order_count"], "dimensions": ["orders.channel"]}
SELECT channel, sum(amount) FILTER (WHERE :paid), count(*) FILTER (WHERE status <> 'cancelled') FROM orders GROUP BY 1 ORDER BY 1

-- @by-month {"metrics": ["revenue"], "timeGrain": "month"}
SELECT date_trunc('month', order_date::timestamp)::date, sum(a)
FROM (SELECT order_date, sum(amount) FILTER (WHERE :paid) AS a FROM orders GROUP BY 1) d GROUP BY 1 ORDER BY 1

-- @by-department {"metrics": ["revenue"], "dimensions": ["sys_dept.name"], "filters": ["orders.channel = 'web'"]}
SELECT name, sum(a) FROM (SELECT dept_id, sum(amount) FILTER (WHERE :paid) AS a FROM orders WHERE channel = 'web' GROUP BY 1) o
LEFT JOIN sys_dept d ON d.id = dept_id GROUP BY 1 ORDER BY 1

-- @this-year {"metrics": ["revenue"], "dimensions": ["orders.channel"], "timeGrain": "quarter", "timeRange": {"from": ":year"}}
SELECT date_trunc('quarter', order_date::timestamp)::date, channel, sum(amount) FILTER (WHERE :paid)
FROM orders WHERE order_date >= ':year' GROUP BY 1, 2 ORDER BY 1, 2

-- @growth {"metrics": ["revenue", "revenue_growth"], "timeGrain": "month"}
WITH m AS (
  SELECT date_trunc('month', order_date::timestamp)::date AS t, sum(a) AS a
  FROM (SELECT order_date, sum(amount) FILTER (WHERE :paid) AS a FROM orders GROUP BY 1) d GROUP BY 1)
SELECT m.t, m.a, round(m.a / nullif(b.a, 0) - 1, 4) FROM m LEFT JOIN m b ON b.t = (m.t - INTERVAL '1 year')::date ORDER BY 1
