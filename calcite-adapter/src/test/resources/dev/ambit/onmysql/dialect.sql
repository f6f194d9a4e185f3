-- One query on each line. Ambit must give what the server gives on the visible rows, or fail where the server fails.

-- Every type, as it is stored
SELECT * FROM part
SELECT * FROM kit
SELECT id FROM part ORDER BY size
SELECT id, size + 0, marks + 0, bits + 0, flag + 0, yr + 0, day + 0, span + 0, moment + 0 FROM part
SELECT CONCAT(filled), CONCAT(approx), CONCAT(fixed), CONCAT(yr), CONCAT(span), CONCAT(moment), CONCAT(Label, '|'), HEX(padded), HEX(bits) FROM part
SELECT utiny - 256 FROM part
SELECT usmall - 65536 FROM part WHERE id = 1
SELECT uint - 4294967296 FROM part WHERE id = 1
SELECT yr - 2025 FROM part WHERE id = 1
SELECT ubig + 1 FROM part WHERE id = 1
SELECT ubig DIV 2, ubig % 10, ubig / 2, -utiny, approx * 1, exact * exact FROM part
SELECT MAX(size), MIN(marks), MAX(bits), SUM(flag), MAX(yr), MAX(span), SUM(ubig), AVG(utiny), MAX(latin), MAX(bytes) FROM part
SELECT size, COUNT(*) FROM part GROUP BY size ORDER BY size DESC
SELECT id FROM part WHERE size = 2 OR size > 'medium' OR marks = 1
SELECT id, yr = 24, yr = '24', flag = 1, flag = b'1', bits = 513, day = 20240229, span > '100:00:00', moment > '2024-02-29' FROM part
SELECT id, latin = 'e', strict = 'a', Label = 'b ', bytes = 0xff00, padded = 'a' FROM part
SELECT JSON_OBJECT('doc', doc, 'flag', tiny, 'day', moment), JSON_ARRAY(doc), JSON_TYPE(doc) FROM part
SELECT id, ST_AsText(place), ST_X(place) FROM part
SELECT `odd ``name`, `order`, part.order, twice FROM part
SELECT id FROM part WHERE day IS NULL
SELECT id FROM part WHERE day = '0000-00-00' OR YEAR(day) = 0
SELECT UNIX_TIMESTAMP(stamp), stamp + INTERVAL 1 SECOND, DATE(moment), TIME(moment) FROM part WHERE id = 1

-- Labels
SELECT ID, label, LABEL, part.lAbEl, (id), +id, - id FROM part
SELECT count( * ), COUNT(*), 1+1,  1 +  1, 'text', "other", NULL, TRUE, false, 1.50, 1e2, -3, x'41', 0b1, 'a' 'b' FROM kit
SELECT id 'one', id "two", id `three`, id four, id AS 'five', id AS `six seven`, id AS 中文, id 1st FROM kit
SELECT id AS a, n AS a FROM kit
SELECT CASE WHEN id > 1 THEN 'x' END, (SELECT 1), (SELECT MAX(id) FROM part), EXISTS(SELECT 1), id IN (1,2) FROM kit
SELECT N'abc', _utf8mb4'abc', _binary 'abc', DATE '2024-01-01', TIME '10:00:00', TIMESTAMP '2024-01-01 10:00:00'
SELECT ' lead', '', (1), ('a'), ((id)) FROM kit
SELECT id AS ' padded' FROM kit
SELECT t.* FROM (SELECT ID, n + 1, 'x' FROM kit) t
SELECT `n + 1` FROM (SELECT n + 1 FROM kit) t
SELECT id, * FROM kit
SELECT kit.*, 1 FROM kit

-- Text and numbers as they are written
SELECT 'a\nb' a, 'a\\b' b, 'a\'b' c, "a\"b" d, "a""b" e, 'a\%b' f, 'a\qb' g, HEX('\0\Z\b') h, '?' i, '{d}' j, '/* x */' k, '-- x' l, '#' m
SELECT 1--1 a, 1- -1 b, .5 c, 5. d, 1e-2 e, 0x41 f, 0x41 + 0 g, 007 h, 18446744073709551615 i, 18446744073709551616 j, -9223372036854775808 k, - - 1 l
SELECT id FROM kit WHERE name = 'OAK' # a comment
SELECT id FROM kit WHERE name = 'olweide' -- a comment
SELECT id, name = 'oak', name LIKE 'oak', BINARY name = 'oak', name COLLATE utf8mb4_bin = 'Oak', name LIKE BINARY 'O%' FROM kit
SELECT id, name LIKE 'O_k', name NOT LIKE '%k', 'a%' LIKE 'a\%', 'a%' LIKE 'a|%' ESCAPE '|', id LIKE '1%' FROM kit
SELECT id, name REGEXP '^o', name NOT RLIKE 'k$', name SOUNDS LIKE 'Oak' FROM kit
SELECT '1x' + 1, '1' = 1, 'a' = 0, 1 = 1.0, '1.0' = '1', 1 / 3, 1 / 0, 5 % 0, 5 DIV 0, -7 DIV 2, -7 MOD 3, 1 / 3 * 3, 0.1 + 0.2, 0.1e0 + 0.2

-- Precedence
SELECT 1 + 2 * 3, 2 * 3 DIV 4, 7 - 2 - 1, 2 ^ 3 * 2, 1 | 2 & 4, 1 << 2 + 1, -2 ^ 1, ~1 & 3, !1 + 1, NOT 1 + 1, NOT 0 = 2, ! 0 = 2
SELECT 1 OR 0 AND 0, 1 XOR 1 OR 1, 1 XOR 1 AND 0, 0 || 1, 1 && 0, 'a' || 'b', 1 = 2 = 0, 3 > 2 > 1, 1 < 2 IS TRUE, NULL IS NULL IS NULL
SELECT 2 BETWEEN 1 AND 3 AND 0, NOT 2 BETWEEN 1 AND 3, 1 BETWEEN 0 AND 2 BETWEEN 0 AND 1, 1 = 2 IN (0), 1 + 1 IN (2), 0 = 1 LIKE 0
SELECT NULL <=> NULL, 1 <=> NULL, NULL IS UNKNOWN, 2 IS NOT FALSE, 1 IN (NULL, 2), 1 NOT IN (NULL), (1, 2) = (1, 2), (1, 2) < (1, 3), ROW(1, 2) IN (ROW(1, 2))
SELECT made + INTERVAL 1 MONTH, INTERVAL 1 DAY + made, made - INTERVAL n + 1 WEEK, made + INTERVAL '1-2' YEAR_MONTH, made + INTERVAL 1 DAY - INTERVAL 1 HOUR, made + 1 FROM kit
SELECT id FROM kit WHERE made + INTERVAL 1 DAY > '2024-02-01' AND n IS NULL OR NOT n
SELECT id FROM kit WHERE name OR price
SELECT id FROM kit WHERE made

-- Functions with keywords
SELECT CAST(price AS SIGNED), CAST(n AS UNSIGNED), CAST(price AS CHAR(3)), CAST(name AS DECIMAL(5, 1)), CONVERT(id, CHAR), CONVERT(name USING latin1), CAST(made AS DATETIME(2)), CAST(id AS BINARY), CAST(n AS DOUBLE) FROM kit
SELECT TRIM(name), TRIM(LEADING 'O' FROM name), TRIM(BOTH FROM name), TRIM('k' FROM name), SUBSTRING(name FROM 2 FOR 1), SUBSTR(name, -2), MID(name, 1, 2), POSITION('a' IN name), CHAR(65, 66 USING ascii) FROM kit
SELECT EXTRACT(YEAR FROM made), TIMESTAMPDIFF(SQL_TSI_DAY, made, '2025-01-01'), TIMESTAMPADD(MONTH, 1, made), ADDDATE(made, 1), SUBDATE(made, INTERVAL 1 DAY), DATE_FORMAT(made, GET_FORMAT(DATE, 'EUR')) FROM kit
SELECT IF(n, 'y', 'n'), IFNULL(n, 'none'), NULLIF(n, 3), COALESCE(price, n), GREATEST(n, price), LEAST(name, 'P'), CASE n WHEN 3 THEN 1.5 ELSE 2 END, INTERVAL(n, 0, 5), MOD(n, 2) FROM kit
SELECT LEFT(name, 1), RIGHT(name, 1), INSERT(name, 1, 1, 'x'), REPLACE(name, 'a', 'b'), REPEAT('a', n), TRUNCATE(price, 1), ROUND(price, -1), FORMAT(price, 1), WEIGHT_STRING(name), DATE(made), TIME(made), YEAR(made) FROM kit
SELECT CURRENT_DATE = CURDATE(), CURRENT_TIMESTAMP = NOW(), LOCALTIME() = NOW(), UTC_DATE IS NULL, NOW(3) > made, RAND() < 1, PI() FROM kit
SELECT count (*), sum (n) FROM kit
SELECT CAST(name AS CHAR CHARACTER SET utf8mb4) COLLATE utf8mb4_bin AS x FROM kit ORDER BY x

-- JSON
SELECT doc->'$.a', doc->>'$.b.c', kit.doc->'$.a[0]' + 1 FROM kit
SELECT JSON_EXTRACT(doc, '$.a[0]'), JSON_VALUE(doc, '$.b.c'), JSON_KEYS(doc), JSON_SET(doc, '$.z', id), JSON_CONTAINS(doc, '1', '$.a'), JSON_SEARCH(doc, 'one', 'x') FROM kit
SELECT JSON_VALUE(doc, '$.a[1]' RETURNING SIGNED DEFAULT '0' ON EMPTY) FROM kit
SELECT k.id, j.* FROM kit k, JSON_TABLE(k.doc, '$.a[*]' COLUMNS (place FOR ORDINALITY, v int PATH '$')) j
SELECT k.id, j.v FROM kit k LEFT JOIN JSON_TABLE(k.doc, '$.a[*]' COLUMNS (v int PATH '$')) AS j ON j.v > 1
SELECT p.id, j.k FROM part p JOIN JSON_TABLE(p.doc, '$' COLUMNS (k decimal(4, 1) PATH '$.k' NULL ON EMPTY NULL ON ERROR)) j ON TRUE
SELECT * FROM JSON_TABLE('[{"a": 1, "b": [2, 3]}]', '$[*]' COLUMNS (a int PATH '$.a', has int EXISTS PATH '$.z', NESTED PATH '$.b[*]' COLUMNS (b int PATH '$'))) t
SELECT id, (SELECT SUM(v) FROM JSON_TABLE(kit.doc, '$.a[*]' COLUMNS (v int PATH '$')) j) FROM kit
SELECT JSON_ARRAYAGG(id), JSON_OBJECTAGG(id, name) FROM kit WHERE id = 1
SELECT JSON_ARRAYAGG(id ORDER BY id DESC) FROM kit
SELECT JSON_OBJECT('kits', (SELECT JSON_ARRAYAGG(JSON_OBJECT('id', id)) FROM kit WHERE id = 1), 'yes', TRUE, 'test', 1 = 1)
SELECT JSON_ARRAY(x, y) FROM (SELECT JSON_OBJECT('id', id) AS x, id > 1 AS y FROM kit) t

-- Joins
SELECT * FROM kit JOIN part USING (id) WHERE id = 2
SELECT * FROM (SELECT id, n FROM kit) a RIGHT JOIN (SELECT kit, id FROM part) b USING (id)
SELECT * FROM (SELECT n, id FROM kit) a NATURAL LEFT JOIN (SELECT kit, id FROM part) b
SELECT k.id, p.id FROM kit k JOIN part p
SELECT k.id, p.id FROM kit k CROSS JOIN part p ON p.kit = k.id
SELECT k.id, p.id FROM kit k STRAIGHT_JOIN part p ON p.kit = k.id
SELECT k.id, p.id, q.id FROM kit k LEFT JOIN (part p, part q) ON p.kit = k.id AND q.id = p.id + 1
SELECT k.id, p.id, q.id FROM kit k LEFT JOIN part p JOIN part q ON q.id = p.id ON p.kit = k.id
SELECT k.id, p.id, q.id FROM kit k JOIN part p JOIN part q ON q.id = p.id AND p.kit = k.id
SELECT k.id FROM (kit k) WHERE k.id = 1
SELECT k.id FROM kit AS k FORCE INDEX (name) IGNORE KEY FOR ORDER BY (PRIMARY) WHERE name = 'Oak'
SELECT id FROM kit USE INDEX ()
SELECT k.id, l.m FROM kit k, LATERAL (SELECT MAX(id) m FROM part WHERE kit = k.id) l
SELECT k.id, l.id FROM kit k LEFT JOIN LATERAL (SELECT id FROM part WHERE kit = k.id ORDER BY id LIMIT 1) l ON TRUE
SELECT k.id, t.one, t.word FROM kit k LEFT JOIN (SELECT kit, 1 AS one, IFNULL(Label, 'none') AS word FROM part) t ON t.kit = k.id
SELECT a, b FROM (SELECT id, n FROM kit) t (a, b)
SELECT 1 FROM DUAL WHERE EXISTS (SELECT * FROM kit)
SELECT K.id FROM kit k
SELECT id FROM KIT

-- Groups
SELECT n, COUNT(*) c FROM kit GROUP BY n HAVING c > 1
SELECT n AS m FROM kit GROUP BY m HAVING m IS NOT NULL ORDER BY -m
SELECT id * 2 AS twice FROM kit HAVING twice > 4
SELECT SUM(n) AS n FROM kit GROUP BY id HAVING n > 0 ORDER BY SUM(n) + 1
SELECT -n AS n, COUNT(*) FROM kit GROUP BY n HAVING n > 0
SELECT -id AS id FROM kit ORDER BY id
SELECT -id AS id FROM kit ORDER BY id + 0
SELECT id, name, price FROM kit GROUP BY id
SELECT k.name, COUNT(p.id) FROM kit k LEFT JOIN part p ON p.kit = k.id GROUP BY k.id
SELECT k.name, SUM(p.big + 1) FROM kit k JOIN part p ON p.kit = k.id GROUP BY p.kit
SELECT team, COUNT(*) FROM kit
SELECT COUNT(*) FROM kit GROUP BY NULL
SELECT COUNT(*) FROM kit GROUP BY 'a'
SELECT COUNT(*) FROM kit WHERE FALSE GROUP BY NULL
SELECT n, COUNT(*) FROM kit GROUP BY 1 ORDER BY NULL
SELECT COUNT(DISTINCT n, team), SUM(DISTINCT n), AVG(price), BIT_XOR(id), ROUND(STDDEV_SAMP(n), 3), COUNT(ALL n) FROM kit
SELECT GROUP_CONCAT(id, ':', name ORDER BY id DESC SEPARATOR '\n'), GROUP_CONCAT(DISTINCT n ORDER BY n), GROUP_CONCAT(id ORDER BY 1 DESC SEPARATOR '') FROM kit
SELECT GROUP_CONCAT(name, id ORDER BY 2 DESC) FROM kit
SELECT team, n, SUM(id) FROM kit GROUP BY team, n WITH ROLLUP
SELECT n, SUM(id) s FROM kit GROUP BY n WITH ROLLUP HAVING s > 3
SELECT n, SUM(id) FROM kit GROUP BY n WITH ROLLUP HAVING n IS NULL
SELECT n + 1, SUM(id) FROM kit GROUP BY n + 1 WITH ROLLUP
SELECT id + 1, IFNULL(id, 'all'), COUNT(*) FROM kit GROUP BY id WITH ROLLUP
SELECT IFNULL(YEAR(made), 0) AS y, COUNT(*) FROM kit GROUP BY y WITH ROLLUP
SELECT n, GROUPING(n), SUM(id) FROM kit GROUP BY n WITH ROLLUP ORDER BY GROUPING(n), n
SELECT size, COUNT(*) FROM part GROUP BY size WITH ROLLUP
SELECT * FROM (SELECT id, SUM(n) s FROM kit GROUP BY id WITH ROLLUP) t WHERE id IS NULL OR id > 2 ORDER BY id
SELECT DISTINCT n FROM kit ORDER BY -n
SELECT DISTINCT name FROM kit WHERE id <> 2 ORDER BY FIELD(name, 'Oak') DESC, name
SELECT DISTINCTROW team FROM kit
SELECT AVG(id) * 1000000, SUM(id) / 3 * 3 FROM kit WHERE id < 4 OR id = 4 AND n > 5
SELECT x * 3, x + 0e0 FROM (SELECT id / 3 AS x FROM kit) t
SELECT SUM(id / 3) * 3 FROM kit GROUP BY id / 3

-- Windows
SELECT id, ROW_NUMBER() OVER (ORDER BY id DESC), RANK() OVER w, SUM(n) OVER (w ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING), LEAD(id, 2) OVER (ORDER BY id) FROM kit WINDOW w AS (PARTITION BY team ORDER BY n)
SELECT id, LAG(n, 1, 0) OVER (ORDER BY id), NTH_VALUE(id, 2) OVER (ORDER BY id), CUME_DIST() OVER (ORDER BY id), COUNT(*) OVER (ORDER BY id RANGE 1 PRECEDING) FROM kit
SELECT id FROM kit ORDER BY ROW_NUMBER() OVER (ORDER BY id DESC)
SELECT PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY id) OVER (PARTITION BY team) FROM kit
SELECT n, SUM(SUM(id)) OVER (ORDER BY n) FROM kit GROUP BY n

-- Subqueries, set operations and limits
SELECT id FROM kit WHERE id IN (SELECT kit FROM part) AND n > ALL (SELECT -id FROM part) AND id <> SOME (SELECT id FROM part)
SELECT id FROM kit WHERE (id, team) = (SELECT 1, 1)
SELECT id FROM kit WHERE (id, team) NOT IN (SELECT kit, id FROM part)
SELECT id FROM kit WHERE id IN ((SELECT kit FROM part))
SELECT id FROM kit WHERE id IN (SELECT kit FROM part WHERE big + 1 > 0 UNION SELECT 4)
SELECT id FROM kit k WHERE EXISTS (SELECT 1 FROM part p WHERE p.kit = k.id AND p.wide * 2 > 0)
SELECT id FROM kit k WHERE EXISTS (SELECT 1 FROM part p WHERE p.kit = k.id GROUP BY p.kit HAVING SUM(p.wide) > 0)
SELECT id, (SELECT COUNT(*) FROM part p LEFT JOIN kit j ON j.id = p.id AND j.n = k.n WHERE p.kit = k.id) FROM kit k
SELECT id, (SELECT DISTINCT kit FROM part p WHERE p.kit = k.id) FROM kit k
SELECT id, (SELECT p.id FROM part p WHERE p.kit = k.id ORDER BY p.wide * 2, p.id LIMIT 1) FROM kit k
SELECT n, (SELECT COUNT(*) FROM part WHERE id = n) FROM kit GROUP BY n
SELECT id AS x, (SELECT x + 1) FROM kit
SELECT id AS x FROM kit HAVING x IN (SELECT id FROM part WHERE id = x)
SELECT (SELECT id FROM kit)
SELECT id FROM kit UNION DISTINCT SELECT Label FROM part ORDER BY 1
SELECT id FROM kit UNION ALL SELECT id FROM part ORDER BY id DESC LIMIT 1, 3
SELECT id FROM kit UNION SELECT id + 10 FROM part ORDER BY -id
SELECT id FROM kit EXCEPT SELECT id FROM part UNION SELECT 9 INTERSECT SELECT 9
SELECT kit FROM part EXCEPT ALL SELECT id FROM kit
(SELECT id FROM kit ORDER BY id DESC LIMIT 2) ORDER BY id
((SELECT id FROM kit) UNION (SELECT 7)) LIMIT 0
SELECT * FROM (SELECT id, NULL AS x FROM kit UNION ALL SELECT ubig, note FROM part) t WHERE id + 0e0 > 1
SELECT id FROM kit ORDER BY n, id LIMIT 2 OFFSET 1
SELECT id FROM kit ORDER BY n DESC, id LIMIT 1, 18446744073709551615
SELECT id FROM kit ORDER BY id OFFSET 1 ROWS FETCH FIRST 2 ROWS ONLY
SELECT n FROM kit ORDER BY n DESC FETCH FIRST 1 ROWS WITH TIES
VALUES ROW(1, 'a'), ROW(2, 'b')
TABLE kit ORDER BY id LIMIT 1

-- Common tables
WITH a AS (SELECT id FROM kit), b (x) AS (SELECT id + 1 FROM a) SELECT * FROM a, b WHERE x = id
WITH kit AS (SELECT id + 10 AS id FROM part) SELECT id FROM kit
SELECT * FROM (WITH a AS (SELECT id FROM kit) SELECT * FROM a) t WHERE id IN (WITH b AS (SELECT kit FROM part) SELECT * FROM b)
WITH a AS (SELECT id FROM kit) SELECT id FROM a UNION SELECT id + 10 FROM a
WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < 5) SELECT * FROM c
WITH RECURSIVE c AS (SELECT id FROM kit WHERE id = 1 UNION SELECT k.id FROM c JOIN kit k ON k.id = c.id + 1) SELECT * FROM c
WITH RECURSIVE c AS (SELECT id, CAST(id AS CHAR(20)) AS path FROM part WHERE id = 1 UNION ALL SELECT p.id, CONCAT(path, ',', p.id) FROM part p JOIN c ON p.id = c.id + 1) SELECT * FROM c
WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c LIMIT 5) SELECT * FROM c
WITH RECURSIVE a (i, j) AS (SELECT 1, 1 UNION ALL SELECT j, i + j FROM a WHERE j < 50), b AS (SELECT i FROM a) SELECT i FROM b JOIN kit ON kit.id = i
-- Written in the plain way, each of these meets a fault in one of the servers.
SELECT id FROM kit EXCEPT SELECT n FROM kit ORDER BY id
SELECT id FROM kit INTERSECT SELECT NULL ORDER BY id
SELECT id, SUM(id) OVER (ORDER BY id) FROM kit WHERE id NOT IN (SELECT kit + 0 FROM part) ORDER BY id
SELECT id, SUM(id) OVER (ORDER BY id), (SELECT COUNT(*) FROM part WHERE part.kit = kit.id) FROM kit ORDER BY id
SELECT k.id, p.id FROM kit k LEFT JOIN (part p JOIN kit o ON o.id = p.kit) ON p.id <= k.id AND NOT EXISTS (SELECT 1 FROM part x WHERE x.kit = k.id)
SELECT SUM(c) FROM (SELECT YEAR(made) AS y, COUNT(*) AS c FROM kit GROUP BY y HAVING y > 2023 OR c > 5) t
