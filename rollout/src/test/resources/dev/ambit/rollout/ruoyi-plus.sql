-- Tables in the shape of RuoYi-Vue-Plus's, with the tenants 000000 and 200000, and three whose users cannot sign in.
-- Like the application's, they have no foreign keys, and nearly all note who made each row.
CREATE FUNCTION text_to_time(varchar) RETURNS timestamptz LANGUAGE sql STRICT RETURN to_timestamp($1, 'YYYY-MM-DD');
CREATE CAST (varchar AS timestamptz) WITH FUNCTION text_to_time AS IMPLICIT;
CREATE TABLE made (create_dept int8 DEFAULT 100, create_by int8 DEFAULT 1);
CREATE TABLE sys_tenant (
  id int8 PRIMARY KEY, tenant_id varchar(20), status char DEFAULT '0', del_flag char DEFAULT '0', expire_time timestamp, LIKE made INCLUDING ALL);
CREATE TABLE sys_dept (
  dept_id int8 PRIMARY KEY, tenant_id varchar(20), parent_id int8, dept_name varchar(30), status char DEFAULT '0', del_flag char DEFAULT '0',
  LIKE made INCLUDING ALL);
CREATE TABLE sys_user (
  user_id int8 PRIMARY KEY, tenant_id varchar(20), dept_id int8, user_name varchar(30), status char DEFAULT '0', del_flag char DEFAULT '0',
  user_type varchar(10), avatar int8 DEFAULT 77, password varchar(100) DEFAULT '$2a$10$' || repeat('x', 53), LIKE made INCLUDING ALL);
CREATE TABLE sys_role (
  role_id int8 PRIMARY KEY, tenant_id varchar(20), role_key varchar(100), data_scope char, status char DEFAULT '0', del_flag char DEFAULT '0',
  LIKE made INCLUDING ALL);
CREATE TABLE sys_user_role (user_id int8, role_id int8, PRIMARY KEY (user_id, role_id));
CREATE TABLE sys_role_dept (role_id int8, dept_id int8, PRIMARY KEY (role_id, dept_id));
CREATE TABLE sys_user_post (user_id int8, post_id int8, PRIMARY KEY (user_id, post_id));
CREATE TABLE sys_dict_data (dict_code int8 PRIMARY KEY, tenant_id varchar(20), LIKE made INCLUDING ALL);
CREATE TABLE sys_menu (menu_id int8 PRIMARY KEY, path varchar(200), LIKE made INCLUDING ALL);
CREATE TABLE sys_config (config_id int8 PRIMARY KEY, tenant_id varchar(20), config_value varchar(500), LIKE made INCLUDING ALL);
CREATE TABLE sys_social (id int8 PRIMARY KEY, tenant_id varchar(20), user_id int8, mac_key varchar(255), LIKE made INCLUDING ALL);
COMMENT ON COLUMN sys_user.avatar IS '头像地址';
COMMENT ON COLUMN sys_menu.path IS '路由地址';

CREATE TABLE contract (id int8 PRIMARY KEY, tenant_id varchar(20), create_dept int8, create_by int8, del_flag int4 DEFAULT 0);
CREATE TABLE contract_type (id int8 PRIMARY KEY, tenant_id varchar(20), LIKE made INCLUDING ALL);
-- These three have no tenant column.
CREATE TABLE contract_line (id int8 PRIMARY KEY, contract_id int8 REFERENCES contract, LIKE made INCLUDING ALL);
CREATE TABLE contract_file (id int8 PRIMARY KEY, contract_id int8, LIKE made INCLUDING ALL);
CREATE TABLE visit (id int8 PRIMARY KEY, dept_id int8, user_id int8);
DROP TABLE made;

INSERT INTO sys_tenant VALUES
  (1, '000000', '0', '0', NULL), (2, '200000', '0', '0', '2999-01-01'),
  (3, '300000', '1', '0', NULL), (4, '400000', '0', '1', NULL), (5, '500000', '0', '0', '2001-01-01');
INSERT INTO sys_dept VALUES
  (100, '000000', 0, 'Top', '0', '0'), (101, '000000', 100, 'Sales', '0', '0'), (102, '000000', 101, 'East, disabled', '1', '0'),
  (103, '000000', 100, 'Support', '0', '0'), (104, '000000', 101, 'West, deleted', '0', '1'), (200, '200000', 0, 'Other', '0', '0');
INSERT INTO sys_role VALUES
  (1, '000000', 'r1', '1', '0', '0'), (2, '000000', 'r2', '2', '0', '0'), (3, '000000', 'r3', '3', '0', '0'),
  (4, '000000', 'r4', '4', '0', '0'), (5, '000000', 'r5', '5', '0', '0'), (6, '000000', 'r6', '6', '0', '0'),
  (7, '000000', 'off', '1', '1', '0'), (8, '000000', 'erased', '1', '0', '1'),
  (20, '200000', 'admin', '5', '0', '0'), (21, '200000', 'r2', '2', '0', '0');
-- Role 3 keeps a list from a time when it had that scope. Role 21's names a department of another tenant.
INSERT INTO sys_role_dept VALUES (2, 100), (2, 103), (3, 103), (21, 100), (21, 200);
INSERT INTO sys_user VALUES
  (1, '000000', 100, 'root'), (2, '000000', 101, 'all'), (3, '000000', 101, 'custom'), (4, '000000', 101, 'dept'),
  (5, '000000', 101, 'below'), (6, '000000', 101, 'self'), (7, '000000', 101, 'below_or_self'), (8, '000000', 101, 'dept_and_self'),
  (9, '000000', 101, 'lapsed'), (10, '000000', 101, 'borrower'), (11, '000000', 102, 'east'),
  (20, '200000', 200, 'boss'), (21, '200000', 200, 'lister'),
  (30, '300000', 300, 'of_disabled'), (40, '400000', 400, 'of_deleted'), (50, '500000', 500, 'of_expired');
INSERT INTO sys_user VALUES (12, '000000', 101, 'disabled', '1', '0'), (13, '000000', 101, 'deleted', '0', '1');
-- User 1 needs no role. User 10 has one of another tenant.
INSERT INTO sys_user_role VALUES
  (2, 1), (3, 2), (4, 3), (5, 4), (6, 5), (7, 6), (8, 3), (8, 5), (9, 7), (9, 8), (10, 20), (11, 3), (12, 1), (13, 1), (20, 20), (21, 21);
INSERT INTO sys_dict_data VALUES (1, '000000'), (2, '000000'), (3, '200000');
INSERT INTO sys_menu VALUES (1, 'system'), (2, 'monitor');

INSERT INTO contract VALUES
  (1, '000000', 100, 1, 0), (2, '000000', 101, 2, 0), (3, '000000', 102, 6, 0), (4, '000000', 103, 7, 0), (5, '000000', 103, 8, 0),
  (6, '000000', 104, 1, 0), (7, '000000', 101, 6, 1), (8, '200000', 200, 21, 0), (9, '200000', 101, 6, 0);
INSERT INTO contract_type VALUES (1, '000000'), (2, '200000');
INSERT INTO contract_line SELECT id, id FROM contract;
INSERT INTO contract_file SELECT id, id FROM contract;
INSERT INTO visit VALUES (1, 100, 6), (2, 101, 2), (3, 200, 21);
