-- What is known to be short in some tables: a member of a jsonb column, a whole column, or, without a name, every text.
-- It fails rather than wait for whoever alters one of them.
WITH RECURSIVE part (whole, id) AS (
  SELECT id, id FROM unnest(?::oid[]) id WHERE (SELECT set_config('lock_timeout', '100ms', true)) IS NOT NULL
  UNION
  SELECT p.whole, i.inhrelid FROM part p JOIN pg_inherits i ON i.inhparent = p.id),
stored AS (
  SELECT p.whole AS id, count(*) AS parts,
         bool_and(c.reltoastrelid = 0 OR coalesce(pg_relation_size(c.reltoastrelid) <= 128 * 1024, false)) AS is_small
  FROM part p JOIN pg_class c ON c.oid = p.id
  GROUP BY p.whole
  HAVING bool_and(c.relkind IN ('r', 'p', 'm'))),
entry AS MATERIALIZED (
  SELECT s.id, k.number, CASE WHEN k.number = 0 THEN pg_get_indexdef(i.indexrelid, k.place::int, false) END AS expression
  FROM stored s
  JOIN pg_index i ON i.indrelid = s.id
  JOIN pg_class x ON x.oid = i.indexrelid
  JOIN pg_am m ON m.oid = x.relam
  CROSS JOIN unnest(i.indkey) WITH ORDINALITY k (number, place)
  WHERE m.amname = 'btree' AND i.indisvalid AND i.indpred IS NULL
    -- A partition has its parent's indexes, but a table that inherits does not.
    AND (s.parts = 1 OR x.relkind = 'I')
    -- Somebody's own function or operator may have the name of a built-in one.
    AND NOT EXISTS (
      SELECT FROM pg_depend d
      WHERE d.classid = 'pg_class'::regclass AND d.objid = i.indexrelid
        AND d.refclassid IN ('pg_proc'::regclass, 'pg_operator'::regclass)))
-- A long value lies in a TOAST file, compressed to a 255th at best. So 128 kB of that hold none of over 33 MB.
SELECT id AS table_oid, NULL AS name, NULL AS member FROM stored WHERE is_small
UNION ALL
-- A B-tree's entry must fit a third of a page. Case mapping changes a length little, so it counts too.
SELECT e.id, a.attname, member
FROM entry e
JOIN pg_attribute a ON a.attrelid = e.id AND a.attnum > 0
CROSS JOIN substring(e.expression FROM '''(.*)''') member
CROSS JOIN regexp_replace(e.expression, '^(lower|upper)', '') held
WHERE a.attnum = e.number
   OR member IS NULL AND held IN (format('(%I)', a.attname), format('((%I)::text)', a.attname))
   OR held = format('((%I ->> %L::text))', a.attname, member)
