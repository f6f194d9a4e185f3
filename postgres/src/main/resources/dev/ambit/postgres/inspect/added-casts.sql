-- The casts that were created, or changed in place, after the cluster was. PostgreSQL's own rows stem from transaction 1.
SELECT sn.nspname AS from_schema, s.typname AS from_name, s.typtype = 'e' AS from_enum,
       tn.nspname AS to_schema, t.typname AS to_name, t.typtype = 'e' AS to_enum,
       c.castcontext AS context,
       c.castmethod = 'b' AS relabels,
       s.typcategory = t.typcategory AS within_category
FROM pg_cast c
JOIN pg_type s ON s.oid = c.castsource
JOIN pg_namespace sn ON sn.oid = s.typnamespace
JOIN pg_type t ON t.oid = c.casttarget
JOIN pg_namespace tn ON tn.oid = t.typnamespace
WHERE c.xmin::text::int8 > 2
ORDER BY c.oid
