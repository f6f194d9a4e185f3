-- The foreign keys that partitions and heirs declare, each under every table above them.
WITH RECURSIVE below (whole, part) AS (
  SELECT inhparent, inhrelid FROM pg_inherits
  UNION
  SELECT b.whole, i.inhrelid FROM below b JOIN pg_inherits i ON i.inhparent = b.part)
SELECT DISTINCT n.nspname AS schema_name,
       c.relname AS table_name,
       tn.nspname AS target_schema,
       t.relname AS target_name,
       ARRAY(SELECT a.attname::text
             FROM unnest(k.conkey) WITH ORDINALITY u (number, place)
             JOIN pg_attribute a ON a.attrelid = b.part AND a.attnum = u.number
             ORDER BY u.place) AS columns,
       ARRAY(SELECT a.attname::text
             FROM unnest(k.confkey) WITH ORDINALITY u (number, place)
             JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = u.number
             ORDER BY u.place) AS target_columns
FROM below b
JOIN pg_constraint k ON k.conrelid = b.part AND k.contype = 'f' AND k.conparentid = 0
JOIN pg_class c ON c.oid = b.whole
JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_class t ON t.oid = k.confrelid
JOIN pg_namespace tn ON tn.oid = t.relnamespace
ORDER BY columns, target_schema, target_name
