-- The demo's trading company, for MySQL and MariaDB. All people, numbers and addresses are generated.
-- Dates count back from the day of loading, so "last month" always has rows.
-- For a larger copy, run first: SET @scale = 100;
-- CRC32(MD5(n * 100 + salt)) is a number that looks random, and is the same in every run.

SET @scale = IFNULL(@scale, 1);

CREATE TABLE sys_dept (id int PRIMARY KEY, parent_id int, name varchar(50) NOT NULL);
CREATE TABLE sys_role (id int PRIMARY KEY, code varchar(30) NOT NULL, data_scope varchar(20) NOT NULL);
CREATE TABLE sys_user (
  id bigint PRIMARY KEY, username varchar(30) NOT NULL UNIQUE, password varchar(100) NOT NULL,
  real_name varchar(50) NOT NULL, dept_id int NOT NULL, manager_id bigint, enabled tinyint(1) NOT NULL, hired_on date NOT NULL);
CREATE TABLE sys_user_role (user_id bigint, role_id int, PRIMARY KEY (user_id, role_id));
CREATE TABLE sys_user_dept (user_id bigint, dept_id int, PRIMARY KEY (user_id, dept_id));
CREATE TABLE user_profile (
  user_id bigint PRIMARY KEY, id_card char(18) NOT NULL, home_address text, education varchar(20), salary decimal(10, 2) NOT NULL);
CREATE TABLE users (id int PRIMARY KEY, city varchar(30), nickname varchar(30), password varchar(32) NOT NULL);
CREATE TABLE products (
  id int PRIMARY KEY, sku char(8) NOT NULL, name varchar(60) NOT NULL, category varchar(30) NOT NULL,
  price decimal(10, 2) NOT NULL, weight_kg float, stock smallint unsigned NOT NULL,
  tags set('new', 'sale', 'eco', 'import') NOT NULL, attrs json NOT NULL, active tinyint(1) NOT NULL);
CREATE TABLE customers (
  id int PRIMARY KEY, name varchar(60) NOT NULL, email varchar(60), phone varchar(20), city varchar(30),
  level varchar(10) NOT NULL, credit_limit decimal(12, 3), dept_id int NOT NULL, owner_id bigint NOT NULL, created_at datetime NOT NULL);
CREATE TABLE orders (
  id bigint PRIMARY KEY, customer_id int NOT NULL, buyer_id int, dept_id int, user_id bigint NOT NULL,
  status varchar(12) NOT NULL, channel varchar(12) NOT NULL,
  amount decimal(12, 2) NOT NULL COMMENT 'Order total after discount, in CNY', discount double COMMENT 'Fraction taken off, 0 to 1',
  order_date date NOT NULL, created_at datetime NOT NULL, shipped_at timestamp NULL, reference varchar(20));
CREATE TABLE order_items (
  id bigint PRIMARY KEY, order_id bigint NOT NULL, product_id int NOT NULL, quantity int NOT NULL, unit_price decimal(10, 2) NOT NULL);
CREATE TABLE payments (id bigint PRIMARY KEY, order_id bigint NOT NULL, card_number char(16) NOT NULL);
CREATE TABLE tickets (
  id char(32) PRIMARY KEY, customer_id int NOT NULL, dept_id int NOT NULL, user_id bigint NOT NULL,
  priority enum('low', 'normal', 'high', 'urgent') NOT NULL, subject varchar(60) NOT NULL,
  details json NOT NULL, confidential tinyint(1) NOT NULL, opened_at datetime NOT NULL, time_to_close time);
CREATE TABLE SalesTarget (
  deptId int, `year` int, `month` int, `value` decimal(12, 2) NOT NULL, `备注` varchar(20), PRIMARY KEY (deptId, `year`, `month`));

CREATE TABLE numbers (n int PRIMARY KEY)
WITH RECURSIVE few (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM few WHERE n < 999)
SELECT 1 + high.n * 1000 + low.n AS n FROM few high, few low WHERE high.n < 5 * @scale;

INSERT INTO sys_dept VALUES
  (1, NULL, 'Headquarters'), (2, 1, 'Sales'), (3, 1, 'Support'), (4, 1, 'Finance'), (5, 1, 'People'),
  (6, 2, 'East China'), (7, 2, 'North China'), (8, 2, 'South China'), (9, 2, 'Overseas'),
  (10, 3, 'Hotline'), (11, 3, 'Field Service'), (12, 4, 'Accounting'), (13, 4, 'Purchasing'),
  (14, 6, 'Shanghai'), (15, 6, 'Hangzhou'), (16, 6, 'Nanjing'), (17, 7, 'Beijing'), (18, 7, 'Tianjin'),
  (19, 8, 'Shenzhen'), (20, 8, 'Guangzhou'), (21, 9, 'Europe'), (22, 9, 'Americas'),
  (23, 11, 'Repairs'), (24, 11, 'Installation'), (25, 13, 'Warehouse'),
  (26, 14, 'Key Accounts'), (27, 14, 'Online');
INSERT INTO sys_role VALUES (1, 'admin', 'ALL'), (2, 'manager', 'DEPT_AND_SUB'), (3, 'analyst', 'DEPT'), (4, 'employee', 'SELF');

INSERT INTO sys_user
SELECT n, IFNULL(ELT(n, 'admin', 'manager', 'analyst', 'clerk', 'dual', 'newcomer', 'retired'), CONCAT('staff', n)), CONCAT('pw-', MD5(n)),
       CONCAT(ELT(1 + CRC32(MD5(n * 100 + 1)) % 6, '王', '李', '张', '刘', '陈', '杨'),
              ELT(1 + CRC32(MD5(n * 100 + 2)) % 7, '伟', '芳', '娜', '敏', '静', '磊', '洋')),
       IFNULL(ELT(n, 1, 6, 14, 14, 15, 14, 14), 1 + n % 27),
       CASE WHEN n > 2 THEN 1 + CRC32(MD5(n * 100 + 3)) % LEAST(n - 1, 5) WHEN n = 2 THEN 1 END,
       n <> 7, CURDATE() - INTERVAL 30 + CRC32(MD5(n * 100 + 4)) % 3000 DAY
FROM numbers WHERE n <= 120;
INSERT INTO sys_user_role VALUES (1, 1), (2, 2), (2, 4), (3, 3), (4, 4), (5, 4), (5, 3), (7, 1);
INSERT INTO sys_user_role SELECT id, 4 FROM sys_user WHERE id > 7;
INSERT INTO sys_user_dept SELECT id, dept_id FROM sys_user UNION ALL SELECT 5, 19;
INSERT INTO user_profile
SELECT id, CONCAT('99', LPAD(CRC32(MD5(id * 100 + 5)) % 99999999, 8, '0'), LPAD(id, 8, '0')), IF(id % 11 > 0, CONCAT(id, ' Sample Road'), NULL),
       ELT(1 + CRC32(MD5(id * 100 + 6)) % 4, 'college', 'bachelor', 'master', 'doctor'), 6000 + CRC32(MD5(id * 100 + 7)) % 340 * 100
FROM sys_user;

INSERT INTO users
SELECT n, ELT(1 + CRC32(MD5(n * 100 + 8)) % 7, '上海', '北京', '杭州', '深圳', 'Berlin', 'São Paulo'), CONCAT('buyer', n), MD5(-n)
FROM numbers WHERE n <= 400;
INSERT INTO products
SELECT n, CONCAT('P-', LPAD(n, 4, '0')),
       CONCAT_WS(' ', ELT(1 + CRC32(MD5(n * 100 + 9)) % 5, 'Basic', 'Pro', 'Mini', 'Ultra', 'Chef''s'),
                 ELT(1 + CRC32(MD5(n * 100 + 10)) % 6, 'Kettle', 'Lamp', 'Monitor', 'Chair', 'Router', '茶具'), n),
       ELT(1 + CRC32(MD5(n * 100 + 11)) % 5, 'Kitchen', 'Office', 'Electronics', 'Furniture', '礼品'),
       9.9 + CRC32(MD5(n * 100 + 12)) % 90000 / 100, IF(n % 9 > 0, CRC32(MD5(n * 100 + 13)) % 200 / 8, NULL),
       CRC32(MD5(n * 100 + 14)) % 300 * (n % 13 > 0), MAKE_SET(1 + n % 14, 'new', 'sale', 'eco', 'import'),
       JSON_OBJECT('color', ELT(1 + CRC32(MD5(n * 100 + 15)) % 3, 'red', 'black', 'white'), 'warranty', 1 + n % 3), n % 10 > 0
FROM numbers WHERE n <= 80;
INSERT INTO customers
SELECT n, CONCAT_WS(' ', ELT(1 + CRC32(MD5(n * 100 + 16)) % 6, 'Amber', 'Birch', 'Cedar', 'Delta', '华星', '远航'),
                    ELT(1 + CRC32(MD5(n * 100 + 17)) % 4, 'Trading', 'Labs', 'Foods', '科技'), n),
       CASE WHEN n % 17 > 0 THEN CONCAT('contact', n, '@example.', IF(CRC32(MD5(n * 100 + 18)) % 2, 'com', 'org')) WHEN n % 2 = 0 THEN 'unknown' END,
       CASE WHEN n % 19 > 0 THEN CONCAT('100', LPAD(CRC32(MD5(n * 100 + 19)) % 99999999, 8, '0')) WHEN n % 2 = 0 THEN '12345' END,
       ELT(1 + CRC32(MD5(n * 100 + 20)) % 7, '上海', '北京', '杭州', '深圳', 'Berlin', 'São Paulo'),
       ELT(1 + CRC32(MD5(n * 100 + 21)) % 5, 'gold', 'silver', 'silver', 'basic', 'basic'),
       IF(n % 5 > 0, 1000 + CRC32(MD5(n * 100 + 22)) % 800000 / 8, NULL), u.dept_id, u.id,
       CURDATE() - INTERVAL CRC32(MD5(n * 100 + 23)) % 1500000 MINUTE
FROM numbers JOIN sys_user u ON u.id = IF(n % 20 = 0, 4, 2 + n % 119) WHERE n <= 600 * @scale;

INSERT INTO order_items
SELECT n * 10 + k, n, p.id, 1 + CRC32(MD5(n * 100 + 50 + k)) % 6, p.price
FROM numbers STRAIGHT_JOIN (SELECT 1 AS k UNION SELECT 2 UNION SELECT 3 UNION SELECT 4) line ON k <= 1 + CRC32(MD5(n * 100 + 32)) % 4
STRAIGHT_JOIN products p ON p.id = 1 + CRC32(MD5(n * 100 + 60 + k)) % 76;

-- One order in ten is handled by someone other than the customer's owner, and one in a hundred has no
-- department. References are digits in East China (the manager's subtree) and letters elsewhere.
INSERT INTO orders
SELECT n, c.id, IF(n % 4 > 0, 1 + CRC32(MD5(n * 100 + 25)) % 400, NULL), IF(n % 100 = 37, NULL, u.dept_id), u.id, o.status,
       ELT(1 + CRC32(MD5(n * 100 + 27)) % 4, 'web', 'store', 'phone', 'partner'),
       ROUND(o.total * (1 - IFNULL(o.discount, 0)), 2), o.discount, DATE(o.moment), o.moment,
       IF(o.status IN ('shipped', 'completed'), o.moment + INTERVAL 2 + CRC32(MD5(n * 100 + 29)) % 200 HOUR, NULL),
       IF((u.dept_id IN (6, 14, 15, 16, 26, 27) AND n % 100 <> 37) OR u.id = 4, n, CONCAT('ref-', n))
FROM (SELECT n, total, IF(n % 3 = 0, CRC32(MD5(n * 100 + 28)) % 4 / 16, NULL) AS discount,
             ELT(1 + CRC32(MD5(n * 100 + 26)) % 7, 'completed', 'completed', 'completed', 'shipped', 'paid', 'pending', 'cancelled') AS status,
             CURDATE() - INTERVAL CRC32(MD5(n * 100 + 30)) % (800 * 86400) SECOND AS moment
      FROM (SELECT order_id AS n, SUM(quantity * unit_price) AS total FROM order_items GROUP BY 1) totals) o
STRAIGHT_JOIN customers c ON c.id = 1 + CRC32(MD5(n * 100 + 24)) % (550 * @scale)
STRAIGHT_JOIN sys_user u ON u.id = IF(n % 10 = 0, 2 + CRC32(MD5(n * 100 + 31)) % 119, c.owner_id);
INSERT INTO payments SELECT id, id, LPAD(id, 16, '0') FROM orders WHERE status <> 'pending';

INSERT INTO tickets
SELECT MD5(n), c.id, c.dept_id, c.owner_id, ELT(1 + CRC32(MD5(n * 100 + 36)) % 5, 'low', 'normal', 'normal', 'high', 'urgent'),
       ELT(1 + CRC32(MD5(n * 100 + 37)) % 5, 'Late delivery', 'Refund request', 'Broken on arrival', '发票问题', 'Wrong | size'),
       CONCAT('{"source": "', ELT(1 + CRC32(MD5(n * 100 + 38)) % 3, 'mail', 'chat', 'phone'), '", "rating": ', 1 + CRC32(MD5(n * 100 + 39)) % 5,
              ', "labels": [', SUBSTRING_INDEX('"vip", "repeat", "billing"', ', ', n % 4), ']}'),
       n % 8 = 0, CURDATE() - INTERVAL CRC32(MD5(n * 100 + 40)) % 500000 MINUTE,
       IF(n % 6 > 0, SEC_TO_TIME(CRC32(MD5(n * 100 + 41)) % 9000 * 60), NULL)
FROM numbers STRAIGHT_JOIN customers c ON c.id = 1 + CRC32(MD5(n * 100 + 35)) % (600 * @scale) WHERE n <= 900 * @scale;
INSERT INTO SalesTarget
SELECT d.id, YEAR(CURDATE()) - y.n + 1, m.n, 10000 + CRC32(MD5(d.id * 100 + y.n * 12 + m.n)) % 20 * 1000, IF(m.n = 11, '双十一', NULL)
FROM sys_dept d, numbers y, numbers m WHERE y.n <= 3 AND m.n <= 12;
DROP TABLE numbers;

-- The rows above keep these keys, and to check each of them would take longer than to load it.
SET foreign_key_checks = 0;
ALTER TABLE sys_user ADD FOREIGN KEY (dept_id) REFERENCES sys_dept (id);
ALTER TABLE user_profile ADD FOREIGN KEY (user_id) REFERENCES sys_user (id);
ALTER TABLE customers ADD FOREIGN KEY (dept_id) REFERENCES sys_dept (id), ADD FOREIGN KEY (owner_id) REFERENCES sys_user (id);
ALTER TABLE orders ADD FOREIGN KEY (customer_id) REFERENCES customers (id), ADD FOREIGN KEY (buyer_id) REFERENCES users (id),
  ADD FOREIGN KEY (dept_id) REFERENCES sys_dept (id), ADD FOREIGN KEY (user_id) REFERENCES sys_user (id), ADD KEY (order_date);
ALTER TABLE order_items ADD FOREIGN KEY (order_id) REFERENCES orders (id), ADD FOREIGN KEY (product_id) REFERENCES products (id);
ALTER TABLE tickets ADD FOREIGN KEY (customer_id) REFERENCES customers (id);
ANALYZE TABLE sys_dept, sys_user, user_profile, users, products, customers, orders, order_items, tickets, SalesTarget;
