-- The built-in types and enums for which somebody has added the operator class that sorts and groups them.
SELECT t.typname AS name, n.nspname AS schema, t.typtype = 'e' AS is_enum
FROM pg_opclass c
JOIN pg_am m ON m.oid = c.opcmethod
JOIN pg_type t ON t.oid = c.opcintype
JOIN pg_namespace n ON n.oid = t.typnamespace
WHERE c.oid >= 16384 AND c.opcdefault AND m.amname IN ('btree', 'hash')
