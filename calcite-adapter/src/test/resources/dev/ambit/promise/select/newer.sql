-- Syntax that PostgreSQL 15 lacks
SELECT id, status IS JSON, id::text IS JSON SCALAR, '{"a":1,"a":2}' IS NOT JSON OBJECT WITH UNIQUE KEYS FROM orders
SELECT JSON_OBJECT('id': id, 'status' VALUE status, 'none': NULL ABSENT ON NULL), JSON_OBJECT(RETURNING jsonb), JSON_OBJECT('{a,1}'), JSON_OBJECT() FROM orders
SELECT JSON_ARRAY(id, NULL, '{}' FORMAT JSON NULL ON NULL RETURNING text), JSON_ARRAY(), JSON_SCALAR(amount), JSON('{"a": 1}' WITH UNIQUE KEYS), JSON_SERIALIZE('[1]' RETURNING bytea) FROM orders
SELECT c.id, JSON_ARRAY(SELECT o.id FROM orders o WHERE o.customer_id = c.id ORDER BY 1), JSON_ARRAY(SELECT 1 RETURNING jsonb) FROM customers c WHERE c.id < 20
SELECT status, JSON_ARRAYAGG(id ORDER BY id DESC RETURNING jsonb) FILTER (WHERE id < 90), JSON_ARRAYAGG(to_jsonb(id) ORDER BY id), JSON_OBJECTAGG(id: amount WITH UNIQUE KEYS RETURNING jsonb) FROM orders GROUP BY 1
SELECT JSON_OBJECTAGG(id VALUE status ABSENT ON NULL) OVER (ORDER BY id ROWS 1 PRECEDING) FROM orders
SELECT JSON_VALUE(to_jsonb(o), '$.amount' RETURNING numeric(8, 1) DEFAULT 0 ON EMPTY ERROR ON ERROR), JSON_EXISTS(to_jsonb(o), '$.id ? (@ > $n)' PASSING 40 AS n FALSE ON ERROR) FROM orders o
SELECT JSON_QUERY(to_jsonb(c), '$.*' WITH CONDITIONAL ARRAY WRAPPER), JSON_QUERY(to_jsonb(c), '$.phone' RETURNING text OMIT QUOTES ON SCALAR STRING EMPTY OBJECT ON ERROR) FROM customers c
SELECT o.id, t.*, t FROM orders o, JSON_TABLE(jsonb_build_object('a', o.id, 'b', ARRAY[1, 2]), '$' AS root COLUMNS (NESTED PATH '$.b[*]' COLUMNS (n FOR ORDINALITY, b int PATH '$'), a int, "Has" bool EXISTS PATH '$.z') ERROR ON ERROR) t
SELECT json_table.* FROM JSON_TABLE('[{"a": [1]}]', '$[*]' COLUMNS (a jsonb FORMAT JSON WITHOUT WRAPPER))
SELECT created_at AT LOCAL, 1_000, 0xff, 0b101, 1_0.5 FROM customers
