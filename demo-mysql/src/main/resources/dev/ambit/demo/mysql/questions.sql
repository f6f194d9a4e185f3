-- Questions that people ask of the shop, each with its SQL for MySQL or MariaDB. Both are model-written.
-- A few use what only one of the two servers has.

-- @1 How many orders are in each status?
SELECT status, COUNT(*) FROM orders GROUP BY status ORDER BY 2 DESC, 1;

-- @2 What are our five largest orders?
SELECT `id`, `customer_id`, `amount` FROM `orders` ORDER BY `amount` DESC, `id` LIMIT 5;

-- @3 Show the third page of orders, twenty to a page, newest first.
SELECT id, status, amount, created_at FROM orders ORDER BY created_at DESC, id DESC LIMIT 40, 20;

-- @4 各渠道的销售额是多少？
SELECT channel AS '渠道', SUM(amount) AS '销售额' FROM orders WHERE status != "cancelled" GROUP BY channel ORDER BY SUM(amount) DESC;

-- @5 Show revenue by month.
SELECT DATE_FORMAT(order_date, '%Y-%m') AS month, SUM(amount) AS revenue
FROM orders WHERE status IN ('paid', 'shipped', 'completed') GROUP BY month ORDER BY month;

-- @6 最近7天每天的订单量
SELECT order_date AS 日期, COUNT(*) AS 订单量 FROM orders WHERE order_date >= DATE_SUB(CURDATE(), INTERVAL 7 DAY) GROUP BY 日期 ORDER BY 日期;

-- @7 What did we sell last month?
SELECT IFNULL(SUM(amount), 0) AS total FROM orders
WHERE order_date >= DATE_FORMAT(CURDATE() - INTERVAL 1 MONTH, '%Y-%m-01') AND order_date < DATE_FORMAT(CURDATE(), '%Y-%m-01');

-- @8 今年到目前为止的销售额
SELECT SUM(amount) 销售额 FROM orders WHERE YEAR(order_date) = YEAR(NOW()) AND status <> 'cancelled';

-- @9 How many orders came in yesterday?
SELECT COUNT(1) FROM orders WHERE DATE(created_at) = SUBDATE(CURDATE(), 1);

-- @10 本周的订单
SELECT id, amount FROM orders WHERE YEARWEEK(order_date, 1) = YEARWEEK(CURDATE(), 1) ORDER BY id;

-- @11 上个季度的订单数
SELECT COUNT(*) FROM orders
WHERE QUARTER(order_date) = QUARTER(DATE_SUB(NOW(), INTERVAL 1 QUARTER)) AND YEAR(order_date) = YEAR(DATE_SUB(NOW(), INTERVAL 1 QUARTER));

-- @12 Which weekday is the busiest?
SELECT DAYNAME(order_date) AS day_name, COUNT(*) AS n FROM orders GROUP BY day_name ORDER BY n DESC, day_name LIMIT 1;

-- @13 At what hours do people order?
SELECT HOUR(created_at) h, COUNT(*) orders FROM orders GROUP BY h ORDER BY h;

-- @14 List the weekdays in order, with their revenue.
SELECT DAYNAME(order_date) AS d, SUM(amount) FROM orders GROUP BY d
ORDER BY FIELD(d, 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday');

-- @15 Revenue by year and quarter, with subtotals.
SELECT YEAR(order_date) AS y, QUARTER(order_date) AS q, SUM(amount) AS revenue FROM orders GROUP BY y, q WITH ROLLUP;

-- @16 按渠道和状态汇总，带合计
SELECT IFNULL(channel, '合计') AS 渠道, IFNULL(status, '小计') AS 状态, COUNT(*) AS 数量 FROM orders GROUP BY channel, status WITH ROLLUP;

-- @17 Label the total row of revenue by channel.
SELECT IF(GROUPING(channel), 'All', channel) AS label, SUM(amount) FROM orders GROUP BY channel WITH ROLLUP;

-- @18 Customers by level with a total, the largest first.
SELECT * FROM (SELECT level, COUNT(*) AS n FROM customers GROUP BY level WITH ROLLUP) t ORDER BY n DESC, level;

-- @19 Which customers have spent more than 40,000?
SELECT customer_id, SUM(amount) AS spent FROM orders GROUP BY customer_id HAVING spent > 40000 ORDER BY spent DESC, customer_id;

-- @20 Who are our top ten customers?
SELECT c.id, c.name, SUM(o.amount) AS total
FROM customers c JOIN orders o ON o.customer_id = c.id WHERE o.status <> 'cancelled'
GROUP BY c.id ORDER BY total DESC, c.id LIMIT 10;

-- @21 Give the contact details and the order count of each gold customer.
SELECT c.name, c.email, c.phone, COUNT(o.id) AS orders
FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE c.level = 'gold' GROUP BY c.id ORDER BY c.id;

-- @22 哪些客户从未下单？
SELECT c.id, c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.id IS NULL ORDER BY c.id;

-- @23 Which customers have not ordered in 90 days?
SELECT name FROM customers c
WHERE NOT EXISTS (SELECT * FROM orders o WHERE o.customer_id = c.id AND o.order_date > CURDATE() - INTERVAL 90 DAY) ORDER BY id;

-- @24 How long ago did each customer last order?
SELECT customer_id, DATEDIFF(CURDATE(), MAX(order_date)) AS days FROM orders GROUP BY customer_id HAVING days > 180 ORDER BY days DESC, customer_id;

-- @25 Which channels does each gold customer use?
SELECT c.name, GROUP_CONCAT(DISTINCT o.channel ORDER BY o.channel SEPARATOR ', ') AS channels
FROM customers c INNER JOIN orders o ON c.id = o.customer_id WHERE c.level = 'gold' GROUP BY c.id, c.name ORDER BY c.id;

-- @26 列出最近十个订单的商品
SELECT o.id, GROUP_CONCAT(CONCAT(p.name, '×', i.quantity) ORDER BY i.id SEPARATOR '、') AS 商品
FROM (SELECT id FROM orders ORDER BY created_at DESC, id LIMIT 10) o
JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id GROUP BY o.id ORDER BY o.id;

-- @27 Who works in each department?
SELECT d.name, GROUP_CONCAT(u.username ORDER BY u.username) FROM sys_dept d JOIN sys_user u ON u.dept_id = d.id GROUP BY d.name ORDER BY d.name;

-- @28 What is each customer's latest status?
SELECT customer_id, SUBSTRING_INDEX(GROUP_CONCAT(status ORDER BY created_at DESC, id DESC), ',', 1) AS latest
FROM orders GROUP BY customer_id ORDER BY customer_id LIMIT 50;

-- @29 What share of orders is cancelled?
SELECT ROUND(100 * SUM(status = 'cancelled') / COUNT(*), 2) AS percent FROM orders;

-- @30 各渠道的取消率
SELECT channel, CONCAT(ROUND(AVG(status = 'cancelled') * 100, 1), '%') AS 取消率 FROM orders GROUP BY channel ORDER BY channel;

-- @31 Pivot revenue by channel for each year.
SELECT YEAR(order_date) AS `year`, SUM(IF(channel = 'web', amount, 0)) AS web, SUM(IF(channel = 'store', amount, 0)) AS store,
       SUM(CASE channel WHEN 'phone' THEN amount ELSE 0 END) AS phone
FROM orders GROUP BY 1 ORDER BY 1;

-- @32 Put orders into bands of a thousand.
SELECT amount DIV 1000 * 1000 AS band, COUNT(*) FROM orders GROUP BY band ORDER BY band;

-- @33 订单金额分布
SELECT ELT(INTERVAL(amount, 0, 500, 2000, 5000), '小', '中', '大', '特大') AS 档位, COUNT(*) AS 数量 FROM orders GROUP BY 档位 ORDER BY 数量, 档位;

-- @34 Show revenue with thousands separators.
SELECT channel, CONCAT('¥', FORMAT(SUM(amount), 2)) AS revenue FROM orders GROUP BY channel ORDER BY channel;

-- @35 What is the average order value by customer level?
SELECT c.level, ROUND(AVG(o.amount), 2) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.level ORDER BY FIELD(c.level, 'gold', 'silver', 'basic');

-- @36 How many hours does shipping take, by channel?
SELECT channel, AVG(TIMESTAMPDIFF(HOUR, created_at, shipped_at)) AS hours FROM orders WHERE shipped_at IS NOT NULL GROUP BY channel ORDER BY channel;

-- @37 Which recent orders shipped more than five days late?
SELECT id, DATEDIFF(shipped_at, created_at) AS days FROM orders
WHERE shipped_at > DATE_ADD(created_at, INTERVAL 5 DAY) AND order_date >= CURDATE() - INTERVAL 60 DAY ORDER BY days DESC, id;

-- @38 超过三天未付款的订单
SELECT id, customer_id, amount FROM orders WHERE status = 'pending' AND created_at < CURDATE() - INTERVAL 3 DAY ORDER BY amount DESC, id LIMIT 0, 30;

-- @39 Which orders have no department?
SELECT id FROM orders WHERE dept_id <=> NULL ORDER BY id;

-- @40 Which orders belong to another department than their customer?
SELECT COUNT(*) FROM orders o JOIN customers c ON c.id = o.customer_id WHERE NOT (o.dept_id <=> c.dept_id);

-- @41 How many references are purely numeric?
SELECT COUNT(*) FROM orders WHERE reference REGEXP '^[0-9]+$';

-- @42 Find customers whose names start with Amber or Birch.
SELECT id, name FROM customers WHERE name RLIKE '^(Amber|Birch) ' ORDER BY id LIMIT 25;

-- @43 Which customers have an address that does not look like one?
SELECT id, email FROM customers WHERE email NOT REGEXP '^[^@]+@[^@]+\\.[a-z]{2,}$' ORDER BY id;

-- @44 名字里有“科技”的客户
SELECT * FROM customers WHERE name LIKE CONCAT('%', '科技', '%') ORDER BY id LIMIT 20;

-- @45 Which mail domains do customers use?
SELECT SUBSTRING_INDEX(email, '@', -1) AS domain, COUNT(*) AS n FROM customers WHERE email IS NOT NULL GROUP BY domain ORDER BY n DESC, domain;

-- @46 Count customers by the start of their phone number.
SELECT LEFT(phone, 3) AS prefix, COUNT(*) FROM customers GROUP BY prefix ORDER BY prefix;

-- @47 每个城市有多少客户？
SELECT IFNULL(city, '未知') 城市, COUNT(*) 客户数 FROM customers GROUP BY city ORDER BY 客户数 DESC, city;

-- @48 Find customers in Sao Paulo, however it is spelled.
SELECT id, name, city FROM customers WHERE city = 'sao paulo' ORDER BY id LIMIT 30;

-- @49 Find the gold level with exact case.
SELECT COUNT(*) AS exact, (SELECT COUNT(*) FROM customers WHERE level = 'GOLD') AS loose FROM customers WHERE BINARY level = 'GOLD';

-- @50 按拼音给城市排序
SELECT city FROM customers WHERE city IN ('上海', '北京', '杭州', '深圳') GROUP BY city ORDER BY CONVERT(city USING gbk);

-- @51 Which products are on sale?
SELECT sku, name FROM products WHERE FIND_IN_SET('sale', tags) > 0 ORDER BY sku;

-- @52 Which products are red?
SELECT name FROM products WHERE attrs->>'$.color' = 'red' ORDER BY id;

-- @53 Count products by colour.
SELECT JSON_UNQUOTE(JSON_EXTRACT(attrs, '$.color')) AS color, COUNT(*) FROM products GROUP BY color ORDER BY color;

-- @54 What is revenue by the years of warranty?
SELECT JSON_VALUE(p.attrs, '$.warranty') AS years, SUM(i.quantity * i.unit_price) AS revenue
FROM order_items i JOIN products p ON p.id = i.product_id GROUP BY years ORDER BY years;

-- @55 What is the average rating by source?
SELECT details->>'$.source' AS source, AVG(details->'$.rating') AS rating FROM tickets GROUP BY source ORDER BY source;

-- @56 How many tickets have the label vip?
SELECT COUNT(*) FROM tickets WHERE JSON_CONTAINS(details, '"vip"', '$.labels');

-- @57 How many tickets are about billing?
SELECT COUNT(*) FROM tickets WHERE 'billing' MEMBER OF (details->'$.labels');

-- @58 Count tickets by label.
SELECT l.label, COUNT(*) AS n
FROM tickets t, JSON_TABLE(t.details, '$.labels[*]' COLUMNS (label VARCHAR(20) PATH '$')) AS l GROUP BY l.label ORDER BY n DESC, l.label;

-- @59 Show the source and rating of urgent tickets as columns.
SELECT t.id, j.* FROM tickets t
JOIN JSON_TABLE(t.details, '$' COLUMNS (source VARCHAR(10) PATH '$.source', rating INT PATH '$.rating' DEFAULT '0' ON EMPTY)) j
WHERE t.priority = 'urgent' ORDER BY t.id LIMIT 20;

-- @60 How many labels do tickets have?
SELECT JSON_LENGTH(details, '$.labels') AS labels, COUNT(*) FROM tickets GROUP BY 1 ORDER BY 1;

-- @61 Give five customers as JSON.
SELECT JSON_OBJECT('id', id, 'name', name, 'email', email) AS doc FROM customers ORDER BY id LIMIT 5;

-- @62 How many orders would each channel's JSON list hold for last week?
SELECT channel, JSON_LENGTH(JSON_ARRAYAGG(id)) FROM orders WHERE order_date >= CURDATE() - INTERVAL 1 WEEK GROUP BY channel ORDER BY channel;

-- @63 Count open tickets by priority, the most urgent first.
SELECT priority, COUNT(*) FROM tickets WHERE ISNULL(time_to_close) GROUP BY priority ORDER BY priority DESC;

-- @64 工单的平均处理时长
SELECT priority, SEC_TO_TIME(ROUND(AVG(TIME_TO_SEC(time_to_close)))) AS 平均时长 FROM tickets GROUP BY priority ORDER BY priority;

-- @65 Which tickets took more than six days?
SELECT id, time_to_close FROM tickets WHERE time_to_close > '144:00:00' ORDER BY time_to_close DESC, id LIMIT 15;

-- @66 When was each of the latest tickets closed?
SELECT id, ADDTIME(opened_at, time_to_close) AS closed_at FROM tickets ORDER BY opened_at DESC, id LIMIT 10;

-- @67 Which open tickets are the oldest?
SELECT t.subject, c.name, TIMESTAMPDIFF(DAY, t.opened_at, CURDATE()) AS age
FROM tickets t JOIN customers c ON c.id = t.customer_id WHERE t.time_to_close IS NULL ORDER BY t.opened_at, t.id LIMIT 10;

-- @68 How many tickets are confidential?
SELECT SUM(confidential) AS confidential, SUM(!confidential) AS others FROM tickets;

-- @69 Which customers complain more than they order?
SELECT c.id, (SELECT COUNT(*) FROM tickets WHERE customer_id = c.id) AS tickets, (SELECT COUNT(*) FROM orders WHERE customer_id = c.id) AS orders
FROM customers c HAVING tickets > orders ORDER BY c.id;

-- @70 Rank the salespeople by revenue.
SELECT u.username, SUM(o.amount) AS revenue, RANK() OVER (ORDER BY SUM(o.amount) DESC) AS `rank`
FROM orders o JOIN sys_user u ON u.id = o.user_id GROUP BY u.id, u.username ORDER BY `rank`, u.id;

-- @71 每个渠道金额最高的三个订单
SELECT channel, id, amount FROM (
  SELECT o.*, ROW_NUMBER() OVER (PARTITION BY channel ORDER BY amount DESC, id) rn FROM orders o) t
WHERE rn <= 3 ORDER BY channel, rn;

-- @72 Show a running total of monthly revenue.
WITH m AS (SELECT DATE_FORMAT(order_date, '%Y-%m') ym, SUM(amount) total FROM orders GROUP BY ym)
SELECT ym, total, SUM(total) OVER (ORDER BY ym) AS running FROM m ORDER BY ym;

-- @73 月销售额环比
WITH m AS (SELECT EXTRACT(YEAR_MONTH FROM order_date) AS ym, SUM(amount) AS total FROM orders GROUP BY 1)
SELECT ym, total, ROUND((total - LAG(total) OVER w) / LAG(total) OVER w * 100, 2) AS 环比 FROM m WINDOW w AS (ORDER BY ym) ORDER BY ym;

-- @74 月销售额同比
WITH m AS (SELECT YEAR(order_date) y, MONTH(order_date) mo, SUM(amount) total FROM orders GROUP BY y, mo)
SELECT a.y, a.mo, a.total, b.total AS 去年, ROUND(a.total / NULLIF(b.total, 0) - 1, 4) AS 同比
FROM m a LEFT JOIN m b ON b.y = a.y - 1 AND b.mo = a.mo ORDER BY a.y, a.mo;

-- @75 Give a seven-day moving average of orders.
SELECT order_date, AVG(COUNT(*)) OVER (ORDER BY order_date ROWS BETWEEN 6 PRECEDING AND CURRENT ROW) AS average
FROM orders WHERE order_date >= CURDATE() - INTERVAL 45 DAY GROUP BY order_date ORDER BY order_date;

-- @76 Sum each day's last thirty days of revenue.
SELECT order_date, SUM(total) OVER (ORDER BY order_date RANGE BETWEEN INTERVAL 29 DAY PRECEDING AND CURRENT ROW) AS last_30
FROM (SELECT order_date, SUM(amount) AS total FROM orders GROUP BY order_date) d ORDER BY order_date DESC LIMIT 14;

-- @77 What share of revenue does each channel bring?
SELECT channel, ROUND(SUM(amount) * 100 / SUM(SUM(amount)) OVER (), 1) AS share FROM orders GROUP BY channel ORDER BY channel;

-- @78 Split customers into quartiles by spending.
SELECT quartile, COUNT(*), MIN(spent), MAX(spent) FROM (
  SELECT SUM(amount) spent, NTILE(4) OVER (ORDER BY SUM(amount), customer_id) quartile FROM orders GROUP BY customer_id) q
GROUP BY quartile ORDER BY quartile;

-- @79 What is the median order amount?
SELECT AVG(amount) AS median FROM (
  SELECT amount, ROW_NUMBER() OVER (ORDER BY amount) AS rn, COUNT(*) OVER () AS n FROM orders) t
WHERE rn IN (FLOOR((n + 1) / 2), CEIL((n + 1) / 2));

-- @80 How many days pass between a customer's orders?
SELECT ROUND(AVG(gap), 1) FROM (
  SELECT DATEDIFF(order_date, LAG(order_date) OVER (PARTITION BY customer_id ORDER BY order_date, id)) AS gap FROM orders) g;

-- @81 Through which channel did customers first order?
SELECT first_channel, COUNT(*) FROM (
  SELECT DISTINCT customer_id, FIRST_VALUE(channel) OVER (PARTITION BY customer_id ORDER BY created_at, id) AS first_channel FROM orders) f
GROUP BY first_channel ORDER BY first_channel;

-- @82 Which customers make up the first fifth of revenue?
WITH s AS (SELECT customer_id, SUM(amount) v FROM orders GROUP BY customer_id),
     r AS (SELECT *, SUM(v) OVER (ORDER BY v DESC, customer_id) / SUM(v) OVER () AS part FROM s)
SELECT customer_id, v FROM r WHERE part <= 0.2 ORDER BY v DESC, customer_id;

-- @83 Where does each product's price stand in its category?
SELECT name, ROUND(PERCENT_RANK() OVER (PARTITION BY category ORDER BY price), 2) AS place FROM products ORDER BY id;

-- @84 Show the department tree with its paths.
WITH RECURSIVE tree AS (
  SELECT id, CAST(name AS CHAR(200)) AS path, 0 AS depth FROM sys_dept WHERE parent_id IS NULL
  UNION ALL
  SELECT d.id, CONCAT(t.path, ' > ', d.name), t.depth + 1 FROM sys_dept d JOIN tree t ON d.parent_id = t.id)
SELECT * FROM tree ORDER BY path;

-- @85 华东区及其下属部门的销售额
WITH RECURSIVE sub AS (
  SELECT id FROM sys_dept WHERE name = 'East China' UNION ALL SELECT d.id FROM sys_dept d, sub WHERE d.parent_id = sub.id)
SELECT SUM(amount) FROM orders WHERE dept_id IN (SELECT id FROM sub);

-- @86 Show the last thirty days, even those without orders.
WITH RECURSIVE days (d) AS (SELECT CURDATE() - INTERVAL 29 DAY UNION ALL SELECT d + INTERVAL 1 DAY FROM days WHERE d < CURDATE())
SELECT d, COUNT(o.id) AS orders FROM days LEFT JOIN orders o ON o.order_date = d GROUP BY d ORDER BY d;

-- @87 Who reports to whom, below the manager?
WITH RECURSIVE chain AS (
  SELECT id, username, 1 AS lvl FROM sys_user WHERE username = 'manager'
  UNION ALL SELECT u.id, u.username, lvl + 1 FROM sys_user u JOIN chain c ON u.manager_id = c.id)
SELECT CONCAT(REPEAT('  ', lvl - 1), username) AS person FROM chain ORDER BY lvl, id;

-- @88 List staff with their managers.
SELECT e.real_name, COALESCE(m.real_name, '-') AS manager FROM sys_user e LEFT OUTER JOIN sys_user m ON m.id = e.manager_id ORDER BY e.id;

-- @89 员工的工龄
SELECT username, TIMESTAMPDIFF(YEAR, hired_on, CURDATE()) AS 工龄 FROM sys_user WHERE enabled ORDER BY hired_on, id;

-- @90 Whose work anniversary is this month?
SELECT username, DATE_FORMAT(hired_on, '%M %D, %Y') AS since FROM sys_user WHERE MONTH(hired_on) = MONTH(CURRENT_DATE) ORDER BY id;

-- @91 各学历的人数和平均工资
SELECT education, COUNT(*) AS 人数, AVG(salary) AS 平均工资 FROM user_profile GROUP BY education ORDER BY education;

-- @92 Show my team's personnel details.
SELECT u.username, p.* FROM sys_user u JOIN user_profile p ON p.user_id = u.id ORDER BY u.id;

-- @93 Show every staff account.
SELECT * FROM sys_user ORDER BY id;

-- @94 Whose ID number ends in 0004?
SELECT user_id, id_card FROM user_profile WHERE RIGHT(id_card, 4) = '0004';

-- @95 Does anybody have the password "123456"?
SELECT COUNT(*) FROM sys_user WHERE password IN ('123456', MD5('123456'));

-- @96 Which departments have no staff?
SELECT name FROM sys_dept WHERE id NOT IN (SELECT dept_id FROM sys_user) ORDER BY id;

-- @97 各部门本月的目标完成率
SELECT d.name, t.`value` AS 目标, IFNULL(SUM(o.amount), 0) AS 实际, ROUND(IFNULL(SUM(o.amount), 0) / t.`value` * 100, 1) AS 完成率
FROM SalesTarget t JOIN sys_dept d ON d.id = t.deptId
LEFT JOIN orders o ON o.dept_id = t.deptId AND YEAR(o.order_date) = t.`year` AND MONTH(o.order_date) = t.`month`
WHERE t.`year` = YEAR(CURDATE()) AND t.`month` = MONTH(CURDATE()) GROUP BY d.id, d.name, t.`value` ORDER BY d.id;

-- @98 哪些目标有备注？
SELECT deptid, year, month, `备注` FROM SalesTarget WHERE 备注 IS NOT NULL ORDER BY 1, 2, 3;

-- @99 Give each target its first and last day.
SELECT deptId, STR_TO_DATE(CONCAT(year, '-', month, '-1'), '%Y-%m-%d') AS first_day,
       LAST_DAY(MAKEDATE(year, 1) + INTERVAL month - 1 MONTH) AS last_day
FROM SalesTarget ORDER BY deptId, year, month LIMIT 24;

-- @100 What are the ten best-selling products?
SELECT p.name, SUM(i.quantity) AS units FROM order_items i JOIN products p ON p.id = i.product_id GROUP BY p.id ORDER BY units DESC, p.id LIMIT 10;

-- @101 各品类的销售额
SELECT p.category, SUM(i.quantity * i.unit_price) AS 销售额
FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id
WHERE o.status = 'completed' GROUP BY p.category ORDER BY 销售额 DESC;

-- @102 Which products were never ordered?
SELECT sku FROM products p WHERE NOT EXISTS (SELECT 1 FROM order_items WHERE product_id = p.id) ORDER BY sku;

-- @103 Which products are bought together?
SELECT a.product_id, b.product_id, COUNT(*) AS n
FROM order_items a JOIN order_items b ON a.order_id = b.order_id AND a.product_id < b.product_id
GROUP BY 1, 2 ORDER BY n DESC, 1, 2 LIMIT 10;

-- @104 How many lines does an order have on average?
SELECT COUNT(*) / COUNT(DISTINCT order_id) FROM order_items;

-- @105 How many different pairs of customer and channel are there?
SELECT COUNT(DISTINCT customer_id, channel) FROM orders;

-- @106 What is in order 1000?
SELECT p.name, i.quantity, i.unit_price, i.quantity * i.unit_price FROM order_items i JOIN products p ON p.id = i.product_id WHERE i.order_id = 1000 ORDER BY i.id;

-- @107 Show order 4242.
SELECT * FROM orders WHERE id = 4242;

-- @108 查询客户20的订单
SELECT id, status, amount FROM orders WHERE customer_id = '20' ORDER BY id;

-- @109 Show the orders of the customer with the highest credit limit.
SELECT id, amount FROM orders WHERE customer_id = (SELECT id FROM customers ORDER BY credit_limit DESC, id LIMIT 1) ORDER BY id;

-- @110 Which orders are above the average?
SELECT COUNT(*) FROM orders WHERE amount > (SELECT AVG(amount) FROM orders);

-- @111 Which orders are twice their customer's average?
SELECT o.id FROM orders o WHERE o.order_date >= CURDATE() - INTERVAL 30 DAY
  AND o.amount > 2 * (SELECT AVG(amount) FROM orders WHERE customer_id = o.customer_id) ORDER BY o.id;

-- @112 每个客户最近的一个订单
SELECT o.customer_id, o.id FROM orders o
WHERE (o.customer_id, o.created_at) IN (SELECT customer_id, MAX(created_at) FROM orders GROUP BY customer_id) ORDER BY 1, 2 LIMIT 50;

-- @113 Show the two latest orders of some gold customers.
SELECT c.id, r.id, r.amount FROM customers c,
LATERAL (SELECT id, amount FROM orders WHERE customer_id = c.id ORDER BY created_at DESC, id LIMIT 2) r
WHERE c.level = 'gold' AND c.id <= 500 ORDER BY c.id, r.id;

-- @114 What was each Berlin customer's last order worth?
SELECT c.name, (SELECT amount FROM orders o WHERE o.customer_id = c.id ORDER BY o.created_at DESC, o.id LIMIT 1) AS last_amount
FROM customers c WHERE c.city = 'Berlin' ORDER BY c.id;

-- @115 Which web orders are larger than every phone order of the last week?
SELECT COUNT(*) FROM orders WHERE channel = 'web'
  AND amount > ALL (SELECT amount FROM orders WHERE channel = 'phone' AND order_date >= CURDATE() - INTERVAL 7 DAY);

-- @116 Which customers have an urgent ticket?
SELECT name FROM customers WHERE id = ANY (SELECT customer_id FROM tickets WHERE priority = 'urgent') ORDER BY id;

-- @117 哪些客户在所有渠道都买过？
SELECT customer_id FROM orders GROUP BY customer_id HAVING COUNT(DISTINCT channel) = (SELECT COUNT(DISTINCT channel) FROM orders) ORDER BY customer_id;

-- @118 Who bought both online and in a store?
SELECT customer_id FROM orders WHERE channel = 'web' INTERSECT SELECT customer_id FROM orders WHERE channel = 'store' ORDER BY 1 LIMIT 100;

-- @119 Who ordered last year and not this year?
SELECT customer_id FROM orders WHERE YEAR(order_date) = YEAR(CURDATE()) - 1
EXCEPT SELECT customer_id FROM orders WHERE YEAR(order_date) = YEAR(CURDATE()) ORDER BY customer_id;

-- @120 List all the cities that we know of.
SELECT city FROM customers UNION SELECT city FROM users ORDER BY city;

-- @121 Show the three largest and the three smallest orders.
(SELECT 'top' AS kind, id, amount FROM orders ORDER BY amount DESC, id LIMIT 3)
UNION ALL (SELECT 'bottom', id, amount FROM orders ORDER BY amount, id LIMIT 3) ORDER BY amount DESC, id;

-- @122 Give me the headline numbers.
SELECT 'orders' AS what, COUNT(*) AS n FROM orders UNION ALL SELECT 'customers', COUNT(*) FROM customers UNION ALL SELECT 'tickets', COUNT(*) FROM tickets;

-- @123 首页看板
SELECT (SELECT COUNT(*) FROM customers) AS 客户, (SELECT SUM(amount) FROM orders WHERE order_date = CURDATE() - INTERVAL 1 DAY) AS 昨日销售额,
       (SELECT COUNT(*) FROM tickets WHERE time_to_close IS NULL) AS 未结工单 FROM DUAL;

-- @124 Compare orders and tickets by customer, keeping those with only one of them.
WITH o AS (SELECT customer_id, COUNT(*) n FROM orders GROUP BY 1), t AS (SELECT customer_id, COUNT(*) n FROM tickets GROUP BY 1)
SELECT customer_id, o.n AS orders, t.n AS tickets FROM o LEFT JOIN t USING (customer_id)
UNION SELECT customer_id, o.n, t.n FROM o RIGHT JOIN t USING (customer_id) ORDER BY customer_id LIMIT 60;

-- @125 Show customer 40's history.
SELECT created_at AS moment, 'order' AS kind, CONCAT(status, ': ', amount) AS detail FROM orders WHERE customer_id = 40
UNION ALL SELECT opened_at, 'ticket', subject FROM tickets WHERE customer_id = 40 ORDER BY moment DESC, kind, detail;

-- @126 Count online buyers' orders by city.
SELECT STRAIGHT_JOIN u.city, COUNT(*) FROM orders o JOIN users u ON u.id = o.buyer_id GROUP BY u.city ORDER BY u.city;

-- @127 Which departments sold on the web in the last month?
SELECT DISTINCT d.name FROM orders o STRAIGHT_JOIN sys_dept d ON d.id = o.dept_id
WHERE o.channel = 'web' AND o.order_date > CURDATE() - INTERVAL 1 MONTH ORDER BY d.name;

-- @128 Count the last fortnight's orders.
SELECT SQL_NO_CACHE COUNT(*) FROM orders WHERE order_date BETWEEN CURDATE() - INTERVAL 2 WEEK AND CURDATE();

-- @129 List departments with their revenue, even those with none.
SELECT d.name, COALESCE(SUM(o.amount), 0) AS revenue FROM orders o RIGHT JOIN sys_dept d ON d.id = o.dept_id GROUP BY d.id, d.name ORDER BY d.id;

-- @130 Count orders for each pair of level and channel.
SELECT l.level, ch.channel, COUNT(o.id) AS n
FROM (SELECT DISTINCT level FROM customers) l CROSS JOIN (SELECT 'web' AS channel UNION SELECT 'store') ch
LEFT JOIN (orders o JOIN customers c ON c.id = o.customer_id) ON c.level = l.level AND o.channel = ch.channel
GROUP BY l.level, ch.channel ORDER BY 1, 2;

-- @131 Which customers handle their orders with their own owner?
SELECT COUNT(*) FROM orders o, customers c WHERE o.customer_id = c.id && o.user_id = c.owner_id;

-- @132 Count orders that are discounted or large, but not both.
SELECT COUNT(*) FROM orders WHERE IFNULL(discount, 0) > 0 XOR amount > 5000;

-- @133 Count orders that are pending or cancelled.
SELECT COUNT(*) FROM orders WHERE status = 'pending' || status = 'cancelled';

-- @134 How much did discounts cost?
SELECT ROUND(SUM(CAST(amount / (1 - discount) - amount AS DECIMAL(12, 2)))) AS cost FROM orders WHERE discount > 0;

-- @135 Count orders by discount.
SELECT CONCAT(discount * 100, '%') AS off, COUNT(*) FROM orders WHERE discount IS NOT NULL GROUP BY discount ORDER BY discount;

-- @136 How much do order amounts vary?
SELECT channel, ROUND(STDDEV(amount), 1), ROUND(VAR_SAMP(amount), -2), MAX(amount) - MIN(amount) AS spread FROM orders GROUP BY channel ORDER BY channel;

-- @137 Which orders are more than three deviations above the mean?
SELECT id, amount FROM orders, (SELECT AVG(amount) a, STD(amount) s FROM orders) stats WHERE amount > a + 3 * s ORDER BY id;

-- @138 Take every hundredth order.
SELECT id FROM orders WHERE id MOD 100 = 0 ORDER BY id;

-- @139 Take a repeatable sample of customers.
SELECT id, name FROM customers WHERE CRC32(name) % 10 = 0 ORDER BY MD5(id) LIMIT 10;

-- @140 Give the latest orders a printed number.
SELECT CONCAT('SO', DATE_FORMAT(order_date, '%Y%m%d'), LPAD(id, 6, '0')) AS number FROM orders ORDER BY id DESC LIMIT 10;

-- @141 Sort references as numbers.
SELECT reference FROM orders ORDER BY CAST(reference AS UNSIGNED) DESC, id LIMIT 10;

-- @142 Find the order with the reference 2000.
SELECT id, reference FROM orders WHERE reference = 2000;

-- @143 What is the number at the end of each customer's name?
SELECT name, REGEXP_SUBSTR(name, '[0-9]+$') AS number, TRIM(REGEXP_REPLACE(name, '[0-9]+', '')) AS stem FROM customers ORDER BY id LIMIT 15;

-- @144 Which kinds of company do we serve?
SELECT SUBSTRING_INDEX(SUBSTRING_INDEX(name, ' ', 2), ' ', -1) AS kind, COUNT(*) FROM customers GROUP BY kind ORDER BY 2 DESC, kind;

-- @145 哪些客户的名字含有中文？
SELECT COUNT(*) FROM customers WHERE LENGTH(name) <> CHAR_LENGTH(name);

-- @146 Capitalise the channels.
SELECT DISTINCT CONCAT(UCASE(LEFT(channel, 1)), SUBSTRING(channel, 2)) AS Channel FROM orders ORDER BY Channel;

-- @147 Which products are called Chef's something?
SELECT name FROM products WHERE name LIKE 'Chef\'s%' OR name LIKE "Chef's%" ORDER BY id;

-- @148 Which subjects hold a bar?
SELECT REPLACE(subject, '|', '/') AS subject, COUNT(*) FROM tickets WHERE INSTR(subject, '|') GROUP BY 1;

-- @149 Hide the middle of each phone number.
SELECT id, INSERT(phone, 4, 4, '####') AS phone FROM customers WHERE phone IS NOT NULL ORDER BY id LIMIT 10;

-- @150 Are any phone numbers used twice?
SELECT phone, COUNT(*) c FROM customers WHERE phone IS NOT NULL GROUP BY phone HAVING c > 1 ORDER BY c DESC, phone LIMIT 10;

-- @151 How complete are the customers' details?
SELECT COUNT(*) total, COUNT(email) with_email, SUM(phone IS NULL) no_phone, SUM(city IS NULL OR city = '') no_city FROM customers;

-- @152 List customers by credit limit, those without one last.
SELECT id, credit_limit FROM customers ORDER BY credit_limit IS NULL, credit_limit, id LIMIT 20;

-- @153 Who has unpaid orders above their credit limit?
SELECT c.id, c.credit_limit, SUM(o.amount) AS owed FROM customers c JOIN orders o ON o.customer_id = c.id AND o.status = 'pending'
GROUP BY c.id, c.credit_limit HAVING owed > c.credit_limit ORDER BY c.id;

-- @154 每月新增客户数
SELECT DATE_FORMAT(created_at, '%Y年%m月') AS 月份, COUNT(*) AS 新增 FROM customers GROUP BY DATE_FORMAT(created_at, '%Y年%m月') ORDER BY 月份;

-- @155 Show retention by the month of the first order.
WITH f AS (SELECT customer_id, MIN(order_date) AS d FROM orders GROUP BY customer_id)
SELECT DATE_FORMAT(f.d, '%Y-%m') AS cohort, PERIOD_DIFF(DATE_FORMAT(o.order_date, '%Y%m'), DATE_FORMAT(f.d, '%Y%m')) AS months,
       COUNT(DISTINCT o.customer_id) AS customers
FROM f JOIN orders o USING (customer_id) GROUP BY cohort, months HAVING months <= 3 ORDER BY cohort, months;

-- @156 客户复购率
SELECT ROUND(SUM(n > 1) / COUNT(*), 4) AS 复购率 FROM (SELECT COUNT(*) n FROM orders WHERE status <> 'cancelled' GROUP BY customer_id) t;

-- @157 Score customers by recency, frequency and money.
SELECT customer_id, NTILE(5) OVER (ORDER BY MAX(order_date), customer_id) r, NTILE(5) OVER (ORDER BY COUNT(*), customer_id) f,
       NTILE(5) OVER (ORDER BY SUM(amount), customer_id) m
FROM orders GROUP BY customer_id ORDER BY customer_id LIMIT 40;

-- @158 What is the longest run of days with an order?
SELECT MIN(d) AS first_day, COUNT(*) AS days FROM (
  SELECT d, d - INTERVAL ROW_NUMBER() OVER (ORDER BY d) DAY AS run FROM (SELECT DISTINCT order_date AS d FROM orders) x) y
GROUP BY run ORDER BY days DESC, first_day LIMIT 1;

-- @159 Show revenue by week, from Monday.
SELECT DATE_SUB(order_date, INTERVAL WEEKDAY(order_date) DAY) AS monday, SUM(amount) FROM orders
WHERE order_date >= CURDATE() - INTERVAL 12 WEEK GROUP BY monday ORDER BY monday;

-- @160 Compare weekends with working days.
SELECT IF(DAYOFWEEK(order_date) IN (1, 7), 'weekend', 'weekday') AS kind, COUNT(*), AVG(amount) FROM orders GROUP BY kind ORDER BY kind;

-- @161 How many orders fall on a month's last day?
SELECT COUNT(*) FROM orders WHERE order_date = LAST_DAY(order_date);

-- @162 Count the last two days' orders in steps of six hours.
SELECT FROM_UNIXTIME(FLOOR(UNIX_TIMESTAMP(created_at) / 21600) * 21600) AS slot, COUNT(*) FROM orders
WHERE created_at >= CURDATE() - INTERVAL 2 DAY GROUP BY slot ORDER BY slot;

-- @163 把下单时间换成北京时间
SELECT id, CONVERT_TZ(created_at, '+00:00', '+08:00') AS 北京时间 FROM orders ORDER BY id DESC LIMIT 5;

-- @164 How many orders come at night?
SELECT COUNT(*) FROM orders WHERE TIME(created_at) NOT BETWEEN '06:00:00' AND '22:00:00';

-- @165 近30天的订单数
SELECT COUNT(*) FROM orders WHERE TO_DAYS(NOW()) - TO_DAYS(created_at) <= 30;

-- @166 本月的订单
SELECT COUNT(*), SUM(amount) FROM orders WHERE DATE_FORMAT(created_at, '%Y%m') = DATE_FORMAT(CURDATE(), '%Y%m');

-- @167 How many orders did we take since the start of 2025?
SELECT COUNT(*) FROM orders WHERE created_at >= '2025-01-01 00:00:00' AND order_date <= '2099-12-31';

-- @168 How many orders did we take in each November?
SELECT LEFT(order_date, 7) AS ym, COUNT(*) FROM orders WHERE order_date LIKE '%-11-%' GROUP BY ym ORDER BY ym;

-- @169 How long did the latest shipments take?
SELECT id, TIMEDIFF(shipped_at, created_at) AS took FROM orders WHERE shipped_at IS NOT NULL ORDER BY id DESC LIMIT 8;

-- @170 When is each pending order due?
SELECT id, TIMESTAMPADD(DAY, 14, order_date) AS due, ADDDATE(created_at, INTERVAL '1 12' DAY_HOUR) AS reminder FROM orders WHERE status = 'pending' ORDER BY id LIMIT 10;

-- @171 Show revenue by fiscal year, which starts in April.
SELECT YEAR(order_date - INTERVAL 3 MONTH) AS fiscal_year, TRUNCATE(SUM(amount) / 10000, 1) AS ten_thousands FROM orders GROUP BY fiscal_year ORDER BY fiscal_year;

-- @172 Which was our best day?
SELECT order_date, SUM(amount) total FROM orders GROUP BY order_date ORDER BY total DESC, order_date LIMIT 1;

-- @173 What is the second largest order amount?
SELECT DISTINCT amount FROM orders ORDER BY amount DESC LIMIT 1 OFFSET 1;

-- @174 Compare the last 30 days with the 30 before.
SELECT SUM(CASE WHEN order_date >= CURDATE() - INTERVAL 30 DAY THEN amount END) AS recent,
       SUM(CASE WHEN order_date < CURDATE() - INTERVAL 30 DAY THEN amount END) AS earlier
FROM orders WHERE order_date >= CURDATE() - INTERVAL 60 DAY;

-- @175 库存不足的商品
SELECT sku, name, stock FROM products WHERE active = TRUE AND stock < 30 ORDER BY stock, sku;

-- @176 How much is the stock worth?
SELECT category, SUM(price * stock) AS worth FROM products WHERE active IS TRUE GROUP BY category WITH ROLLUP;

-- @177 Which products sold more in 90 days than we have?
SELECT p.sku, CAST(p.stock AS SIGNED) - SUM(i.quantity) AS short
FROM products p JOIN order_items i ON i.product_id = p.id JOIN orders o ON o.id = i.order_id
WHERE o.order_date >= CURDATE() - INTERVAL 90 DAY GROUP BY p.id, p.sku, p.stock HAVING short < 0 ORDER BY short, p.sku;

-- @178 What is the dearest product of each category?
SELECT category, name, price FROM products p WHERE price = (SELECT MAX(price) FROM products WHERE category = p.category) ORDER BY category, id;

-- @179 每个品类销量前三的商品
WITH s AS (
  SELECT p.category, p.name, SUM(i.quantity) AS units, DENSE_RANK() OVER (PARTITION BY p.category ORDER BY SUM(i.quantity) DESC) AS r
  FROM order_items i JOIN products p ON p.id = i.product_id GROUP BY p.category, p.name)
SELECT * FROM s WHERE r <= 3 ORDER BY category, r, name;

-- @180 What are the heaviest orders?
SELECT i.order_id, SUM(i.quantity * p.weight_kg) AS kg FROM order_items i JOIN products p ON p.id = i.product_id GROUP BY i.order_id ORDER BY kg DESC, i.order_id LIMIT 5;

-- @181 Which orders differ from the sum of their lines?
SELECT COUNT(*) FROM orders o
JOIN (SELECT order_id, SUM(quantity * unit_price) AS total FROM order_items GROUP BY order_id) i ON i.order_id = o.id
WHERE ABS(o.amount - i.total) > 0.01;

-- @182 Who bought a kettle in the last month?
SELECT DISTINCT c.id, c.name FROM customers c JOIN orders o ON o.customer_id = c.id JOIN order_items i ON i.order_id = o.id
JOIN products p ON p.id = i.product_id WHERE p.name LIKE '%kettle%' AND o.order_date >= DATE_ADD(CURDATE(), INTERVAL -1 MONTH) ORDER BY c.id;

-- @183 Show the prices with tax, rounded up and kept between 50 and 900.
SELECT sku, GREATEST(50, LEAST(900, CEILING(price * 1.13))) AS gross FROM products ORDER BY sku LIMIT 12;

-- @184 How many products are both new and eco?
SELECT COUNT(*) FROM products WHERE tags & 5 = 5;

-- @185 Which statuses has each salesperson seen, as bits?
SELECT user_id, BIN(BIT_OR(1 << FIELD(status, 'pending', 'paid', 'shipped', 'completed', 'cancelled'))) AS seen FROM orders GROUP BY user_id ORDER BY user_id;

-- @186 Draw a bar for each channel.
SELECT channel, RPAD('', ROUND(40 * COUNT(*) / (SELECT COUNT(*) FROM orders)), '#') AS bar FROM orders GROUP BY channel ORDER BY channel;

-- @187 把订单状态翻译成中文
SELECT CASE status WHEN 'pending' THEN '待付款' WHEN 'paid' THEN '已付款' WHEN 'shipped' THEN '已发货' WHEN 'completed' THEN '已完成' ELSE '已取消' END AS 状态,
       COUNT(*) AS 数量
FROM orders GROUP BY status ORDER BY status;

-- @188 Count orders for two chosen pairs of status and channel.
SELECT COUNT(*) FROM orders WHERE (status, channel) IN (('paid', 'web'), ('pending', 'store'));

-- @189 Give the next ten orders after a given place.
SELECT order_date, id FROM orders WHERE (order_date, id) > (CURDATE() - INTERVAL 20 DAY, 0) ORDER BY order_date, id LIMIT 10;

-- @190 Show one name for each city.
SELECT city, ANY_VALUE(city) AS again, MIN(name) FROM customers GROUP BY city ORDER BY city;

-- @191 Is there any order above 15,000?
SELECT EXISTS (SELECT 1 FROM orders WHERE amount > 15000) AS found;

-- @192 Which salespeople have both many orders and a high average?
select user_id, count(*) n, avg(amount) a from orders group by user_id having n >= 20 and a > 3000 order by a desc, user_id

-- @193 How many customers does each salesperson look after?
SELECT u.username AS "Sales person", COUNT(c.id) AS "Customers" # even those with none
FROM sys_user u LEFT JOIN customers c ON c.owner_id = u.id /* the owner */ GROUP BY u.username ORDER BY u.username;

-- @194 各部门及上级部门的订单数
SELECT CONCAT_WS('/', p.name, d.name) AS 部门, COUNT(*) AS 订单数
FROM orders o JOIN sys_dept d ON d.id = o.dept_id LEFT JOIN sys_dept p ON p.id = d.parent_id GROUP BY 部门 ORDER BY 订单数 DESC, 部门;

-- @195 Who sells the most in each department?
SELECT dept_id, user_id, total FROM (
  SELECT dept_id, user_id, SUM(amount) total, MAX(SUM(amount)) OVER (PARTITION BY dept_id) best FROM orders GROUP BY dept_id, user_id) t
WHERE total = best ORDER BY dept_id, user_id;

-- @196 Which tickets came within three days of an order?
SELECT COUNT(DISTINCT t.id) FROM tickets t JOIN orders o ON o.customer_id = t.customer_id
  AND t.opened_at BETWEEN o.created_at AND o.created_at + INTERVAL 3 DAY;

-- @197 Which customers ordered twice on one day?
SELECT customer_id, order_date, GROUP_CONCAT(id ORDER BY id) AS ids FROM orders GROUP BY customer_id, order_date HAVING COUNT(*) > 1 ORDER BY 1, 2;

-- @198 Which customers have only ever completed their orders?
SELECT COUNT(*) FROM (SELECT customer_id FROM orders GROUP BY customer_id HAVING MIN(status = 'completed')) t;

-- @199 Show the funnel from order to completion.
SELECT COUNT(*) AS placed, COUNT(IF(status NOT IN ('pending', 'cancelled'), 1, NULL)) AS paid, COUNT(shipped_at) AS shipped,
       COUNT(status = 'completed' OR NULL) AS completed FROM orders;

-- @200 How long does it take a new customer to order?
SELECT c.level, ROUND(AVG(DATEDIFF(f.first_order, c.created_at))) AS days
FROM customers c JOIN (SELECT customer_id, MIN(created_at) first_order FROM orders GROUP BY customer_id) f ON f.customer_id = c.id
GROUP BY c.level ORDER BY c.level;

-- @201 Count orders by the size of their amount.
SELECT POW(10, FLOOR(LOG10(amount))) AS size, COUNT(*) FROM orders WHERE amount > 0 GROUP BY size ORDER BY size;

-- @202 What do badly rated tickets' customers spend?
SELECT SUM(amount) FROM orders WHERE customer_id IN (SELECT customer_id FROM tickets WHERE JSON_EXTRACT(details, '$.rating') <= 1);

-- @203 Show the latest orders with their customer and salesperson.
SELECT o.id, c.name, c.phone, u.real_name, DATE_FORMAT(o.created_at, '%Y-%m-%d %H:%i') AS placed, FORMAT(o.amount, 0) AS amount
FROM orders o LEFT JOIN customers c ON c.id = o.customer_id LEFT JOIN sys_user u ON u.id = o.user_id ORDER BY o.id DESC LIMIT 20;

-- @204 Show the numbers of order 2000 in words that a report can print.
SELECT CONCAT('#', id, ' ', UPPER(status), ' ', FORMAT(amount, 2, 'de_DE')) FROM orders WHERE id = 2000;

-- @205 Which gold customers' phone numbers look like mobile ones?
SELECT COUNT(*) FROM customers WHERE level = 'gold' AND REGEXP_LIKE(phone, '^1[0-9*]{8,10}$');

-- @206 Count customers in each of three named cities.
SELECT v.city, COUNT(c.id) FROM (VALUES ROW('Berlin'), ROW('上海'), ROW('Paris')) AS v (city) LEFT JOIN customers c ON c.city = v.city GROUP BY v.city ORDER BY 2, 1;

-- @207 What is the median amount in each channel?
SELECT DISTINCT channel, MEDIAN(amount) OVER (PARTITION BY channel) AS median FROM orders ORDER BY channel;

-- @208 Which three customers of each level have the lowest ids?
SELECT level, GROUP_CONCAT(id ORDER BY id LIMIT 3) FROM customers GROUP BY level ORDER BY level;

-- @209 最近一年每月的客单价
SELECT DATE_FORMAT(order_date, '%Y-%m') 月份, ROUND(SUM(amount) / COUNT(DISTINCT customer_id), 2) 客单价 FROM orders
WHERE order_date > DATE_SUB(CURRENT_DATE(), INTERVAL 1 YEAR) AND status != 'cancelled' GROUP BY 月份 ORDER BY 月份 DESC;

-- @210 Which recent orders have more than three lines?
SELECT o.id, o.amount FROM orders o WHERE o.order_date >= CURDATE() - INTERVAL 14 DAY
  AND (SELECT COUNT(*) FROM order_items i WHERE i.order_id = o.id) > 3 ORDER BY o.id;

-- @211 Which customers ordered on the latest day on record?
SELECT c.name FROM customers c JOIN orders o ON o.customer_id = c.id WHERE o.order_date = (SELECT MAX(order_date) FROM orders) ORDER BY o.id;

-- @212 What has the clerk sold, by status?
SELECT status, SUM(amount) FROM orders WHERE user_id = (SELECT id FROM sys_user WHERE username = 'clerk') GROUP BY status ORDER BY status;

-- @213 What did the Shanghai department sell in the last week?
SELECT SUM(amount) FROM orders WHERE dept_id = (SELECT id FROM sys_dept WHERE name = 'Shanghai') AND order_date >= CURDATE() - INTERVAL 7 DAY;

-- @214 每个工单主题的平均评分
SELECT subject, ROUND(AVG(CAST(JSON_UNQUOTE(JSON_EXTRACT(details, '$.rating')) AS DECIMAL(3, 1))), 2) AS 评分 FROM tickets GROUP BY subject ORDER BY 评分, subject;

-- @215 What share of tickets is closed within a day, by month?
SELECT MONTHNAME(opened_at) AS month, MONTH(opened_at) AS n, ROUND(AVG(HOUR(time_to_close) < 24), 3) AS share FROM tickets GROUP BY month, n ORDER BY n;

-- @216 Which tickets are high or urgent?
SELECT COUNT(*) FROM tickets WHERE priority + 0 >= 3;

-- @217 What is today, and what are its week and quarter?
SELECT CURDATE(), WEEK(CURDATE(), 3), QUARTER(CURRENT_DATE), 7 DIV 2, 7 / 2, '1' + 1;
