-- The columns of one schema's tables and views, with each domain replaced by the type that it rests on.
WITH RECURSIVE base (type, base, modifier) AS (
  SELECT oid, oid, -1 FROM pg_type WHERE typtype <> 'd'
  UNION ALL
  SELECT d.oid, b.base, greatest(d.typtypmod, b.modifier)
  FROM pg_type d JOIN base b ON b.type = d.typbasetype
  WHERE d.typtype = 'd')
SELECT c.relname AS table_name,
       tc.description AS table_comment,
       c.oid AS table_oid,
       CASE c.relkind WHEN 'v' THEN 'VIEW' WHEN 'f' THEN 'FOREIGN' WHEN 'p' THEN 'PARTITIONED' ELSE 'STORED' END AS kind,
       a.attnum AS number,
       a.attgenerated = 'v' AS is_virtual,
       a.atttypid <> t.oid AS is_domain,
       a.attname AS name,
       cc.description AS comment,
       NOT a.attnotnull AS nullable,
       greatest(a.atttypmod, b.modifier) AS modifier,
       cn.nspname AS collation_schema,
       co.collname AS collation_name,
       tn.nspname AS type_schema,
       t.typname AS type_name,
       t.typtype = 'e' AS is_enum,
       ARRAY(SELECT l.enumlabel::text FROM pg_enum l WHERE l.enumtypid = t.oid ORDER BY l.enumsortorder) AS labels,
       t.oid AS type_oid,
       tn.nspname <> 'pg_catalog' AND EXISTS (
         SELECT FROM pg_depend d
         WHERE d.classid = 'pg_type'::regclass AND d.objid = coalesce(e.oid, t.oid) AND d.deptype = 'e') AS from_extension
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
JOIN base b ON b.type = a.atttypid
JOIN pg_type t ON t.oid = b.base
JOIN pg_namespace tn ON tn.oid = t.typnamespace
LEFT JOIN pg_type e ON e.oid = t.typelem
LEFT JOIN pg_collation co ON co.oid = a.attcollation AND co.oid <> 'pg_catalog."default"'::regcollation
LEFT JOIN pg_namespace cn ON cn.oid = co.collnamespace
LEFT JOIN pg_description tc ON tc.classoid = 'pg_class'::regclass AND tc.objoid = c.oid AND tc.objsubid = 0
LEFT JOIN pg_description cc ON cc.classoid = 'pg_class'::regclass AND cc.objoid = c.oid AND cc.objsubid = a.attnum
WHERE n.nspname = ? AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
ORDER BY c.relname, a.attnum
