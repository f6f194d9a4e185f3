-- Predicates
SELECT id, id BETWEEN 2 AND 4, id NOT BETWEEN SYMMETRIC 4 AND 2, parent_id IS DISTINCT FROM 1, parent_id ISNULL, parent_id NOTNULL, (parent_id > 1) IS NOT TRUE, (parent_id > 1) IS UNKNOWN, id != 3 FROM sys_dept
SELECT NOT id = 1 AND id < 5 OR id > 20, NOT NOT id > 3, id > 1 IS NULL FROM sys_dept WHERE true
SELECT id IN (1, 2, NULL), id NOT IN (1, parent_id), id IN (1.5, '2'), (id, parent_id) IN ((2, 1), (3, 2)), (id, parent_id) < (3, 2), ROW(id) IS NULL FROM sys_dept
SELECT count(*) FROM orders WHERE order_date IN (current_date - 1, current_date - 2, '2020-01-01') OR created_at BETWEEN now() - interval '9 days' AND current_date - 3
SELECT count(*) FROM orders WHERE id IN (1 + 1, 40.0 * 2, '120') OR id = ANY (ARRAY[200, 240]) OR id = ANY ('{280}') OR NOT amount < 10 ^ 3
SELECT count(*) FROM orders WHERE discount > 0.1 AND discount < 1 / 2.0 AND status <> ALL (ARRAY['paid', 'pending'])
SELECT count(*) FROM orders WHERE order_date > current_date - 400 AND extract(month FROM current_date) > 0 OFFSET 0
SELECT id FROM orders WHERE order_date > current_date - 400 UNION SELECT 0 ORDER BY 1 LIMIT 3 OFFSET 1
SELECT id FROM orders WHERE order_date > current_date - 400 ORDER BY id OFFSET 2 FETCH FIRST 2 ROWS WITH TIES
SELECT name LIKE 'A%', name NOT ILIKE '%LABS%', name LIKE 'A!%' ESCAPE '!', name SIMILAR TO '(A|B)%', name NOT SIMILAR TO 'A#%' ESCAPE '#', name ~ '^A', name !~* 'b', name ~~ 'C%', name ^@ 'D', name ILIKE ANY (ARRAY['a%', 'b%']), name NOT LIKE ALL ('{A%,B%}') FROM customers
SELECT sku LIKE 'P-0001', sku = 'P-0001', sku || '|', length(sku), sku ~ '1 ' FROM products
SELECT (order_date, order_date + 3) OVERLAPS (current_date - 50, interval '20 days') FROM orders
SELECT 'a' IS NORMALIZED, 'a' IS NOT NFD NORMALIZED, normalize('a', NFKC), 1 OPERATOR(pg_catalog.+) 2, pg_catalog.upper('a'), 'a'::pg_catalog.text
SELECT CASE status WHEN 'paid' THEN 1 WHEN 'shipped' THEN 2.5 END, CASE WHEN discount > 0 THEN 'long text' ELSE 'a' END, CASE WHEN id % 2 = 0 THEN 0 ELSE 10 / (id % 2) END, least(order_date, shipped_at), coalesce(discount, amount), nullif(status, 'paid') FROM orders
-- Text
SELECT substring(name FROM 2 FOR 3), substring(name FOR 2), substring(name FROM '[0-9]+'), substring(name, 2), substring(name SIMILAR '%#"s#"%' ESCAPE '#'), substr(name, -1, 4), position('a' IN name), overlay(name PLACING 'x' FROM 2 FOR 1) FROM customers
SELECT trim(name), trim(BOTH 'A' FROM name), trim(LEADING FROM name), trim(TRAILING '0' FROM name), trim(name, 'A'), trim(FROM name), btrim(name, 'A'), left(name, -2), right(name, 2), lpad(id::text, 5, '0') FROM customers
SELECT concat(id, city), concat_ws('-', VARIADIC ARRAY[name, city]), format('%s %L %I', id, city, level), initcap(name), reverse(name), translate(name, 'ab', 'x'), md5(email), id || name, quote_literal(name), split_part(email, '@', 2), replace(phone, '*', '') FROM customers
SELECT regexp_replace(name, '(\w)\w', '\1', 'g'), regexp_match(name, '\d+'), regexp_split_to_array(name, '\s'), string_to_array(name, ' '), regexp_count(name, 'a'), regexp_like(name, 'A', 'i'), starts_with(name, 'A'), encode(sha256(name::bytea), 'base64') FROM customers
SELECT to_tsvector('english', subject) @@ plainto_tsquery('english', 'refunds'), ts_rank(to_tsvector(subject), to_tsquery('late')) FROM tickets
-- Numbers
SELECT round(amount), round(amount / 3, 2), trunc(amount, -1), ceil(amount), mod(id, 7), power(2, id % 5), sqrt(amount), ln(amount), log(2, amount), sign(-amount), abs(discount), div(amount, 7), width_bucket(amount, 0, 9000, 5), amount::int, amount::float4, -id::text::int FROM orders
SELECT to_char(amount, 'FM999G999D00'), to_number('1,234.5', '9G999D9'), amount::money::numeric, to_hex(id), 'NaN'::numeric::text, 'Infinity'::float8, int4(amount), text(id), 1 / 3.0, 2147483648 + 1, -2147483648, (-2147483648)::int FROM orders
SELECT weight_kg * 2, weight_kg = 12.5, stock + 1, pg_typeof(stock + stock)::text, pg_typeof(weight_kg * price)::text, active::int FROM products
-- Dates and times
SELECT extract(year FROM order_date), extract(EPOCH FROM shipped_at - created_at), extract('dow' FROM created_at), date_part('week', order_date), date_trunc('quarter', created_at), age(order_date, date '2020-01-01'), current_date - order_date, order_date + 7, date(created_at), created_at::time FROM orders
SELECT created_at AT TIME ZONE 'Asia/Shanghai', created_at AT TIME ZONE 'UTC' AT TIME ZONE interval '2 hours', timezone('UTC', created_at), to_char(created_at, 'YYYY-"Q"Q Dy HH24'), date_bin('15 minutes', created_at, '2020-01-01') FROM orders
SELECT interval '1' day, interval '1-2' year to month, interval '90' minute, interval '1.555' second(2), interval(1) '1.55 s', '1 day'::interval hour, interval '3 months' * 2, make_interval(days => 3), make_interval(hours := 1), justify_hours(interval '30 hours'), -interval '1 hour'
SELECT timestamp(0) '2024-01-01 10:00:00.6', '10:00+02'::time with time zone, timestamp without time zone '2024-02-29' + interval '1 year', make_date(2024, 2, 29), to_date('20240229', 'YYYYMMDD'), to_timestamp(0), timestamptz '2024-01-01Z', 'epoch'::date, isfinite(date 'infinity')
SELECT avg(time_to_close), sum(time_to_close), max(opened_at + time_to_close), count(*) FILTER (WHERE time_to_close > '1 day') FROM tickets
SELECT daterange(order_date, order_date + 5) @> current_date - 30, int4range(1, 5) && int4range(4, 9), upper(numrange(1, amount)), '[1,3)'::int4range * '[2,5)' FROM orders
-- Arrays, JSON, enums and UUIDs
SELECT tags[1], tags[1:2], tags[:1], tags[2:], (tags || 'x'::text)[2], cardinality(tags), tags @> ARRAY['eco'], tags && '{new,sale}', 'eco' = ANY (tags), array_to_string(tags, ','), array_position(tags, 'eco'), ARRAY[[1, 2], [3, id]], ARRAY[]::int[], '{1}'::int ARRAY, ARRAY[1.5, '2']::text[] FROM products
SELECT attrs -> 'color', attrs ->> 'warranty', (attrs ->> 'warranty')::int + 1, attrs #>> '{color}', attrs ? 'color', attrs ?| ARRAY['a', 'color'], attrs ?& '{a}', attrs @> '{"color": "red"}', attrs - 'color', attrs || '{"a": 1}', attrs['color'], attrs #- '{color}', attrs ->> 'color' || 'x', attrs @? '$.color', attrs @@ '$.warranty > 1' FROM products
SELECT details -> 'labels' ->> 0, details -> 'labels' -> -1, jsonb_array_length(details -> 'labels'), jsonb_build_object('id', id, 'p', priority), json_build_array(1, 'a', NULL), jsonb_set(details, '{x}', '1'), jsonb_path_query_first(details, '$.rating'), jsonb_pretty(details), details::json -> 'source' FROM tickets
SELECT priority, priority > 'normal', priority::text, 'high'::ticket_priority, enum_range(priority)::text, priority IN ('low', 'high'), priority = ANY ('{low}'::ticket_priority[]) FROM tickets
SELECT max(priority), count(DISTINCT id), count(*) FILTER (WHERE id > '80000000-0000-0000-0000-000000000000'), count(gen_random_uuid()), bool_and(random() < 2) FROM tickets
SELECT '10.0.0.1'::inet << '10.0.0.0/8', '\xDEAD'::bytea, point(1, 2) <-> point(4, 6), B'10' & B'11', num_nulls(1, NULL)
SELECT DISTINCT pg_typeof(priority), pg_typeof(ARRAY[priority]), pg_typeof(opened_at) FROM tickets
SELECT to_tsvector('english'::regconfig, subject), subject::name, pg_size_bytes('2 kB') FROM tickets
-- XML
SELECT xmlelement(NAME "Customer", xmlattributes(id, phone AS "a:b"), name, xmlforest(c.city, 1 AS one)), xmlconcat('<a/>', xmlcomment(name)) FROM customers c
SELECT xmlserialize(CONTENT xmlagg(xmlelement(NAME o, id) ORDER BY id) AS text), xmlroot(xmlparse(DOCUMENT '<a/>' PRESERVE WHITESPACE), VERSION '1.0', STANDALONE YES), xmlpi(NAME php, 'x') IS NOT DOCUMENT FROM orders
SELECT o.id, x.*, xpath('/a/@s', xmlelement(NAME a, xmlattributes(status AS s)))::text FROM orders o LEFT JOIN XMLTABLE(XMLNAMESPACES('urn:x' AS n), '/a[. > 40]' PASSING BY VALUE (xmlelement(NAME a, o.id)) COLUMNS i FOR ORDINALITY, v int PATH '.' NOT NULL, "B" text DEFAULT 'no' || 'ne') x ON true
-- Rarer forms
SELECT U&'d!0061t' UESCAPE '!', COLLATION FOR (name), tsquery('a & b'), (ROW(id, name)).f2, '{1}'::_int4, name ~<~ 'B', jsonb_contains('[1]', '1') FROM customers
SELECT to_json(j) FROM (SELECT id FROM orders) a JOIN (SELECT id FROM ONLY customers) b USING (id) AS j
