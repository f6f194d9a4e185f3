-- Tables in the shape of ruoyi-vue-pro's on MySQL, where deleted is a bit. The collation is not the connection's.
ALTER DATABASE COLLATE utf8mb4_unicode_ci;
CREATE TABLE system_tenant (id bigint PRIMARY KEY, status tinyint, expire_time datetime, deleted bit(1) NOT NULL DEFAULT b'0');
CREATE TABLE system_dept (id bigint PRIMARY KEY, tenant_id bigint, parent_id bigint, name varchar(30), deleted bit(1) NOT NULL DEFAULT b'0');
CREATE TABLE system_users (
  id bigint PRIMARY KEY, tenant_id bigint, dept_id bigint, username varchar(30), status tinyint, deleted bit(1) NOT NULL DEFAULT b'0',
  KEY (username, deleted));
CREATE TABLE system_role (
  id bigint PRIMARY KEY, tenant_id bigint, code varchar(100), data_scope tinyint, data_scope_dept_ids varchar(500), status tinyint,
  deleted bit(1) NOT NULL DEFAULT b'0');
CREATE TABLE system_user_role (user_id bigint, role_id bigint, deleted bit(1) DEFAULT b'0', KEY (user_id, deleted));
CREATE TABLE contract (id bigint PRIMARY KEY, tenant_id bigint, dept_id bigint, user_id bigint, deleted bit(1) NOT NULL, KEY (deleted, tenant_id));
INSERT INTO system_tenant VALUES (1, 0, '2999-01-01', 0), (2, 0, '2999-01-01', 0);
INSERT INTO system_dept VALUES (100, 1, 0, 'Top', 0), (101, 1, 100, 'Sales', 0), (103, 1, 100, 'Support', 0), (200, 2, 0, 'Other', 0);
INSERT INTO system_role VALUES (1, 1, 'super_admin', 1, '', 0, 0), (2, 1, 'r2', 2, '[103]', 0, 0), (20, 2, 'tenant_admin', 1, '', 0, 0);
INSERT INTO system_users VALUES (1, 1, 100, 'root', 0, 0), (2, 1, 101, 'custom', 0, 0), (7, 1, 101, 'lapsed', 0, 0), (9, 1, 101, 'gone', 0, 1), (20, 2, 200, 'boss', 0, 0);
INSERT INTO system_user_role VALUES (1, 1, 0), (2, 2, 0), (7, 1, 1), (9, 1, 0), (20, 20, 0);
INSERT INTO contract VALUES (1, 1, 100, 7, 0), (2, 1, 101, 1, 0), (4, 1, 103, 1, 0), (7, 1, 101, 7, 1), (8, 2, 200, 20, 0);
