-- What tools ask as they connect and list tables, written from their behaviour. Each line is a tool, a text that the answer must hold
-- (or nothing), and a statement. A tool's lines run in order on one connection.

Npgsql | PostgreSQL | SELECT version()
Npgsql | _int4|b|f|23 | SELECT n.nspname, t.oid, t.typname, t.typtype, t.typnotnull, CASE WHEN p.proname = 'array_recv' THEN t.typelem WHEN t.typtype = 'r' THEN r.rngsubtype WHEN t.typtype = 'm' THEN (SELECT rngtypid FROM pg_range WHERE rngmultitypid = t.oid) WHEN t.typtype = 'd' THEN t.typbasetype END FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace LEFT JOIN pg_proc p ON p.oid = t.typreceive LEFT JOIN pg_class c ON c.oid = t.typrelid LEFT JOIN pg_range r ON r.rngtypid = t.oid WHERE t.typtype IN ('b', 'r', 'm', 'e', 'd') OR (t.typtype = 'c' AND c.relkind = 'c') OR (t.typtype = 'p' AND t.typname IN ('record', 'void', 'unknown'))
Npgsql | ticket_priority|enum_recv | SELECT t.typname, p.proname FROM pg_type t JOIN pg_proc p ON p.oid = t.typreceive WHERE t.typtype = 'e'
Npgsql | | SELECT t.oid, a.attname, a.atttypid FROM pg_type t JOIN pg_class c ON c.oid = t.typrelid JOIN pg_attribute a ON a.attrelid = t.typrelid WHERE t.typtype = 'c' AND c.relkind = 'c' AND attnum > 0 AND NOT attisdropped ORDER BY t.oid, a.attnum
Npgsql | high | SELECT pg_type.oid, enumlabel FROM pg_enum JOIN pg_type ON pg_type.oid = enumtypid ORDER BY oid, enumsortorder
Npgsql | UTF8 | SELECT character_set_name FROM INFORMATION_SCHEMA.character_sets
Npgsql | orders | SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE FROM INFORMATION_SCHEMA.tables WHERE TABLE_SCHEMA NOT IN ('information_schema', 'pg_catalog')
Npgsql | | SET SESSION AUTHORIZATION DEFAULT; RESET ALL; CLOSE ALL; UNLISTEN *; SELECT pg_advisory_unlock_all(); DISCARD SEQUENCES; DISCARD TEMP

Metabase | | SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL READ UNCOMMITTED; SET SESSION TIMEZONE TO 'UTC'; SET ROLE NONE
Metabase | public|orders|r | SELECT n.nspname, c.relname, c.relkind, d.description, s.n_live_tup FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON c.relnamespace = n.oid LEFT JOIN pg_catalog.pg_description d ON c.oid = d.objoid AND d.objsubid = '0' AND d.classoid = 'pg_class'::regclass LEFT JOIN pg_stat_user_tables s ON n.nspname = s.schemaname AND c.relname = s.relname WHERE n.nspname !~ '^pg_' AND n.nspname <> 'information_schema' AND c.relkind IN ('r', 'p', 'v', 'f', 'm')
Metabase | orders|t|f | SELECT t.name, pg_catalog.has_any_column_privilege(current_user, '"' || t.schemaname || '"."' || t.name || '"', 'select'), pg_catalog.has_table_privilege(current_user, '"' || t.schemaname || '"."' || t.name || '"', 'insert') FROM (SELECT schemaname, tablename AS name FROM pg_catalog.pg_tables UNION SELECT schemaname, viewname FROM pg_catalog.pg_views UNION SELECT schemaname, matviewname FROM pg_catalog.pg_matviews) t WHERE t.schemaname !~ '^pg_' AND t.schemaname <> 'information_schema' AND pg_catalog.has_schema_privilege(current_user, t.schemaname, 'usage')
Metabase | amount|numeric | SELECT c.column_name, c.udt_name, col_description(CAST(CAST(format('%I.%I', CAST(c.table_schema AS text), CAST(c.table_name AS text)) AS regclass) AS oid), c.ordinal_position), c.column_default LIKE '%nextval(%' OR c.is_identity <> 'NO' FROM information_schema.columns c WHERE c.table_schema !~ '^information_schema|catalog_history|pg_'
Metabase | ticket_priority | SELECT nspname, typname FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace WHERE t.oid IN (SELECT DISTINCT enumtypid FROM pg_enum e)

DBeaver | public|manager | SELECT current_schema(), session_user
DBeaver | public | SELECT n.oid, n.*, d.description FROM pg_catalog.pg_namespace n LEFT OUTER JOIN pg_catalog.pg_description d ON d.objoid = n.oid AND d.objsubid = 0 AND d.classoid = 'pg_namespace'::regclass ORDER BY nspname
DBeaver | shop | SELECT db.oid, db.* FROM pg_catalog.pg_database db WHERE datname = 'shop' AND datallowconn AND NOT datistemplate
DBeaver | on | SELECT * FROM pg_catalog.pg_settings WHERE name = 'standard_conforming_strings'
DBeaver | int4recv | SELECT t.oid, t.*, c.relkind, format_type(nullif(t.typbasetype, 0), t.typtypmod), d.description FROM pg_catalog.pg_type t LEFT OUTER JOIN pg_catalog.pg_type et ON et.oid = t.typelem LEFT OUTER JOIN pg_catalog.pg_class c ON c.oid = t.typrelid LEFT OUTER JOIN pg_catalog.pg_description d ON t.oid = d.objoid WHERE (c.relkind IS NULL OR c.relkind = 'c') AND (et.typcategory IS NULL OR et.typcategory <> 'C')
DBeaver | orders | SELECT c.oid, c.*, pg_catalog.pg_get_expr(c.relpartbound, c.oid), pg_catalog.pg_get_partkeydef(c.oid), pg_catalog.pg_total_relation_size(c.oid), pg_catalog.pg_relation_size(c.oid) FROM pg_catalog.pg_class c WHERE c.relnamespace = 'public'::regnamespace AND c.relkind NOT IN ('i', 'I', 'c')
DBeaver | amount | SELECT c.relname, a.*, pg_catalog.pg_get_expr(ad.adbin, ad.adrelid, true), dep.objid FROM pg_catalog.pg_attribute a JOIN pg_catalog.pg_class c ON a.attrelid = c.oid LEFT JOIN pg_catalog.pg_attrdef ad ON a.attrelid = ad.adrelid AND a.attnum = ad.adnum LEFT JOIN pg_depend dep ON dep.refobjid = a.attrelid AND dep.deptype = 'i' AND dep.refobjsubid = a.attnum AND dep.classid = dep.refclassid WHERE NOT a.attisdropped AND c.oid = 'orders'::regclass ORDER BY a.attnum
DBeaver | orders_pkey | SELECT i.*, i.indkey, c.relname, pg_catalog.pg_get_expr(i.indpred, i.indrelid), pg_catalog.pg_stat_get_numscans(i.indexrelid) FROM pg_catalog.pg_index i JOIN pg_catalog.pg_class c ON c.oid = i.indexrelid WHERE i.indrelid = 'orders'::regclass
DBeaver | manager | SELECT a.oid, a.*, pd.description FROM pg_catalog.pg_roles a LEFT JOIN pg_catalog.pg_shdescription pd ON a.oid = pd.objoid
DBeaver | | SELECT p.oid, p.*, pg_catalog.pg_get_expr(p.proargdefaults, 0) FROM pg_catalog.pg_proc p WHERE p.pronamespace = 'public'::regnamespace
DBeaver | | SET search_path = public, "$user"

Grafana | 0 | SELECT current_setting('server_version_num')::int / 100 * 0
Grafana | | SELECT extversion FROM pg_extension WHERE extname = 'timescaledb'
Grafana | orders | SELECT CASE WHEN quote_ident(table_schema) IN (SELECT CASE WHEN trim(s[i]) = '"$user"' THEN user ELSE trim(s[i]) END FROM generate_series(array_lower(string_to_array(current_setting('search_path'), ','), 1), array_upper(string_to_array(current_setting('search_path'), ','), 1)) AS i, string_to_array(current_setting('search_path'), ',') s) THEN quote_ident(table_name) END FROM information_schema.tables WHERE quote_ident(table_schema) NOT IN ('information_schema', 'pg_catalog')
Grafana | amount|numeric | SELECT quote_ident(column_name), data_type FROM information_schema.columns WHERE quote_ident(table_name) = (parse_ident('orders'))[1]

pgAdmin | | SET DateStyle = ISO; SET client_min_messages = notice; SELECT set_config('bytea_output', 'hex', false) FROM pg_show_all_settings() WHERE name = 'bytea_output'; SET client_encoding = 'utf-8'
pgAdmin | shop|t|UTF8|f | SELECT db.oid, db.datname, db.datallowconn, pg_encoding_to_char(db.encoding), has_database_privilege(db.oid, 'CREATE'), datistemplate FROM pg_catalog.pg_database db WHERE db.datname = current_database()
pgAdmin | | SELECT gss_authenticated, encrypted FROM pg_catalog.pg_stat_gssapi WHERE pid = pg_backend_pid()
pgAdmin | manager|f|f | SELECT roles.rolname, roles.rolsuper, 'pg_signal_backend' = ANY (ARRAY(WITH RECURSIVE cte AS (SELECT oid, rolname FROM pg_roles WHERE oid = roles.oid UNION ALL SELECT m.roleid, r.rolname FROM cte JOIN pg_auth_members m ON m.member = cte.oid JOIN pg_roles r ON r.oid = m.roleid) SELECT rolname FROM cte)) FROM pg_catalog.pg_roles roles WHERE rolname = current_user
pgAdmin | | SELECT x.extname, e.comment FROM pg_catalog.pg_extension x JOIN pg_catalog.pg_available_extensions() e(name, default_version, comment) ON x.extname = e.name
pgAdmin | integer, integer|t | SELECT pg_catalog.oidvectortypes(proargtypes), prosupport = '-'::regproc FROM pg_proc WHERE proname = 'int4pl'
pgAdmin | paid_orders | SELECT c.relname FROM pg_catalog.pg_class c WHERE c.relhasrules AND EXISTS (SELECT r.rulename FROM pg_catalog.pg_rewrite r WHERE r.ev_class = c.oid AND bpchar(r.ev_type) = '1'::bpchar)
pgAdmin | orders_pkey|p | SELECT cls.relname, con.contype FROM pg_catalog.pg_class cls JOIN pg_catalog.pg_depend dep ON dep.classid = cls.tableoid AND dep.objid = cls.oid AND dep.deptype = 'i' JOIN pg_catalog.pg_constraint con ON con.tableoid = dep.refclassid AND con.oid = dep.refobjid
pgAdmin | f|0 | SELECT pg_catalog.pg_is_in_recovery(), (SELECT count(*) FROM pg_replication_slots)
pgAdmin | shop|pg_default | SELECT db.datname, ta.spcname, pg_catalog.shobj_description(db.oid, 'pg_database') FROM pg_catalog.pg_database db LEFT JOIN pg_catalog.pg_tablespace ta ON db.dattablespace = ta.oid WHERE db.oid > 16383::OID OR db.datname IN ('postgres', 'edb')
pgAdmin | public|f|t | SELECT nspname, pg_catalog.has_schema_privilege(nsp.oid, 'CREATE'), pg_catalog.has_schema_privilege(nsp.oid, 'USAGE') FROM pg_catalog.pg_namespace nsp WHERE nspname NOT LIKE E'pg\\_%' AND NOT (nspname = 'information_schema' AND EXISTS (SELECT 1 FROM pg_catalog.pg_class WHERE relname = 'tables' AND relnamespace = nsp.oid LIMIT 1))
pgAdmin | orders|0|0 | SELECT rel.relname, (SELECT count(*) FROM pg_catalog.pg_trigger WHERE tgrelid = rel.oid AND NOT tgisinternal), (SELECT count(1) FROM pg_catalog.pg_inherits WHERE inhrelid = rel.oid) FROM pg_catalog.pg_class rel WHERE rel.relkind IN ('r', 's', 't', 'p') AND NOT rel.relispartition
pgAdmin | manager|SELECT | SELECT g.rolname, d.privilege_type FROM (SELECT (a).* FROM (SELECT aclexplode(relacl) AS a FROM pg_class WHERE relname = 'orders') x) d JOIN pg_roles g ON g.oid = d.grantee

DataGrip | orders | SELECT c.xmin, c.relname, (txid_current() % 4294967296)::varchar::bigint, extract(epoch FROM pg_postmaster_start_time()) FROM pg_catalog.pg_class c
DataGrip | | SELECT transactionid::varchar::bigint FROM pg_catalog.pg_locks WHERE transactionid IS NOT NULL LIMIT 1
DataGrip | Asia/Shanghai | SELECT name, is_dst FROM pg_catalog.pg_timezone_names UNION DISTINCT SELECT abbrev, is_dst FROM pg_catalog.pg_timezone_abbrevs
DataGrip | sql|integer | SELECT l.lanname, k.casttarget::regtype FROM pg_language l, pg_cast k WHERE k.castsource = 20

Tableau | | SHOW lc_collate
Sequelize | | SET TIME ZONE INTERVAL '+05:30' HOUR TO MINUTE
Sequelize | 05:30:00+05:30 | SELECT to_timestamp(0)::text
