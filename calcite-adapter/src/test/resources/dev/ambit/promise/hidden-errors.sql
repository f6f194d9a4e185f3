-- Each of these fails if it ever runs on a row that the analyst may not see.
SELECT count(*) FROM order_items WHERE order_id = 2008 AND ('x' || unit_price)::int = 1
SELECT count(*) FROM user_profile WHERE user_id = 9 AND 1 / (user_id - 9) = 1
SELECT count(*) FROM orders WHERE reference::int > 0
SELECT count(*) FROM orders WHERE reference LIKE '%f-1\'
SELECT count(*) FROM order_items i JOIN (SELECT id, name::int AS n FROM products) p ON p.id = i.product_id WHERE i.order_id = 2008 AND (p.n IS NULL OR i.quantity = 0)
SELECT count(*) FROM order_items i LEFT JOIN (SELECT id, name::int AS n FROM products) p ON p.id = i.product_id WHERE i.id = 20081 AND (p.n IS NULL OR i.quantity = 0)
SELECT count(*) FROM order_items i JOIN (VALUES (now()::text::int), (1)) v(n) ON v.n = i.quantity WHERE i.order_id = 2008
SELECT p.id, (SELECT count(*) FROM order_items i WHERE i.order_id = 2008 AND i.product_id = p.id AND (i.quantity = 0 OR p.n IS NULL)) FROM (SELECT id, name::int AS n FROM products) p
SELECT count(*) FROM (SELECT id, name::int AS n FROM products) p WHERE EXISTS (SELECT 1 FROM order_items i WHERE i.order_id = 2008 AND i.product_id = p.id AND i.quantity < p.n LIMIT 1)
SELECT count(*) FROM sys_dept d LEFT JOIN (SELECT quantity, (quantity <> 4 OR product_id = current_date::text::int) IS TRUE AS b FROM order_items WHERE id = 20081) x ON x.quantity = d.id WHERE x.b IS NULL
SELECT count(*) FROM order_items WHERE id = 20081 AND (unit_price IN (1e400 * extract(day FROM current_date), 1::float8)) IS NOT NULL
SELECT count(*) FROM orders WHERE id = 2008 AND reference LIKE ANY (ARRAY['_ef-\'])
SELECT count(*) FROM orders WHERE id = 2008 AND reference LIKE '_ef-' || '\'
SELECT count(*) FROM user_profile WHERE user_id = 9 AND education::int = 1
SELECT count(*) FROM order_items i WHERE i.order_id = 2008 AND i.quantity = (SELECT id FROM products)
SELECT count(*) FROM order_items i, generate_series(1, ('x' || i.id)::int) WHERE i.order_id = 2008
SELECT count(*) FROM (SELECT order_id, max(quantity) FROM order_items GROUP BY 1) t WHERE order_id = 2008 AND 1 / (order_id - 2008) = 1
WITH i AS (SELECT * FROM order_items) SELECT count(*) FROM i a JOIN i b USING (id) WHERE a.order_id = 2008 AND 1 / (a.order_id - 2008) = 1
WITH i AS (SELECT order_id, 1 / (order_id - 2008) AS n FROM order_items) SELECT count(*) FROM i WHERE order_id = 2008 AND n = 1
SELECT count(*) FROM (SELECT order_id FROM order_items UNION ALL SELECT 1) t WHERE order_id = 2008 AND 1 / (order_id - 2008) = 1
SELECT count(*) FROM orders WHERE id = 2008 AND reference SIMILAR TO 'ref%' AND reference::int = 1
SELECT count(*) FROM users u WHERE EXISTS (SELECT FROM orders WHERE buyer_id = u.id AND reference::int < 0)
SELECT count(*) FROM customers c WHERE NOT EXISTS (SELECT FROM orders o JOIN order_items ON order_id = o.id WHERE customer_id = c.id AND reference::int < 0)
SELECT (SELECT count(*) FROM order_items WHERE order_id = n + 2000 AND 1 / (order_id - 2008) = 1) FROM generate_series(8, 8) n
SELECT count(*) FROM generate_series(8, 8) n JOIN order_items ON order_id = n + 2000 WHERE 1 / (order_id - 2008) = 1
SELECT count(*) FROM (SELECT order_id, rank() OVER (PARTITION BY order_id ORDER BY id) FROM order_items) t WHERE order_id = 2008 AND 1 / (order_id - 2008) = 1
SELECT count(*) FROM (SELECT DISTINCT ON (order_id) order_id, 1 / (order_id - 2008) AS n FROM order_items) t WHERE order_id = 2008 AND n = 1
SELECT count(*) FROM (SELECT order_id, 1 / (order_id - 2008) AS n FROM order_items UNION ALL SELECT id, 1 FROM orders) t WHERE order_id = 2008 AND n = 1
SELECT count(n) FROM (VALUES (2008::int8), (1)) v (id) LEFT JOIN (SELECT order_id, max(1 / (order_id - 2008)) AS n FROM order_items GROUP BY 1) t ON order_id = v.id WHERE v.id = 2008
SELECT sum(quantity) FROM orders o JOIN order_items ON order_id = o.id WHERE reference::int > 0
SELECT count(*) FROM order_items WHERE id = 20081 AND (CASE WHEN quantity = 4 THEN '1e400' ELSE unit_price END)::float8 = 1
SELECT count(*) FROM order_items WHERE id = 20081 AND (CASE WHEN quantity = 4 THEN '9e131071' ELSE unit_price END) * 100 = 1
SELECT count(*) FROM order_items WHERE id = 20081 AND coalesce(nullif(quantity * 1.0, 4), '1e400') < 1::float8
SELECT (SELECT count(*) FROM order_items WHERE id = 20081 AND (quantity <> 4 OR x < 1::float8)) FROM (VALUES (1.5), ('1e400')) v (x)
SELECT (SELECT count(*) FROM order_items WHERE id = 20081 AND (quantity <> 4 OR x < 1::float8)) FROM (SELECT 1.5 UNION SELECT '1e400') v (x)
SELECT (SELECT count(*) FROM order_items WHERE id = 20081 AND (quantity <> 4 OR x < 1::float8)) FROM unnest(ARRAY[1.5, '1e400']) x
SELECT count(*) FROM order_items WHERE id = 20081 AND (CASE WHEN quantity = 4 THEN 1e400 END) < round(1)
SELECT count(*) FROM order_items WHERE id = 20081 AND (CASE WHEN quantity = 4 THEN 1e400 END) < floor(abs(1))
WITH RECURSIVE r (x) AS (SELECT 1.5 UNION ALL SELECT x * 1e300 FROM r WHERE x < 1e500) SELECT (SELECT count(*) FROM order_items WHERE id = 20081 AND (quantity <> 4 OR x < 1::float8)) FROM r
WITH RECURSIVE r (x) AS (SELECT 3 / 2 * 1.0 UNION ALL SELECT x * 1e300 FROM r WHERE x < 1e500) SELECT (SELECT count(*) FROM order_items WHERE id = 20081 AND (quantity <> 4 OR x < 1::float8)) FROM r
SELECT (SELECT count(*) FROM order_items WHERE id = 20081 AND (quantity <> 4 OR x < 1::float8)) FROM unnest(ARRAY[ROW(1e400)]) t (x numeric(5, 2))
SELECT (SELECT count(*) FROM order_items WHERE id = 20081 AND (quantity <> 4 OR y < 1::float8)) FROM (SELECT x::numeric(5, 2) AS y FROM unnest(ARRAY[ROW(1e400)]) t (x numeric(5, 2)) LIMIT 1) v
