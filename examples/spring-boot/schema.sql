CREATE TABLE orders (id int PRIMARY KEY, dept_id int NOT NULL, owner_id int NOT NULL, phone text NOT NULL);
INSERT INTO orders VALUES (1, 10, 1, '13800000001'), (2, 10, 2, '13800000002'), (3, 20, 2, '13800000003');

CREATE ROLE orders_reader LOGIN;
GRANT SELECT ON orders TO orders_reader;
