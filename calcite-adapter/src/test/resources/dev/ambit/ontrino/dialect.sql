-- Each must give the labels, the types and the rows that Trino gives on the copy.
-- Names and labels
SELECT * FROM kit
SELECT ID, K.Name, (k.id), id + 1, 'a', "NAME", id AS "Big Id", id small, offset FROM KIT k
SELECT * FROM (SELECT 1 AS Foo, 2 "Bar", 3, id FROM kit) t
SELECT * FROM (SELECT id, count(*) FROM kit GROUP BY 1)
WITH Cheap(N) AS (SELECT id FROM kit WHERE price < 50) SELECT n FROM CHEAP
SELECT offset FROM kit ORDER BY offset OFFSET 1 ROW
TABLE part
-- Literals
SELECT 1_000, 0x1F, 0b11, 0o17, 1., .5, 1e0, -2147483648, 2147483648, -9223372036854775808, 1.50, X'0A ff', U&'\4E2D\+01F600\\', 'a\b''c', 'q?', NULL FROM part WHERE id = 1
SELECT DATE '2024-02-29', TIME '10:00:00.5', TIMESTAMP '2024-01-01 10:00', TIMESTAMP '2024-01-01 10:00:00.123456789 Europe/Oslo', DECIMAL '1.5', REAL '1', DOUBLE PRECISION '2', CHAR 'a ', JSON '{"a": 1}', UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59', IPADDRESS '10.0.0.1', BIGINT '7'
SELECT INTERVAL '3' DAY, INTERVAL -'1-2' YEAR TO MONTH, INTERVAL '1 2:03' DAY TO MINUTE, made + INTERVAL '1' MONTH, seen - INTERVAL '90' MINUTE, seen - TIMESTAMP '2024-01-01 00:00:00' FROM kit
SELECT current_date > made, current_timestamp(0) > sent, localtimestamp > seen, now() > seen, typeof(current_time), typeof(localtime(1)), current_timezone() FROM kit
-- Operators
SELECT 1 + id * 2 % 3 - -id, 7 / id, price / 3, -price, +id, weight / 0, name || '-' || name, NOT ok OR id = 1 AND ok, id BETWEEN 2 AND 1 + 2, id NOT IN (1, NULL) FROM kit
SELECT name LIKE 'L%', name NOT LIKE '%!%' ESCAPE '!', name LIKE '%\', name IS DISTINCT FROM 'desk', name IS NOT NULL, id != 2, (id, team) = (1, 1), (id, team) IN ((1, 1), (2, 2)), tags = ARRAY['a', 'b'] FROM kit
SELECT sent AT TIME ZONE 'UTC', seen AT TIME ZONE INTERVAL '2' HOUR, at_timezone(sent, 'Asia/Tokyo') FROM kit
SELECT CASE id WHEN 1 THEN 'one' WHEN 2 THEN name END, CASE WHEN ok THEN price ELSE weight END, IF(ok, 1), coalesce(name, 'none'), nullif(id, 2), greatest(id, price) FROM kit
SELECT id FROM kit WHERE big > 0.5 OR 100 / price > 1
SELECT id FROM kit WHERE seen >= DATE '2024-01-01' AND sent < date('2024-03-01') + INTERVAL '1' DAY AND seen < TIMESTAMP '2024-03-01 08:00:00.001 Asia/Shanghai'
SELECT id FROM kit WHERE made < now() AND sent BETWEEN TIMESTAMP '2024-01-31 02:00:00' AND TIMESTAMP '2024-01-31 02:00:00.000001' AND made = TIMESTAMP '2024-01-31 00:00:00'
SELECT id FROM kit WHERE 1 = 1 OR id = 1 / 0
-- Casts
SELECT CAST(price AS int), CAST(id AS varchar(3)), CAST(name AS varchar(2)), CAST(seen AS date), CAST(sent AS timestamp(0) without time zone), CAST(id AS double precision), CAST(tags AS json), CAST(NULL AS array<int>), CAST(NULL AS interval day to second) FROM kit
SELECT TRY_CAST(name AS integer), TRY(100 / (id - 1)), TRY(CAST(json_extract_scalar(doc, '$.k') AS int)), TRY_CAST(json_parse(doc) AS map(varchar, json)) FROM kit
SELECT CAST(ROW(id, name) AS ROW(Num bigint, "The Name" varchar)), CAST(ROW(made, 1) AS ROW(date date, double precision)) FROM kit
-- Rows, arrays and maps
SELECT place.city, k.place.zip, place.at.x, (place).CITY, place[2], steps[1].what FROM kit k WHERE id < 3
SELECT k.place.*, k.place.at.*, (CAST(ROW(1, 'x') AS ROW(a int, b varchar))).* FROM kit k
SELECT place.city, count(*) FROM kit GROUP BY place.city ORDER BY place.city DESC
SELECT ROW(id, name), (id, ok), ARRAY[id, 2.5], ARRAY[], ARRAY[ARRAY[id]][1][1], MAP(ARRAY['a'], ARRAY[id])['a'], element_at(specs, 'h'), cardinality(tags), tags || 'z', map_keys(specs) FROM kit
SELECT id FROM kit WHERE contains(tags, 'b') AND specs['w'] > 1
-- Lambdas
SELECT transform(tags, t -> upper(t) || name), filter(steps, s -> s.n > 1), reduce(steps, 0, (sum, s) -> sum + s.n * id, x -> x), map_filter(specs, (k, v) -> v > id) FROM kit
SELECT transform(ARRAY[1, 2], id -> transform(ARRAY[10], x -> x + id + kit.id)), zip_with(tags, tags, (a, b) -> a || b), array_sort(ARRAY[id, 2], (a, b) -> CAST(sign(b - a) AS int)) FROM kit
SELECT transform(tags, x -> length(x)), count(*) FROM kit GROUP BY transform(tags, x -> length(x))
SELECT id FROM kit WHERE id IN (cardinality(filter(ARRAY[1, 2], x -> x > 1)), 3)
SELECT reduce_agg(n, 0, (a, b) -> a + b, (a, b) -> a + b) FROM part
-- UNNEST and LATERAL
SELECT id, t, n FROM kit CROSS JOIN UNNEST(tags) WITH ORDINALITY AS u(t, n)
SELECT id, u.* FROM kit, UNNEST(steps, specs) u
SELECT id, what FROM kit LEFT JOIN UNNEST(steps) ON TRUE
SELECT id, k, v FROM kit LEFT JOIN UNNEST(specs) AS s(k, v) ON TRUE WHERE 10 / price < 5
SELECT * FROM UNNEST(sequence(1, 3), ARRAY['a']) WITH ORDINALITY
SELECT id, a, b FROM kit, UNNEST(zip(tags, tags)) z(a, b)
SELECT k.id, twice, p.c FROM kit k, LATERAL (SELECT k.id * 2 AS twice), LATERAL (SELECT count(*) c FROM part WHERE kit = k.id AND 8 / n > 1) p
SELECT k.id, p.name FROM kit k LEFT JOIN LATERAL (SELECT name FROM part WHERE kit = k.id ORDER BY 8 / n LIMIT 1) p ON TRUE
-- Functions with keywords
SELECT extract(year FROM made), extract(DOW FROM seen), trim(LEADING 'L' FROM name), trim(BOTH FROM ' a '), trim(name, 'k'), trim('d' FROM name), substring(name FROM 2 FOR 2), substring(name, 2), position('e' IN name), normalize(name, NFKC), format('%s: %.1f', name, weight) FROM kit
SELECT json_value(doc, 'lax $.k' RETURNING int DEFAULT -1 ON EMPTY), json_query(doc, 'lax $.l' WITH CONDITIONAL ARRAY WRAPPER NULL ON ERROR), json_exists(doc, 'lax $.l[*]?(@ > $X)' PASSING id AS x) FROM kit
SELECT json_object('id': id, KEY 'in' VALUE json_array(name, json_object('a' VALUE 1) NULL ON NULL) ABSENT ON NULL), json_array(), json_array(doc FORMAT JSON) FROM kit WHERE doc IS NOT NULL
SELECT date_trunc('month', made), date_diff('day', made, DATE '2025-01-01'), date_format(seen, '%Y-%m'), split(name, 'e'), regexp_replace(name, '(a)', x -> upper(x[1])), to_hex(md5(raw)), round(price, 1), abs(big), mod(id, 2), lpad(code, 6, '*') FROM kit
-- Aggregates
SELECT count(*), count(DISTINCT team), sum(price), avg(price), avg(id), sum(big), min(name), max_by(name, price), count_if(ok), bool_or(ok), approx_distinct(id), max(id, 2), round(stddev(id), 6) FROM kit
SELECT count(*) FILTER (WHERE ok), sum(100 / id) FILTER (WHERE price > 0), array_agg(name ORDER BY price DESC), array_agg(DISTINCT 6 / id ORDER BY 6 / id DESC NULLS FIRST), map_agg(1, team) FROM kit
SELECT kit, listagg(name, ', ') WITHIN GROUP (ORDER BY n DESC), listagg(DISTINCT name || '!', '' ON OVERFLOW TRUNCATE '..' WITHOUT COUNT) WITHIN GROUP (ORDER BY name || '!') FILTER (WHERE id > 1) FROM part GROUP BY kit
SELECT team, ok, grouping(team, ok), sum(id) FROM kit GROUP BY GROUPING SETS ((team, ok), (ok), ())
SELECT team, ok, count(*) FROM kit GROUP BY DISTINCT CUBE (team, ok), ROLLUP (team) HAVING sum(id) > 1
SELECT 10 / id, count(*), 'x' FROM kit GROUP BY 10 / id, 'x' HAVING max(100 / price) IS NOT NULL
SELECT 1 FROM kit HAVING count(*) > 1
SELECT DISTINCT 6 / id AS t FROM kit ORDER BY 6 / id
-- Windows
SELECT id, lag(name) IGNORE NULLS OVER (ORDER BY id), last_value(weight) RESPECT NULLS OVER W, first_value(price) IGNORE NULLS OVER (w ROWS BETWEEN CURRENT ROW AND 2 FOLLOWING), ntile(2) OVER w FROM kit WINDOW w AS (ORDER BY id)
SELECT id, rank() OVER (ORDER BY price DESC), rank() OVER (ORDER BY price DESC NULLS FIRST), sum(price) OVER (ORDER BY made RANGE BETWEEN INTERVAL '1' MONTH PRECEDING AND CURRENT ROW), count(*) OVER (ORDER BY ok GROUPS 1 PRECEDING) FROM kit
SELECT * FROM (SELECT kit, name, row_number() OVER (PARTITION BY kit ORDER BY 8 / n) r FROM part) WHERE r = 1
-- Order and limits
SELECT id FROM kit ORDER BY price DESC
SELECT id FROM kit ORDER BY price DESC NULLS FIRST OFFSET 1 LIMIT 2
SELECT id FROM kit ORDER BY price NULLS FIRST FETCH FIRST 2 ROWS ONLY
SELECT id FROM (SELECT id FROM kit ORDER BY ok FETCH NEXT 2 ROWS WITH TIES) ORDER BY 1 LIMIT ALL
SELECT -id AS id, kit.id AS plain FROM kit ORDER BY id + 0
SELECT 100 / id FROM kit ORDER BY id DESC LIMIT 3
SELECT kit, sum(n) AS n FROM part GROUP BY kit ORDER BY -sum(part.n), 'x'
(SELECT id FROM kit ORDER BY id LIMIT 3) ORDER BY id DESC
-- Joins
SELECT * FROM kit JOIN part USING (id)
SELECT id, p.* FROM kit k FULL JOIN part p USING (ID)
SELECT k.id, p.id FROM kit k, part q, part p WHERE p.id = k.id + 1 AND q.id = 8 / p.n
SELECT k.id, p.name FROM kit k RIGHT JOIN (part p JOIN part q ON p.id = q.n) ON k.id = p.kit AND 100 / price > 1
-- Subqueries and sets
SELECT id, (SELECT max(8 / n) FROM part WHERE kit = k.id), (SELECT name FROM part p WHERE p.id = k.id), EXISTS (SELECT 1 FROM part WHERE kit = k.id AND 8 / n > 2) FROM kit k
SELECT id, id > ALL (SELECT 4 / n FROM part WHERE n > 1), id = ANY (SELECT kit FROM part), big IN (SELECT n * 0.5 FROM part), (id, team) IN (SELECT kit, id FROM part) FROM kit
SELECT id FROM kit k WHERE big IN (SELECT n + 0.0 FROM part WHERE kit = k.id)
SELECT id, made FROM kit UNION ALL SELECT 2.5, seen FROM kit UNION SELECT NULL, NULL ORDER BY 1, made
SELECT id FROM kit INTERSECT ALL SELECT kit FROM part EXCEPT DISTINCT SELECT 2
VALUES 1, 2
SELECT * FROM (VALUES (1, 'a'), ROW(2, NULL)) v(id, letter) JOIN part USING (id)
WITH RECURSIVE up(n) AS (SELECT min(id) FROM kit UNION ALL SELECT n + 1 FROM up WHERE n < 4) SELECT n, name FROM up, kit WHERE id = n AND 100 / price > 0
WITH unread AS (SELECT 1 / n AS x FROM part) SELECT id FROM kit ORDER BY id DESC
