-- The inputs of the generated columns of one schema's tables.
-- A partition or a child may generate a column that its parent merely stores, so all of a table's descendants count.
WITH RECURSIVE family (root, member) AS (
  SELECT c.oid, c.oid
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE n.nspname = ? AND c.relkind IN ('r', 'p', 'f')
  UNION
  SELECT f.root, i.inhrelid FROM family f JOIN pg_inherits i ON i.inhparent = f.member)
SELECT DISTINCT r.relname AS table_name, g.attname AS name, i.attname AS input
FROM family f
JOIN pg_class r ON r.oid = f.root
JOIN pg_attrdef d ON d.adrelid = f.member
JOIN pg_attribute g ON g.attrelid = d.adrelid AND g.attnum = d.adnum AND g.attgenerated <> ''
JOIN pg_depend p ON p.refclassid = 'pg_class'::regclass AND p.refobjid = f.member AND p.refobjsubid <> g.attnum
JOIN pg_attribute i ON i.attrelid = f.member AND i.attnum = p.refobjsubid AND i.attnum > 0
-- PostgreSQL 14 records the inputs on the column, and later versions on its expression.
WHERE (p.classid, p.objid, p.objsubid)
      IN (('pg_attrdef'::regclass, d.oid, 0), ('pg_class'::regclass, f.member, g.attnum))
