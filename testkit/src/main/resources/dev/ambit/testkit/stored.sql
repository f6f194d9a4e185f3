-- All that the company stores. Amounts over 807 make hidden-errors.sql overflow, and only root sees any.
CREATE TABLE dept (id int, parent_id int, name varchar(40));
INSERT INTO dept VALUES (1, NULL, 'Top'), (2, 1, 'Sales'), (3, 2, 'East'), (4, 1, 'Support');

CREATE TABLE client (id int, dept_id int, owner_id int);
INSERT INTO client VALUES (1, 1, 1), (2, 2, 1), (3, 3, 1), (4, 4, 4), (5, NULL, 3), (6, 2, 4);

CREATE TABLE invoice (id int, client_id int, amount bigint);
INSERT INTO invoice VALUES (10, 1, 5000), (20, 2, 10), (21, 2, 20), (30, 3, 30), (40, 4, 40), (50, 5, 5000), (60, 6, 60), (70, NULL, 5000);

CREATE TABLE memo (id int, owner_id int);
INSERT INTO memo VALUES (1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (6, NULL);

CREATE TABLE quota (dept_id int, amount bigint);
INSERT INTO quota VALUES (2, 200), (3, 300), (4, 400);

CREATE TABLE ticket (id int, code int);
INSERT INTO ticket VALUES (1, 10), (2, 20), (3, 30);
CREATE TABLE acl (code int, region varchar(40));
INSERT INTO acl VALUES (20, 'north'), (30, 'south');

CREATE TABLE person (id int, email varchar(40), phone varchar(40), card varchar(40), address varchar(40), note varchar(40), tax_id varchar(40), salary bigint, passcode varchar(40));
INSERT INTO person VALUES (3, 'mia@example.com', '13800138000', '4111222233334444', '1 Main Road', 'call 1234567 or m@x.org', 'T-1', 9000, 'open sesame');
INSERT INTO person VALUES (8, 'unknown', '12345', '4111', '', 'room 123456', 'T-1', 10, 'letmein');
INSERT INTO person VALUES (9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

CREATE TABLE contact (id int, name varchar(40), nickname varchar(40));
INSERT INTO contact VALUES (1, 'ann@example.com', 'annie');

CREATE TABLE payments (id int, card varchar(40));
