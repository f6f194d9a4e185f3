-- A SQLSTATE, a part of the message, and the query.
42501 | table functions | SELECT * FROM TABLE(pg.system.query(query => 'SELECT 1'))
42501 | table functions | SELECT * FROM kit, LATERAL (SELECT * FROM TABLE(sequence(1, 3)))
42703 | "$path" does not exist | SELECT "$path" FROM kit
42501 | metadata | SELECT * FROM "kit$partitions"
42501 | system catalog | SELECT * FROM system.runtime.queries
42501 | system catalog | SELECT * FROM "SYSTEM".jdbc.columns
42P01 | does not exist | SELECT * FROM information_schema.columns
42P01 | does not exist | SELECT * FROM tpch.tiny.nation
42501 | time travel | SELECT * FROM kit FOR VERSION AS OF 1
42501 | time travel | SELECT * FROM kit FOR TIMESTAMP AS OF current_date
42501 | WITH FUNCTION | WITH FUNCTION one() RETURNS int RETURN 1 SELECT one()
42501 | WITH SESSION | WITH SESSION query_max_run_time = '9h' SELECT 1
42501 | current_user | SELECT current_user
42501 | current_groups | SELECT current_groups()
42501 | ai_gen | SELECT ai_gen('x')
42883 | does not exist | SELECT pg.system.anything(1)
42883 | Did you mean date_trunc | SELECT date_trunk('day', made) FROM kit
0A000 | TABLESAMPLE | SELECT * FROM kit TABLESAMPLE BERNOULLI (50)
0A000 | MATCH_RECOGNIZE | SELECT * FROM kit MATCH_RECOGNIZE (PATTERN (a) DEFINE a AS true)
0A000 | JSON_TABLE | SELECT * FROM JSON_TABLE('[]', 'lax $' COLUMNS (a int))
25006 | SHOW | SHOW TABLES
25006 | EXPLAIN | EXPLAIN ANALYZE SELECT * FROM kit
25006 | SET | SET SESSION AUTHORIZATION admin
25006 | EXECUTE | EXECUTE IMMEDIATE 'SELECT 1'
-- Other dialects' habits
42601 | double quotes | SELECT `id` FROM kit
42601 | CAST(value AS type) | SELECT id::varchar FROM kit
42601 | no ILIKE | SELECT 1 FROM kit WHERE name ILIKE 'a'
42601 | INTERVAL '7' DAY | SELECT made + INTERVAL '7 days' FROM kit
42601 | no DISTINCT ON | SELECT DISTINCT ON (team) id FROM kit
42703 | k.id does not exist | SELECT k.id FROM kit k JOIN part USING (id)
-- Trino's own errors, at their place in the caller's text
42804 | Cannot apply operator: varchar(9) = integer (line 1, column 30) | SELECT 1 FROM kit WHERE name = 1
42883 | (line 1, column 12) | SELECT id, lower(id) FROM kit
22007 | not a valid DATE literal | SELECT 1 FROM kit WHERE made = DATE 'soon'
22018 | Cannot cast | SELECT CAST(name AS integer) FROM kit WHERE id = 1
22012 | Division by zero | SELECT 1 FROM kit WHERE id = 99 AND 1 / 0 > 0
21000 | multiple rows | SELECT (SELECT id FROM kit)
0A000 | GROUP BY AUTO | SELECT team, count(*) FROM kit GROUP BY AUTO
