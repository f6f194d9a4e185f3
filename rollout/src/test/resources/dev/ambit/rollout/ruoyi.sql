-- Tables in the shape of RuoYi's. Its data_scope is 1 for all, 2 for a list, 3 for the department, 4 for all below it, 5 for oneself.
CREATE TABLE sys_dept (dept_id bigint PRIMARY KEY, parent_id bigint, ancestors varchar(50), dept_name varchar(30));
CREATE TABLE sys_user (
  user_id bigint PRIMARY KEY, dept_id bigint, user_name varchar(30), del_flag char DEFAULT '0', status char DEFAULT '0',
  phonenumber varchar(11) DEFAULT '10000000001', password varchar(100) DEFAULT 'unset', create_by varchar(64));
CREATE TABLE sys_role (role_id bigint PRIMARY KEY, role_key varchar(100), data_scope char, status char, del_flag char DEFAULT '0');
CREATE TABLE sys_user_role (user_id bigint, role_id bigint);
CREATE TABLE sys_role_dept (role_id bigint, dept_id bigint);
CREATE TABLE contract (id int PRIMARY KEY, dept_id bigint, user_id bigint, create_by varchar(64), del_flag char DEFAULT '0');
CREATE TABLE sys_dict_data (dict_code bigint PRIMARY KEY, create_by varchar(64) DEFAULT 'root');

INSERT INTO sys_dept VALUES (100, 0, '0', 'Top'), (101, 100, '0,100', 'Sales'), (102, 101, '0,100,101', 'East'), (103, 100, '0,100', 'Support');
INSERT INTO sys_role VALUES (1, 'r1', '1', '0'), (2, 'r2', '2', '0'), (3, 'r3', '3', '0'), (4, 'r4', '4', '0'), (5, 'r5', '5', '0'), (6, 'r6', '1', '1');
INSERT INTO sys_role VALUES (7, 'erased', '1', '0', '2');
-- The second role's list counts. The third keeps one from a time when it had that scope.
INSERT INTO sys_role_dept VALUES (2, 100), (2, 103), (3, 103);
INSERT INTO sys_user VALUES
  (1, 101, 'root', '0'), (2, 101, 'custom', '0'), (3, 101, 'dept', '0'), (4, 101, 'below', '0'), (5, 101, 'self', '0'),
  (6, 102, 'mixed', '0'), (7, 101, 'stopped', '0'), (8, 101, 'gone', '2'), (9, 101, 'all', '0'), (10, 101, 'dept_and_self', '0');
INSERT INTO sys_user VALUES (11, 101, 'disabled', '0', '1');
-- User 1 needs no role.
INSERT INTO sys_user_role VALUES (2, 2), (3, 3), (4, 4), (5, 5), (6, 2), (6, 3), (7, 6), (7, 7), (8, 1), (9, 1), (10, 3), (10, 5), (11, 1);
INSERT INTO contract VALUES (1, 100, 1), (2, 101, 2), (3, 102, 5), (4, 103, 10);
INSERT INTO contract VALUES (5, 101, 5, 'self', '2');
INSERT INTO sys_dict_data VALUES (1), (2);
