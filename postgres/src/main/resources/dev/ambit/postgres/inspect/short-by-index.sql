-- The columns of one schema, and the members of its jsonb columns, that a B-tree holds for every row. An entry must fit a
-- third of a page, so even one that is compressed has few megabytes. Case mapping changes a length little, so it counts too.
WITH entry AS MATERIALIZED (
  SELECT c.oid, k.number,
         -- To read an expression would wait for whoever alters its table.
         CASE WHEN k.number = 0
               AND c.oid NOT IN (SELECT relation FROM pg_locks WHERE locktype = 'relation' AND mode = 'AccessExclusiveLock')
              THEN pg_get_indexdef(i.indexrelid, k.place::int, false) END AS expression
  FROM pg_index i
  JOIN pg_class c ON c.oid = i.indrelid
  JOIN pg_namespace n ON n.oid = c.relnamespace
  JOIN pg_class x ON x.oid = i.indexrelid
  JOIN pg_am m ON m.oid = x.relam
  CROSS JOIN unnest(i.indkey) WITH ORDINALITY k (number, place)
  WHERE n.nspname = ? AND m.amname = 'btree' AND i.indisvalid AND i.indpred IS NULL
    -- A table that inherits does not get its parent's indexes.
    AND NOT (c.relhassubclass AND c.relkind = 'r')
    -- Somebody's own function or operator may have the name of a built-in one.
    AND NOT EXISTS (
      SELECT FROM pg_depend d
      WHERE d.classid = 'pg_class'::regclass AND d.objid = i.indexrelid
        AND d.refclassid IN ('pg_proc'::regclass, 'pg_operator'::regclass)))
SELECT e.oid AS table_oid, a.attname AS name, member
FROM entry e
JOIN pg_attribute a ON a.attrelid = e.oid AND a.attnum > 0
CROSS JOIN substring(e.expression FROM '''(.*)''') member
WHERE a.attnum = e.number
   OR member IS NULL AND e.expression IN (
        format('lower(%I)', a.attname), format('lower((%I)::text)', a.attname),
        format('upper(%I)', a.attname), format('upper((%I)::text)', a.attname))
   OR e.expression = format('((%I ->> %L::text))', a.attname, member)
