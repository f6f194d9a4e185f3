-- The installed extensions whose schemas the account may use.
SELECT e.extname AS name,
       e.extversion AS version,
       n.nspname AS schema,
       EXISTS (SELECT FROM pg_depend d JOIN pg_type t ON d.classid = t.tableoid AND d.objid = t.oid
               WHERE d.refclassid = e.tableoid AND d.refobjid = e.oid AND d.deptype = 'e' AND t.typtype <> 'c' AND t.typelem = 0) AS has_types
FROM pg_extension e
JOIN pg_namespace n ON n.oid = e.extnamespace
WHERE has_schema_privilege(n.oid, 'USAGE')
ORDER BY e.extname
