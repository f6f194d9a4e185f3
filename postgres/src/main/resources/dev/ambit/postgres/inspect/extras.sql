-- The functions and operators with some names, and the extension that each belongs to. That is pg_catalog for PostgreSQL's own, and
-- NULL for those that somebody has added.
SELECT o.name,
       n.nspname AS schema,
       o.kind,
       o.columns,
       has_schema_privilege(n.oid, 'USAGE') AS is_usable,
       CASE WHEN o.id < 16384 THEN 'pg_catalog' ELSE e.extname END AS extension
FROM (SELECT tableoid, oid, pronamespace, proname,
             CASE WHEN provolatile = 'v' THEN 'VOLATILE' WHEN prokind = 'a' THEN 'AGGREGATE' WHEN proretset THEN 'SET_RETURNING' ELSE 'SCALAR' END,
             ARRAY(SELECT a.name FROM unnest(proargnames, proargmodes) a (name, mode) WHERE a.mode = 'o')
      FROM pg_proc WHERE proname = ANY (?::name[])
      UNION ALL
      SELECT tableoid, oid, oprnamespace, oprname, 'OPERATOR', '{}' FROM pg_operator WHERE oprname = ANY (?::name[]))
     o (catalog, id, namespace, name, kind, columns)
JOIN pg_namespace n ON n.oid = o.namespace
LEFT JOIN pg_depend d ON d.classid = o.catalog AND d.objid = o.id AND d.deptype = 'e'
LEFT JOIN pg_extension e ON e.oid = d.refobjid
ORDER BY o.id
