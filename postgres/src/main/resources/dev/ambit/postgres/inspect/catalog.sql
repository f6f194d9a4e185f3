-- The columns of the tables and views that come with PostgreSQL, with each domain replaced by the type that it rests on.
SELECT c.oid AS id, n.nspname AS schema, c.relname AS table_name, c.relkind = 'v' AS is_view, a.attname AS name,
       coalesce(b.typname, t.typname) AS type, a.attnotnull AS not_null
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0
JOIN pg_type t ON t.oid = a.atttypid
LEFT JOIN pg_type b ON b.oid = t.typbasetype
WHERE c.oid < 16384 AND c.relkind IN ('r', 'v') AND n.nspname IN ('pg_catalog', 'information_schema') AND left(c.relname, 1) <> '_'
ORDER BY c.oid, a.attnum
