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

-- @quiet-days Days of the last two months without a cancelled phone order
SELECT d::date FROM generate_series(current_date - 60, current_date - 1, interval '1 day') d
WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.order_date = d::date AND o.status = 'cancelled' AND o.channel = 'phone')

-- @weeks-without-big-order Weeks without a very large order
WITH weeks AS (SELECT current_date - 7 * n AS start FROM generate_series(1, 26) n)
SELECT start FROM weeks w
WHERE NOT EXISTS (SELECT FROM orders WHERE order_date >= w.start AND order_date < w.start + 7 AND amount > 13000)

-- @unused-numbers Customer numbers in a range that have no order
SELECT n FROM generate_series(20000, 23000) n WHERE NOT EXISTS (SELECT 1 FROM orders WHERE customer_id = n)

-- @silent-channels Days and channels with no pending order
SELECT current_date - n AS day, c.channel FROM generate_series(1, 21) n CROSS JOIN (VALUES ('web'), ('store'), ('partner')) c (channel)
WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.order_date = current_date - n AND o.channel = c.channel AND o.status = 'pending')

-- @department-totals Each department under Sales, with its orders and customers
WITH RECURSIVE tree AS (SELECT id, name, 0 AS depth FROM sys_dept WHERE id = 2
  UNION ALL SELECT d.id, d.name, t.depth + 1 FROM sys_dept d JOIN tree t ON d.parent_id = t.id)
SELECT name, depth, (SELECT sum(amount) FROM orders WHERE dept_id = tree.id), (SELECT count(*) FROM customers WHERE dept_id = tree.id) FROM tree

-- @reporting-line Everybody's last sale, down the reporting line
WITH RECURSIVE line AS (SELECT id, real_name FROM sys_user WHERE id IN (2, 4)
  UNION SELECT u.id, u.real_name FROM sys_user u JOIN line ON u.manager_id = line.id)
SELECT id, real_name, (SELECT max(order_date) FROM orders o WHERE o.user_id = line.id) FROM line

-- @recursive-months Revenue for each of twelve months
WITH RECURSIVE months (m) AS (SELECT (date_trunc('month', current_date) - interval '11 months')::date
  UNION ALL SELECT (m + interval '1 month')::date FROM months WHERE m < date_trunc('month', current_date))
SELECT m, (SELECT coalesce(sum(amount), 0) FROM orders WHERE order_date >= m AND order_date < m + interval '1 month') FROM months

-- @recursive-days Orders and the average for the last thirty days
WITH RECURSIVE days (d) AS (SELECT current_date - 30 UNION ALL SELECT d + 1 FROM days WHERE d < current_date)
SELECT d, (SELECT count(*) FROM orders WHERE order_date = d), (SELECT round(avg(amount), 2) FROM orders WHERE order_date = d) FROM days

-- @high-reference-buyers Gold customers who bought six of something on a late reference
SELECT c.id, c.name FROM customers c WHERE c.level = 'gold' AND EXISTS (
  SELECT 1 FROM orders o JOIN order_items i ON i.order_id = o.id WHERE o.customer_id = c.id AND i.quantity = 6 AND o.amount::int > 9000)

-- @unhappy-and-buying Customers with a badly rated ticket and an order since
SELECT count(*) FROM customers c WHERE EXISTS (
  SELECT 1 FROM tickets t JOIN orders o ON o.customer_id = t.customer_id
  WHERE t.customer_id = c.id AND (t.details ->> 'rating')::int = 1 AND o.order_date > t.opened_at::date)

-- @products-sold-lately Products on a large order of this week
SELECT p.sku FROM products p WHERE EXISTS (
  SELECT FROM order_items i JOIN orders o ON o.id = i.order_id
  WHERE i.product_id = p.id AND o.order_date > current_date - 7 AND CAST(o.amount AS integer) > 5000)

-- @staff-without-gold Staff with no large sale to a gold customer
SELECT u.username FROM sys_user u WHERE NOT EXISTS (
  SELECT 1 FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.user_id = u.id AND c.level = 'gold' AND c.credit_limit::int > 100000)

-- @latest-order Each Berlin customer's latest order
SELECT c.name, r.id, r.amount FROM (SELECT id, customer_id, amount, row_number() OVER (PARTITION BY customer_id ORDER BY created_at DESC, id) AS n FROM orders) r
JOIN customers c ON c.id = r.customer_id WHERE r.n = 1 AND c.city = 'Berlin'

-- @gaps-by-level Days between orders, by level
WITH gaps AS (SELECT customer_id, order_date - lag(order_date) OVER (PARTITION BY customer_id ORDER BY order_date, id) AS gap FROM orders)
SELECT c.level, round(avg(gap), 1) FROM gaps g JOIN customers c ON c.id = g.customer_id GROUP BY 1

-- @items-of-best-orders The items of each channel's three largest orders
WITH ranked AS (SELECT id, channel, rank() OVER (PARTITION BY channel ORDER BY amount DESC) AS place FROM orders)
SELECT r.channel, r.place, i.product_id, i.quantity FROM ranked r JOIN order_items i ON i.order_id = r.id WHERE r.place <= 3

-- @running-total-of-one One customer's running total
SELECT c.name, w.order_date, w.running FROM (SELECT customer_id, order_date, sum(amount) OVER (PARTITION BY customer_id ORDER BY order_date, id) AS running FROM orders) w
JOIN customers c ON c.id = w.customer_id WHERE c.id = 4240

-- @monthly-growth Growth from month to month
WITH m AS (SELECT date_trunc('month', order_date) AS month, sum(amount) AS total FROM orders WHERE status <> 'cancelled' GROUP BY 1)
SELECT month, total, round(100 * (total / lag(total) OVER (ORDER BY month) - 1), 1) FROM m ORDER BY 1

-- @category-share Each category's share of this quarter
SELECT p.category, round(100 * sum(i.quantity * i.unit_price) / sum(sum(i.quantity * i.unit_price)) OVER (), 2)
FROM order_items i JOIN orders o ON o.id = i.order_id JOIN products p ON p.id = i.product_id WHERE o.order_date >= current_date - 90 GROUP BY 1

-- @cohorts Customers by first month and months since
WITH first AS (SELECT customer_id, date_trunc('month', min(order_date)) AS cohort FROM orders GROUP BY 1)
SELECT cohort, date_trunc('month', o.order_date), count(DISTINCT o.customer_id) FROM first JOIN orders o USING (customer_id) GROUP BY 1, 2

-- @rfm Recency and value in quartiles
SELECT r, m, count(*) FROM (SELECT ntile(4) OVER (ORDER BY max(order_date), customer_id) AS r, ntile(4) OVER (ORDER BY sum(amount), customer_id) AS m
  FROM orders GROUP BY customer_id) s GROUP BY 1, 2

-- @shipping-hours Hours to ship, by channel
SELECT channel, round(avg(extract(epoch FROM shipped_at - created_at) / 3600), 1) FROM orders WHERE shipped_at IS NOT NULL GROUP BY 1

-- @median-by-city The median order of each city
SELECT c.city, percentile_disc(0.5) WITHIN GROUP (ORDER BY o.amount) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY 1

-- @over-the-limit Customers whose open orders pass a fifth of their credit
SELECT c.id, c.credit_limit FROM customers c
WHERE c.credit_limit / 5 < (SELECT sum(amount) FROM orders o WHERE o.customer_id = c.id AND o.status IN ('pending', 'paid'))

-- @above-own-average Recent orders of twice their customer's average
SELECT o.id FROM orders o WHERE o.order_date >= current_date - 14 AND o.amount > 2 * (SELECT avg(amount) FROM orders x WHERE x.customer_id = o.customer_id)

-- @bought-together Products that are bought together
SELECT a.product_id, b.product_id, count(*) FROM order_items a JOIN order_items b ON a.order_id = b.order_id AND a.product_id < b.product_id
JOIN orders o ON o.id = a.order_id WHERE o.order_date >= current_date - 30 GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10

-- @churned Customers with no order for half a year
SELECT c.id, upper(c.name) || ' (' || c.level || ')' FROM customers c
WHERE c.id NOT IN (SELECT customer_id FROM orders WHERE order_date > current_date - interval '6 months')

-- @targets Sales against target
SELECT t."deptId", t.month, round(s.total / t.value, 2) FROM "SalesTarget" t
JOIN (SELECT dept_id, extract(year FROM order_date)::int AS y, extract(month FROM order_date)::int AS m, sum(amount) AS total FROM orders GROUP BY 1, 2, 3) s
  ON (s.dept_id, s.y, s.m) = (t."deptId", t.year, t.month)

-- @last-three The last three orders of the newest customers
SELECT c.name, l.id, round(l.amount / 1.13, 2) FROM (SELECT * FROM customers ORDER BY created_at DESC, id LIMIT 200) c,
LATERAL (SELECT id, amount FROM orders WHERE customer_id = c.id ORDER BY created_at DESC, id LIMIT 3) l

-- @calendar-join Daily revenue with empty days
SELECT d::date, coalesce(sum(o.amount), 0) FROM generate_series(current_date - 29, current_date, interval '1 day') d
LEFT JOIN orders o ON o.order_date = d::date GROUP BY 1

-- @histogram Orders by size
SELECT width_bucket(amount, 0, 10000, 20), count(*) FROM orders GROUP BY 1

-- @pivot Revenue by weekday and channel
SELECT to_char(order_date, 'Dy'), sum(amount) FILTER (WHERE channel = 'web'), sum(CASE WHEN channel = 'store' THEN amount ELSE 0 END) FROM orders GROUP BY 1

-- @subtotals Subtotals by city and level
SELECT c.city, c.level, count(*), round(avg(o.amount)) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY ROLLUP (1, 2)

-- @labels Tickets by label
SELECT l, count(*), round(avg((details ->> 'rating')::numeric), 2) FROM tickets, jsonb_array_elements_text(details -> 'labels') l GROUP BY 1

-- @tags Units by tag, last month
SELECT tag, sum(i.quantity) FROM products p CROSS JOIN unnest(p.tags) tag JOIN order_items i ON i.product_id = p.id
JOIN orders o ON o.id = i.order_id WHERE o.order_date >= current_date - 30 GROUP BY 1

-- @orders-before-ticket Orders in the week before an urgent ticket
SELECT t.subject, count(*) FROM tickets t JOIN orders o ON o.customer_id = t.customer_id AND o.created_at BETWEEN t.opened_at - interval '7 days' AND t.opened_at
WHERE t.priority = 'urgent' GROUP BY 1

-- @repeat-in-a-month Orders that another follows within thirty days
SELECT count(*) FROM orders a WHERE a.order_date >= current_date - 120
AND EXISTS (SELECT 1 FROM orders b WHERE b.customer_id = a.customer_id AND b.order_date > a.order_date AND b.order_date <= a.order_date + 30)

-- @web-only Customers who bought on the web and never in a store
SELECT customer_id FROM orders WHERE channel = 'web' EXCEPT SELECT customer_id FROM orders WHERE channel = 'store'

-- @timeline What happened at one city's gold customers this month
SELECT c.name, e.what FROM customers c JOIN (
  SELECT customer_id, order_date AS day, 'order ' || id AS what FROM orders UNION ALL SELECT customer_id, opened_at::date, 'ticket: ' || subject FROM tickets) e
ON e.customer_id = c.id WHERE c.city = '杭州' AND c.level = 'gold' AND e.day >= current_date - 30

-- @first-channel The channel of each customer's first order
SELECT channel, count(*) FROM (SELECT DISTINCT ON (customer_id) channel FROM orders ORDER BY customer_id, created_at, id) f GROUP BY 1

-- @mismatch Recent orders whose items do not add up
SELECT o.id FROM orders o JOIN order_items i ON i.order_id = o.id WHERE o.order_date >= current_date - 45
GROUP BY o.id, o.amount HAVING abs(sum(i.quantity * i.unit_price) - o.amount) > 1000

-- @pareto How many customers make four fifths of revenue
SELECT count(*) FROM (SELECT sum(sum(amount)) OVER (ORDER BY sum(amount) DESC, customer_id) / sum(sum(amount)) OVER () AS share FROM orders GROUP BY customer_id) s WHERE share <= 0.8

-- @year-on-year This year's and last year's revenue by department
SELECT d.name, sum(amount) FILTER (WHERE extract(year FROM order_date) = extract(year FROM current_date)),
  sum(amount) FILTER (WHERE extract(year FROM order_date) = extract(year FROM current_date) - 1) FROM orders o JOIN sys_dept d ON d.id = o.dept_id GROUP BY 1

-- @search Orders of customers whose name matches
SELECT o.id, o.amount FROM orders o JOIN customers c ON c.id = o.customer_id WHERE c.name ILIKE '%cedar foods 2%' AND o.status = 'paid'

-- @regex Tickets of customers with a round number
SELECT t.priority, count(*) FROM customers c JOIN tickets t ON t.customer_id = c.id WHERE c.name ~ '00$' GROUP BY 1

-- @stock-cover Days of stock at the last month's pace
SELECT p.sku, round(p.stock / nullif(s.units / 30.0, 0), 1) FROM products p LEFT JOIN (
  SELECT product_id, sum(quantity) AS units FROM order_items i JOIN orders o ON o.id = i.order_id WHERE o.order_date >= current_date - 30 GROUP BY 1) s ON s.product_id = p.id

-- @basket-text This week's baskets as text
SELECT o.id, string_agg(p.name || ' x' || i.quantity, ', ' ORDER BY i.id) FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id
WHERE o.order_date >= current_date - 7 GROUP BY 1

-- @leaderboard Staff by completed share
SELECT u.real_name, u.id, round(100.0 * count(*) FILTER (WHERE o.status = 'completed') / count(*), 1) FROM sys_user u JOIN orders o ON o.user_id = u.id GROUP BY 1, 2

-- @customer-card Orders, tickets and the last status of some customers
SELECT c.id, (SELECT count(*) FROM tickets t WHERE t.customer_id = c.id),
  (SELECT status FROM orders o WHERE o.customer_id = c.id ORDER BY created_at DESC, id LIMIT 1), coalesce(c.city, 'unknown')
FROM customers c WHERE c.level = 'gold' AND c.credit_limit > 80000

-- @best-day The orders of the best day
SELECT id, amount FROM orders WHERE order_date = (SELECT order_date FROM orders GROUP BY 1 ORDER BY sum(amount) DESC, 1 LIMIT 1)

-- @big-spenders-items What the big spenders buy
SELECT i.product_id, sum(i.quantity) FROM orders o JOIN order_items i ON i.order_id = o.id
WHERE o.customer_id IN (SELECT customer_id FROM orders GROUP BY 1 HAVING sum(amount) / count(*) > 6000) GROUP BY 1

-- @streaks The longest run of days with a large order
SELECT max(n) FROM (SELECT count(*) AS n FROM (SELECT order_date - (row_number() OVER (ORDER BY order_date))::int AS run
  FROM (SELECT DISTINCT order_date FROM orders WHERE amount > 9000) d) r GROUP BY run) s

-- @moving-average A week's moving average
SELECT order_date, round(avg(sum(amount)) OVER (ORDER BY order_date ROWS 6 PRECEDING), 2) FROM orders WHERE order_date >= current_date - 180 GROUP BY 1

-- @late Orders that took over a week, with their customers
SELECT o.id, c.name FROM orders o LEFT JOIN customers c ON c.id = o.customer_id
WHERE o.shipped_at - o.created_at > interval '8 days' AND o.order_date >= current_date - 100

-- @weight Kilograms shipped by buyer's city
SELECT u.city, round(sum(i.quantity * p.weight_kg::numeric)) FROM orders o JOIN users u ON u.id = o.buyer_id JOIN order_items i ON i.order_id = o.id
JOIN products p ON p.id = i.product_id WHERE o.status = 'shipped' AND o.order_date >= current_date - 60 GROUP BY 1

-- @orders-and-tickets Orders beside tickets, by month
SELECT month, o.n, t.n FROM (SELECT to_char(order_date, 'YYYY-MM') AS month, count(*) AS n FROM orders GROUP BY 1) o
FULL JOIN (SELECT to_char(opened_at, 'YYYY-MM') AS month, count(*) AS n FROM tickets GROUP BY 1) t USING (month)

-- @bands Orders in bands of size
SELECT b.name, count(o.id) FROM (VALUES ('small', 0, 500), ('medium', 500, 5000), ('large', 5000, 100000)) b (name, low, high)
LEFT JOIN orders o ON o.amount >= b.low AND o.amount < b.high GROUP BY 1

-- @all-channels Customers who used every channel
SELECT c.id FROM customers c WHERE c.city = '上海' AND NOT EXISTS (SELECT FROM unnest(ARRAY['web', 'store', 'phone', 'partner']) ch
  WHERE NOT EXISTS (SELECT FROM orders o WHERE o.customer_id = c.id AND o.channel = ch))

-- @page The fortieth page of orders
SELECT o.id, to_char(o.order_date, 'DD Mon YYYY'), c.name, round(o.amount) FROM orders o JOIN customers c ON c.id = o.customer_id
ORDER BY o.order_date DESC, o.id LIMIT 25 OFFSET 975

-- @outliers Orders three deviations above their channel's mean
WITH s AS (SELECT channel, avg(amount) AS mean, stddev(amount) AS dev FROM orders GROUP BY 1)
SELECT o.id FROM orders o JOIN s USING (channel) WHERE o.amount > s.mean + 3 * s.dev

-- @new-customers-first-month What new customers spent in their first month
SELECT c.level, count(DISTINCT c.id), sum(o.amount) FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id AND o.created_at < c.created_at + interval '30 days' WHERE c.created_at >= current_date - 90 GROUP BY 1

-- @days-without-refund Days of the last quarter without a refund request
SELECT d::date FROM generate_series(current_date - 90, current_date, interval '1 day') d
WHERE NOT EXISTS (SELECT 1 FROM tickets t WHERE t.subject = 'Refund request' AND t.opened_at >= d AND t.opened_at < d + interval '1 day')

-- @fortnights-without-store Fortnights in which a department sold nothing large in a store
SELECT d.name, f.n FROM sys_dept d CROSS JOIN generate_series(0, 11) f (n)
WHERE d.parent_id = 6 AND NOT EXISTS (SELECT 1 FROM orders o WHERE o.dept_id = d.id AND o.channel = 'store' AND o.amount > 9000
  AND o.order_date BETWEEN current_date - 14 * f.n - 13 AND current_date - 14 * f.n)

-- @idle-buyers Buyers with no order in the last three days
SELECT u.id FROM users u WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.buyer_id = u.id AND o.order_date > current_date - 3)

-- @recursive-cancellations Cancellations in each of twenty weeks
WITH RECURSIVE w (start) AS (SELECT date_trunc('week', current_date)::date - 133 UNION ALL SELECT start + 7 FROM w WHERE start + 7 <= current_date)
SELECT start, (SELECT count(*) FROM orders o WHERE o.status = 'cancelled' AND o.order_date BETWEEN start AND start + 6) FROM w

-- @tree-of-tickets Urgent tickets and credit along the tree of departments
WITH RECURSIVE t AS (SELECT id, name::text AS path FROM sys_dept WHERE parent_id IS NULL
  UNION ALL SELECT d.id, t.path || ' / ' || d.name FROM sys_dept d JOIN t ON d.parent_id = t.id)
SELECT path, (SELECT count(*) FROM tickets k WHERE k.dept_id = t.id AND k.priority = 'urgent'), (SELECT round(avg(credit_limit)) FROM customers c WHERE c.dept_id = t.id) FROM t

-- @recursive-thresholds Customers above each doubling of credit
WITH RECURSIVE s (floor) AS (SELECT 1000 UNION ALL SELECT floor * 2 FROM s WHERE floor < 60000)
SELECT floor, (SELECT count(*) FROM customers WHERE credit_limit >= floor AND credit_limit < floor * 2) FROM s

-- @costly-lines Silver customers with a costly line this month
SELECT count(*) FROM customers c WHERE c.level = 'silver' AND EXISTS (
  SELECT 1 FROM orders o JOIN order_items i ON i.order_id = o.id WHERE o.customer_id = c.id AND o.order_date >= current_date - 30 AND i.unit_price::int > 800)

-- @never-discounted Products never sold at the deepest discount this fortnight
SELECT p.id FROM products p WHERE NOT EXISTS (
  SELECT 1 FROM order_items i JOIN orders o ON o.id = i.order_id WHERE i.product_id = p.id AND o.order_date >= current_date - 14 AND (o.discount * 100)::int > 18)

-- @praised-staff Staff with a five-star ticket from a gold customer
SELECT u.id FROM sys_user u WHERE EXISTS (
  SELECT 1 FROM tickets t JOIN customers c ON c.id = t.customer_id WHERE t.user_id = u.id AND c.level = 'gold' AND CAST(t.details ->> 'rating' AS int) = 5)

-- @orders-of-complainers Pending orders of customers who complained by chat
SELECT o.id FROM orders o WHERE o.status = 'pending' AND o.order_date >= current_date - 60 AND EXISTS (
  SELECT 1 FROM tickets t JOIN customers c ON c.id = t.customer_id WHERE t.customer_id = o.customer_id AND t.details ->> 'source' = 'chat' AND c.credit_limit::bigint > 50000)

-- @second-order Days from the first to the second order, by city
WITH n AS (SELECT customer_id, order_date, lead(order_date) OVER w AS next, row_number() OVER w AS k FROM orders WINDOW w AS (PARTITION BY customer_id ORDER BY created_at, id))
SELECT c.city, round(avg(next - order_date), 1) FROM n JOIN customers c ON c.id = n.customer_id WHERE k = 1 GROUP BY 1

-- @top-per-city The two customers with most credit in each city, and their orders
SELECT r.city, r.name, count(o.id), sum(o.amount) FROM (SELECT id, name, city, dense_rank() OVER (PARTITION BY city ORDER BY credit_limit DESC NULLS LAST) AS place FROM customers) r
LEFT JOIN orders o ON o.customer_id = r.id WHERE r.place <= 2 GROUP BY 1, 2

-- @share-of-customer Orders that make up most of their customer's spending
SELECT c.level, count(*) FROM (SELECT customer_id, amount / sum(amount) OVER (PARTITION BY customer_id) AS share FROM orders WHERE amount > 0) s
JOIN customers c ON c.id = s.customer_id WHERE s.share > 0.5 GROUP BY 1

-- @last-ticket The subject of each gold customer's last ticket
SELECT l.subject, count(*) FROM (SELECT customer_id, subject, row_number() OVER (PARTITION BY customer_id ORDER BY opened_at DESC, id) AS n FROM tickets) l
JOIN customers c ON c.id = l.customer_id WHERE l.n = 1 AND c.level = 'gold' GROUP BY 1

-- @quarters Orders and their average by quarter
SELECT extract(year FROM order_date), extract(quarter FROM order_date), count(*), round(avg(amount), 2) FROM orders GROUP BY 1, 2 ORDER BY 1, 2

-- @hours Orders by the hour of the day
SELECT extract(hour FROM created_at AT TIME ZONE 'Asia/Shanghai')::int, count(*) FROM orders WHERE order_date >= current_date - 365 GROUP BY 1

-- @basket-size Lines and units for each order, by channel
SELECT channel, round(avg(lines), 2), round(avg(units), 2) FROM (SELECT o.channel, count(*) AS lines, sum(i.quantity) AS units
  FROM orders o JOIN order_items i ON i.order_id = o.id WHERE o.order_date >= current_date - 60 GROUP BY o.id, o.channel) b GROUP BY 1

-- @best-sellers This year's ten best products
SELECT p.name, sum(i.quantity * i.unit_price) AS revenue FROM products p JOIN order_items i ON i.product_id = p.id JOIN orders o ON o.id = i.order_id
WHERE o.status = 'completed' AND o.order_date >= current_date - 365 GROUP BY 1 ORDER BY 2 DESC LIMIT 10

-- @colours Units by colour and month
SELECT p.attrs ->> 'color', to_char(o.order_date, 'YYYY-MM'), sum(i.quantity) FROM order_items i JOIN products p ON p.id = i.product_id JOIN orders o ON o.id = i.order_id
WHERE o.order_date >= current_date - 120 GROUP BY 1, 2

-- @one-product-buyers Cities that buy one product
SELECT c.city, count(DISTINCT c.id) FROM customers c JOIN orders o ON o.customer_id = c.id JOIN order_items i ON i.order_id = o.id WHERE i.product_id = 17 GROUP BY 1

-- @cancel-rate The rate of cancellation by level
SELECT c.level, round(100.0 * sum(CASE WHEN o.status = 'cancelled' THEN 1 ELSE 0 END) / count(*), 2) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY 1

-- @no-orders Customers who never ordered
SELECT c.id, initcap(c.name) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.id IS NULL

-- @lifetime-value The twenty most valuable customers
SELECT c.name, s.total, s.last - s.first AS days FROM customers c
JOIN (SELECT customer_id, sum(amount) AS total, min(order_date) AS first, max(order_date) AS last FROM orders GROUP BY 1) s ON s.customer_id = c.id ORDER BY 2 DESC, 1 LIMIT 20

-- @this-and-last This month beside the last, by channel
WITH now AS (SELECT channel, sum(amount) AS total FROM orders WHERE order_date > current_date - 30 GROUP BY 1),
before AS (SELECT channel, sum(amount) AS total FROM orders WHERE order_date > current_date - 60 AND order_date <= current_date - 30 GROUP BY 1)
SELECT channel, round(now.total / nullif(before.total, 0) - 1, 3) FROM now JOIN before USING (channel)

-- @returning Customers of this month who also bought a year ago
SELECT count(*) FROM (SELECT customer_id FROM orders WHERE order_date > current_date - 30
  INTERSECT SELECT customer_id FROM orders WHERE order_date BETWEEN current_date - 395 AND current_date - 365) both_times

-- @closing-time Hours to close, by priority
SELECT priority, round(avg(extract(epoch FROM time_to_close)) / 3600, 1), percentile_cont(0.9) WITHIN GROUP (ORDER BY time_to_close) FROM tickets GROUP BY 1

-- @ticket-after-shipping Tickets within three days of a shipment
SELECT t.subject, count(DISTINCT t.id) FROM orders o JOIN tickets t ON t.customer_id = o.customer_id AND t.opened_at BETWEEN o.shipped_at AND o.shipped_at + interval '3 days' GROUP BY 1

-- @followed-up Urgent tickets, and orders in the fortnight after
SELECT t.subject, count(o.id) FROM tickets t LEFT JOIN orders o ON o.customer_id = t.customer_id AND o.order_date BETWEEN t.opened_at::date AND t.opened_at::date + 14
WHERE t.priority = 'urgent' GROUP BY 1

-- @duplicates Orders that look like a repeat of the day before
SELECT a.id FROM orders a JOIN orders b ON b.customer_id = a.customer_id AND b.order_date = a.order_date - 1 AND b.channel = a.channel WHERE a.order_date >= current_date - 90

-- @last-before-silence Large orders that nothing followed for half a year
SELECT count(*) FROM orders a WHERE a.amount > 8000 AND NOT EXISTS (
  SELECT 1 FROM orders b WHERE b.customer_id = a.customer_id AND b.created_at > a.created_at AND b.created_at < a.created_at + interval '6 months')

-- @domains Customers by mail domain
SELECT split_part(email, '@', 2), count(*), round(avg(credit_limit), 2) FROM customers GROUP BY 1

-- @name-search Revenue from the laboratories
SELECT c.city, sum(o.amount) FROM customers c JOIN orders o ON o.customer_id = c.id WHERE c.name ~* '^(amber|birch) labs' GROUP BY 1

-- @similar Tickets of customers whose number ends alike
SELECT count(*) FROM tickets t JOIN customers c ON c.id = t.customer_id WHERE substring(c.name FROM '[0-9]+$')::int % 1000 = 120

-- @above-department Staff who sell more than their department's average
WITH s AS (SELECT user_id, dept_id, sum(amount) AS total FROM orders GROUP BY 1, 2)
SELECT u.real_name, s.total FROM s JOIN sys_user u ON u.id = s.user_id WHERE s.total >= (SELECT avg(total) FROM s x WHERE x.dept_id = s.dept_id)

-- @biggest-of-each Last week's orders that are their customer's largest
SELECT o.id FROM orders o WHERE o.order_date >= current_date - 7 AND o.amount >= ALL (SELECT amount FROM orders x WHERE x.customer_id = o.customer_id)

-- @line-counts This fortnight's orders with their lines counted
SELECT o.id, (SELECT count(*) FROM order_items i WHERE i.order_id = o.id), (SELECT max(quantity * unit_price) FROM order_items i WHERE i.order_id = o.id)
FROM orders o WHERE o.order_date >= current_date - 14

-- @with-furniture Revenue of recent orders that hold furniture
SELECT channel, round(sum(amount)) FROM orders o WHERE order_date >= current_date - 45
AND id IN (SELECT order_id FROM order_items i JOIN products p ON p.id = i.product_id WHERE p.category = 'Furniture') GROUP BY 1

-- @monthly-calendar Twelve months with their new customers
SELECT m::date, count(c.id) FROM generate_series(date_trunc('month', current_date) - interval '11 months', current_date, interval '1 month') m
LEFT JOIN customers c ON date_trunc('month', c.created_at) = m GROUP BY 1

-- @trailing-week Buyers in the trailing week, for a fortnight
SELECT d::date, count(DISTINCT o.customer_id) FROM generate_series(current_date - 13, current_date, interval '1 day') d
JOIN orders o ON o.order_date > d::date - 7 AND o.order_date <= d::date GROUP BY 1

-- @ageing Open orders by age
SELECT CASE WHEN current_date - order_date < 30 THEN 'new' WHEN current_date - order_date < 90 THEN 'late' ELSE 'old' END, count(*), sum(amount)
FROM orders WHERE status IN ('pending', 'paid') GROUP BY 1

-- @cube Orders by status and channel, with all totals
SELECT status, channel, grouping(status, channel), round(sum(amount) / 1000) FROM orders WHERE order_date >= current_date - 200 GROUP BY CUBE (status, channel)

-- @deciles The bounds of each tenth of orders
SELECT tenth, min(amount), max(amount) FROM (SELECT amount, ntile(10) OVER (ORDER BY amount) AS tenth FROM orders WHERE order_date >= current_date - 365) t GROUP BY 1

-- @year-to-date Revenue to date, by month and channel
SELECT channel, month, sum(total) OVER (PARTITION BY channel, extract(year FROM month) ORDER BY month)
FROM (SELECT channel, date_trunc('month', order_date) AS month, sum(amount) AS total FROM orders GROUP BY 1, 2) m

-- @target-gap Departments behind this year's target
SELECT t."deptId", t.goal - coalesce(s.total, 0) FROM (SELECT "deptId", sum(value) AS goal FROM "SalesTarget" WHERE year = extract(year FROM current_date) GROUP BY 1) t
LEFT JOIN (SELECT dept_id, sum(amount) AS total FROM orders WHERE order_date >= date_trunc('year', current_date) GROUP BY 1) s ON s.dept_id = t."deptId"

-- @handed-over Orders that somebody other than the owner handled
SELECT u.real_name, count(*), round(avg(o.amount), 2) FROM orders o JOIN customers c ON c.id = o.customer_id JOIN sys_user u ON u.id = c.owner_id WHERE o.user_id <> c.owner_id GROUP BY 1

-- @as-json A city's gold customers with their orders as JSON
SELECT c.id, (SELECT json_agg(json_build_object('id', o.id, 'amount', o.amount) ORDER BY o.id)::text FROM orders o WHERE o.customer_id = c.id)
FROM customers c WHERE c.city = '深圳' AND c.level = 'gold'

-- @best-line The dearest line of each of this week's orders
SELECT o.id, l.product_id, l.total FROM orders o CROSS JOIN LATERAL (
  SELECT product_id, quantity * unit_price AS total FROM order_items WHERE order_id = o.id ORDER BY 2 DESC, 1 LIMIT 1) l WHERE o.order_date >= current_date - 7

-- @vip-spending What customers with a VIP ticket spend
SELECT round(avg(amount), 2), count(*) FROM orders WHERE customer_id IN (SELECT customer_id FROM tickets WHERE details -> 'labels' @> '["billing"]')

-- @weekends Weekend revenue by the buyer's city
SELECT coalesce(u.city, 'unknown'), sum(o.amount) FROM orders o LEFT JOIN users u ON u.id = o.buyer_id WHERE extract(isodow FROM o.order_date) > 5 GROUP BY 1

-- @net-of-discount The fifty largest discounts
SELECT id, round((amount / (1 - discount::numeric) - amount), 2) AS given FROM orders WHERE discount > 0 ORDER BY 2 DESC, 1 LIMIT 50

-- @contacts Orders and tickets for each customer in one city
SELECT c.id, coalesce(o.n, 0), coalesce(t.n, 0), round(coalesce(t.n, 0)::numeric / nullif(o.n, 0), 2) FROM customers c
LEFT JOIN (SELECT customer_id, count(*) AS n FROM orders GROUP BY 1) o ON o.customer_id = c.id
LEFT JOIN (SELECT customer_id, count(*) AS n FROM tickets GROUP BY 1) t ON t.customer_id = c.id WHERE c.city = 'São Paulo'

-- @activity Events of each kind by week
SELECT date_trunc('week', at)::date, kind, count(*) FROM (SELECT created_at::timestamp AS at, 'order' AS kind FROM orders WHERE order_date >= current_date - 70
  UNION ALL SELECT opened_at, 'ticket' FROM tickets WHERE opened_at >= current_date - 70 UNION ALL SELECT created_at, 'customer' FROM customers WHERE created_at >= current_date - 70) e GROUP BY 1, 2

-- @favourite-channel How many customers favour each channel
SELECT channel, count(*) FROM (SELECT customer_id, mode() WITHIN GROUP (ORDER BY channel) AS channel FROM orders GROUP BY 1) f GROUP BY 1

-- @frequent Customers with many orders this half year
SELECT c.name, count(*) FROM customers c JOIN orders o ON o.customer_id = c.id WHERE age(o.order_date) < interval '6 months' GROUP BY c.id, c.name HAVING count(*) >= 6

-- @unsold-in-store Products that no store sold in the last two days
SELECT id FROM products WHERE active AND id NOT IN (
  SELECT i.product_id FROM order_items i JOIN orders o ON o.id = i.order_id WHERE o.channel = 'store' AND o.order_date >= current_date - 2)

-- @price-bands Units by price band
SELECT floor(unit_price / 100) * 100, sum(quantity) FROM order_items GROUP BY 1

-- @tenure Sales by the seller's years of service
SELECT extract(year FROM age(o.order_date, u.hired_on)), round(avg(o.amount)) FROM orders o JOIN sys_user u ON u.id = o.user_id WHERE o.order_date >= current_date - 180 GROUP BY 1

-- @top-spenders-tickets Tickets of the hundred best customers
WITH best AS (SELECT customer_id, sum(amount) AS total FROM orders GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 100)
SELECT t.priority, count(*), round(avg((t.details ->> 'rating')::int), 2) FROM best b JOIN tickets t ON t.customer_id = b.customer_id GROUP BY 1

-- @slow-shipments The newest orders that took five days to ship
SELECT o.id, c.name, date_part('day', o.shipped_at - o.created_at) FROM orders o JOIN customers c ON c.id = o.customer_id
WHERE o.shipped_at > o.created_at + interval '5 days' ORDER BY o.order_date DESC, o.id LIMIT 100

-- @unit-revenue Revenue for each unit, by level and category
SELECT c.level, p.category, round(sum(i.quantity * i.unit_price) / sum(i.quantity), 2) FROM customers c JOIN orders o ON o.customer_id = c.id
JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id WHERE o.order_date >= current_date - 90 GROUP BY 1, 2

-- @page-under-a-division A later page under a division
SELECT * FROM orders WHERE amount / 3.0 > 1000 ORDER BY id DESC LIMIT 20 OFFSET 200

-- @join-under-a-cast A page of a left join under a cast
SELECT o.id, u.city FROM orders o LEFT JOIN users u ON u.id = o.buyer_id WHERE o.discount::numeric > 0.1 ORDER BY o.order_date DESC, o.id LIMIT 50

-- @with-a-dear-line The newest orders with a dear line
SELECT id FROM orders a WHERE EXISTS (SELECT FROM order_items i WHERE order_id = a.id AND unit_price::int > 500) ORDER BY order_date DESC, id LIMIT 25

-- @price-for-each-unit The newest lines with a high price for each unit
SELECT i.id, i.quantity, o.status FROM order_items i JOIN orders o ON o.id = i.order_id WHERE i.unit_price / i.quantity > 300 ORDER BY i.id DESC LIMIT 100

-- @with-a-computed-column A page of a common table with a computed column
WITH x AS (SELECT id, order_date, round(amount * 1.13, 2) AS gross FROM orders) SELECT * FROM x WHERE gross > 5000 ORDER BY order_date DESC, id LIMIT 30

-- @number-in-a-text Orders named by a number in a text
SELECT count(*), sum(o.amount) FROM customers c JOIN orders o ON o.id = substring(c.name FROM '[0-9]+$')::int WHERE c.level = 'gold' AND c.city = '深圳'

-- @the-one-before-it Each order beside the one before it
SELECT a.id, b.amount FROM orders a LEFT JOIN orders b ON b.id = a.id - 1 WHERE a.customer_id = 120

-- @orders-with-their-units Gold customers' large orders, with their units
SELECT c.city, sum(i.quantity) FROM customers c JOIN orders o ON o.customer_id = c.id JOIN order_items i ON i.order_id = o.id WHERE c.level = 'gold' AND round(o.amount) > 9000 GROUP BY 1

-- @that-a-concatenation-picks Recent lines of products that a concatenation picks
SELECT o.channel, count(*) FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id WHERE (p.attrs ->> 'color') || p.category LIKE 'red%' AND o.order_date > current_date - 30 GROUP BY 1

-- @age-of-the-order Dear lines of the last week, by the age of the order
SELECT count(*) FROM orders o JOIN order_items i ON i.order_id = o.id WHERE current_date - o.order_date <= 7 AND i.unit_price > 100

-- @orders-net-of-tax A few customers with their orders net of tax
SELECT c.id, x.net FROM customers c LEFT JOIN (SELECT customer_id, round(amount / 1.13) AS net FROM orders) x ON x.customer_id = c.id WHERE c.city = '深圳' AND c.level = 'gold'

-- @their-large-orders-counted A few customers with their large orders counted
SELECT c.id, count(o.id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.amount::int > 5000 WHERE c.id < 500 GROUP BY 1

-- @lines-net-of-tax Recent orders with their lines net of tax
WITH net AS (SELECT id, order_id, round(quantity * unit_price / 1.13, 2) AS net FROM order_items) SELECT o.id, sum(net) FROM orders o JOIN net ON net.order_id = o.id WHERE o.order_date > current_date - 5 GROUP BY 1

-- @tables-with-computed-columns Two common tables with computed columns
WITH o AS (SELECT id, customer_id, date_trunc('month', order_date) AS month FROM orders WHERE order_date > current_date - 20), i AS (SELECT order_id, quantity * unit_price / 100.0 AS h FROM order_items) SELECT month, sum(h) FROM o JOIN i ON i.order_id = o.id GROUP BY 1

-- @have-a-dear-line One day's orders that have a dear line
SELECT id FROM orders WHERE order_date = current_date - 2 AND id IN (SELECT order_id FROM order_items WHERE unit_price::int > 300)

-- @their-dear-lines-counted Most orders, with their dear lines counted
SELECT o.channel, count(i.id) FROM orders o LEFT JOIN order_items i ON i.order_id = o.id AND i.unit_price::int > 500 WHERE o.status = 'completed' GROUP BY 1

-- @their-lines-and-products A week's orders with their lines and products
WITH recent AS (SELECT id, customer_id, amount FROM orders WHERE order_date >= current_date - 7 AND amount::int > 100) SELECT c.name, p.name, i.quantity FROM recent r JOIN customers c ON c.id = r.customer_id JOIN order_items i ON i.order_id = r.id JOIN products p ON p.id = i.product_id

-- @the-last-days-orders Units by quartile of the last days' orders
WITH r AS (SELECT id, customer_id, ntile(4) OVER (ORDER BY amount, id) AS q FROM orders WHERE order_date > current_date - 5) SELECT q, sum(i.quantity) FROM r JOIN order_items i ON i.order_id = r.id GROUP BY 1

-- @the-weeks-slow-shipments Units of the week's slow shipments
SELECT sum(quantity) FROM order_items WHERE order_id IN (SELECT id FROM orders WHERE order_date > current_date - 7 AND extract(epoch FROM shipped_at - created_at) > 86400)

-- @of-their-own-spending One customer's shares of their own spending
SELECT * FROM (SELECT id, customer_id, round(amount / sum(amount) OVER (PARTITION BY customer_id), 3) AS share FROM orders WHERE amount > 0) s WHERE customer_id = 120

-- @key-in-a-union One key in a union
SELECT * FROM (SELECT id, amount::int AS v FROM orders UNION SELECT order_id, unit_price::int FROM order_items) u WHERE id = 1200

-- @each-with-a-threshold Two days, each with a threshold
SELECT id FROM orders WHERE (order_date = current_date - 1 AND round(amount) > 100) OR (order_date = current_date - 8 AND round(amount) > 200)

-- @with-a-large-order The last day with a large order
SELECT o.id, c.name FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.order_date = (SELECT max(order_date) FROM orders WHERE amount::int > 5000)

-- @few-customers-dear-lines A few customers' dear lines
SELECT c.name, l.s FROM customers c JOIN orders o ON o.customer_id = c.id JOIN (SELECT order_id, quantity FROM order_items WHERE unit_price::int > 100) l (order_id, s) ON l.order_id = o.id WHERE c.id < 100

-- @an-array-of-customers Orders of an array of customers
SELECT o.id FROM orders o WHERE o.customer_id = ANY (ARRAY(SELECT id FROM customers WHERE level = 'gold' AND city = '深圳'))

-- @makes-an-inner-one A left join that its filter makes an inner one
SELECT c.id, o.r FROM customers c LEFT JOIN (SELECT customer_id, round(amount) AS r, order_date FROM orders) o ON o.customer_id = c.id WHERE o.order_date = current_date - 3

-- @some-customers-last-orders The lines of some customers' last orders
WITH last AS (SELECT DISTINCT ON (customer_id) customer_id, id, to_char(order_date, 'Mon') AS m FROM orders WHERE customer_id < 400 ORDER BY customer_id, order_date DESC, id) SELECT m, sum(i.quantity) FROM last JOIN order_items i ON i.order_id = last.id GROUP BY 1

-- @exists-for-each-customer A label from an EXISTS, for each customer
SELECT c.id, CASE WHEN EXISTS (SELECT FROM orders o WHERE o.customer_id = c.id AND round(o.amount) > 9000) THEN 'whale' ELSE 'other' END FROM customers c

-- @for-an-angry-ticket Nearly all orders, tested for an angry ticket
SELECT count(*) FROM orders o WHERE o.status <> 'cancelled' AND EXISTS (SELECT FROM tickets t WHERE t.customer_id = o.customer_id AND (t.details ->> 'rating')::int = 1)

-- @a-filtered-common-table A few lines of a filtered common table
WITH w AS (SELECT id FROM orders WHERE status = 'completed' AND amount::int > 10) SELECT sum(quantity) FROM w JOIN order_items i ON i.order_id = w.id WHERE i.id BETWEEN 12000 AND 13000

-- @table-with-its-lines A page of a filtered common table with its lines
WITH w AS (SELECT id, amount FROM orders WHERE status = 'completed' AND amount::int > 10) SELECT w.id, quantity FROM w JOIN order_items i ON i.order_id = w.id ORDER BY w.id, i.id LIMIT 20
