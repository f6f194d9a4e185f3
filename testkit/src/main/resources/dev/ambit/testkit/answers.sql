-- Each user's answer must be the source's own on their copy, in any order.

-- Each kind of row rule, each mask, and hidden columns.
SELECT * FROM dept
SELECT * FROM client
SELECT * FROM invoice
SELECT * FROM memo
SELECT * FROM quota
SELECT * FROM ticket
SELECT * FROM person
SELECT * FROM contact

-- Rows are filtered wherever a table is read.
SELECT count(*) AS n, sum(amount) AS total, max(amount) AS most FROM invoice
SELECT id FROM invoice ORDER BY amount DESC, id LIMIT 2
SELECT id FROM client WHERE id = 1 OR 1 = 1
SELECT d.name, c.id FROM dept d LEFT JOIN client c ON c.dept_id = d.id
SELECT c.id, q.amount FROM client c RIGHT JOIN quota q ON q.dept_id = c.dept_id
SELECT a.id AS one, b.id AS other FROM client a JOIN client b ON a.owner_id = b.owner_id AND a.id < b.id
SELECT c.dept_id, sum(i.amount) AS total FROM client c JOIN invoice i ON i.client_id = c.id GROUP BY c.dept_id HAVING count(*) > 0
SELECT name FROM dept d WHERE EXISTS (SELECT 1 FROM client c WHERE c.dept_id = d.id)
SELECT id FROM client c WHERE EXISTS (SELECT 1 FROM invoice i WHERE i.client_id = c.id AND 6000 / i.amount > 2)
SELECT name FROM dept WHERE id NOT IN (SELECT dept_id FROM client)
SELECT name, (SELECT count(*) FROM client c WHERE c.dept_id = d.id) AS n FROM dept d
SELECT owner_id FROM client UNION SELECT owner_id FROM memo
SELECT id FROM dept EXCEPT SELECT dept_id FROM quota
SELECT id, rank() OVER (ORDER BY amount) AS place FROM invoice
WITH c AS (SELECT * FROM client) SELECT a.id FROM c a JOIN c b ON a.dept_id = b.id

-- A caller's own names do not stand in for the tables that a policy reads.
WITH client AS (SELECT 1 AS id) SELECT id FROM invoice
WITH acl AS (SELECT 10 AS code), a AS (SELECT 2 AS n) SELECT id, (SELECT count(*) FROM ticket i, a WHERE i.id = o.id AND n = i.id) AS n FROM ticket o

-- Conditions, joins, groups and sorts see only the masked value.
SELECT id FROM person WHERE email = 'mia@example.com'
SELECT id FROM person WHERE phone LIKE '13800%' OR card LIKE '4111%'
SELECT id FROM person WHERE address IS NULL OR salary > 100
SELECT a.id AS one, b.id AS other FROM person a JOIN person b ON a.tax_id = b.tax_id
SELECT address, count(*) AS n FROM person GROUP BY address
SELECT id FROM person ORDER BY address, id LIMIT 1
SELECT upper(email) AS loud, length(note) AS letters FROM person
SELECT upper(name) AS loud FROM contact
