-- Tables in the shape of RuoYi's on MySQL: display widths, flags in char(1), no foreign keys, and a collation that ignores case.
ALTER DATABASE COLLATE utf8mb4_general_ci;
CREATE TABLE sys_dept (
  dept_id bigint(20) NOT NULL AUTO_INCREMENT PRIMARY KEY, parent_id bigint(20) DEFAULT 0, ancestors varchar(50) DEFAULT '',
  dept_name varchar(30) DEFAULT '' COMMENT '部门名称', order_num int(4) DEFAULT 0, status char(1) DEFAULT '0', del_flag char(1) DEFAULT '0',
  create_by varchar(64) DEFAULT '', create_time datetime) AUTO_INCREMENT = 200 COMMENT '部门表';
CREATE TABLE sys_user (
  user_id bigint(20) NOT NULL AUTO_INCREMENT PRIMARY KEY, dept_id bigint(20), user_name varchar(30) NOT NULL, del_flag char(1) DEFAULT '0',
  status char(1) DEFAULT '0', phonenumber varchar(11) DEFAULT '10000000001', password varchar(100) DEFAULT 'unset',
  create_by varchar(64) DEFAULT '', login_date datetime, remark varchar(500)) CHARACTER SET utf8mb3;
CREATE TABLE sys_role (
  role_id bigint(20) PRIMARY KEY, role_key varchar(100) NOT NULL, data_scope char(1) DEFAULT '1', status char(1) NOT NULL,
  del_flag char(1) DEFAULT '0', menu_check_strictly tinyint(1) DEFAULT 1);
CREATE TABLE sys_user_role (user_id bigint(20), role_id bigint(20), PRIMARY KEY (user_id, role_id));
CREATE TABLE sys_role_dept (role_id bigint(20), dept_id bigint(20), PRIMARY KEY (role_id, dept_id));
CREATE TABLE sys_dict_data (dict_code bigint(20) PRIMARY KEY, create_by varchar(64) DEFAULT 'root');
CREATE TABLE sys_notice (notice_id int(4) PRIMARY KEY, notice_content longblob, create_by varchar(64) DEFAULT 'root');
CREATE TABLE QRTZ_LOCKS (sched_name varchar(120), lock_name varchar(40), PRIMARY KEY (sched_name, lock_name));
CREATE TABLE contract (id int(11) PRIMARY KEY, dept_id bigint(20), user_id bigint(20), del_flag char(1) DEFAULT '0', `desc` text);
CREATE TABLE visit (id int unsigned PRIMARY KEY, dept_id bigint, user_id bigint unsigned, is_deleted tinyint(1) NOT NULL DEFAULT 0);
INSERT INTO sys_dept (dept_id, parent_id, dept_name) VALUES (100, 0, '总部'), (101, 100, '销售'), (102, 101, '华东'), (103, 100, '客服');
INSERT INTO sys_role (role_id, role_key, data_scope, status) VALUES (2, 'r2', '2', '0'), (3, 'r3', '3', '0'), (4, 'r4', '4', '0'), (5, 'r5', '5', '0');
INSERT INTO sys_role_dept VALUES (2, 100), (2, 103);
INSERT INTO sys_user (user_id, dept_id, user_name, del_flag) VALUES
  (1, 101, 'root', '0'), (2, 101, 'custom', '0'), (3, 101, 'dept', '0'), (4, 101, 'below', '0'), (5, 101, 'self', '0'), (8, 101, 'gone', '2');
INSERT INTO sys_user_role VALUES (2, 2), (3, 3), (4, 4), (5, 5), (8, 4);
INSERT INTO contract (id, dept_id, user_id, del_flag) VALUES (1, 100, 1, '0'), (2, 101, 2, '0'), (3, 102, 5, '0'), (4, 103, 3, '0'), (5, 101, 5, '2');
INSERT INTO visit VALUES (1, 101, 5, 0), (3, 101, 5, 1), (4, 101, 3, 0);
INSERT INTO sys_dict_data (dict_code) VALUES (1), (2);
INSERT INTO sys_notice (notice_id, notice_content) VALUES (1, '<p>放假</p>');
