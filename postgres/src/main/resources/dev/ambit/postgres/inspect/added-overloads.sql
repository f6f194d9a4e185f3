-- The functions and operators of one schema that do not come with PostgreSQL, whose own are numbered below 16384.
-- A type is plain if a column of a built-in type, or an enum, could be passed as it.
SELECT o.name,
       o.catalog = 'pg_operator'::regclass AS is_operator,
       EXISTS (SELECT FROM pg_depend d WHERE d.classid = o.catalog AND d.objid = o.id AND d.deptype IN ('e', 'i'))
         AS from_extension,
       a.any_plain,
       a.all_plain,
       (SELECT t.typname FROM pg_type t WHERE t.oid = o.types[1] AND t.typtype = 'b') AS first_type
FROM (SELECT tableoid, oid, pronamespace, proname, proargtypes[:] FROM pg_proc WHERE oid >= 16384
      UNION ALL
      SELECT tableoid, oid, oprnamespace, oprname, ARRAY[oprleft, oprright] FROM pg_operator WHERE oid >= 16384)
     o (catalog, id, namespace, name, types)
JOIN pg_namespace n ON n.oid = o.namespace
CROSS JOIN LATERAL (SELECT bool_or(plain) AS any_plain, bool_and(plain) AS all_plain
                    FROM (SELECT t.oid < 16384 OR t.typtype IN ('d', 'e') FROM pg_type t WHERE t.oid = ANY (o.types)) p (plain)) a
WHERE n.nspname = ?
ORDER BY o.id
