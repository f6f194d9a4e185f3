-- The types that do not come with PostgreSQL, without their arrays. A table's row type counts only if something is made of it.
WITH used (id) AS (
  SELECT atttypid FROM pg_attribute WHERE atttypid >= 16384
  UNION SELECT typbasetype FROM pg_type
  UNION SELECT rngsubtype FROM pg_range)
SELECT t.oid AS id,
       t.typarray AS array_id,
       n.nspname AS schema,
       t.typname AS name,
       t.typtype = 'e' AS is_enum,
       t.typtype = 'd' AS is_domain,
       x.objid IS NOT NULL AS from_extension,
       -- A base type's own code is known only if an extension brought it.
       has_schema_privilege(n.oid, 'USAGE') AND coalesce(c.relkind, 'c') = 'c' AND t.typtype <> 'p'
         AND (t.typtype <> 'b' OR x.objid IS NOT NULL)
         -- From number 9 on, such a function names the account or the database.
         AND NOT EXISTS (SELECT FROM pg_constraint k WHERE k.contypid = t.oid AND k.conbin::text ~ 'SQLVALUEFUNCTION :op (9|1[0-9])')
         AS is_plain,
       c.relkind <> 'c' AS is_table,
       -- The types of which a domain's checks make values.
       ARRAY(SELECT DISTINCT found[1]
             FROM pg_constraint k, regexp_matches(k.conbin::text, ':(?:consttype|resulttype|funcresulttype|row_typeid) ([0-9]+)', 'g') found
             WHERE k.contypid = t.oid) AS checked_types,
       coalesce(nullif(t.typbasetype, 0), r.rngsubtype, m.rngtypid, 0) AS base,
       coalesce(f.names, '{}') AS field_names,
       coalesce(f.types, '{}') AS field_types,
       coalesce(f.spellings, '{}') AS field_spellings,
       -- What a cast to it may call: a domain's checks, and the functions of added casts.
       ARRAY(SELECT pn.nspname || '.' || p.proname
             FROM pg_proc p JOIN pg_namespace pn ON pn.oid = p.pronamespace
             WHERE p.oid = ANY (ARRAY(
                     SELECT found[1]::oid
                     FROM pg_constraint k, regexp_matches(k.conbin::text, ':(?:op)?funcid ([0-9]+)', 'g') found
                     WHERE k.contypid = t.oid
                     UNION ALL
                     SELECT castfunc FROM pg_cast WHERE casttarget IN (t.oid, t.typarray)))
               -- A cast to an enum is trusted if it is declared to read nothing.
               AND NOT (t.typtype = 'e' AND p.provolatile = 'i')
               AND NOT (p.oid < 16384 AND (p.provolatile = 'i' OR EXISTS (SELECT FROM pg_operator o WHERE o.oprcode = p.oid)))
               AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = p.tableoid AND d.objid = p.oid AND d.deptype IN ('e', 'i')
                                                         AND p.provolatile = 'i')
               AND x.objid IS NULL) AS calls,
       EXISTS (SELECT FROM pg_proc p
               WHERE p.proname = t.typname AND p.pronamespace = t.typnamespace
                 AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = p.tableoid AND d.objid = p.oid AND d.deptype IN ('e', 'i')))
         AS has_namesake
FROM pg_type t
JOIN pg_namespace n ON n.oid = t.typnamespace
LEFT JOIN pg_class c ON c.oid = t.typrelid
LEFT JOIN pg_range r ON r.rngtypid = t.oid
LEFT JOIN pg_range m ON m.rngmultitypid = t.oid
LEFT JOIN pg_depend x ON x.classid = t.tableoid AND x.objid = t.oid AND x.deptype = 'e'
CROSS JOIN LATERAL (SELECT array_agg(a.attname::text ORDER BY a.attnum),
                           array_agg(a.atttypid::text ORDER BY a.attnum),
                           array_agg(format_type(a.atttypid, a.atttypmod) ORDER BY a.attnum)
                    FROM pg_attribute a
                    WHERE a.attrelid = t.typrelid AND a.attnum > 0 AND NOT a.attisdropped) f (names, types, spellings)
WHERE t.oid >= 16384
  AND t.typarray <> 0
  AND NOT pg_is_other_temp_schema(n.oid)
  AND (coalesce(c.relkind, 'c') = 'c' OR t.oid IN (TABLE used) OR t.typarray IN (TABLE used))
ORDER BY t.oid
