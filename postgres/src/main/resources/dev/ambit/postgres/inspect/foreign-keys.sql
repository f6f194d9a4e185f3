-- One schema's foreign keys. Those that partitions inherit are left out.
SELECT c.relname AS table_name,
       tn.nspname AS target_schema,
       t.relname AS target_name,
       ARRAY(SELECT a.attname::text
             FROM unnest(k.conkey) WITH ORDINALITY u (number, place)
             JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = u.number
             ORDER BY u.place) AS columns,
       ARRAY(SELECT a.attname::text
             FROM unnest(k.confkey) WITH ORDINALITY u (number, place)
             JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = u.number
             ORDER BY u.place) AS target_columns
FROM pg_constraint k
JOIN pg_class c ON c.oid = k.conrelid
JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_class t ON t.oid = k.confrelid
JOIN pg_namespace tn ON tn.oid = t.relnamespace
WHERE n.nspname = ? AND k.contype = 'f' AND k.conparentid = 0
ORDER BY c.relname, k.conkey, k.conname
