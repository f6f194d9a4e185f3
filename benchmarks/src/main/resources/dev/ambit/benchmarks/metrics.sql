-- Metric requests, each beside the fastest SQL that we found for it. :paid stands for the condition of revenue.

-- @by-channel {"metrics": ["revenue", "order_count"], "dimensions": ["orders.channel"]}
SELECT channel, sum(amount) FILTER (WHERE :paid), count(*) FILTER (WHERE status <> 'cancelled') FROM orders GROUP BY 1 ORDER BY 1

-- @by-month {"metrics": ["revenue"], "timeGrain": "month"}
SELECT date_trunc('month', order_date::timestamp)::date, sum(a)
FROM (SELECT order_date, sum(amount) FILTER (WHERE :paid) AS a FROM orders GROUP BY 1) d GROUP BY 1 ORDER BY 1

-- @by-level {"metrics": ["revenue"], "dimensions": ["customers.level"]}
SELECT level, sum(amount) FILTER (WHERE :paid) FROM orders LEFT JOIN customers c ON c.id = customer_id GROUP BY 1 ORDER BY 1

-- @top-five {"metrics": ["revenue"], "dimensions": ["orders.customer_id"], "orderBy": ["-revenue"], "limit": 5}
SELECT customer_id, sum(amount) FILTER (WHERE :paid) FROM orders GROUP BY 1 ORDER BY 2 DESC NULLS LAST, 1 LIMIT 5

-- @fan-out {"metrics": ["revenue"], "dimensions": ["products.category"]}
SELECT category, sum(amount) FILTER (WHERE :paid)
FROM orders o LEFT JOIN (SELECT DISTINCT order_id, category FROM order_items LEFT JOIN products p ON p.id = product_id) i ON order_id = o.id
GROUP BY 1 ORDER BY 1

-- @filter-on-details {"metrics": ["revenue"], "filters": ["products.price > 400"]}
SELECT sum(amount) FROM orders o
WHERE :paid AND EXISTS (SELECT FROM order_items JOIN products p ON p.id = product_id WHERE order_id = o.id AND price > 400)

-- @two-tables {"metrics": ["revenue_per_customer"], "dimensions": ["customers.level"]}
SELECT level, round(r / nullif(n, 0), 2)
FROM (SELECT level, sum(amount) FILTER (WHERE :paid) AS r FROM orders LEFT JOIN customers c ON c.id = customer_id GROUP BY 1) o
FULL JOIN (SELECT level, count(*) AS n FROM customers GROUP BY 1) c USING (level) ORDER BY 1

-- @year-to-date {"metrics": ["revenue", "revenue_to_date"], "timeGrain": "day"}
WITH d AS (SELECT order_date, sum(amount) FILTER (WHERE :paid) AS a FROM orders GROUP BY 1)
SELECT t::date, a, sum(a) OVER (PARTITION BY date_trunc('year', t) ORDER BY t)
FROM generate_series((SELECT min(order_date) FROM d)::timestamp, (SELECT max(order_date) FROM d), '1 day') t LEFT JOIN d ON order_date = t::date ORDER BY 1

-- @growth {"metrics": ["revenue", "revenue_growth"], "dimensions": ["orders.channel"], "timeGrain": "month"}
WITH m AS (
  SELECT date_trunc('month', order_date::timestamp)::date AS t, channel, sum(a) AS a
  FROM (SELECT order_date, channel, sum(amount) FILTER (WHERE :paid) AS a FROM orders GROUP BY 1, 2) d GROUP BY 1, 2)
SELECT m.t, m.channel, m.a, round(m.a / nullif(b.a, 0) - 1, 4)
FROM m LEFT JOIN m b ON b.t = (m.t - INTERVAL '1 year')::date AND b.channel = m.channel ORDER BY 1, 2

-- @weekly-buyers {"metrics": ["weekly_buyers"], "timeGrain": "day"}
WITH seen AS (SELECT customer_id, order_date AS d, bool_or(:paid) AS paid FROM orders GROUP BY 1, 2),
spells AS (SELECT d, least(d + 7, lead(d) OVER (PARTITION BY customer_id ORDER BY d)) AS e FROM seen WHERE paid),
changes AS (SELECT day, sum(n) AS n FROM spells, LATERAL (VALUES (d, 1), (e, -1)) v (day, n) GROUP BY 1)
SELECT t::date, coalesce(sum(n) OVER (ORDER BY t), 0)::bigint
FROM generate_series((SELECT min(d) FROM seen)::timestamp, (SELECT max(d) FROM seen), '1 day') t LEFT JOIN changes ON day = t::date ORDER BY 1
