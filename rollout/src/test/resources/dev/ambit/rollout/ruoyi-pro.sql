-- Tables in the shape of ruoyi-vue-pro's, with the tenants 1 and 2, and two whose users cannot sign in.
CREATE TABLE base (deleted int2 DEFAULT 0, creator varchar(64) DEFAULT '1');
CREATE TABLE system_tenant (id int8 PRIMARY KEY, status int2, expire_time timestamp, LIKE base INCLUDING ALL);
CREATE TABLE system_dept (id int8 PRIMARY KEY, tenant_id int8, parent_id int8, name varchar(30), status int2, LIKE base INCLUDING ALL);
CREATE TABLE system_users (
  id int8 PRIMARY KEY, tenant_id int8, dept_id int8, username varchar(30), status int2 DEFAULT 0, LIKE base INCLUDING ALL);
CREATE TABLE system_role (
  id int8 PRIMARY KEY, tenant_id int8, code varchar(100), data_scope int2, data_scope_dept_ids varchar(500), status int2, LIKE base INCLUDING ALL);
CREATE TABLE system_user_role (user_id int8, role_id int8, LIKE base INCLUDING ALL, tenant_id int8);
CREATE TABLE system_dict_data (id int8 PRIMARY KEY, LIKE base INCLUDING ALL);
CREATE TABLE system_oauth2_access_token (id int8 PRIMARY KEY, tenant_id int8, user_id int8, user_type int2, LIKE base INCLUDING ALL);
CREATE TABLE contract (id int8 PRIMARY KEY, tenant_id int8, dept_id int8, user_id int8, LIKE base INCLUDING ALL);
CREATE TABLE memo (id int8 PRIMARY KEY, tenant_id int8, user_id int8, deleted bit);
-- This user_id is a shopper's.
CREATE TABLE trade_order (id int8 PRIMARY KEY, tenant_id int8, user_id int8, LIKE base INCLUDING ALL);
DROP TABLE base;

INSERT INTO system_tenant VALUES (1, 0, '2999-01-01'), (2, 0, '2999-01-01'), (3, 1, '2999-01-01'), (4, 0, '2001-01-01');
INSERT INTO system_dept VALUES
  (100, 1, 0, 'Top', 0, 0), (101, 1, 100, 'Sales', 0, 0), (102, 1, 101, 'East, disabled', 1, 0), (103, 1, 100, 'Support', 0, 0),
  (104, 1, 101, 'West, deleted', 0, 1), (10, 1, 100, 'Its id is the start of others', 0, 0), (200, 2, 0, 'Other', 0, 0);
INSERT INTO system_role VALUES
  (1, 1, 'super_admin', 1, '', 0, 0), (2, 1, 'r2', 2, '[100, 103]', 0, 0), (3, 1, 'r3', 3, '[103]', 0, 0), (4, 1, 'r4', 4, '', 0, 0),
  (5, 1, 'r5', 5, '', 0, 0), (6, 1, 'off', 1, '', 1, 0), (7, 1, 'erased', 1, '', 0, 1), (20, 2, 'tenant_admin', 1, '', 0, 0);
INSERT INTO system_users VALUES
  (1, 1, 100, 'root'), (2, 1, 101, 'custom'), (3, 1, 101, 'dept'), (4, 1, 101, 'below'), (5, 1, 101, 'self'), (6, 1, 101, 'dept_and_self'),
  (7, 1, 101, 'lapsed'), (20, 2, 200, 'boss'), (30, 3, 300, 'of_disabled'), (40, 4, 400, 'of_expired');
INSERT INTO system_users VALUES (8, 1, 101, 'disabled', 1, 0), (9, 1, 101, 'deleted', 0, 1);
-- User 7's roles are disabled, deleted, taken away and another tenant's.
INSERT INTO system_user_role VALUES
  (1, 1, 0), (2, 2, 0), (3, 3, 0), (4, 4, 0), (5, 5, 0), (6, 3, 0), (6, 5, 0), (7, 6, 0), (7, 7, 0), (7, 1, 1), (7, 20, 0), (8, 1, 0), (9, 1, 0), (20, 20, 0);
INSERT INTO system_dict_data VALUES (1, 0), (2, 0), (3, 1);
INSERT INTO contract VALUES
  (1, 1, 100, 7, 0), (2, 1, 101, 1, 0), (3, 1, 102, 5, 0), (4, 1, 103, 6, 0), (5, 1, 104, 1, 0), (6, 1, 10, 1, 0), (7, 1, 101, 5, 1), (8, 2, 200, 20, 0);
INSERT INTO memo VALUES (1, 1, 5, '0'), (2, 1, 5, '1');
