-- Whether each of some tables, or a part of it, may hold a long value. Such a value lies in a TOAST file, compressed to a
-- 255th at best, so 128 kB of that hold none of over 33 MB. The answer is NULL where to look would wait for a rewrite.
WITH RECURSIVE part (whole, id) AS (
  SELECT id, id FROM unnest(?::oid[]) id
  UNION
  SELECT p.whole, i.inhrelid FROM part p JOIN pg_inherits i ON i.inhparent = p.id),
sized AS (
  SELECT p.whole,
         CASE WHEN c.relkind NOT IN ('r', 'p', 'm') THEN true
              WHEN c.reltoastrelid = 0 THEN false
              WHEN c.reltoastrelid NOT IN (
                     SELECT relation FROM pg_locks WHERE locktype = 'relation' AND mode = 'AccessExclusiveLock')
              THEN pg_relation_size(c.reltoastrelid) > 128 * 1024 END AS is_long
  FROM part p JOIN pg_class c ON c.oid = p.id)
SELECT whole AS table_oid, true = ANY (array_agg(is_long)) AS is_long FROM sized GROUP BY whole
