-- The columns, in any schema, whose types do not come with PostgreSQL; and in some schemas also those with a declared size.
SELECT n.nspname AS schema, c.relname AS table_name, a.attname AS name, a.atttypid AS type, format_type(a.atttypid, a.atttypmod) AS spelling
FROM pg_attribute a
JOIN pg_class c ON c.oid = a.attrelid
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE a.attnum > 0 AND NOT a.attisdropped AND c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relpersistence <> 't'
  AND (a.atttypid >= 16384 OR (a.atttypmod <> -1 AND n.nspname = ANY (?::name[])))
