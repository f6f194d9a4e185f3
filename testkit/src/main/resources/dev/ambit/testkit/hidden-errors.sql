-- Each of these fails if it ever runs on a row or a value that only root may see.

-- A sum overflows.
SELECT count(*) AS n FROM invoice WHERE amount + 9223372036854775000 > 0
SELECT count(*) AS n FROM invoice WHERE id = 10 AND amount + 9223372036854775000 > 0
SELECT count(*) AS n FROM person WHERE salary + 9223372036854775000 > 0
SELECT count(*) AS n FROM dept d JOIN invoice i ON i.amount + 9223372036854775000 > d.id
SELECT count(i.id) AS n FROM dept d LEFT JOIN invoice i ON i.client_id = d.id AND i.amount + 9223372036854775000 > 0
SELECT count(*) AS n FROM dept d WHERE EXISTS (SELECT 1 FROM invoice i WHERE i.client_id = d.id AND i.amount + 9223372036854775000 > 0)
SELECT count(*) AS n FROM (SELECT amount FROM invoice GROUP BY amount) t WHERE amount + 9223372036854775000 > 0
SELECT count(*) AS n FROM (SELECT amount FROM invoice UNION ALL SELECT amount FROM quota) t WHERE amount + 9223372036854775000 > 0
WITH i AS (SELECT id, amount + 9223372036854775000 AS more FROM invoice) SELECT count(*) AS n FROM i WHERE more > 0

-- A subquery gives several rows where one is expected.
SELECT count(*) AS n FROM invoice i WHERE i.id = (SELECT d.id FROM dept d WHERE d.id * 1000 < i.amount)
SELECT (SELECT id FROM invoice WHERE amount > 1000) AS id
