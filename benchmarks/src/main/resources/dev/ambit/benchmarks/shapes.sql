-- Queries whose selective condition is one that a fence tends to keep from an index.

-- @key-subquery A key found by a subquery
SELECT id, quantity * 2 FROM order_items WHERE order_id = (SELECT id FROM orders WHERE id = 1200)

-- @function-then-limit A function's result, then the newest ten
SELECT id, amount FROM orders WHERE lower(status) = 'paid' ORDER BY id DESC LIMIT 10

-- @function-then-join A function's result, joined to items
SELECT c.name, round(sum(i.quantity * i.unit_price), 1)
FROM customers c JOIN orders o ON o.customer_id = c.id JOIN order_items i ON i.order_id = o.id
WHERE lower(c.name) LIKE 'amber labs 1%0' GROUP BY c.name

-- @computed-top-five A computed top five, joined to items
WITH top AS (SELECT id, round(amount / 1.13, 2) AS net FROM orders WHERE order_date >= current_date - 7 ORDER BY net DESC, id LIMIT 5)
SELECT top.id, top.net, i.product_id, i.quantity FROM top JOIN order_items i ON i.order_id = top.id

-- @params-table A date from a one-row table
WITH params AS (SELECT current_date - interval '7 days' AS since)
SELECT o.status, count(*) FROM orders o, params p WHERE o.order_date >= p.since GROUP BY 1

-- @truncated-day A truncated time, joined to items
SELECT sum(i.quantity) FROM orders o JOIN order_items i ON i.order_id = o.id
WHERE date_trunc('day', o.created_at) = current_date - 3

-- @calendar-anti-table A calendar, with `NOT EXISTS`
WITH days AS (SELECT generate_series(current_date - 365, current_date, interval '1 day')::date AS day)
SELECT count(*) FROM days WHERE NOT EXISTS (SELECT FROM orders WHERE order_date = day AND amount > 8000)

-- @recursive-numbers Subqueries keyed by a recursive table
WITH RECURSIVE k (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM k WHERE n < 40)
SELECT n, (SELECT max(amount) FROM orders WHERE order_date = current_date - n) FROM k

-- @exists-json `EXISTS` over a join, with a cast
SELECT count(*) FROM orders o WHERE EXISTS (
  SELECT FROM customers c JOIN tickets t ON t.customer_id = c.id WHERE c.id = o.customer_id AND (t.details ->> 'rating')::int < 3)

-- @window-items A window, then a join
WITH t AS (SELECT id, row_number() OVER (PARTITION BY user_id ORDER BY id DESC) AS n FROM orders)
SELECT t.id, sum(quantity) FROM t JOIN order_items ON order_id = t.id WHERE n = 1 GROUP BY 1
