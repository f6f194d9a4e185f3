-- The names of one schema's functions and operators that no extension brought.
SELECT o.name
FROM (SELECT tableoid, oid, pronamespace, proname FROM pg_proc
      UNION ALL
      SELECT tableoid, oid, oprnamespace, oprname FROM pg_operator) o (catalog, id, namespace, name)
JOIN pg_namespace n ON n.oid = o.namespace
WHERE n.nspname = ?
  AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = o.catalog AND d.objid = o.id AND d.deptype IN ('e', 'i'))
