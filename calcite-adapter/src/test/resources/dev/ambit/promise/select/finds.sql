-- What the random queries found, each in its smallest form
SELECT count(*) FROM products WHERE EXISTS (SELECT DISTINCT ON (1) dept_id FROM sys_user ORDER BY 1)
SELECT count(*) FROM (SELECT DISTINCT ON (dept_id) dept_id FROM sys_user) t
SELECT count(*) FROM "SalesTarget" s, LATERAL (SELECT g FROM sys_dept d FULL JOIN generate_series(1, s.month) g ON d.id = g) t
WITH unread AS (SELECT id FROM orders WHERE order_date > current_date::text::int + current_date), also AS (TABLE unread) SELECT count(*) FROM customers
SELECT c0 FROM (SELECT DISTINCT id + id AS c0 FROM order_items) r WHERE (SELECT r.c0 FROM orders WHERE id = 40) = 4 AND c0 = 4
SELECT c0 FROM (SELECT id + id AS c0 FROM order_items ORDER BY 1) r WHERE (SELECT r.c0 FROM orders WHERE id = 40) = 4 AND c0 = 4
-- Two keys of grouping sets that are copies of one column
SELECT b FROM (SELECT dept_id AS a, dept_id AS b, count(*) AS n FROM orders WHERE id + id > 0 GROUP BY a, ROLLUP (b)) t WHERE a > 0
SELECT a, b FROM (SELECT dept_id AS a, dept_id AS b, count(*) AS n FROM orders WHERE id + id > 0 GROUP BY a, ROLLUP (b)) t WHERE b > 0
WITH t AS (SELECT dept_id AS a, dept_id AS b FROM orders GROUP BY dept_id) SELECT a, b, b AS c FROM t GROUP BY CUBE (b, a)
-- A condition on a window's count, whose filter reads what Ambit spells as a subquery
SELECT id FROM (SELECT id, count(*) FILTER (WHERE r::text > '') OVER (ORDER BY id) AS n FROM (SELECT id FROM products) r) t WHERE n <= 3

-- Before version 18, PostgreSQL drops a sort key that the policy sets equal to one value, though a grouping set leaves it NULL.
SELECT user_id, status, count(*) FROM orders GROUP BY ROLLUP (user_id, status) ORDER BY 1 DESC, 2
SELECT * FROM (SELECT user_id, status, round(sum(amount)) FROM orders GROUP BY CUBE (user_id, status)) t ORDER BY 1, 2
SELECT user_id, status, rank() OVER (ORDER BY user_id DESC, status) FROM orders GROUP BY ROLLUP (user_id, status)
-- An array whose elements are known to be no rows
SELECT n FROM customers c, unnest(ARRAY[4, strpos(c::text, 'e')::int]) n
SELECT a, b, min(1 / a) FROM (WITH o AS (SELECT user_id, 1 / id AS n FROM orders) SELECT user_id AS a, user_id AS b FROM o WHERE user_id = 4) t GROUP BY CUBE (a, b)
SELECT a, b, min(n) FROM (SELECT dept_id AS a, dept_id AS b, 9999 / count(*) AS n FROM orders GROUP BY dept_id) t JOIN sys_dept d ON d.id = a GROUP BY CUBE (a, b)
SELECT * FROM (SELECT stock, count(*) FROM products WHERE stock = 0 GROUP BY CUBE (category, stock)) t ORDER BY 1 DESC, 2
(SELECT category, NULL FROM products GROUP BY ROLLUP (category) ORDER BY 1 LIMIT 2) UNION ALL SELECT 'none', 1
SELECT count(*) > 30 OR (active OR stock > 90), count(*) FROM products GROUP BY ROLLUP (active OR stock > 90)
SELECT count(*) > 3 AND (active AND stock > 90) AND (active AND stock > 90) FROM products GROUP BY active AND stock > 90 HAVING count(*) > 0 AND (active AND stock > 90)
SELECT * FROM (SELECT stock, count(*), NULL FROM products WHERE stock = 0 GROUP BY CUBE (category, stock)) t ORDER BY 1 DESC, 2
SELECT NULL, * FROM (SELECT stock, count(*) FROM products WHERE stock = 0 GROUP BY CUBE (category, stock)) t ORDER BY 2 DESC, 3
SELECT DISTINCT ON (category) category, active FROM products GROUP BY ROLLUP (category, active) ORDER BY category, count(*) DESC, active LIMIT 4
SELECT category FROM products GROUP BY ROLLUP (category) ORDER BY grouping(category), sum(stock) DESC
