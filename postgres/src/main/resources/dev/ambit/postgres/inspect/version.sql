-- A value that changes with anything that a model was bound against: some tables, and what was added to PostgreSQL.
-- Each catalog row carries the number of the transaction that wrote it, so its contents need not be read.
WITH RECURSIVE watched (id) AS (
  SELECT c.oid
  FROM unnest(?::name[], ?::name[]) w (schema, name)
  JOIN pg_namespace n ON n.nspname = w.schema
  JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = w.name
  UNION
  SELECT i.inhrelid FROM watched w JOIN pg_inherits i ON i.inhparent = w.id),
parts (id, writer) AS (
  SELECT id, '0'::xid FROM watched
  UNION ALL SELECT attrelid, xmin FROM pg_attribute WHERE attrelid IN (TABLE watched) AND attnum > 0
  UNION ALL SELECT oid, xmin FROM pg_attrdef WHERE adrelid IN (TABLE watched)
  UNION ALL SELECT indexrelid, xmin FROM pg_index WHERE indrelid IN (TABLE watched)
  UNION ALL SELECT oid, xmin FROM pg_rewrite WHERE ev_class IN (TABLE watched)
  UNION ALL SELECT oid, xmin FROM pg_enum
  UNION ALL SELECT oid, xmin FROM pg_type WHERE oid >= 16384 AND typtype IN ('d', 'r')
  UNION ALL SELECT oid, xmin FROM pg_constraint WHERE contypid > 0
  UNION ALL SELECT a.attrelid, a.xmin FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid WHERE c.relkind = 'c'
  UNION ALL SELECT d.refobjid, '0'::xid FROM pg_depend d JOIN pg_class c ON c.oid = d.objid
            WHERE d.refclassid = 'pg_type'::regclass AND d.refobjid >= 16384 AND d.classid = c.tableoid AND c.relpersistence <> 't'
            GROUP BY d.refobjid
  UNION ALL SELECT oid, xmin FROM pg_cast
  UNION ALL SELECT oid, xmin FROM pg_operator WHERE oid >= 16384
  UNION ALL SELECT oid, xmin FROM pg_opclass WHERE oid >= 16384
  UNION ALL SELECT oid, xmin FROM pg_proc WHERE oid >= 16384 AND NOT pg_is_other_temp_schema(pronamespace))
SELECT concat_ws(' ', count(*), sum(hashint8extended(writer::text::int8, id::int8)),
                 -- Two tables that swap names change no row above.
                 (SELECT sum(hashnameextended(relname, oid::int8 + relnamespace::int8)) FROM pg_class WHERE oid IN (TABLE watched)))
FROM parts
