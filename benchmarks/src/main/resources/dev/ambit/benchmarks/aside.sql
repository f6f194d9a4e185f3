-- Model-written questions that are kept aside. Tune on other queries, and do not read these ones' plans: their figures
-- say how fast a query is that nobody has seen.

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
