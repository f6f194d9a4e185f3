-- Each fails in PostgreSQL, and must fail here with the same SQLSTATE.
SELECT nickname FROM users
SELECT users.nickname FROM users
SELECT * FROM payments
SELECT * FROM public.payments
SELECT * FROM other.orders
SELECT orders.id FROM orders o
SELECT id FROM orders, customers
SELECT 1 FROM orders o, customers o
SELECT status, count(*) FROM orders
SELECT channel FROM orders GROUP BY status
SELECT id FROM orders WHERE count(*) > 1
SELECT id FROM orders WHERE rank() OVER () > 1
SELECT sum(count(*)) FROM orders
SELECT rank() FROM orders
SELECT id FROM orders ORDER BY 2
SELECT id FROM orders GROUP BY 'a'
SELECT DISTINCT status FROM orders ORDER BY id
SELECT DISTINCT ON (status) id FROM orders ORDER BY id
SELECT id AS a, status AS a FROM orders ORDER BY a
SELECT id AS a FROM orders WHERE a > 1
SELECT id FROM orders UNION SELECT id, name FROM customers
SELECT id FROM orders UNION SELECT name FROM customers
SELECT id FROM orders UNION SELECT id FROM customers ORDER BY id + 1
SELECT (SELECT id, name FROM sys_dept)
SELECT (SELECT id FROM sys_dept)
SELECT 1 FROM sys_dept WHERE id IN (SELECT id, name FROM sys_dept)
SELECT id FROM orders WHERE status
SELECT id FROM orders WHERE status = 1
SELECT id FROM orders WHERE id = 'x'
SELECT id FROM orders WHERE order_date > 'soon'
SELECT id FROM orders LIMIT -1
SELECT id FROM orders LIMIT id
SELECT id FROM orders LIMIT true
SELECT round(discount, 2) FROM orders
SELECT no_such_function(1)
SELECT 1 / 0
SELECT 2147483647 + id FROM sys_dept
SELECT name::int FROM sys_dept
SELECT 'none'::ticket_priority
SELECT 1 FROM sys_dept a JOIN sys_dept b USING (nothing)
SELECT 1 FROM sys_dept a, (SELECT a.id) b
SELECT 1 FROM sys_dept a, sys_dept b JOIN sys_dept c ON a.id = c.id
SELECT * FROM sys_dept d (a, b, c, e)
WITH a AS (SELECT 1), a AS (SELECT 2) SELECT 1
WITH a AS (SELECT * FROM a) SELECT 1
WITH RECURSIVE a AS (SELECT * FROM a) SELECT 1
WITH RECURSIVE a (n) AS (SELECT 1 UNION ALL SELECT n + 0.5 FROM a) SELECT 1 FROM a
WITH RECURSIVE a (n) AS (SELECT 1 UNION ALL SELECT x.n FROM a x, a y) SELECT 1 FROM a
SELECT sum(id) OVER w FROM orders
SELECT id FROM orders WHERE generate_series(1, 2) = 1
SELECT *
SELECT 1 FROM
SELECT 1 +
SELECT 'open
SELECT 1 < 2 < 3
SELECT TOP 5 id FROM orders
SELECT id FROM orders LIMIT 1, 2
SELECT id, FROM orders
SELECT "Id" FROM orders
SELECT * FROM SalesTarget
