-- What each user may see of stored.sql under company.json, worked out by hand.
-- A line that ends with users' names is in only their copies.
CREATE TABLE dept (id int, parent_id int, name varchar(40));
INSERT INTO dept VALUES (1, NULL, 'Top'), (2, 1, 'Sales'), (3, 2, 'East'), (4, 1, 'Support');

CREATE TABLE client (id int, dept_id int, owner_id int);
INSERT INTO client VALUES (1, 1, 1), (5, NULL, 3); -- root
INSERT INTO client VALUES (2, 2, 1); -- root head member
INSERT INTO client VALUES (3, 3, 1); -- root head
INSERT INTO client VALUES (4, 4, 4); -- root clerk auditor
INSERT INTO client VALUES (6, 2, 4); -- root head member clerk

CREATE TABLE invoice (id int, client_id int, amount bigint);
INSERT INTO invoice VALUES (10, 1, 5000), (50, 5, 5000), (70, NULL, 5000); -- root
INSERT INTO invoice VALUES (20, 2, 10), (21, 2, 20); -- root head member
INSERT INTO invoice VALUES (30, 3, 30); -- root head
INSERT INTO invoice VALUES (40, 4, 40); -- root clerk auditor
INSERT INTO invoice VALUES (60, 6, 60); -- root head member clerk

CREATE TABLE memo (id int, owner_id int);
INSERT INTO memo VALUES (1, 2); -- root head
INSERT INTO memo VALUES (2, 3); -- root member
INSERT INTO memo VALUES (3, 4); -- root clerk
INSERT INTO memo VALUES (4, 5); -- root auditor
INSERT INTO memo VALUES (5, 6), (6, NULL); -- root

CREATE TABLE quota (dept_id int, amount bigint);
INSERT INTO quota VALUES (2, 200); -- root head member auditor
INSERT INTO quota VALUES (3, 300); -- root head auditor
INSERT INTO quota VALUES (4, 400); -- root auditor

CREATE TABLE ticket (id int);
INSERT INTO ticket VALUES (2); -- root member clerk
INSERT INTO ticket VALUES (3); -- head

CREATE TABLE person (id int, email varchar(40), phone varchar(40), card varchar(40), address varchar(40), note varchar(40), tax_id varchar(40), salary bigint);
INSERT INTO person VALUES (3, 'mia@example.com', '138****00', '41****4444', '******', 'call **** or ****', 'e078e2b0fe55d7c08e10ba3f60fb75cf', 9000); -- root
INSERT INTO person VALUES (3, 'm***@example.com', '13800138000', '41****4444', '******', 'call **** or ****', 'e078e2b0fe55d7c08e10ba3f60fb75cf', NULL); -- member
INSERT INTO person VALUES (3, 'm***@example.com', '138****00', '41****4444', '******', 'call **** or ****', 'e078e2b0fe55d7c08e10ba3f60fb75cf', NULL); -- head clerk auditor newcomer
INSERT INTO person VALUES (8, 'unknown', '******', '******', '******', 'room 123456', 'e078e2b0fe55d7c08e10ba3f60fb75cf', 10); -- root
INSERT INTO person VALUES (8, '******', '******', '******', '******', 'room 123456', 'e078e2b0fe55d7c08e10ba3f60fb75cf', NULL); -- head member clerk auditor newcomer
INSERT INTO person VALUES (9, NULL, NULL, NULL, '******', NULL, NULL, NULL);

CREATE TABLE contact (id int, name varchar(40));
INSERT INTO contact VALUES (1, 'a***@example.com');
