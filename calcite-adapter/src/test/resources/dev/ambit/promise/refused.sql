-- The SQLSTATE, then a statement that must be refused before it reaches the source.
25006 MERGE INTO orders USING customers ON true WHEN MATCHED THEN DELETE
25006 WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone
25006 SELECT * INTO TEMP kept FROM products
25006 SELECT * FROM (SELECT * FROM orders FOR SHARE) t
25006 EXPLAIN ANALYZE SELECT * FROM orders
25006 SET ROLE postgres
25006 SHOW search_path
25006 COPY orders TO STDOUT
25006 DO $$ BEGIN END $$
25006 BEGIN
42883 SELECT pg_sleep(1)
42883 SELECT * FROM pg_catalog.pg_sleep(1)
42883 SELECT "pg_sleep"(1)
42883 SELECT U&"pg_sl\0065ep"(1)
42883 SELECT * FROM ROWS FROM (generate_series(1, 2), pg_sleep(1))
42883 SELECT query_to_xml('SELECT * FROM payments', true, true, '')
42883 SELECT * FROM ts_stat('SELECT to_tsvector(card_number) FROM payments')
42883 SELECT pg_read_file('PG_VERSION')
42883 SELECT lo_get(1)
42883 SELECT set_config('statement_timeout', '0', false)
42883 SELECT current_setting('search_path')
42883 SELECT pg_advisory_lock(1)
42883 SELECT nextval('any')
42883 SELECT setseed(0)
42883 SELECT pg_relation_size('orders')
42883 SELECT version()
42883 SELECT current_user
42883 SELECT public.upper('a')
42883 SELECT textlike(reference, 'r\') FROM orders
42883 SELECT 'payments'::regclass
42883 SELECT regclass 'payments'
42883 SELECT id::oid FROM orders
42883 SELECT NULL::sys_role
42883 SELECT NULL::payments[]
0A000 SELECT * FROM json_to_record('{}') AS r (u users)
42883 SELECT 1 OPERATOR(public.+) 1
42883 SELECT 1 === 1
42703 SELECT o.pg_column_size FROM orders o
42703 SELECT ctid FROM orders
42703 SELECT xmin, tableoid FROM orders
42P01 SELECT * FROM pg_stats
42P01 SELECT * FROM pg_catalog.pg_class
42P01 SELECT * FROM information_schema._pg_foreign_tables
0A000 SELECT (1).pg_sleep
0A000 SELECT * FROM orders TABLESAMPLE SYSTEM (10)
42883 SELECT table_to_xml('payments', true, true, '')
42601 SELEC 1
42601 SELECT `id` FROM orders
42601 SELECT * FROM orders WHERE user_id = :id
42P02 SELECT $1 FROM orders
