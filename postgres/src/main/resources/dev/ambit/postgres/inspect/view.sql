-- One view's query: as text with all its casts, which follows renamed columns, and as a digest that does not.
SELECT pg_get_viewdef(r.ev_class) AS sql, sha256(convert_to(r.ev_action::text, 'UTF8'))::text AS digest
FROM pg_rewrite r
WHERE r.ev_class = ?::oid AND r.ev_type = '1'
