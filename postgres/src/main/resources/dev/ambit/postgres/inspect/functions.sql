-- Each overload of one function, with the reason why it cannot be allowed, if there is one.
SELECT CASE p.prokind WHEN 'a' THEN 'AGGREGATE' WHEN 'w' THEN 'WINDOW' ELSE 'SCALAR' END AS kind,
       CASE WHEN p.prokind = 'p' THEN 'is a procedure'
            WHEN p.provolatile = 'v' THEN 'is VOLATILE, and so may have side effects'
            WHEN n.nspname = 'pg_catalog' AND p.provolatile <> 'i' THEN 'may read catalogs, settings or tables'
            WHEN p.prosecdef THEN 'runs with its owner''s rights'
            WHEN p.proretset OR r.typtype = 'c' OR r.typname = 'record' THEN 'returns rows'
            WHEN r.typname = 'oid' OR r.typname LIKE 'reg%' AND r.typnamespace = 'pg_catalog'::regnamespace
              THEN 'returns an object identifier'
            WHEN p.prosupport <> 0 OR EXISTS (SELECT FROM pg_operator o WHERE o.oprcode = p.oid)
              THEN 'may be run by the planner on the statistics of hidden rows'
       END AS objection
FROM pg_proc p
JOIN pg_namespace n ON n.oid = p.pronamespace
JOIN pg_type r ON r.oid = p.prorettype
WHERE n.nspname = ? AND p.proname = ?
