-- Select lists and labels
SELECT 1, 1.5, 'a', NULL, true, 1e3, -1, - -1, +2, .5, 5., 12345678901234567890, B'101', X'1F'
SELECT 1 + 2 * 3 ^ 2, -2 ^ 2, 7 / 2, 7 % 3, 1 + 2::numeric / 3, 2 ^ 3 ^ 2, 1 - -1, @ -5, |/ 16, ||/ 27, ~ 5, 5 # 3, 1 << 4
SELECT id AS "Id", id key, id AS select, id "with space", id AS "a""b", name::text, (name), CAST(id AS bigint), id::text::int FROM products
SELECT CASE WHEN id > 1 THEN name END, CASE WHEN id > 1 THEN 'x' ELSE name END, coalesce(name, ''), nullif(id, 1), greatest(id, 3), ARRAY[id], ROW(id), EXISTS (SELECT 1), (SELECT max(id) FROM users) FROM products
SELECT date '2024-01-01', interval '1 day', timestamp with time zone '2024-01-01 00:00+02', time '10:00', 1::double precision, 1::real, 1::smallint, 'a'::char, 'a'::character varying(3), 1::decimal(4, 1), true::boolean, 1::float(10), 1::int, '1'::bit(1), 1::dec
SELECT current_date, current_date - 1, current_timestamp IS NULL, localtimestamp(0) IS NULL, localtime IS NULL, current_time IS NULL
SELECT FROM orders WHERE id < 50
SELECT ALL status FROM orders
SELECT *, * FROM sys_dept
SELECT d.*, d.id, public.sys_dept.name FROM sys_dept d, public.sys_dept WHERE d.id = sys_dept.parent_id
SELECT "deptId", "备注", "SalesTarget".value FROM "SalesTarget"
SELECT E'a\tb\\c\'d', 'it''s', $$a'b$$, $x$ $$ $x$, U&'d\0061t\+000061', N'abc', E'\x41\101\u4e2d', '\n', '?', '%', '$1', '--', '/*'
SELECT /* a /* nested */ comment */ 1 -- the end
SELECT 1 AS aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
SeLeCt ID, Name FROM Products;
SELECT 1 AS year, 2 AS day, 3 name, 4 value, 5 AS order, 6 user_name, 7 type, 8 level, 9 count
TABLE sys_dept
TABLE customers ORDER BY id DESC LIMIT 3
SELECT a, b FROM sys_dept AS d (a, b)
(SELECT id FROM orders ORDER BY id LIMIT 3)
((SELECT id FROM orders)) ORDER BY 1 LIMIT 3
(SELECT id FROM orders ORDER BY id) LIMIT 3
-- Order and limits
SELECT id, amount FROM orders ORDER BY amount DESC, id LIMIT 5 OFFSET 2
SELECT id FROM orders ORDER BY shipped_at NULLS FIRST, id DESC FETCH FIRST 4 ROWS ONLY
SELECT id FROM orders ORDER BY discount DESC NULLS LAST, 1 OFFSET 3 ROWS FETCH NEXT ROW ONLY
SELECT status FROM orders ORDER BY status FETCH FIRST 3 ROWS WITH TIES
SELECT status || 'x' FROM orders ORDER BY status FETCH FIRST 3 ROWS WITH TIES
SELECT id FROM orders ORDER BY id USING > LIMIT 3
SELECT id FROM orders ORDER BY id LIMIT ALL OFFSET NULL
SELECT id FROM orders ORDER BY id LIMIT NULL
SELECT id FROM orders ORDER BY id LIMIT 1 + 1 OFFSET (SELECT count(*) FROM sys_user)
SELECT id FROM orders ORDER BY id LIMIT '3'
SELECT id FROM orders ORDER BY id LIMIT 2.6
SELECT id FROM orders ORDER BY id LIMIT (SELECT count(*) / 2 FROM sys_user)
SELECT id FROM orders LIMIT 0
SELECT -id AS id FROM orders ORDER BY id LIMIT 3
SELECT -id AS id FROM orders ORDER BY id + 0 LIMIT 3
SELECT -id AS id FROM orders o ORDER BY o.id LIMIT 3
SELECT id, id FROM orders ORDER BY id LIMIT 3
SELECT 'x' AS k, id FROM orders ORDER BY k, id LIMIT 3
SELECT id, amount / 7 FROM orders ORDER BY id DESC LIMIT 3 OFFSET 1
SELECT name FROM customers ORDER BY name COLLATE "C" DESC LIMIT 3
SELECT id, email FROM customers ORDER BY email, id LIMIT 5
SELECT id FROM products ORDER BY tags, attrs, id LIMIT 5
SELECT id FROM tickets ORDER BY priority DESC, details, id LIMIT 5
SELECT array_agg(id) FROM (SELECT id FROM orders ORDER BY amount, id LIMIT 9) t
SELECT * FROM (SELECT id FROM orders ORDER BY id DESC) t LIMIT 3
SELECT DISTINCT status, channel FROM orders ORDER BY 1, 2
SELECT DISTINCT 1, 'a', NULL FROM orders
SELECT DISTINCT upper(status) || '!' FROM orders ORDER BY upper(status) || '!'
SELECT DISTINCT ON (status) status, id FROM orders ORDER BY status, amount DESC, id
SELECT DISTINCT ON (customer_id % 3, 2) id, status FROM orders ORDER BY customer_id % 3, 2, id LIMIT 7
SELECT DISTINCT ON (status) status FROM orders
SELECT DISTINCT count(*) FROM orders GROUP BY customer_id
SELECT DISTINCT details FROM tickets
-- Joins
SELECT count(*) FROM orders o JOIN customers c ON c.id = o.customer_id LEFT JOIN users u ON u.id = o.buyer_id RIGHT JOIN sys_dept d ON d.id = o.dept_id
SELECT count(o.id), count(c.id), count(*) FROM orders o FULL JOIN customers c ON c.id = o.customer_id AND o.amount / 2 > 100
SELECT count(*), count(email), count(password) FROM sys_dept d LEFT JOIN customers c ON c.dept_id = d.id LEFT JOIN sys_user u ON u.id = c.owner_id
SELECT * FROM sys_user JOIN sys_dept USING (id)
SELECT id, pg_typeof(id)::text FROM sys_dept LEFT JOIN sys_user USING (id)
SELECT id, sys_dept.id, sys_user.id FROM sys_dept FULL JOIN sys_user USING (id)
SELECT id, count(*) FROM sys_user RIGHT JOIN sys_dept USING (id) GROUP BY id
SELECT j.id FROM sys_user JOIN sys_dept USING (id) AS j
SELECT * FROM orders NATURAL JOIN (SELECT id, status FROM orders WHERE id < 500) t
SELECT count(*) FROM sys_user NATURAL JOIN (SELECT 1 AS other) t
SELECT x.real_name FROM (sys_user u JOIN user_profile p ON p.user_id = u.id) x
SELECT count(*) FROM sys_dept d LEFT JOIN (orders o JOIN customers c ON c.id = o.customer_id AND c.name ~ 'A') ON o.dept_id = d.id
SELECT count(*) FROM sys_dept d JOIN customers c JOIN orders o ON c.id = o.customer_id ON o.dept_id = d.id
SELECT count(*) FROM sys_user a CROSS JOIN sys_user b, sys_dept d WHERE a.id / 2 < b.id AND d.id = a.dept_id
SELECT count(*) FROM sys_user a LEFT JOIN sys_user b ON false
SELECT count(*) FROM orders o LEFT JOIN order_items i ON i.order_id = o.id AND i.quantity > 3 AND o.status = 'paid' AND i.quantity * 2 > 9 WHERE o.id < 2000 AND i.id IS NULL
SELECT count(*) FROM order_items i RIGHT JOIN orders o ON i.order_id = o.id AND i.quantity > 3 AND o.id + 1 > 9 WHERE o.id < 2000 AND i.id IS NULL
SELECT d.id, t.k FROM sys_dept d LEFT JOIN (SELECT dept_id, 'yes' AS k FROM sys_user) t ON t.dept_id = d.id
SELECT c.id, l.id FROM customers c LEFT JOIN LATERAL (SELECT id FROM orders WHERE customer_id = c.id ORDER BY amount DESC, id LIMIT 1) l ON true
SELECT c.id, l.id FROM customers c LEFT JOIN LATERAL (SELECT id, amount FROM orders WHERE customer_id = c.id) l ON l.amount > 5000 AND c.level = 'gold'
SELECT c.id, l.n, m.k FROM customers c, LATERAL (SELECT count(*) n FROM orders WHERE customer_id = c.id) l, LATERAL (SELECT l.n * c.id k) m
SELECT count(*) FROM customers c, sys_dept d JOIN LATERAL (SELECT c.id + d.id AS s) x ON x.s % 2 = 0
SELECT count(*) FROM sys_user u, sys_dept d LEFT JOIN LATERAL (SELECT u.id + d.id AS s) x ON x.s % 2 = 0 WHERE u.id < 50
SELECT count(*) FROM sys_user u JOIN (sys_dept d CROSS JOIN LATERAL (SELECT u.id + d.id AS s) x) ON x.s % 2 = 0
SELECT u.id, v.* FROM sys_user u, LATERAL (VALUES ('a', u.id), ('b', u.dept_id)) v (k, n)
SELECT u.id, v.n FROM sys_user u, LATERAL (SELECT u.id AS n UNION SELECT u.dept_id) v
-- Grouping
SELECT status, count(*), sum(amount), avg(amount), min(order_date), max(channel) FROM orders GROUP BY status HAVING count(*) > 1 ORDER BY 2 DESC, 1
SELECT date_trunc('month', order_date)::date AS m, count(*) FROM orders GROUP BY m ORDER BY m
SELECT id % 3 AS id, count(*) FROM orders WHERE id < 300 GROUP BY id
SELECT (id % 3) + 1, count(*) FROM orders GROUP BY id % 3 HAVING id % 3 > 0
SELECT c.id, c.name, c.email, count(o.id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id
SELECT p.*, count(*) FROM products p JOIN order_items i ON i.product_id = p.id GROUP BY p.id
SELECT t.details ->> 'source', t.priority, count(*) FROM tickets t GROUP BY t.id
SELECT to_jsonb(p) FROM products p GROUP BY p.id
SELECT 1 FROM orders HAVING count(*) > 0
SELECT id.status FROM orders id, customers GROUP BY id.status
SELECT 1 FROM orders HAVING true
SELECT count(*) FROM orders GROUP BY ()
SELECT 'all' AS k, count(*) FROM orders GROUP BY 1
SELECT count(*) FROM orders GROUP BY (status, channel)
SELECT status, channel, grouping(status, channel), count(*) FROM orders GROUP BY ROLLUP (status, channel)
SELECT status, channel, count(*) FROM orders GROUP BY CUBE (status, channel) HAVING status IS NULL OR channel = 'web'
SELECT status, count(*) FROM orders GROUP BY GROUPING SETS ((status), (status), (), ())
SELECT status, channel, count(*) FROM orders GROUP BY DISTINCT ROLLUP (status, channel), ROLLUP (status)
SELECT status, id % 2, count(*) FROM orders GROUP BY status, ROLLUP ((id % 2, channel))
SELECT coalesce(upper(status), 'ALL'), grouping(upper(status)), sum(amount) FROM orders GROUP BY ROLLUP (upper(status)) ORDER BY grouping(upper(status)), 1
SELECT * FROM (SELECT status, count(*) / 2 FROM orders GROUP BY ROLLUP (status)) t WHERE status IS NULL
SELECT * FROM (SELECT status, string_agg(channel, '' ORDER BY id) FROM orders GROUP BY status) t WHERE status = 'paid'
SELECT salary, home_address, count(*) FROM user_profile GROUP BY ROLLUP (home_address, salary)
SELECT password, count(*) FROM sys_user GROUP BY 1
SELECT count(*) FILTER (WHERE status = 'paid'), sum(100 / (id % 5)) FILTER (WHERE id % 5 > 0), count(DISTINCT (status, channel)), count(ALL id) FROM orders
SELECT string_agg(DISTINCT status, ',' ORDER BY status DESC), array_agg(DISTINCT channel), bool_or(id > 5), every(id > 0), bit_or(id) FROM orders
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY amount), percentile_disc(ARRAY[0.1, 0.9]) WITHIN GROUP (ORDER BY id DESC), mode() WITHIN GROUP (ORDER BY status), rank(100) WITHIN GROUP (ORDER BY amount) FROM orders
SELECT round(stddev(amount), 4), round(var_pop(amount), 2), round(corr(amount, id)::numeric, 6), regr_count(amount, discount) FROM orders
SELECT jsonb_object_agg(status, n), jsonb_agg(n ORDER BY status) FROM (SELECT status, count(*) n FROM orders GROUP BY 1) t
SELECT count(o.*), count(o), count(*) FROM sys_dept d LEFT JOIN sys_user o ON o.dept_id = d.id
SELECT status, (SELECT count(*) FROM orders i WHERE i.status = o.status AND i.amount > avg(o.amount)) FROM orders o GROUP BY status
SELECT (SELECT max(o.id)) FROM orders o
SELECT (SELECT name FROM sys_dept WHERE id = o.dept_id) AS d, count(*) FROM orders o GROUP BY 1
SELECT (SELECT name FROM sys_dept WHERE id = o.dept_id), count(*) FROM orders o GROUP BY dept_id
SELECT status FROM orders GROUP BY status HAVING sum(amount) > (SELECT sum(amount) / 6 FROM orders) ORDER BY max(id)
SELECT count(NULL), count('a'), min('a'), array_agg(1) FILTER (WHERE false) FROM sys_user
-- Windows
SELECT id, row_number() OVER (ORDER BY id), rank() OVER (PARTITION BY status ORDER BY amount DESC), ntile(3) OVER (ORDER BY id), lag(id, 2, 0::bigint) OVER (ORDER BY id) FROM orders
SELECT id, sum(amount) OVER w, first_value(id) OVER (w ROWS 2 PRECEDING), nth_value(id, 2) OVER v FROM orders WINDOW w AS (PARTITION BY status ORDER BY id), v AS (w RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
SELECT id, count(*) OVER (ORDER BY order_date RANGE BETWEEN interval '7 days' PRECEDING AND '1 day' FOLLOWING) FROM orders
SELECT id, count(*) OVER (ORDER BY status GROUPS BETWEEN 1 PRECEDING AND CURRENT ROW EXCLUDE TIES), count(*) FILTER (WHERE id % 2 = 0) OVER (), sum(id) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING EXCLUDE NO OTHERS) FROM orders
SELECT status, sum(sum(amount)) OVER (ORDER BY status), round(100.0 * count(*) / sum(count(*)) OVER (), 2) FROM orders GROUP BY status
SELECT * FROM (SELECT id, status, row_number() OVER (PARTITION BY status ORDER BY id) n FROM orders) t WHERE n <= 2 AND id > 100
SELECT id FROM orders ORDER BY rank() OVER (ORDER BY amount), id LIMIT 3
SELECT DISTINCT status, count(*) OVER (PARTITION BY status) FROM orders
SELECT id, count(*) OVER () FROM orders ORDER BY id LIMIT 2
SELECT id, count(*) OVER (PARTITION BY 1 ORDER BY 'a'::text), count(*) OVER (PARTITION BY email) FROM customers
-- Set operations and VALUES
SELECT id FROM sys_user UNION SELECT dept_id FROM orders ORDER BY 1 NULLS FIRST LIMIT 8
SELECT dept_id FROM orders INTERSECT ALL SELECT dept_id FROM customers EXCEPT ALL SELECT dept_id FROM sys_user
SELECT 1 UNION SELECT 2 INTERSECT SELECT 3 UNION ALL SELECT 1 UNION DISTINCT SELECT 4
SELECT id, NULL FROM sys_user UNION ALL SELECT id / 2, amount FROM orders
SELECT NULL, '2020-01-01' FROM sys_user UNION ALL SELECT id + 1, order_date FROM orders
(SELECT NULL, id FROM sys_user ORDER BY id LIMIT 2) UNION ALL (SELECT id + 1, id FROM orders ORDER BY id LIMIT 2)
SELECT order_date AS d FROM orders UNION SELECT created_at FROM customers ORDER BY d DESC LIMIT 4
SELECT tags FROM products UNION SELECT ARRAY[status::text] FROM orders
SELECT email FROM customers UNION ALL SELECT password FROM sys_user UNION ALL SELECT 'x'
SELECT count(*) FROM (SELECT id, status FROM orders UNION SELECT id, 'x' FROM orders) t WHERE id > 100
SELECT count(*) FROM (SELECT FROM sys_user UNION ALL SELECT FROM sys_dept) t
VALUES (1, 'a'), (2.5, NULL) ORDER BY column1 DESC LIMIT 1
VALUES (1) UNION ALL SELECT id FROM sys_user
SELECT * FROM (VALUES ((SELECT count(*) FROM orders), 1 + 1), (0, 3)) v (a)
SELECT id FROM orders WHERE (status, channel) IN (VALUES ('paid', 'web'), ('pending', 'store'))
-- Common tables
WITH orders AS (SELECT * FROM orders WHERE id < 900) SELECT count(*), (SELECT count(*) FROM public.orders) FROM orders
WITH a AS (SELECT id, amount / 3 AS third FROM orders), b (x) AS (SELECT id, third FROM a) SELECT * FROM b WHERE x < 400
WITH a AS MATERIALIZED (SELECT id FROM sys_user), b AS NOT MATERIALIZED (SELECT id + 1 AS id FROM a) SELECT * FROM a JOIN b USING (id) JOIN b c USING (id)
WITH unused AS (SELECT 1 / (id - id) FROM orders) SELECT count(*) FROM orders
WITH a AS (SELECT 1 AS n) SELECT * FROM a, (WITH a AS (SELECT n + 1 AS n FROM a) SELECT * FROM a) b
WITH a AS (SELECT id FROM sys_user) SELECT * FROM a UNION ALL (WITH b AS (SELECT id * 2 FROM a) SELECT * FROM b)
SELECT u.id, (WITH own AS (SELECT amount FROM orders WHERE user_id = u.id) SELECT sum(amount) FROM own) FROM sys_user u
WITH a AS (SELECT id, email FROM customers) SELECT a, row_to_json(a), to_jsonb(b.*) FROM a JOIN a b USING (id)
WITH a AS (SELECT id FROM sys_user) SELECT count(a.*), json_agg(a ORDER BY id) FROM sys_dept d LEFT JOIN a USING (id)
WITH RECURSIVE t (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM t WHERE n < 5) SELECT sum(n) FROM t
WITH RECURSIVE t AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM t) SELECT n FROM t LIMIT 4
WITH RECURSIVE r AS (SELECT id, username::text AS path FROM sys_user WHERE id < 5 UNION SELECT u.id, r.path || '/' || u.username FROM sys_user u JOIN r ON u.manager_id = r.id) SELECT * FROM r WHERE id > 3
WITH RECURSIVE b AS (SELECT * FROM a), a AS (SELECT id FROM sys_user) SELECT * FROM b
WITH RECURSIVE t AS (SELECT id, parent_id FROM sys_dept WHERE id = 1 UNION ALL SELECT d.id, d.parent_id FROM sys_dept d JOIN t ON d.parent_id = t.id) SEARCH DEPTH FIRST BY id SET o SELECT id FROM t ORDER BY o
WITH RECURSIVE t (n) AS (SELECT 1 UNION ALL SELECT n % 3 + 1 FROM t) CYCLE n SET looped USING trail SELECT n, looped, trail::text FROM t
WITH RECURSIVE t (n) AS (SELECT 1 UNION ALL SELECT n % 3 + 1 FROM t) SEARCH BREADTH FIRST BY n SET o CYCLE n SET m TO 'y' DEFAULT 'n' USING p SELECT n, m FROM t
WITH RECURSIVE t AS (SELECT 1::bigint AS n UNION ALL SELECT (SELECT min(id) FROM sys_user WHERE id > t.n) FROM t WHERE n IS NOT NULL) SELECT * FROM t
WITH p AS (SELECT current_date - 90 AS since, 'paid' AS status) SELECT count(*) FROM orders o, p WHERE o.order_date >= p.since AND o.status = p.status
WITH top AS (SELECT id, amount / 2 AS half FROM orders ORDER BY 2 DESC, 1 LIMIT 5) SELECT top.id, sum(i.quantity) FROM top JOIN order_items i ON i.order_id = top.id GROUP BY 1
-- Subqueries
SELECT id FROM customers c WHERE EXISTS (SELECT FROM orders WHERE customer_id = c.id AND amount / 2 > 2000) AND NOT EXISTS (SELECT 1 FROM tickets t WHERE t.customer_id = c.id)
SELECT id + 1 FROM sys_dept WHERE id NOT IN (SELECT dept_id FROM orders)
SELECT id, id IN (SELECT dept_id FROM orders), id > ALL (SELECT dept_id FROM sys_user), id = SOME (SELECT 14) FROM sys_dept
SELECT id FROM orders WHERE (customer_id, order_date) IN (SELECT customer_id, max(order_date) FROM orders GROUP BY 1)
SELECT id FROM orders WHERE (id, status) = (SELECT id, status FROM orders ORDER BY id LIMIT 1)
SELECT ARRAY(SELECT id FROM orders WHERE customer_id = c.id ORDER BY id) FROM customers c
SELECT id FROM orders WHERE id = ANY (ARRAY(SELECT order_id FROM order_items WHERE quantity = 6))
SELECT id FROM products WHERE 'eco' = ANY ((SELECT tags FROM products WHERE id = 1)::text[])
SELECT (SELECT (SELECT count(*) FROM order_items i WHERE i.order_id = o.id AND i.product_id > c.id % 50) FROM orders o WHERE o.customer_id = c.id ORDER BY id LIMIT 1) FROM customers c
SELECT x.k, (SELECT count(*) FROM orders WHERE id = x.k) FROM (SELECT id * 2 AS k FROM customers) x
SELECT c.id FROM customers c ORDER BY (SELECT sum(amount) FROM orders WHERE customer_id = c.id), 1 LIMIT 4
SELECT count(*) FROM customers c JOIN orders o ON o.id = (SELECT min(id) FROM orders WHERE customer_id = c.id)
SELECT count(*) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND EXISTS (SELECT FROM order_items i WHERE i.order_id = o.id AND i.quantity > c.id % 6)
SELECT sum((SELECT count(*) FROM orders WHERE customer_id = c.id)) FROM customers c
SELECT (SELECT email), (SELECT c.*::text), (SELECT salary FROM user_profile WHERE user_id = c.owner_id) FROM customers c
SELECT count(*) FROM order_items WHERE order_id = (SELECT id FROM orders WHERE id = 1200)
SELECT count(*) FROM orders WHERE order_date >= (SELECT max(order_date) FROM orders) - interval '30 days'
SELECT count(*) FROM orders WHERE status LIKE ANY (SELECT left(status, 1) || '%' FROM orders WHERE id < 99)
-- Table functions
SELECT * FROM generate_series(1, 3)
SELECT g, g.g FROM generate_series(1, 3) g
SELECT * FROM generate_series(5, 1, -2) WITH ORDINALITY AS t (n, place)
SELECT d::date, count(o.id) FROM generate_series(current_date - 9, current_date, '1 day') d LEFT JOIN orders o ON o.order_date = d::date GROUP BY 1
SELECT id, tag FROM products, unnest(tags) tag
SELECT id, t.* FROM products LEFT JOIN unnest(tags) WITH ORDINALITY t (tag, n) ON n > 1
SELECT * FROM unnest(ARRAY[1, 2], ARRAY['a', 'b', 'c']) AS t (n, s)
SELECT * FROM ROWS FROM (generate_series(1, 2), jsonb_each('{"a": 1}')) WITH ORDINALITY
SELECT t.id, e.key, e.value FROM tickets t CROSS JOIN LATERAL jsonb_each_text(t.details) e
SELECT l, value FROM tickets, jsonb_array_elements_text(details -> 'labels') l
SELECT l ->> 0, l.value FROM tickets, jsonb_array_elements(details -> 'labels') l
SELECT r.* FROM tickets, jsonb_to_record(details) AS r (source text, rating int)
SELECT * FROM json_to_recordset('[{"a": 1}]') AS (a numeric(4, 1))
SELECT * FROM upper('a') u, regexp_split_to_table('a,b', ','), coalesce(1, 2) c
SELECT m[1] FROM customers, regexp_matches(email, '(.)@(.*)') m
SELECT id, unnest(tags), generate_series(1, 2) FROM products ORDER BY 1, 2, 3 LIMIT 7
SELECT id, generate_series(1, 3) FROM orders ORDER BY id LIMIT 6
SELECT unnest(tags) AS tag, count(*) FROM products GROUP BY 1
SELECT (jsonb_each(attrs)).*, (jsonb_each(attrs)).key FROM products
SELECT jsonb_each(attrs)::text, unnest(array_agg(id)) FROM products GROUP BY attrs
SELECT id, generate_subscripts(tags, 1) FROM products
SELECT * FROM (SELECT id, generate_series(1, 2) n FROM orders) t WHERE id < 200 AND n = 2
-- Whole rows
SELECT u, u::text, row_to_json(u), (u).username, (u.*) IS NULL, ROW(u.*, 1) FROM sys_user u
SELECT users, to_json(users) FROM users
SELECT json_agg(t ORDER BY id) FROM (SELECT id, email AS "E mail" FROM customers) t
SELECT d.id, u IS NULL, u FROM sys_dept d LEFT JOIN sys_user u ON u.dept_id = d.id
SELECT DISTINCT t FROM (SELECT status, channel FROM orders) t ORDER BY t
SELECT (u).* FROM user_profile u

-- Spellings that PostgreSQL takes for the same key
SELECT date(created_at), count(*) FROM orders GROUP BY created_at::date
SELECT date(created_at), count(*) FROM orders WHERE id < 60 GROUP BY ROLLUP (created_at::date, created_at)
SELECT channel FROM orders GROUP BY GROUPING SETS ((channel), (channel::text))
SELECT order_date::date AS day, count(*) FROM orders GROUP BY 1 ORDER BY order_date
SELECT DISTINCT date(created_at) FROM orders ORDER BY created_at::date
SELECT grouping(order_date::date) FROM orders GROUP BY ROLLUP (order_date)
SELECT CASE WHEN amount > 900 THEN 1 ELSE NULL END FROM orders GROUP BY CASE WHEN amount > 900 THEN 1 END

-- A constant that an earlier one makes needless
SELECT count(*) FROM orders WHERE 'all' = 'all' OR customer_id = 'all'::text::int
SELECT count(*) FROM orders WHERE status = 'paid' AND ('' = '' OR order_date > to_date('x', 'YYYY'))
