-- Model-written questions that are kept aside. Tune on other queries, and do not read these ones' plans: their figures
-- say how fast a query is that nobody has seen.

-- @days-without-refund Days of the last quarter without a refund request
SELECT d::date FROM generate_series(current_date - 90, current_date, interval '1 day') d
WHERE NOT EXISTS (SELECT 1 FROM tickets t WHERE t.subject = 'Refund request' AND t.opened_at >= d AND t.opened_at < d + interval '1 day')

-- @fortnights-without-store Fortnights in which a department sold nothing large in a store
SELECT d.name, f.n FROM sys_dept d CROSS JOIN generate_series(0, 11) f (n)
WHERE d.parent_id = 6 AND NOT EXISTS (SELECT 1 FROM orders o WHERE o.dept_id = d.id AND o.channel = 'store' AND o.amount > 9000
  AND o.order_date BETWEEN current_date - 14 * f.n - 13 AND current_date - 14 * f.n)

-- @idle-buyers Buyers with no order in the last three days
SELECT u.id FROM users u WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.buyer_id = u.id AND o.order_date > current_date - 3)

-- @recursive-weeks Cancellations in each of twenty weeks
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
