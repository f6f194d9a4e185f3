-- Each of these must be refused before it reaches the source.
DELETE FROM invoice
UPDATE invoice SET amount = 0
INSERT INTO dept VALUES (99, 1, 'x')
WITH a AS (SELECT 1) DELETE FROM invoice
SELECT 1; SELECT 2
SELECT * FROM invoice FOR UPDATE
CALL anything()
DROP TABLE invoice
