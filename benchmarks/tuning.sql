-- Model-written questions to tune on: benchmarks/run benchmarks/tuning.sql

-- @calendar-anti Days without a paid order at a partner
SELECT day FROM generate_series(current_date - 90, current_date, '1 day') AS g (day)
WHERE NOT EXISTS (SELECT FROM orders WHERE order_date = day::date AND status = 'paid' AND channel = 'partner')

-- @calendar-anti-table The same from a table of days
WITH days AS (SELECT generate_series(current_date - 365, current_date, interval '1 day')::date AS day)
SELECT count(*) FROM days WHERE NOT EXISTS (SELECT FROM orders WHERE order_date = day AND amount > 8000)

-- @calendar-anti-unindexed Days without a ticket
SELECT g::date FROM generate_series(current_date - 120, current_date, interval '1 day') g
WHERE NOT EXISTS (SELECT FROM tickets t WHERE t.opened_at::date = g::date)

-- @calendar-anti-offset Days without a ticket, by arithmetic
SELECT current_date - k FROM generate_series(0, 100) k WHERE NOT EXISTS (SELECT FROM tickets WHERE opened_at::date = current_date - k)

-- @calendar-anti-truncated Months without an urgent ticket
SELECT m FROM generate_series(date_trunc('month', localtimestamp) - interval '2 years', localtimestamp, interval '1 month') m
WHERE NOT EXISTS (SELECT FROM tickets WHERE date_trunc('month', opened_at) = m AND priority = 'urgent')

-- @calendar-anti-range Hours without an order
SELECT h FROM generate_series(current_date - interval '1 day', current_date, interval '1 hour') h
WHERE NOT EXISTS (SELECT FROM orders WHERE order_date >= current_date - 2 AND created_at >= h AND created_at < h + interval '1 hour')

-- @numbers-anti Missing order numbers
SELECT count(*) FROM generate_series(1, 50000) k WHERE NOT EXISTS (SELECT FROM orders WHERE id = k)

-- @calendar-outer Orders for each day
SELECT g, count(o.id) FROM generate_series(current_date - 13, current_date, interval '1 day') g LEFT JOIN orders o ON o.order_date = g::date GROUP BY g

-- @calendar-inner Orders on some Mondays
SELECT k, sum(amount) FROM generate_series(0, 9) k JOIN orders ON order_date = current_date - 7 * k GROUP BY k

-- @calendar-range-join Orders for each of four weeks
SELECT w, count(o.id) FROM generate_series(current_date - 28, current_date - 7, interval '7 days') w
LEFT JOIN orders o ON o.order_date >= w AND o.order_date < w + interval '7 days' GROUP BY w

-- @tree-scalars Counts down the tree
WITH RECURSIVE t (id, path) AS (SELECT id, name::text FROM sys_dept WHERE parent_id IS NULL UNION ALL SELECT d.id, path || '/' || name FROM t JOIN sys_dept d ON parent_id = t.id)
SELECT path, (SELECT count(*) FROM orders o WHERE o.dept_id = t.id), (SELECT count(*) FROM tickets k WHERE k.dept_id = t.id) FROM t

-- @recursive-weeks Revenue for each of ten weeks
WITH RECURSIVE w (since) AS (SELECT current_date - 70 UNION ALL SELECT since + 7 FROM w WHERE since < current_date - 7)
SELECT since, (SELECT sum(amount) FROM orders WHERE order_date >= since AND order_date < since + 7) FROM w

-- @recursive-numbers The largest order of some days
WITH RECURSIVE k (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM k WHERE n < 40)
SELECT n, (SELECT max(amount) FROM orders WHERE order_date = current_date - n) FROM k

-- @exists-cast Customers with a large line
SELECT count(*) FROM customers c WHERE EXISTS (
  SELECT FROM orders o JOIN order_items i ON i.order_id = o.id WHERE o.customer_id = c.id AND o.reference::bigint > 1000 AND i.quantity > 5)

-- @exists-cast-few A few customers with a dear item
SELECT name FROM customers c WHERE c.id < 3000 AND EXISTS (
  SELECT FROM orders o JOIN order_items i ON i.order_id = o.id WHERE o.customer_id = c.id AND i.unit_price::int > 800)

-- @exists-json Orders of customers who complained
SELECT count(*) FROM orders o WHERE EXISTS (
  SELECT FROM customers c JOIN tickets t ON t.customer_id = c.id WHERE c.id = o.customer_id AND (t.details ->> 'rating')::int < 3)

-- @exists-unindexed Buyers of a late reference
SELECT count(*) FROM users u WHERE EXISTS (SELECT FROM orders o WHERE o.buyer_id = u.id AND o.reference::int > 499000)

-- @in-cast Customers by a cast in a list
SELECT count(*) FROM customers WHERE id IN (SELECT customer_id FROM orders o JOIN order_items i ON i.order_id = o.id WHERE reference::int % 7 = 0 AND quantity = 1)

-- @window-join The largest order of each gold customer
SELECT c.name, t.amount FROM customers c JOIN (SELECT customer_id, amount, rank() OVER (PARTITION BY customer_id ORDER BY amount DESC) r FROM orders) t
ON t.customer_id = c.id AND r = 1 WHERE c.level = 'gold'

-- @window-items The items of each seller's newest order
WITH t AS (SELECT id, row_number() OVER (PARTITION BY user_id ORDER BY id DESC) AS n FROM orders)
SELECT t.id, sum(quantity) FROM t JOIN order_items ON order_id = t.id WHERE n = 1 GROUP BY 1

-- @window-key One customer's orders, each with the one before
SELECT * FROM (SELECT customer_id, id, lag(amount) OVER (PARTITION BY customer_id ORDER BY id) FROM orders) t WHERE customer_id = 1000

-- @window-share Items of orders that are most of their customer's total
SELECT count(*) FROM (SELECT id, amount / sum(amount) OVER (PARTITION BY customer_id) AS share FROM orders) t JOIN order_items i ON i.order_id = t.id WHERE share > 0.6

-- @grouped-join Customers with a high average, and their tickets
SELECT count(*) FROM (SELECT customer_id, round(avg(amount)) AS mean FROM orders GROUP BY 1) a JOIN tickets t USING (customer_id) WHERE mean > 5000

-- @small-lines Lines far below their product's mean
SELECT sum(i.unit_price) FROM order_items i JOIN products p ON p.id = i.product_id
WHERE p.id = 7 AND i.id < 200000 AND i.quantity < (SELECT 0.5 * avg(quantity) FROM order_items WHERE product_id = p.id AND id < 5000)

-- @late-priority Late orders by channel
SELECT channel, sum(CASE WHEN shipped_at > created_at + interval '5 days' THEN 1 ELSE 0 END) FROM orders o
WHERE order_date >= current_date - 90 AND EXISTS (SELECT FROM order_items WHERE order_id = o.id AND quantity * 2 > 8) GROUP BY 1

-- @discounted Revenue after discount
SELECT c.city, round(sum(i.unit_price * i.quantity * (1 - coalesce(o.discount, 0))::numeric)) FROM customers c JOIN orders o ON o.customer_id = c.id
JOIN order_items i ON i.order_id = o.id WHERE o.order_date >= current_date - 200 GROUP BY 1

-- @either Lines of one kind or another
SELECT sum(quantity) FROM order_items i JOIN products p ON p.id = i.product_id
WHERE (p.id = 3 AND quantity BETWEEN 1 AND 1 + 2) OR (p.id = 9 AND quantity * 2 > 6)

-- @two-years Customers who grew
WITH y AS (SELECT customer_id, extract(year FROM order_date) AS year, sum(amount) AS total FROM orders GROUP BY 1, 2)
SELECT count(*) FROM y a JOIN y b ON a.customer_id = b.customer_id AND b.year = a.year + 1 WHERE b.total > 1.5 * a.total

-- @union-lookup One customer's events
SELECT * FROM (SELECT customer_id, 'no. ' || id AS what FROM orders UNION ALL SELECT customer_id, subject || '!' FROM tickets) e WHERE customer_id = 1000

-- @distinct-on-lookup One customer's dearest order
SELECT * FROM (SELECT DISTINCT ON (customer_id) customer_id, round(amount) FROM orders ORDER BY customer_id, amount DESC) t WHERE customer_id = 1000

-- @transitive One customer beside their totals
SELECT c.name, t.mean FROM customers c JOIN (SELECT customer_id, round(avg(amount)) AS mean FROM orders GROUP BY 1) t ON t.customer_id = c.id WHERE c.id = 1000

-- @transitive-outer The same with an outer join
SELECT c.name, t.mean FROM customers c LEFT JOIN (SELECT customer_id, round(avg(amount)) AS mean FROM orders GROUP BY 1) t ON t.customer_id = c.id WHERE c.id = 1000

-- @outer-computed Recent orders with the items that they have
SELECT o.id, sum(quantity) FROM orders o LEFT JOIN order_items i ON i.order_id = o.id AND i.quantity * i.unit_price > o.amount / 2 WHERE order_date >= current_date - 5 GROUP BY 1

-- @outer-failing New customers' early orders
SELECT count(o.id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.order_date < c.created_at::date + 60 WHERE c.id < 2000

-- @outer-filter Items of orders with a round reference
SELECT count(i.id) FROM orders o LEFT JOIN order_items i ON i.order_id = o.id WHERE o.reference::int % 1000 = 0

-- @case-filter Items of orders that a CASE picks
SELECT sum(quantity) FROM orders o JOIN order_items i ON i.order_id = o.id WHERE CASE WHEN channel = 'web' THEN amount ELSE 0 END > 9000

-- @slow-shipping Items of slow orders
SELECT sum(quantity) FROM orders o JOIN order_items i ON i.order_id = o.id WHERE shipped_at - created_at > interval '199 hours'

-- @newest-formatted The newest orders, formatted
SELECT o.id, c.name || ': ' || o.amount FROM orders o JOIN customers c ON c.id = o.customer_id ORDER BY o.id DESC LIMIT 20

-- @top-then-scalar Item counts of the largest orders
SELECT id, (SELECT round(avg(quantity), 1) FROM order_items WHERE order_id = o.id) FROM orders o ORDER BY amount DESC, id LIMIT 10

-- @next-order Orders with another in the next three days
SELECT count(*) FROM orders a WHERE order_date > current_date - 200 AND EXISTS (
  SELECT FROM orders b WHERE b.customer_id = a.customer_id AND b.order_date BETWEEN a.order_date + 1 AND a.order_date + 3)

-- @unnest-keys Orders of listed customers
SELECT k, count(*) FROM unnest(ARRAY[20, 40, 60, 1000]) k JOIN orders ON customer_id = k GROUP BY 1

-- @in-series Orders on generated days
SELECT count(*) FROM orders WHERE order_date IN (SELECT current_date - 30 * k FROM generate_series(1, 6) k)

-- @above-mean Items of orders far above the mean
SELECT sum(quantity) FROM orders o JOIN order_items i ON i.order_id = o.id WHERE amount > (SELECT 4 * avg(amount) FROM orders)

-- @since-last Orders of the last week that has any
SELECT count(*) FROM orders WHERE order_date > (SELECT max(order_date) FROM orders) - 7

-- @in-having Items of frequent customers
SELECT sum(quantity) FROM orders o JOIN order_items i ON i.order_id = o.id WHERE customer_id IN (SELECT customer_id FROM orders GROUP BY 1 HAVING round(avg(amount)) > 5500)
