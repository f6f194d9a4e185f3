-- One schema's indexes on plain columns. A unique one is no key if it is checked late, or if other tables inherit.
SELECT c.relname AS table_name,
       i.indisprimary AND i.indimmediate AS is_primary,
       i.indisunique AND i.indimmediate AND NOT (c.relhassubclass AND c.relkind = 'r') AS is_key,
       ARRAY(SELECT a.attname::text
             FROM unnest(i.indkey) WITH ORDINALITY k (number, place)
             JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = k.number
             WHERE k.place <= i.indnkeyatts
             ORDER BY k.place) AS columns
FROM pg_index i
JOIN pg_class c ON c.oid = i.indrelid
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE n.nspname = ? AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL
