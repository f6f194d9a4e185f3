-- Model-written questions that are kept aside. Tune on other queries, and do not read these ones' plans: their figures
-- say how fast a query is that nobody has seen.

-- @quiet-mornings Mornings of the last month on which no ticket was opened
SELECT d::date FROM generate_series(current_date - 30, current_date, interval '1 day') d
WHERE NOT EXISTS (SELECT 1 FROM tickets t WHERE t.opened_at >= d + interval '8 hours' AND t.opened_at < d + interval '9 hours')

-- @channel-gaps Channels and weeks without a cancelled large order
SELECT c.name, w.n FROM (VALUES ('web'), ('store'), ('phone')) c (name) CROSS JOIN generate_series(1, 20) w (n)
WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.channel = c.name AND o.status = 'cancelled' AND o.amount > 7000
  AND o.order_date >= current_date - 7 * w.n AND o.order_date < current_date - 7 * w.n + 7)

-- @recursive-months Buyers and revenue in each of nine months
WITH RECURSIVE m (first_day, n) AS (SELECT date_trunc('month', current_date)::date, 1 UNION ALL SELECT (first_day - interval '1 month')::date, n + 1 FROM m WHERE n < 9)
SELECT first_day, (SELECT count(DISTINCT customer_id) FROM orders WHERE order_date >= first_day AND order_date < first_day + interval '1 month'),
  (SELECT sum(amount) FROM orders WHERE order_date >= first_day AND order_date < first_day + interval '1 month') FROM m

-- @chain-of-command Orders of this quarter along the chain of managers
WITH RECURSIVE staff AS (SELECT id, real_name, 0 AS depth FROM sys_user WHERE id IN (2, 4) UNION SELECT u.id, u.real_name, depth + 1 FROM sys_user u JOIN staff s ON u.manager_id = s.id)
SELECT real_name, depth, (SELECT count(*) FROM orders o WHERE o.user_id = staff.id AND o.order_date >= current_date - 90) FROM staff

-- @bulk-buyers Customers of one city who bought a line worth over 2,000
SELECT c.id, c.name FROM customers c WHERE c.city = 'São Paulo' AND EXISTS (
  SELECT 1 FROM orders o JOIN order_items i ON i.order_id = o.id WHERE o.customer_id = c.id AND CAST(i.quantity * i.unit_price AS int) > 2000)

-- @idle-products Products with no web sale of a round hundred this month
SELECT p.sku FROM products p WHERE NOT EXISTS (
  SELECT 1 FROM order_items i JOIN orders o ON o.id = i.order_id WHERE i.product_id = p.id AND o.channel = 'web' AND o.order_date >= current_date - 30 AND o.amount::int % 100 = 0)

-- @growing Customers whose last order was at least twice the one before, by level
WITH steps AS (SELECT customer_id, amount, lag(amount) OVER (PARTITION BY customer_id ORDER BY order_date, id) AS before,
    row_number() OVER (PARTITION BY customer_id ORDER BY order_date DESC, id DESC) AS from_end FROM orders)
SELECT c.level, count(*) FROM steps s JOIN customers c ON c.id = s.customer_id WHERE from_end = 1 AND amount >= 2 * before GROUP BY 1

-- @day-leaders The largest order of each of the last thirty days, with its customer
SELECT r.order_date, c.name, r.amount FROM (SELECT order_date, customer_id, amount, rank() OVER (PARTITION BY order_date ORDER BY amount DESC) AS place
  FROM orders WHERE order_date > current_date - 30) r JOIN customers c ON c.id = r.customer_id WHERE place = 1

-- @cohorts Customers by the quarter of their first order, and quarters since
WITH firsts AS (SELECT customer_id, date_trunc('quarter', min(order_date)) AS cohort FROM orders GROUP BY 1)
SELECT cohort::date, date_trunc('quarter', o.order_date)::date, count(DISTINCT o.customer_id) FROM firsts f JOIN orders o USING (customer_id) GROUP BY 1, 2

-- @rfm Customers in each class of recency, frequency and money
WITH facts AS (SELECT customer_id, current_date - max(order_date) AS recency, count(*) AS frequency, sum(amount) AS money FROM orders WHERE status <> 'cancelled' GROUP BY 1),
scored AS (SELECT ntile(3) OVER (ORDER BY recency, customer_id) AS r, ntile(3) OVER (ORDER BY frequency, customer_id) AS f, ntile(3) OVER (ORDER BY money, customer_id) AS m FROM facts)
SELECT r, f, m, count(*) FROM scored GROUP BY 1, 2, 3

-- @pareto How many products make four fifths of this half year's revenue
WITH by_product AS (SELECT i.product_id, sum(i.quantity * i.unit_price) AS revenue FROM order_items i JOIN orders o ON o.id = i.order_id WHERE o.order_date >= current_date - 182 GROUP BY 1)
SELECT count(*) FROM (SELECT sum(revenue) OVER (ORDER BY revenue DESC, product_id) / sum(revenue) OVER () AS reached FROM by_product) t WHERE reached <= 0.8

-- @pairs Products that were bought together this fortnight
SELECT a.product_id, b.product_id, count(*) FROM orders o JOIN order_items a ON a.order_id = o.id JOIN order_items b ON b.order_id = o.id AND b.product_id > a.product_id
WHERE o.order_date >= current_date - 14 GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 15

-- @weekday-pattern Orders and their mean by weekday
SELECT to_char(order_date, 'Day'), count(*), round(avg(amount), 1) FROM orders WHERE order_date >= current_date - 180 GROUP BY 1

-- @lead-time Median hours to ship, by channel
SELECT channel, percentile_disc(0.5) WITHIN GROUP (ORDER BY round(extract(epoch FROM shipped_at - created_at) / 3600)) FROM orders WHERE shipped_at IS NOT NULL GROUP BY 1

-- @late-unshipped Paid orders that have waited over ten days, with the seller
SELECT o.id, u.real_name, current_date - o.order_date AS days FROM orders o JOIN sys_user u ON u.id = o.user_id
WHERE o.status = 'paid' AND o.shipped_at IS NULL AND o.order_date < current_date - 10 ORDER BY days DESC, o.id LIMIT 40

-- @over-limit Customers whose open orders exceed their credit
SELECT c.id, c.credit_limit, sum(o.amount) FROM customers c JOIN orders o ON o.customer_id = c.id WHERE o.status IN ('pending', 'paid')
GROUP BY c.id, c.credit_limit HAVING sum(o.amount) / nullif(c.credit_limit, 0) > 1

-- @list-price-gap The mean gap to the list price, by category
SELECT p.category, round(100 * avg(i.unit_price / nullif(p.price, 0) - 1), 2) FROM order_items i JOIN products p ON p.id = i.product_id GROUP BY 1

-- @mismatch Recent orders whose lines do not add up
WITH lines AS (SELECT order_id, round(sum(quantity * unit_price), 2) AS total FROM order_items GROUP BY 1)
SELECT count(*) FROM orders o JOIN lines l ON l.order_id = o.id WHERE o.order_date >= current_date - 21 AND abs(o.amount - l.total) > 0.01

-- @heavy-parcels The heaviest parcels of the week
SELECT o.id, round(sum(i.quantity * p.weight_kg::numeric), 1) AS kg FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id
WHERE o.order_date >= current_date - 7 GROUP BY 1 ORDER BY kg DESC NULLS LAST, 1 LIMIT 10

-- @days-of-stock Days of stock left at the last month's pace
WITH pace AS (SELECT i.product_id, sum(i.quantity) / 30.0 AS daily FROM order_items i JOIN orders o ON o.id = i.order_id WHERE o.order_date >= current_date - 30 GROUP BY 1)
SELECT p.name, round(p.stock / daily, 1) FROM products p LEFT JOIN pace ON pace.product_id = p.id WHERE p.active

-- @tag-revenue Revenue by product tag in the last two months
SELECT tag, sum(i.quantity * i.unit_price) FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id CROSS JOIN LATERAL unnest(p.tags) tag
WHERE o.order_date >= current_date - 60 GROUP BY 1

-- @churned Gold customers who bought last year, but not in the last hundred days
SELECT c.id, c.name FROM customers c WHERE c.level = 'gold' AND c.id IN (SELECT customer_id FROM orders WHERE order_date BETWEEN current_date - 465 AND current_date - 100)
AND c.id NOT IN (SELECT customer_id FROM orders WHERE order_date > current_date - 100)

-- @won-back Orders that ended a silence of over a year
SELECT date_trunc('month', order_date)::date, count(*) FROM (SELECT order_date, order_date - lag(order_date) OVER (PARTITION BY customer_id ORDER BY order_date) AS silence FROM orders) t
WHERE silence > 365 GROUP BY 1

-- @moving-average A week's moving average of daily revenue
SELECT order_date, round(avg(total) OVER (ORDER BY order_date ROWS 6 PRECEDING), 2) FROM (SELECT order_date, sum(amount) AS total FROM orders WHERE order_date >= current_date - 120 GROUP BY 1) d

-- @month-growth Growth over the month before, by department
WITH m AS (SELECT dept_id, date_trunc('month', order_date) AS month, sum(amount) AS total FROM orders GROUP BY 1, 2)
SELECT d.name, a.month::date, round(100 * (a.total - b.total) / nullif(b.total, 0), 1) FROM m a JOIN m b ON b.dept_id = a.dept_id AND b.month = a.month - interval '1 month' JOIN sys_dept d ON d.id = a.dept_id

-- @target-by-month The share of each month's target that was reached
SELECT t."deptId", t.year, t.month, round(sum(o.amount) / nullif(t.value, 0), 3) FROM "SalesTarget" t
JOIN orders o ON o.dept_id = t."deptId" AND extract(year FROM o.order_date) = t.year AND extract(month FROM o.order_date) = t.month GROUP BY 1, 2, 3, t.value

-- @seller-board Sellers of the last month, with their share
SELECT u.real_name, sum(o.amount), round(100 * sum(o.amount) / sum(sum(o.amount)) OVER (), 1) FROM orders o JOIN sys_user u ON u.id = o.user_id WHERE o.order_date >= current_date - 30 GROUP BY 1

-- @channel-pivot Revenue by month, with a column for each channel
SELECT to_char(order_date, 'YYYY-MM'), sum(amount) FILTER (WHERE channel = 'web'), sum(amount) FILTER (WHERE channel = 'store'), sum(amount) FILTER (WHERE channel NOT IN ('web', 'store'))
FROM orders WHERE status IN ('paid', 'shipped', 'completed') GROUP BY 1 ORDER BY 1

-- @histogram Orders in twenty bands of amount
SELECT width_bucket(amount, 0, 10000, 20), count(*) FROM orders GROUP BY 1

-- @outliers Orders three deviations above their channel's mean
WITH s AS (SELECT channel, avg(amount) AS mean, stddev(amount) AS spread FROM orders GROUP BY 1)
SELECT o.channel, count(*) FROM orders o JOIN s USING (channel) WHERE o.amount > mean + 3 * spread GROUP BY 1

-- @discount-effect The mean order by band of discount
SELECT round(discount::numeric, 1), count(*), round(avg(amount)) FROM orders WHERE order_date >= current_date - 365 GROUP BY 1

-- @city-subtotals Revenue by city and level, with subtotals
SELECT coalesce(c.city, 'all'), c.level, round(sum(o.amount) / 10000, 1) FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.status = 'completed' GROUP BY ROLLUP (c.city, c.level)

-- @first-purchase Days from signing up to the first order, by level
SELECT c.level, round(avg(f.first_day - c.created_at::date), 1) FROM customers c JOIN (SELECT customer_id, min(order_date) AS first_day FROM orders GROUP BY 1) f ON f.customer_id = c.id GROUP BY 1

-- @customer-card One city's gold customers, each with their last order and ticket
SELECT c.name, o.order_date, o.amount, (SELECT to_char(max(opened_at), 'YYYY-MM-DD') FROM tickets t WHERE t.customer_id = c.id) FROM customers c
LEFT JOIN LATERAL (SELECT order_date, amount FROM orders WHERE customer_id = c.id ORDER BY order_date DESC, id LIMIT 1) o ON true WHERE c.level = 'gold' AND c.city = 'São Paulo'

-- @statement The lines of one name's customers, net of tax
WITH lines AS (SELECT o.customer_id, o.order_date, i.product_id, round(i.quantity * i.unit_price / 1.13, 2) AS net FROM orders o JOIN order_items i ON i.order_id = o.id)
SELECT c.name, p.category, sum(l.net) FROM lines l JOIN customers c ON c.id = l.customer_id JOIN products p ON p.id = l.product_id WHERE c.name ILIKE 'birch labs 1%' GROUP BY 1, 2

-- @initials Customers and credit by the first letter of the name
SELECT upper(left(name, 1)), count(*), sum(credit_limit) FROM customers GROUP BY 1

-- @same-name Names that several customers share, once the number is gone
SELECT regexp_replace(name, ' [0-9]+$', ''), count(*) FROM customers GROUP BY 1 HAVING count(*) > 1

-- @missing-data The share of customers that lack each detail
SELECT level, round(avg((email IS NULL)::int), 3), round(avg((phone IS NULL)::int), 3), round(avg((credit_limit IS NULL)::int), 3) FROM customers GROUP BY 1

-- @satisfaction The mean rating by source and priority
SELECT details ->> 'source', priority, round(avg((details ->> 'rating')::numeric), 2), count(*) FROM tickets GROUP BY 1, 2

-- @backlog Tickets open at the start of each of twelve weeks
SELECT w::date, count(t.id) FROM generate_series(current_date - 77, current_date, interval '7 days') w
LEFT JOIN tickets t ON t.opened_at < w AND t.opened_at + t.time_to_close >= w GROUP BY 1

-- @late-answers The share of tickets that took over a day, by seller
SELECT u.real_name, round(100.0 * count(*) FILTER (WHERE t.time_to_close > interval '1 day') / count(*), 1) FROM tickets t JOIN sys_user u ON u.id = t.user_id GROUP BY 1

-- @unhappy-revenue The last year's revenue from customers who rated us one
WITH unhappy AS (SELECT DISTINCT customer_id FROM tickets WHERE (details ->> 'rating')::int = 1)
SELECT o.channel, sum(o.amount) FROM unhappy JOIN orders o USING (customer_id) WHERE o.order_date >= current_date - 365 GROUP BY 1

-- @order-before-ticket What this week's complainers had last ordered
SELECT t.subject, round(avg((SELECT o.amount FROM orders o WHERE o.customer_id = t.customer_id AND o.order_date <= t.opened_at::date ORDER BY o.order_date DESC, o.id LIMIT 1)))
FROM tickets t WHERE t.opened_at >= current_date - 7 GROUP BY 1

-- @labels-by-level Ticket labels by the customer's level
SELECT c.level, label, count(*) FROM tickets t JOIN customers c ON c.id = t.customer_id CROSS JOIN jsonb_array_elements_text(t.details -> 'labels') label GROUP BY 1, 2

-- @all-channels Customers who used three channels this year
SELECT c.city, count(*) FROM customers c WHERE (SELECT count(DISTINCT channel) FROM orders o WHERE o.customer_id = c.id AND o.order_date >= current_date - 365) >= 3 AND c.level = 'gold' GROUP BY 1

-- @web-only Customers of the web alone in this quarter
SELECT count(*) FROM (SELECT customer_id FROM orders WHERE channel = 'web' AND order_date >= current_date - 90 EXCEPT SELECT customer_id FROM orders WHERE channel <> 'web' AND order_date >= current_date - 90) t

-- @new-or-old This month's revenue from new and from old customers
SELECT CASE WHEN EXISTS (SELECT 1 FROM orders e WHERE e.customer_id = o.customer_id AND e.order_date < o.order_date - 30) THEN 'old' ELSE 'new' END, round(sum(o.amount))
FROM orders o WHERE o.order_date >= current_date - 30 GROUP BY 1

-- @night-orders The newest orders that were placed at night
SELECT o.id, c.name, to_char(o.created_at AT TIME ZONE 'Asia/Shanghai', 'HH24:MI') FROM orders o JOIN customers c ON c.id = o.customer_id
WHERE extract(hour FROM o.created_at AT TIME ZONE 'Asia/Shanghai') < 5 AND o.channel = 'web' ORDER BY o.created_at DESC, o.id LIMIT 50

-- @streaks Customers who ordered in three months running
WITH months AS (SELECT DISTINCT customer_id, (extract(year FROM order_date) * 12 + extract(month FROM order_date))::int AS n FROM orders WHERE order_date >= current_date - 365)
SELECT count(DISTINCT customer_id) FROM (SELECT customer_id FROM (SELECT customer_id, n - row_number() OVER (PARTITION BY customer_id ORDER BY n) AS run FROM months) r GROUP BY customer_id, run HAVING count(*) >= 3) t

-- @category-leaders The three best products of each category this quarter
SELECT category, name, units FROM (SELECT p.category, p.name, sum(i.quantity) AS units, row_number() OVER (PARTITION BY p.category ORDER BY sum(i.quantity) DESC, p.id) AS place
  FROM products p JOIN order_items i ON i.product_id = p.id JOIN orders o ON o.id = i.order_id WHERE o.order_date >= current_date - 90 GROUP BY p.id) t WHERE place <= 3

-- @price-history One product's mean price by month
SELECT date_trunc('month', o.order_date)::date, round(avg(i.unit_price), 2) FROM order_items i JOIN orders o ON o.id = i.order_id JOIN products p ON p.id = i.product_id WHERE p.id = 42 GROUP BY 1

-- @cancelled-baskets What the month's cancelled orders held
SELECT o.id, string_agg(p.name || ' × ' || i.quantity, ', ' ORDER BY i.id) FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id
WHERE o.status = 'cancelled' AND o.order_date >= current_date - 30 GROUP BY 1

-- @overview Four figures for the last thirty days
SELECT (SELECT round(sum(amount) / 1000) FROM orders WHERE order_date >= current_date - 30), (SELECT count(*) FROM customers WHERE created_at >= now() - interval '30 days'),
  (SELECT round(avg(extract(epoch FROM time_to_close))) FROM tickets WHERE opened_at >= current_date - 30), (SELECT count(*) FROM orders WHERE status = 'pending')

-- @funnel The share of each status
SELECT status, count(*), round(100.0 * count(*) / (SELECT count(*) FROM orders), 1) FROM orders GROUP BY 1

-- @buyers-abroad Orders whose buyer lives in another city than the customer
SELECT c.city, round(avg(o.amount), 2) FROM orders o JOIN users u ON u.id = o.buyer_id JOIN customers c ON c.id = o.customer_id WHERE u.city <> c.city AND o.order_date >= current_date - 180 GROUP BY 1

-- @upgrade Silver customers who spend more than the mean gold one
WITH spend AS (SELECT c.id, c.level, sum(o.amount * (1 - o.discount::numeric)) AS net FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY 1, 2)
SELECT count(*) FROM spend WHERE level = 'silver' AND net > (SELECT avg(net) FROM spend WHERE level = 'gold')

-- @big-order-categories Categories in this month's orders of the top hundredth
WITH big AS (SELECT id FROM orders WHERE order_date >= current_date - 30 AND amount > (SELECT percentile_disc(0.99) WITHIN GROUP (ORDER BY amount) FROM orders WHERE order_date >= current_date - 30))
SELECT p.category, sum(i.quantity) FROM big JOIN order_items i ON i.order_id = big.id JOIN products p ON p.id = i.product_id GROUP BY 1

-- @same-day-last-year Each of the last fourteen days beside the same day a year before
SELECT d.order_date, d.total, (SELECT sum(amount) FROM orders WHERE order_date = (d.order_date - interval '1 year')::date)
FROM (SELECT order_date, sum(amount) AS total FROM orders WHERE order_date > current_date - 14 GROUP BY 1) d

-- @portfolio Each owner's customers, open tickets and revenue
SELECT u.real_name, count(*), sum(t.n), round(sum(o.total) / count(*)) FROM sys_user u JOIN customers c ON c.owner_id = u.id
LEFT JOIN (SELECT customer_id, count(*) AS n FROM tickets WHERE time_to_close IS NULL GROUP BY 1) t ON t.customer_id = c.id
LEFT JOIN (SELECT customer_id, sum(amount) AS total FROM orders WHERE order_date >= current_date - 365 GROUP BY 1) o ON o.customer_id = c.id GROUP BY 1

-- @references Orders by the length of their reference
SELECT length(trim(reference)), count(*), max(amount)::int FROM orders WHERE reference IS NOT NULL GROUP BY 1
