-- Questions that people ask of the shop, each with its SQL. Both are model-written.

-- @1 How many orders do we have in each status?
SELECT status, COUNT(*) AS count FROM orders GROUP BY status ORDER BY count DESC, status;

-- @2 Show me the ten biggest orders ever.
select * from orders order by amount desc, id limit 10

-- @3 各渠道的订单数和销售额是多少？
SELECT channel AS 渠道, COUNT(*) AS 订单数, SUM(amount) AS 销售额 FROM orders WHERE status != 'cancelled' GROUP BY channel ORDER BY 销售额 DESC;

-- @4 Give me the contact details of our gold customers in Berlin.
SELECT name, email, phone FROM customers WHERE level = 'gold' AND city = 'Berlin' ORDER BY name;

-- @5 每个城市有多少客户？
SELECT COALESCE(city, '未知') AS "城市", COUNT(*) AS "客户数" FROM customers GROUP BY 1 ORDER BY 2 DESC, 1;

-- @6 How many tickets are still open, by priority?
SELECT priority, count(*) FROM tickets WHERE time_to_close IS NULL GROUP BY priority ORDER BY priority;

-- @7 Show monthly revenue for this year.
SELECT DATE_TRUNC('month', order_date) AS month, SUM(amount) AS revenue
FROM orders
WHERE order_date >= DATE_TRUNC('year', CURRENT_DATE) AND status <> 'cancelled'
GROUP BY 1
ORDER BY 1;

-- @8 最近7天每天的订单量
SELECT order_date AS 日期, COUNT(*) AS 订单量 FROM orders WHERE order_date >= CURRENT_DATE - 7 GROUP BY order_date ORDER BY order_date

-- @9 What is the stock value per product category?
SELECT category, SUM(price * stock) AS value FROM products GROUP BY category ORDER BY value DESC;

-- @10 员工的学历分布如何？
select education 学历, count(1) 人数 from user_profile group by education order by 人数 desc, 学历

-- @11 What is the total sales target for each month of this year?
SELECT month, SUM(value) AS target FROM "SalesTarget" WHERE year = EXTRACT(YEAR FROM CURRENT_DATE) GROUP BY month ORDER BY month;

-- @12 List the Chef's line products.
SELECT sku, name, price, tags FROM products WHERE name LIKE 'Chef''s%' ORDER BY sku;

-- @13 How many different customers ordered in the past 30 days?
SELECT COUNT(DISTINCT customer_id) AS active_customers FROM orders WHERE created_at >= NOW() - INTERVAL '30 days';

-- @14 What are the lowest, average and highest salaries?
SELECT MIN(salary), ROUND(AVG(salary), 2), MAX(salary) FROM user_profile;

-- @15 工单主要是哪些问题？
SELECT subject AS 问题类型, COUNT(*) AS 数量 FROM tickets GROUP BY subject ORDER BY 2 DESC, 1;

-- @16 Revenue by year, please.
SELECT EXTRACT(YEAR FROM order_date) AS year, SUM(amount) total FROM orders WHERE status IN ('paid', 'shipped', 'completed') GROUP BY year ORDER BY year;

-- @17 Where do our registered buyers live?
select city, count(*) as buyers from users group by city order by buyers desc, city nulls last;

-- @18 Who are our top 10 customers by revenue this year?
SELECT c.name, c.level, COUNT(o.id) AS orders, SUM(o.amount) AS revenue
FROM customers c
JOIN orders o ON o.customer_id = c.id
WHERE o.status <> 'cancelled' AND o.order_date >= date_trunc('year', current_date)
GROUP BY c.id, c.name, c.level
ORDER BY revenue DESC, c.id
LIMIT 10;

-- @19 各部门上个月的销售目标完成率是多少？
WITH 实际 AS (
  SELECT dept_id, SUM(amount) AS 销售额
  FROM orders
  WHERE status <> 'cancelled' AND date_trunc('month', order_date) = date_trunc('month', CURRENT_DATE - INTERVAL '1 month')
  GROUP BY dept_id
)
SELECT d.name AS 部门, t.value AS 目标, COALESCE(a.销售额, 0) AS 实际销售额,
       ROUND(COALESCE(a.销售额, 0) / NULLIF(t.value, 0) * 100, 2) AS "完成率(%)"
FROM "SalesTarget" t
JOIN sys_dept d ON d.id = t."deptId"
LEFT JOIN 实际 a ON a.dept_id = t."deptId"
WHERE t.year = EXTRACT(YEAR FROM CURRENT_DATE - INTERVAL '1 month')
  AND t.month = EXTRACT(MONTH FROM CURRENT_DATE - INTERVAL '1 month')
ORDER BY "完成率(%)" DESC, d.id;

-- @20 Which customers have never placed an order, and who owns them?
SELECT c.id, c.name, c.phone, u.real_name AS owner
FROM customers c
JOIN sys_user u ON u.id = c.owner_id
LEFT JOIN orders o ON o.customer_id = c.id
WHERE o.id IS NULL
ORDER BY c.id;

-- @21 Rank the salespeople by revenue this quarter.
SELECT u.username, u.real_name, SUM(o.amount) AS revenue, RANK() OVER (ORDER BY SUM(o.amount) DESC) AS rank
FROM orders o INNER JOIN sys_user u ON o.user_id = u.id
WHERE o.order_date >= date_trunc('quarter', now()) AND o.status <> 'cancelled'
GROUP BY u.username, u.real_name
ORDER BY rank, u.username;

-- @22 How many hours does it take us to ship on average, by channel?
SELECT channel, ROUND(AVG(EXTRACT(EPOCH FROM (shipped_at - created_at)) / 3600)::numeric, 1) AS avg_hours
FROM orders WHERE shipped_at IS NOT NULL GROUP BY channel ORDER BY avg_hours, channel;

-- @23 各部门的人数、平均工资和工资总额
SELECT d.name AS 部门, COUNT(*) AS 人数, ROUND(AVG(p.salary), 2) AS 平均工资, SUM(p.salary) AS 工资总额
FROM sys_user u JOIN user_profile p ON p.user_id = u.id JOIN sys_dept d ON d.id = u.dept_id
WHERE u.enabled GROUP BY d.name ORDER BY 平均工资 DESC, 部门;

-- @24 Show daily and cumulative revenue for the current month.
SELECT order_date AS date, SUM(amount) AS revenue, SUM(SUM(amount)) OVER (ORDER BY order_date) AS running_total
FROM orders
WHERE order_date >= date_trunc('month', current_date)::date AND status <> 'cancelled'
GROUP BY order_date ORDER BY date;

-- @25 Which customers have not ordered for more than six months?
-- churn risk: ordered before, but not lately
SELECT c.name, c.email, MAX(o.order_date) AS last_order, CURRENT_DATE - MAX(o.order_date) AS days_since
FROM public.customers AS c JOIN public.orders AS o ON o.customer_id = c.id
GROUP BY c.name, c.email
HAVING MAX(o.order_date) < CURRENT_DATE - INTERVAL '6 months'
ORDER BY days_since DESC, c.name;

-- @26 Which weekday brings in the most orders?
SELECT TO_CHAR(order_date, 'Day') AS day, COUNT(*) AS orders, ROUND(AVG(amount), 2) AS aov
FROM orders GROUP BY TO_CHAR(order_date, 'Day'), EXTRACT(ISODOW FROM order_date) ORDER BY EXTRACT(ISODOW FROM order_date);

-- @27 What share of tickets is closed within 48 hours, per priority?
select priority,
       count(*) as closed,
       round(avg(case when time_to_close <= interval '48 hours' then 1 else 0 end) * 100, 1) as pct_within_sla
from tickets
where time_to_close is not null
group by 1
order by 1 desc

-- @28 今年每月销售额与去年同期相比如何？
SELECT EXTRACT(MONTH FROM order_date)::int AS 月份,
       SUM(CASE WHEN EXTRACT(YEAR FROM order_date) = EXTRACT(YEAR FROM CURRENT_DATE) THEN amount ELSE 0 END) AS 今年,
       SUM(CASE WHEN EXTRACT(YEAR FROM order_date) = EXTRACT(YEAR FROM CURRENT_DATE) - 1 THEN amount ELSE 0 END) AS 去年
FROM orders WHERE status <> 'cancelled' GROUP BY 1 ORDER BY 1;

-- @29 Which customers have unpaid orders that exceed their credit limit?
SELECT c.name, c.credit_limit, x.outstanding, x.outstanding - c.credit_limit AS over_by
FROM customers c
JOIN (SELECT customer_id, SUM(amount) AS outstanding FROM orders WHERE status = 'pending' GROUP BY customer_id) x ON x.customer_id = c.id
WHERE x.outstanding > c.credit_limit
ORDER BY over_by DESC, c.id;

-- @30 员工司龄分布（按整年）
SELECT EXTRACT(YEAR FROM AGE(CURRENT_DATE, hired_on)) AS "司龄", COUNT(*) AS "人数" FROM sys_user WHERE enabled IS TRUE GROUP BY "司龄" ORDER BY "司龄";

-- @31 Give me the three best-selling products in every category.
WITH ranked AS (
  SELECT p.category, p.name, SUM(oi.quantity) AS units,
         ROW_NUMBER() OVER (PARTITION BY p.category ORDER BY SUM(oi.quantity) DESC, p.id) AS position
  FROM products p JOIN order_items oi ON oi.product_id = p.id
  GROUP BY p.category, p.id, p.name
)
SELECT * FROM ranked WHERE position <= 3 ORDER BY category, position;

-- @32 待付款订单的账龄分析
SELECT CASE WHEN CURRENT_DATE - order_date <= 30 THEN '0-30天'
            WHEN CURRENT_DATE - order_date <= 60 THEN '31-60天'
            WHEN CURRENT_DATE - order_date <= 90 THEN '61-90天'
            ELSE '90天以上' END AS 账龄,
       COUNT(*) AS 笔数, SUM(amount) AS 金额
FROM orders WHERE status = 'pending' GROUP BY 账龄 ORDER BY 账龄;

-- @33 What is the average discount given by each department?
SELECT d.name, ROUND((AVG(COALESCE(o.discount, 0)) * 100)::numeric, 2) AS avg_discount_pct, MAX(o.discount) AS max_discount
FROM orders o JOIN sys_dept d ON d.id = o.dept_id GROUP BY d.name ORDER BY 2 DESC, 1;

-- @34 Show the 7-day moving average of revenue for the last 60 days.
SELECT day, revenue, ROUND(AVG(revenue) OVER (ORDER BY day ROWS BETWEEN 6 PRECEDING AND CURRENT ROW), 2) AS ma7
FROM (SELECT created_at::date AS day, SUM(amount) AS revenue FROM orders WHERE created_at >= current_date - interval '60 days' GROUP BY 1) d
ORDER BY day;

-- @35 Which email domains do our customers use?
SELECT split_part(email, '@', 2) AS domain, count(*) FROM customers WHERE email LIKE '%@%' GROUP BY domain ORDER BY count(*) DESC, domain;

-- @36 Who earns more than their own manager?
SELECT e.real_name, ep.salary, m.real_name AS manager, mp.salary AS manager_salary
FROM sys_user e JOIN user_profile ep ON ep.user_id = e.id
JOIN sys_user m ON m.id = e.manager_id JOIN user_profile mp ON mp.user_id = m.id
WHERE ep.salary > mp.salary ORDER BY ep.salary - mp.salary DESC, e.id;

-- @37 Show monthly retention by first-order cohort for the first six months.
WITH first_order AS (
  SELECT customer_id, date_trunc('month', MIN(order_date)) AS cohort FROM orders WHERE status <> 'cancelled' GROUP BY customer_id
), activity AS (
  SELECT DISTINCT f.cohort, o.customer_id,
         (EXTRACT(YEAR FROM age(date_trunc('month', o.order_date), f.cohort)) * 12 + EXTRACT(MONTH FROM age(date_trunc('month', o.order_date), f.cohort)))::int AS period
  FROM orders o JOIN first_order f USING (customer_id) WHERE o.status <> 'cancelled'
)
SELECT to_char(cohort, 'YYYY-MM') AS cohort, period, COUNT(*) AS customers,
       ROUND(100.0 * COUNT(*) / FIRST_VALUE(COUNT(*)) OVER (PARTITION BY cohort ORDER BY period), 1) AS retention_pct
FROM activity WHERE period <= 6 GROUP BY activity.cohort, period ORDER BY 1, 2;

-- @38 华东区（含所有下级部门）今年各部门的销售额
WITH RECURSIVE sub(id, name) AS (
  SELECT id, name FROM sys_dept WHERE name = 'East China'
  UNION ALL
  SELECT d.id, d.name FROM sys_dept d, sub WHERE d.parent_id = sub.id
)
SELECT sub.name AS 部门, COUNT(o.id) AS 订单数, COALESCE(SUM(o.amount), 0) AS 销售额
FROM sub LEFT JOIN orders o ON o.dept_id = sub.id AND o.status <> 'cancelled' AND o.order_date >= date_trunc('year', now())
GROUP BY sub.name ORDER BY 销售额 DESC, 部门;

-- @39 Daily partner-channel orders for the last 30 days, including days with none.
SELECT d::date AS date, COUNT(o.id) AS orders, COALESCE(SUM(o.amount), 0) AS revenue
FROM generate_series(CURRENT_DATE - INTERVAL '29 days', CURRENT_DATE, INTERVAL '1 day') d
LEFT JOIN orders o ON o.order_date = d::date AND o.channel = 'partner'
GROUP BY d ORDER BY d;

-- @40 每个客户最近一笔订单是什么？
SELECT DISTINCT ON (o.customer_id) c.name AS 客户, o.id AS 订单号, o.order_date AS 日期, o.amount AS 金额, o.status AS 状态
FROM orders o JOIN customers c ON c.id = o.customer_id
ORDER BY o.customer_id, o.created_at DESC, o.id DESC;

-- @41 What are the median and 90th percentile resolution times per priority?
SELECT priority,
       percentile_cont(0.5) WITHIN GROUP (ORDER BY time_to_close) AS median,
       percentile_cont(0.9) WITHIN GROUP (ORDER BY time_to_close) AS p90
FROM tickets WHERE time_to_close IS NOT NULL GROUP BY priority ORDER BY priority DESC;

-- @42 列出每个部门的员工名单，按入职先后排列
SELECT d.name AS "部门", COUNT(*) AS "人数", STRING_AGG(u.real_name, '、' ORDER BY u.hired_on, u.id) AS "员工名单"
FROM sys_dept d JOIN sys_user u ON u.dept_id = d.id GROUP BY d.id ORDER BY d.id;

-- @43 How much revenue does each product tag bring in?
SELECT tag, COUNT(DISTINCT p.id) AS products, SUM(oi.quantity * oi.unit_price) AS revenue
FROM products p CROSS JOIN LATERAL unnest(p.tags) AS t(tag) JOIN order_items oi ON oi.product_id = p.id
GROUP BY tag ORDER BY revenue DESC, tag;

-- @44 按北京时间统计，每个小时的下单量是多少？
SELECT EXTRACT(HOUR FROM created_at AT TIME ZONE 'Asia/Shanghai') AS 小时, COUNT(*) AS 订单数 FROM orders GROUP BY 1 ORDER BY 1;

-- @45 Which customers have a malformed email address or phone number?
SELECT id, name, email, phone FROM customers
WHERE email !~* '^[a-z0-9._%+-]+@[a-z0-9.-]+\.[a-z]{2,}$' OR phone !~ '^\d{11}$'
ORDER BY id;

-- @46 Which orders are more than 2.5 times that customer's average order?
SELECT o.id, o.customer_id, o.amount
FROM orders o
WHERE o.amount > 2.5 * (SELECT AVG(o2.amount) FROM orders o2 WHERE o2.customer_id = o.customer_id)
ORDER BY o.amount DESC, o.id;

-- @47 对客户做RFM分层，看看各类客户有多少
WITH base AS (
  SELECT customer_id, CURRENT_DATE - MAX(order_date) AS r, COUNT(*) AS f, SUM(amount) AS m FROM orders WHERE status <> 'cancelled' GROUP BY customer_id
), score AS (
  SELECT *, NTILE(5) OVER (ORDER BY r DESC, customer_id) AS r_score, NTILE(5) OVER (ORDER BY f, customer_id) AS f_score, NTILE(5) OVER (ORDER BY m, customer_id) AS m_score FROM base
)
SELECT CASE WHEN r_score >= 4 AND f_score >= 4 AND m_score >= 4 THEN '重要价值客户'
            WHEN r_score <= 2 AND m_score >= 4 THEN '重要挽留客户' -- 金额高但很久没来
            WHEN r_score >= 4 THEN '活跃客户' ELSE '一般客户' END AS 客户类型,
       COUNT(*) AS 客户数, ROUND(AVG(m), 2) AS 人均消费
FROM score GROUP BY 1 ORDER BY 2 DESC, 1;

-- @48 Year-to-date actual against target by month, cumulatively.
WITH target AS (
  SELECT year, month, SUM(value) AS target FROM public."SalesTarget" GROUP BY year, month
), actual AS (
  SELECT EXTRACT(year FROM order_date)::int AS year, EXTRACT(month FROM order_date)::int AS month, SUM(amount) AS actual
  FROM public.orders WHERE status <> 'cancelled' GROUP BY 1, 2
)
SELECT make_date(year, month, 1) AS period, target, actual,
       ROUND(100 * SUM(actual) OVER w / SUM(target) OVER w, 1) AS ytd_attainment
FROM target LEFT JOIN actual USING (year, month)
WHERE year = EXTRACT(year FROM now()) AND month <= EXTRACT(month FROM now())
WINDOW w AS (ORDER BY month)
ORDER BY period;

-- @49 How many customers do we have?
SELECT COUNT(*) FROM customers;

-- @50 本月到目前为止的销售额是多少？
SELECT SUM(amount) AS "本月销售额" FROM orders WHERE DATE_TRUNC('month', order_date) = DATE_TRUNC('month', NOW()) AND status <> 'cancelled';

-- @51 Look up order 1234.
SELECT * FROM orders WHERE id = 1234;

-- @52 Which sales channels do we use?
SELECT DISTINCT channel FROM orders ORDER BY channel;

-- @53 Which employee accounts are disabled?
SELECT * FROM sys_user WHERE NOT enabled ORDER BY id;

-- @54 What is the total and average credit limit per customer level?
SELECT level, COUNT(credit_limit) AS with_limit, SUM(credit_limit) AS total, AVG(credit_limit) AS average FROM customers GROUP BY level ORDER BY level;

-- @55 名字里带“科技”的客户有哪些？
SELECT id, name AS 客户名称, city AS 城市, level AS 等级 FROM customers WHERE name LIKE '%科技%' ORDER BY id;

-- @56 Show the third page of the customer list, 25 per page.
SELECT id, name, city, level FROM customers ORDER BY name, id LIMIT 25 OFFSET 50;

-- @57 Which five products are the heaviest?
SELECT name, weight_kg FROM products ORDER BY weight_kg DESC NULLS LAST, id FETCH FIRST 5 ROWS ONLY;

-- @58 Which orders in the last month got a discount of more than 15%?
SELECT id, amount, discount, discount * 100 AS discount_pct FROM orders WHERE discount > 0.15 AND order_date >= now() - interval '1 month' ORDER BY id;

-- @59 Which departments report directly to Sales?
SELECT id, name FROM sys_dept WHERE parent_id = (SELECT id FROM sys_dept WHERE name = 'Sales') ORDER BY id;

-- @60 姓王的员工有哪些？
select username as 账号, real_name as 姓名, hired_on as 入职日期 from sys_user where real_name like '王%' order by id;

-- @61 Which employees have no home address on file?
SELECT u.id, u.real_name FROM sys_user u JOIN user_profile p ON p.user_id = u.id WHERE p.home_address IS NULL OR TRIM(p.home_address) = '' ORDER BY u.id;

-- @62 双十一当月各部门的销售目标是多少？
SELECT "deptId", year, value AS 目标金额, "备注" FROM "SalesTarget" WHERE "备注" = '双十一' ORDER BY year DESC, "deptId";

-- @63 How many products do we have in each colour?
SELECT attrs->>'color' AS color, COUNT(*) FROM products GROUP BY color ORDER BY color;

-- @64 Which tickets took more than six days to close?
SELECT id, subject, opened_at, time_to_close, opened_at + time_to_close AS closed_at FROM tickets WHERE time_to_close > INTERVAL '6 days' ORDER BY time_to_close DESC, id;

-- @65 What would the furniture prices be with 13% VAT added?
SELECT name, price, ROUND(price * 1.13, 2) AS "Price incl. VAT" FROM products WHERE category = 'Furniture' ORDER BY name;

-- @66 Who are our ten longest-serving employees?
SELECT real_name, hired_on, AGE(hired_on) AS tenure FROM sys_user WHERE enabled ORDER BY hired_on, id LIMIT 10;

-- @67 上海和杭州的金牌、银牌客户名单
SELECT name AS "客户", city AS "城市", level AS "等级", phone AS "联系电话" FROM customers WHERE city IN ('上海', '杭州') AND level IN ('gold', 'silver') ORDER BY city, level, id;

-- @68 How does each department's revenue this quarter compare with last quarter?
WITH q AS (
  SELECT dept_id,
         SUM(amount) FILTER (WHERE order_date >= date_trunc('quarter', CURRENT_DATE)) AS current,
         SUM(amount) FILTER (WHERE order_date < date_trunc('quarter', CURRENT_DATE)) AS previous
  FROM orders
  WHERE status <> 'cancelled' AND order_date >= date_trunc('quarter', CURRENT_DATE) - INTERVAL '3 months'
  GROUP BY dept_id
)
SELECT COALESCE(d.name, '(none)') AS department, q.current, q.previous, ROUND((q.current / NULLIF(q.previous, 0) - 1) * 100, 1) AS change
FROM q LEFT JOIN sys_dept d ON d.id = q.dept_id ORDER BY change DESC NULLS LAST, department;

-- @69 上个月销售额前五的商品是哪些？
SELECT p.name AS 商品, SUM(i.quantity) AS 销量, SUM(i.quantity * i.unit_price * (1 - COALESCE(o.discount, 0)::numeric)) AS 销售额
FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id
WHERE o.status <> 'cancelled'
  AND o.order_date BETWEEN (date_trunc('month', CURRENT_DATE) - INTERVAL '1 month')::date AND (date_trunc('month', CURRENT_DATE) - INTERVAL '1 day')::date
GROUP BY p.name ORDER BY 销售额 DESC, p.name LIMIT 5;

-- @70 How much of each month's revenue comes from new versus returning customers?
SELECT date_trunc('month', order_date)::date AS month,
       COALESCE(SUM(amount) FILTER (WHERE date_trunc('month', order_date) = date_trunc('month', first_date)), 0) AS new,
       COALESCE(SUM(amount) FILTER (WHERE date_trunc('month', order_date) > date_trunc('month', first_date)), 0) AS returning
FROM (SELECT o.*, MIN(order_date) OVER (PARTITION BY customer_id) AS first_date FROM orders o WHERE status <> 'cancelled') x
GROUP BY 1 ORDER BY 1;

-- @71 每位客服处理了多少工单，关闭率和平均处理时长是多少？
SELECT u.id AS 工号, u.real_name AS 姓名, COUNT(*) AS 工单总数, COUNT(t.time_to_close) AS 已关闭,
       ROUND(COUNT(t.time_to_close) * 100.0 / COUNT(*), 1) AS 关闭率,
       ROUND(EXTRACT(EPOCH FROM AVG(t.time_to_close)) / 3600, 1) AS 平均处理小时数
FROM tickets t JOIN sys_user u ON u.id = t.user_id
GROUP BY u.id, u.real_name HAVING COUNT(*) >= 5 ORDER BY 工单总数 DESC, 工号;

-- @72 Show weekly orders by channel for the last 12 weeks as columns.
SELECT date_trunc('week', created_at) AS week,
       COUNT(CASE WHEN channel = 'web' THEN 1 END) AS "Web",
       COUNT(CASE WHEN channel = 'store' THEN 1 END) AS "Store",
       COUNT(CASE WHEN channel = 'phone' THEN 1 END) AS "Phone",
       COUNT(CASE WHEN channel = 'partner' THEN 1 END) AS "Partner"
FROM orders WHERE created_at >= date_trunc('week', now()) - interval '12 weeks' GROUP BY week ORDER BY week;

-- @73 Do the order totals reconcile with their line items? Show the largest rounding differences.
/* header amount vs. lines less discount */
SELECT o.id, o.amount, SUM(i.quantity * i.unit_price) AS lines_total,
       ABS(o.amount - SUM(i.quantity * i.unit_price) * (1 - COALESCE(o.discount, 0))::numeric) AS diff
FROM orders o JOIN order_items i ON i.order_id = o.id
GROUP BY o.id, o.amount, o.discount ORDER BY diff DESC, o.id LIMIT 20;

-- @74 Who has a work anniversary this month?
SELECT real_name, TO_CHAR(hired_on, 'Mon DD, YYYY') AS hired, (EXTRACT(YEAR FROM CURRENT_DATE) - EXTRACT(YEAR FROM hired_on))::INTEGER AS years
FROM sys_user WHERE enabled AND EXTRACT(MONTH FROM hired_on) = EXTRACT(MONTH FROM CURRENT_DATE) ORDER BY EXTRACT(DAY FROM hired_on), id;

-- @75 How many direct reports does each manager have?
SELECT m.real_name || ' (' || m.username || ')' AS manager, COUNT(e.id) AS reports, COUNT(DISTINCT e.dept_id) AS departments
FROM sys_user m, sys_user e WHERE e.manager_id = m.id AND e.enabled GROUP BY m.real_name, m.username ORDER BY reports DESC, manager;

-- @76 近90天没有开单的在职员工有哪些？
SELECT u.username AS 账号, u.real_name AS 姓名, d.name AS 部门
FROM sys_user u LEFT JOIN sys_dept d ON u.dept_id = d.id
WHERE u.enabled AND u.id NOT IN (SELECT user_id FROM orders WHERE created_at > NOW() - INTERVAL '90 day')
ORDER BY u.id;

-- @77 Calculate this year's commission: 3% up to 50,000 and 5% above.
SELECT u.username, SUM(o.amount) AS sales,
       CAST(LEAST(SUM(o.amount), 50000) * 0.03 + GREATEST(SUM(o.amount) - 50000, 0) * 0.05 AS DECIMAL(12,2)) AS commission
FROM orders AS o JOIN sys_user AS u ON u.id = o.user_id
WHERE o.status = 'completed' AND EXTRACT(YEAR FROM o.order_date) = EXTRACT(YEAR FROM CURRENT_DATE)
GROUP BY u.username ORDER BY commission DESC, u.username;

-- @78 Give me a histogram of order values in steps of 1,000.
SELECT FLOOR(amount / 1000) * 1000 AS "from", FLOOR(amount / 1000) * 1000 + 999.99 AS "to", COUNT(*) AS orders FROM orders GROUP BY 1, 2 ORDER BY 1;

-- @79 Which basic customers spent more than the average gold customer and deserve an upgrade?
WITH spend AS (
  SELECT c.id, c.name, c.level, SUM(o.amount) AS total FROM customers c JOIN orders o ON c.id = o.customer_id WHERE o.status = 'completed' GROUP BY 1, 2, 3
)
SELECT name, total FROM spend WHERE level = 'basic' AND total > (SELECT AVG(total) FROM spend WHERE level = 'gold') ORDER BY total DESC, id;

-- @80 Give me the KPI tiles for the home dashboard.
SELECT
  (SELECT COUNT(*) FROM customers) AS customers,
  (SELECT COUNT(*) FROM orders WHERE order_date >= date_trunc('month', CURRENT_DATE)) AS orders_mtd,
  (SELECT TO_CHAR(SUM(amount), 'FM999,999,990.00') FROM orders WHERE status <> 'cancelled' AND order_date >= date_trunc('year', CURRENT_DATE)) AS revenue_ytd,
  (SELECT COUNT(*) FROM tickets WHERE time_to_close IS NULL) AS open_tickets;

-- @81 每个部门有多少客户、多少金牌客户？没有客户的部门也要列出
SELECT d.name "部门", COUNT(c.id) "客户数", COUNT(c.id) FILTER (WHERE c.level = 'gold') "金牌客户数"
FROM customers c RIGHT JOIN sys_dept d ON c.dept_id = d.id GROUP BY d.id, d.name ORDER BY 2 DESC, d.id

-- @82 What is the monthly CSAT, counting ratings of 4 and 5 as satisfied?
SELECT to_char(date_trunc('month', opened_at), 'Mon YYYY') AS month, COUNT(*) AS responses,
       ROUND(100.0 * SUM(CASE WHEN (details->>'rating')::int >= 4 THEN 1 ELSE 0 END) / COUNT(*), 1) AS csat
FROM tickets GROUP BY date_trunc('month', opened_at) ORDER BY date_trunc('month', opened_at);

-- @83 各学历的平均工资与全公司平均相差多少？
SELECT CASE education WHEN 'college' THEN '大专' WHEN 'bachelor' THEN '本科' WHEN 'master' THEN '硕士' WHEN 'doctor' THEN '博士' END AS 学历,
       ROUND(AVG(salary)) AS 平均工资, ROUND(AVG(salary) - (SELECT AVG(salary) FROM user_profile)) AS 差额
FROM user_profile GROUP BY education ORDER BY 平均工资 DESC, education;

-- @84 How complete is our customer master data?
SELECT COUNT(*) AS total,
       COUNT(*) - COUNT(email) AS missing_email,
       COUNT(*) FILTER (WHERE phone IS NULL OR LENGTH(phone) < 11) AS bad_phone,
       SUM(CASE WHEN city IS NULL THEN 1 ELSE 0 END) AS missing_city,
       COUNT(credit_limit)::float / COUNT(*) AS credit_limit_coverage
FROM public.customers;

-- @85 At the current run rate, where will this month's revenue land?
SELECT SUM(amount) AS mtd,
       ROUND(SUM(amount) / EXTRACT(DAY FROM CURRENT_DATE) * EXTRACT(DAY FROM date_trunc('month', CURRENT_DATE) + INTERVAL '1 month - 1 day'), 2) AS projected
FROM orders WHERE status <> 'cancelled' AND order_date >= date_trunc('month', CURRENT_DATE);

-- @86 Could any orders be duplicates: same customer, same day?
SELECT a.customer_id, a.order_date, a.id AS first_id, b.id AS second_id, a.amount, b.amount, b.created_at - a.created_at AS apart
FROM orders a JOIN orders b ON b.customer_id = a.customer_id AND b.order_date = a.order_date AND b.id > a.id
ORDER BY a.order_date DESC, a.id, b.id;

-- @87 What does revenue look like by fiscal year, which starts in April?
SELECT 'FY' || EXTRACT(YEAR FROM order_date - INTERVAL '3 months') AS fiscal_year, COUNT(*) AS orders, ROUND(SUM(amount) / 1.13, 2) AS net_of_vat, ROUND(SUM(amount) - SUM(amount) / 1.13, 2) AS vat
FROM orders WHERE status IN ('shipped', 'completed') GROUP BY 1 ORDER BY 1;

-- @88 今年各季度销售额（万元）及环比
SELECT 'Q' || q AS 季度, ROUND(amt / 10000, 2) AS "销售额（万元）",
       CONCAT(ROUND((amt - LAG(amt) OVER (ORDER BY q)) / LAG(amt) OVER (ORDER BY q) * 100, 1), '%') AS 环比
FROM (SELECT EXTRACT(QUARTER FROM order_date) q, SUM(amount) amt FROM orders
      WHERE status <> 'cancelled' AND TO_CHAR(order_date, 'YYYY') = TO_CHAR(CURRENT_DATE, 'YYYY') GROUP BY 1) a
ORDER BY q;

-- @89 Export the HR roster for Shanghai with ID number, address and salary.
SELECT u.username, u.real_name, p.*
FROM public.sys_user u LEFT OUTER JOIN public.user_profile p ON p.user_id = u.id
WHERE u.dept_id IN (SELECT id FROM public.sys_dept WHERE lower(name) = 'shanghai') ORDER BY u.id;

-- @90 Which products are most often bought together?
SELECT p1.name AS product_a, p2.name AS product_b, COUNT(DISTINCT a.order_id) AS together
FROM order_items a JOIN order_items b USING (order_id)
JOIN products p1 ON p1.id = a.product_id JOIN products p2 ON p2.id = b.product_id
WHERE a.product_id < b.product_id
GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10;

-- @91 Show the reporting chain from the top down to every employee.
WITH RECURSIVE chain AS (
  SELECT id, real_name, ARRAY[id] AS ids, ARRAY[username::text] AS names, 1 AS level FROM sys_user WHERE manager_id IS NULL
  UNION ALL
  SELECT u.id, u.real_name, c.ids || u.id, c.names || u.username::text, c.level + 1
  FROM sys_user u JOIN chain c ON u.manager_id = c.id WHERE u.id <> ALL (c.ids)
)
SELECT id, real_name, level, array_to_string(names, ' -> ') AS chain FROM chain ORDER BY ids;

-- @92 How big was the ticket backlog at the start of each of the last 12 weeks?
SELECT w.week::date, (SELECT COUNT(*) FROM tickets t WHERE t.opened_at < w.week AND (t.time_to_close IS NULL OR t.opened_at + t.time_to_close >= w.week)) AS backlog
FROM generate_series(date_trunc('week', CURRENT_DATE) - INTERVAL '11 weeks', date_trunc('week', CURRENT_DATE), INTERVAL '1 week') AS w(week)
ORDER BY 1;

-- @93 按客户等级和渠道交叉汇总销售额，带小计和总计
SELECT COALESCE(c.level, '合计') AS "客户等级", COALESCE(o.channel, '合计') AS "渠道", COUNT(DISTINCT c.id) AS "客户数", SUM(o.amount) AS "销售额"
FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.status <> 'cancelled'
GROUP BY CUBE (c.level, o.channel) ORDER BY GROUPING(c.level, o.channel), c.level, o.channel;

-- @94 Return the five latest orders as JSON with their lines nested.
SELECT jsonb_build_object('id', o.id, 'date', o.order_date, 'amount', o.amount,
         'items', jsonb_agg(jsonb_build_object('sku', p.sku, 'qty', i.quantity, 'price', i.unit_price) ORDER BY i.id)) AS "order"
FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id
GROUP BY o.id ORDER BY o.created_at DESC, o.id LIMIT 5;

-- @95 商品ABC分类：按累计销售额占比划分
WITH s AS (SELECT p.id, p.name, SUM(i.quantity * i.unit_price) AS amt FROM products p JOIN order_items i ON i.product_id = p.id GROUP BY p.id),
c AS (SELECT *, SUM(amt) OVER (ORDER BY amt DESC, id ROWS UNBOUNDED PRECEDING) / SUM(amt) OVER () AS cum FROM s)
SELECT name AS 商品, amt AS 销售额, ROUND(cum * 100, 2) AS 累计占比, CASE WHEN cum <= 0.7 THEN 'A' WHEN cum <= 0.9 THEN 'B' ELSE 'C' END AS ABC分类
FROM c ORDER BY amt DESC, id;

-- @96 Which customers have bought through all four channels and also raised an urgent ticket?
(SELECT customer_id FROM orders GROUP BY customer_id HAVING array_agg(DISTINCT channel) @> ARRAY['web', 'store', 'phone', 'partner'])
INTERSECT
(SELECT customer_id FROM tickets WHERE priority = 'urgent'::ticket_priority)
ORDER BY customer_id;

-- @97 What is the revenue per product line, taking the line from the product name?
SELECT substring(p.name FROM '^(\S+)') AS series, regexp_replace(p.name, '^\S+\s+|\s+\d+$', '', 'g') AS type, SUM(i.quantity * i.unit_price) AS revenue
FROM products p JOIN order_items i ON i.product_id = p.id GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2;

-- @98 Show the activity timeline of customer 40: orders, shipments and tickets.
SELECT created_at AS time, 'order' AS type, id::text AS ref, amount, status AS note FROM orders WHERE customer_id = 40
UNION ALL
SELECT shipped_at, 'shipment', id::text, NULL, NULL FROM orders WHERE customer_id = 40 AND shipped_at IS NOT NULL
UNION ALL
SELECT opened_at, 'ticket', id::text, NULL, priority::text || ': ' || subject FROM tickets WHERE customer_id = 40
ORDER BY time, type, ref;

-- @99 What is the highest ticket priority each customer with several tickets has had?
SELECT c.name, COUNT(*) AS tickets, MAX(t.priority) AS worst, array_agg(t.priority ORDER BY t.opened_at, t.id) AS history, bool_or(t.time_to_close IS NULL) AS has_open
FROM customers c JOIN tickets t ON t.customer_id = c.id GROUP BY c.id HAVING COUNT(*) > 3 ORDER BY worst DESC, c.name;

-- @100 每个客户最常买的品类是什么？
SELECT DISTINCT ON (c.id) c.id AS 客户编号, c.name AS 客户, p.category AS 偏好品类, SUM(i.quantity) AS 件数
FROM customers c JOIN orders o ON o.customer_id = c.id JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id
GROUP BY c.id, p.category ORDER BY c.id, SUM(i.quantity) DESC, p.category;

-- @101 Count tickets by priority, by source and overall in a single result.
SELECT priority, details->>'source' AS source, COUNT(*) AS count, justify_interval(AVG(time_to_close)) AS avg_close
FROM tickets GROUP BY GROUPING SETS ((priority), (details->>'source'), ()) ORDER BY priority NULLS LAST, source NULLS LAST;

-- @102 Which sale or import products carry more than one tag and a warranty of two years or more?
SELECT sku, name, tags[1] AS main_tag, array_length(tags, 1) AS tag_count, array_to_string(array_remove(tags, 'sale'), ', ') AS other_tags, (attrs->'warranty')::int AS warranty
FROM products WHERE tags && '{sale,import}' AND cardinality(tags) > 1 AND (attrs->>'warranty')::int >= 2 ORDER BY sku;

-- @103 How many units have we sold in total?
select sum(quantity) from order_items

-- @104 公司现在有多少在职员工？
SELECT COUNT(*) AS 在职人数 FROM sys_user WHERE enabled = 't';

-- @105 Which customers signed up in the last 30 days?
SELECT name, email, city, created_at FROM customers WHERE created_at > CURRENT_TIMESTAMP - INTERVAL '30' DAY ORDER BY created_at DESC, id;

-- @106 What is the price range in each category?
SELECT category, MIN(price) AS min, MAX(price) AS max, MAX(price) - MIN(price) AS range FROM products GROUP BY category ORDER BY category;

-- @107 Who is the customer with the address contact25@example.com or .org?
SELECT id, name, level, owner_id FROM customers WHERE LOWER(email) IN ('contact25@example.com', 'contact25@example.org');

-- @108 Show ticket 83f1535f-99ab-0bf4-e9d0-2dfd85d3e3f7.
SELECT subject, priority, details, opened_at, time_to_close FROM tickets WHERE id = '83f1535f-99ab-0bf4-e9d0-2dfd85d3e3f7';

-- @109 工资超过35000的员工有哪些？
SELECT u.real_name AS 姓名, p.salary AS 月薪, p.salary * 12 AS 年薪 FROM sys_user u JOIN user_profile p ON u.id = p.user_id WHERE p.salary > 35000 ORDER BY p.salary DESC, u.id;

-- @110 What were the sales in the first quarter of 2026?
SELECT SUM(amount) AS q1_sales FROM orders WHERE order_date BETWEEN '2026-01-01' AND '2026-03-31' AND status <> 'cancelled';

-- @111 Which products have no weight recorded?
SELECT products.sku, products.name FROM products WHERE products.weight_kg IS NULL ORDER BY products.sku

-- @112 Which ten customers have the highest credit limit?
SELECT name, credit_limit "limit" FROM customers WHERE credit_limit IS NOT NULL ORDER BY 2 DESC, id LIMIT 10;

-- @113 List the customers owned by the user clerk.
SELECT c.name, c.city, c.phone FROM customers c INNER JOIN sys_user u ON u.id = c.owner_id WHERE u.username = 'clerk' ORDER BY c.name;

-- @114 最近一个月的发票问题工单
SELECT id AS 工单号, priority AS 优先级, opened_at AS 创建时间, time_to_close AS 处理时长 FROM tickets WHERE subject LIKE '%发票%' AND opened_at >= LOCALTIMESTAMP - INTERVAL '1 month' ORDER BY opened_at DESC, id;

-- @115 Which discount rates do we give, and how often?
SELECT discount, COUNT(*) AS times FROM orders GROUP BY discount ORDER BY discount NULLS FIRST;

-- @116 列出所有部门及其上级部门
SELECT a.name 部门, b.name 上级部门 FROM sys_dept a LEFT JOIN sys_dept b ON a.parent_id = b.id ORDER BY a.id

-- @117 Make me a mailing list of the silver customers.
SELECT CONCAT(name, ' <', email, '>') AS recipient FROM customers WHERE level = 'silver' AND email IS NOT NULL AND email <> 'unknown' ORDER BY id;

-- @118 What is the total and average weight of the products in each category?
SELECT UPPER(category) AS category, SUM(weight_kg) AS total_kg, AVG(weight_kg) AS avg_kg FROM products GROUP BY category ORDER BY 1;

-- @119 How many orders did we get per calendar week this year?
SELECT EXTRACT(WEEK FROM order_date) AS week, COUNT(*) AS count FROM ORDERS WHERE EXTRACT(ISOYEAR FROM ORDER_DATE) = EXTRACT(ISOYEAR FROM CURRENT_DATE) GROUP BY WEEK ORDER BY WEEK;

-- @120 Which product is the most expensive?
SELECT name, price FROM products WHERE price = (SELECT MAX(price) FROM products) ORDER BY id;

-- @121 上周以来有哪些5000元以上的大额订单？
SELECT "id" AS "订单号", "amount" AS "金额", "channel" AS "渠道" FROM "public"."orders" WHERE "amount" >= 5000 AND "order_date" >= date_trunc('week', current_date - 7) ORDER BY "amount" DESC, "id";

-- @122 各渠道从下单到完成的转化漏斗
SELECT channel AS 渠道, COUNT(*) AS 下单,
       COUNT(*) FILTER (WHERE status IN ('paid', 'shipped', 'completed')) AS 已付款,
       COUNT(shipped_at) AS 已发货,
       COUNT(*) FILTER (WHERE status = 'completed') AS 已完成,
       TO_CHAR(100.0 * COUNT(*) FILTER (WHERE status = 'completed') / COUNT(*), 'FM990.0%') AS 完成率
FROM orders GROUP BY channel ORDER BY channel;

-- @123 How long does it take a new customer to place the first order after signing up?
SELECT c.level, COUNT(*) AS customers, AVG(f.first_order - c.created_at) AS avg_wait, ROUND(AVG(DATE_PART('day', f.first_order - c.created_at))::numeric, 1) AS avg_days
FROM customers c JOIN (SELECT customer_id, MIN(created_at) AS first_order FROM orders GROUP BY customer_id) f ON f.customer_id = c.id
WHERE f.first_order >= c.created_at GROUP BY c.level ORDER BY c.level;

-- @124 Which products lost the most unit sales in the last 90 days against the 90 days before?
SELECT name, recent, prior, recent - prior AS delta FROM (
  SELECT p.name,
         SUM(CASE WHEN o.order_date > current_date - 90 THEN i.quantity ELSE 0 END) recent,
         SUM(CASE WHEN o.order_date <= current_date - 90 THEN i.quantity ELSE 0 END) prior
  FROM products p, order_items i, orders o
  WHERE p.id = i.product_id AND o.id = i.order_id AND o.order_date > current_date - 180
  GROUP BY p.name) x
ORDER BY delta, name LIMIT 10

-- @125 Do discounted orders have bigger baskets?
SELECT COALESCE(o.discount, 0) > 0 AS discounted, COUNT(DISTINCT o.id) AS orders,
       SUM(i.quantity) / COUNT(DISTINCT o.id)::numeric AS units_per_order,
       ROUND(SUM(i.quantity * i.unit_price) / COUNT(DISTINCT o.id), 2) AS gross_per_order
FROM orders o JOIN order_items i ON i.order_id = o.id GROUP BY discounted ORDER BY discounted;

-- @126 Which customers opened another ticket within a week of the previous one?
WITH seq AS (
  SELECT customer_id, subject, opened_at, LEAD(opened_at) OVER (PARTITION BY customer_id ORDER BY opened_at, id) AS next FROM tickets
)
SELECT c.name, s.subject, s.opened_at, s.next - s.opened_at AS gap
FROM seq s JOIN customers c ON c.id = s.customer_id WHERE s.next <= s.opened_at + INTERVAL '7 days' ORDER BY gap, c.name;

-- @127 每个城市消费最高的三个客户
WITH t AS (
  SELECT c.city, c.name, SUM(o.amount) total, DENSE_RANK() OVER (PARTITION BY c.city ORDER BY SUM(o.amount) DESC) rk
  FROM customers c JOIN orders o ON c.id = o.customer_id WHERE o.status = 'completed' AND c.city IS NOT NULL GROUP BY c.city, c.name
)
SELECT city 城市, rk 名次, name 客户, total 消费金额 FROM t WHERE rk <= 3 ORDER BY city, rk, name;

-- @128 Where does each employee's salary sit within their education group?
SELECT u.username, p.education, p.salary,
       ROUND(PERCENT_RANK() OVER (PARTITION BY p.education ORDER BY p.salary)::numeric, 2) AS percentile,
       ROUND(p.salary / AVG(p.salary) OVER (PARTITION BY p.education), 2) AS compa_ratio
FROM user_profile p JOIN sys_user u ON u.id = p.user_id ORDER BY p.education, p.salary DESC, u.username;

-- @129 When do tickets arrive: by shift and priority?
SELECT CASE WHEN EXTRACT(HOUR FROM opened_at) BETWEEN 6 AND 13 THEN 'early' WHEN EXTRACT(HOUR FROM opened_at) BETWEEN 14 AND 21 THEN 'late' ELSE 'night' END shift,
       INITCAP(priority::text) AS priority, COUNT(*) tickets
FROM tickets GROUP BY 1, tickets.priority ORDER BY 1, tickets.priority;

-- @130 Which customers have bought electronics but never furniture?
select c.id, c.name
from customers c
where c.id in (select o.customer_id from orders o join order_items i on i.order_id = o.id join products p on p.id = i.product_id where p.category = 'Electronics')
  and not exists (select * from orders o join order_items i on i.order_id = o.id join products p on p.id = i.product_id where p.category = 'Furniture' and o.customer_id = c.id)
order by c.id;

-- @131 Which orders were placed in one month but shipped in the next? I need the cut-off amounts.
SELECT CAST(date_trunc('month', order_date) AS date) AS period, COUNT(*) AS orders, SUM(amount) AS deferred
FROM orders WHERE date_trunc('month', shipped_at) > date_trunc('month', created_at) GROUP BY period ORDER BY period DESC LIMIT 12;

-- @132 每位销售名下客户的活跃率（近90天有下单）
SELECT u.username AS 销售, COUNT(DISTINCT c.id) AS 名下客户, COUNT(DISTINCT o.customer_id) AS 活跃客户,
       ROUND(COUNT(DISTINCT o.customer_id)::numeric / NULLIF(COUNT(DISTINCT c.id), 0), 2) AS 活跃率
FROM sys_user u LEFT JOIN customers c ON c.owner_id = u.id
LEFT JOIN orders o ON o.customer_id = c.id AND o.order_date >= CURRENT_DATE - INTERVAL '90 days'
GROUP BY u.username ORDER BY 活跃率 DESC NULLS LAST, 销售;

-- @133 Is there a relationship between tenure and salary?
SELECT ROUND(CORR(p.salary, CURRENT_DATE - u.hired_on)::numeric, 3) AS correlation,
       ROUND(REGR_SLOPE(p.salary, (CURRENT_DATE - u.hired_on) / 365.25)::numeric, 2) AS raise_per_year,
       ROUND(STDDEV(p.salary), 2) AS stddev, COUNT(*) AS n
FROM sys_user u JOIN user_profile p ON p.user_id = u.id;

-- @134 取消率高于公司平均水平的销售有哪些？
SELECT u.real_name AS "姓名", u.username AS "账号", COUNT(*) AS "订单数", ROUND(AVG((o.status = 'cancelled')::int), 3) AS "取消率"
FROM orders o JOIN sys_user u ON u.id = o.user_id
GROUP BY u.real_name, u.username
HAVING COUNT(*) >= 20 AND AVG((o.status = 'cancelled')::int) > (SELECT AVG((status = 'cancelled')::int) FROM orders)
ORDER BY "取消率" DESC, "账号";

-- @135 Show the five best and the five worst departments by revenue.
WITH r AS (SELECT d.name, SUM(o.amount) AS revenue FROM orders o JOIN sys_dept d ON d.id = o.dept_id WHERE o.status <> 'cancelled' GROUP BY d.name)
(SELECT 'top' AS "group", name, revenue FROM r ORDER BY revenue DESC, name LIMIT 5)
UNION ALL
(SELECT 'bottom', name, revenue FROM r ORDER BY revenue, name LIMIT 5)
ORDER BY revenue DESC, name, 1;

-- @136 How often is the buyer in the same city as the customer?
SELECT c.city, COUNT(*) AS orders, COUNT(*) FILTER (WHERE u.city = c.city) AS local, 100 * COUNT(*) FILTER (WHERE u.city = c.city) / COUNT(*) AS pct
FROM orders o JOIN customers c ON c.id = o.customer_id JOIN users u ON u.id = o.buyer_id
WHERE c.city IS NOT NULL GROUP BY c.city ORDER BY pct DESC, c.city;

-- @137 What would a 5% raise for staff with over five years of service, and 3% for the rest, cost per year?
SELECT age(current_date, u.hired_on) >= interval '5 years' AS senior, count(*) AS people,
       sum(p.salary * 12 * CASE WHEN age(current_date, u.hired_on) >= interval '5 years' THEN .05 ELSE .03 END)::numeric(14,2) AS cost
FROM sys_user u JOIN user_profile p ON p.user_id = u.id WHERE u.enabled GROUP BY 1 ORDER BY 1;

-- @138 Which of last week's orders are due for payment when, on terms of 60 days for gold, 45 for silver and 30 for basic?
SELECT o.id, c.name, o.amount, o.order_date + terms.days AS due_date
FROM orders o JOIN customers c ON c.id = o.customer_id
JOIN (VALUES ('gold', 60), ('silver', 45), ('basic', 30)) AS terms (level, days) ON terms.level = c.level
WHERE o.status <> 'cancelled' AND o.order_date >= date_trunc('week', CURRENT_DATE)::date - 7 AND o.order_date < date_trunc('week', CURRENT_DATE)::date
ORDER BY due_date, o.id;

-- @139 处理时长越长，评分是不是越低？
SELECT EXTRACT(DAY FROM justify_hours(time_to_close))::int AS 处理天数, COUNT(*) AS 工单数, AVG((details->>'rating')::numeric)::numeric(4,2) AS 平均评分
FROM tickets WHERE time_to_close IS NOT NULL GROUP BY 处理天数 ORDER BY 处理天数;

-- @140 What is the category mix of revenue in each of the last six months?
SELECT TO_CHAR(o.order_date, 'YYYY-MM') AS month, p.category,
       ROUND(100 * SUM(i.quantity * i.unit_price) / SUM(SUM(i.quantity * i.unit_price)) OVER (PARTITION BY TO_CHAR(o.order_date, 'YYYY-MM')), 1) AS share
FROM orders o JOIN order_items i ON o.id = i.order_id JOIN products p ON p.id = i.product_id
WHERE o.order_date >= DATE_TRUNC('month', CURRENT_DATE) - 5 * INTERVAL '1 month' AND o.status <> 'cancelled'
GROUP BY TO_CHAR(o.order_date, 'YYYY-MM'), p.category ORDER BY month, share DESC, p.category;

-- @141 Which orders list the same product on more than one line?
SELECT i.* FROM order_items i
WHERE (i.order_id, i.product_id) IN (SELECT order_id, product_id FROM order_items GROUP BY order_id, product_id HAVING COUNT(*) > 1)
ORDER BY i.order_id, i.id;

-- @142 Which reps moved up the leaderboard between last year and this year?
WITH yearly AS (
  SELECT user_id, EXTRACT(YEAR FROM order_date) AS year, RANK() OVER (PARTITION BY EXTRACT(YEAR FROM order_date) ORDER BY SUM(amount) DESC) AS position
  FROM orders WHERE status <> 'cancelled' GROUP BY user_id, EXTRACT(YEAR FROM order_date)
)
SELECT u.username AS user, old.position AS was, new.position AS now, old.position - new.position AS gain
FROM yearly new JOIN yearly old ON old.user_id = new.user_id AND old.year = new.year - 1 JOIN sys_user u ON u.id = new.user_id
WHERE new.year = EXTRACT(YEAR FROM CURRENT_DATE) AND new.position < old.position ORDER BY gain DESC, u.username LIMIT 15;

-- @143 What is the cumulative revenue per customer for each quarterly sign-up cohort?
WITH cohorts AS (
  SELECT id AS customer_id, date_trunc('quarter', created_at) AS cohort, COUNT(*) OVER (PARTITION BY date_trunc('quarter', created_at)) AS size FROM customers
), rev AS (
  SELECT cohort, size, (order_date - cohort::date) / 91 AS quarter_no, SUM(amount) AS revenue
  FROM cohorts JOIN orders USING (customer_id) WHERE status <> 'cancelled' AND order_date >= cohort GROUP BY 1, 2, 3
)
SELECT cohort::date, size, quarter_no, ROUND(SUM(revenue) OVER (PARTITION BY cohort ORDER BY quarter_no) / size, 2) AS ltv FROM rev ORDER BY 1, 3;

-- @144 每月的新客、留存客和回流客各有多少？
WITH act AS (SELECT DISTINCT customer_id, date_trunc('month', order_date) AS 月份 FROM orders WHERE status <> 'cancelled'),
flag AS (SELECT *, LAG(月份) OVER (PARTITION BY customer_id ORDER BY 月份) AS 上次 FROM act)
SELECT 月份::date, COUNT(*) FILTER (WHERE 上次 IS NULL) AS 新客,
       COUNT(*) FILTER (WHERE 上次 = 月份 - INTERVAL '1 month') AS 留存客,
       COUNT(*) FILTER (WHERE 上次 < 月份 - INTERVAL '1 month') AS 回流客
FROM flag GROUP BY 月份 ORDER BY 月份;

-- @145 Revenue by sales region and its sub-departments, with regional subtotals.
WITH RECURSIVE region AS (
  SELECT id, name, name AS region FROM sys_dept WHERE parent_id = (SELECT id FROM sys_dept WHERE name = 'Sales')
  UNION ALL
  SELECT d.id, d.name, r.region FROM sys_dept d JOIN region r ON d.parent_id = r.id
)
SELECT COALESCE(r.region, 'TOTAL') AS region, COALESCE(r.name, 'subtotal') AS department, SUM(o.amount) AS revenue
FROM region r JOIN orders o ON o.dept_id = r.id WHERE o.status <> 'cancelled'
GROUP BY ROLLUP (r.region, r.name) ORDER BY r.region NULLS LAST, r.name NULLS LAST;

-- @146 各部门工资的中位数、四分位差，以及高于中位数的人数
WITH s AS (SELECT u.dept_id, p.salary FROM sys_user u JOIN user_profile p ON p.user_id = u.id WHERE u.enabled),
m AS (
  SELECT dept_id, PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY salary) AS med,
         PERCENTILE_CONT(0.75) WITHIN GROUP (ORDER BY salary) - PERCENTILE_CONT(0.25) WITHIN GROUP (ORDER BY salary) AS iqr
  FROM s GROUP BY dept_id
)
SELECT d.name AS "部门", m.med AS "中位数", m.iqr AS "四分位差", (SELECT COUNT(*) FROM s WHERE s.dept_id = m.dept_id AND s.salary > m.med) AS "高于中位数人数"
FROM m JOIN sys_dept d ON d.id = m.dept_id ORDER BY d.id;

-- @147 Which attributes do our products have, and what values do they take?
SELECT kv.key, kv.value, COUNT(*) AS products, (array_agg(p.sku ORDER BY p.price DESC, p.id))[1:3] AS priciest
FROM products p, LATERAL jsonb_each_text(p.attrs) AS kv GROUP BY kv.key, kv.value ORDER BY key, value;

-- @148 Show a priority-by-source grid of last week's tickets, including empty cells.
SELECT p.priority, s.source, COUNT(t.id) AS tickets
FROM unnest(enum_range(NULL::ticket_priority)) AS p(priority)
CROSS JOIN unnest(ARRAY['mail', 'chat', 'phone']) WITH ORDINALITY AS s(source, position)
LEFT JOIN tickets t ON t.priority = p.priority AND t.details->>'source' = s.source AND t.opened_at >= CURRENT_DATE - 7
GROUP BY p.priority, s.source, s.position ORDER BY p.priority DESC, s.position;

-- @149 What formats do order references come in, and do their numbers match the order id?
SELECT CASE WHEN reference ~ '^[0-9]+$' THEN 'numeric' WHEN reference SIMILAR TO 'ref-[0-9]+' THEN 'prefixed' ELSE 'other' END AS format,
       COUNT(*) AS orders, COUNT(*) FILTER (WHERE (regexp_match(reference, '(\d+)$'))[1]::bigint = id) AS matching,
       MAX(CASE WHEN reference ~ '^[0-9]+$' THEN reference::int END) AS highest_numeric
FROM orders GROUP BY 1 ORDER BY 1;

-- @150 Which tickets of the same agent were open at the same time?
SELECT a.user_id, a.id AS ticket_a, b.id AS ticket_b,
       LEAST(a.opened_at + a.time_to_close, b.opened_at + b.time_to_close) - GREATEST(a.opened_at, b.opened_at) AS overlap
FROM tickets a JOIN tickets b ON a.user_id = b.user_id AND a.id < b.id
WHERE a.time_to_close IS NOT NULL AND b.time_to_close IS NOT NULL AND (a.opened_at, a.time_to_close) OVERLAPS (b.opened_at, b.time_to_close)
ORDER BY overlap DESC, a.id, b.id LIMIT 25;

-- @151 按北京时间的自然日统计最近两周销售额，并和系统里的订单日期口径对比
WITH bj AS (SELECT (created_at AT TIME ZONE 'Asia/Shanghai')::date AS 日期, SUM(amount) AS 北京时间口径 FROM orders GROUP BY 1),
sys AS (SELECT order_date AS 日期, SUM(amount) AS 系统口径 FROM orders GROUP BY 1)
SELECT *, COALESCE(北京时间口径, 0) - COALESCE(系统口径, 0) AS 差异
FROM bj FULL JOIN sys USING (日期)
WHERE 日期 >= (now() AT TIME ZONE 'Asia/Shanghai')::date - 14 ORDER BY 日期;

-- @152 Which gold customers have bought from every product category this year?
SELECT c.id, c.name FROM customers c
WHERE c.level = 'gold' AND NOT EXISTS (
  SELECT category FROM products
  EXCEPT
  SELECT p.category FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id
  WHERE o.customer_id = c.id AND o.order_date >= date_trunc('year', now())
) ORDER BY c.id;

-- @153 Show the rolling 30-day count of active customers for each of the last 14 days.
SELECT CURRENT_DATE - n AS day, a.customers, a.revenue
FROM generate_series(0, 13) AS n
JOIN LATERAL (
  SELECT COUNT(DISTINCT customer_id) AS customers, SUM(amount) AS revenue FROM orders
  WHERE order_date <@ daterange(CURRENT_DATE - n - 30, CURRENT_DATE - n, '(]') AND status <> 'cancelled'
) a ON true ORDER BY day;

-- @154 Draw a text histogram of shipping times in ten equal buckets.
WITH h AS (SELECT EXTRACT(EPOCH FROM shipped_at - created_at) / 3600 AS hours FROM orders WHERE shipped_at IS NOT NULL),
bounds AS (SELECT MIN(hours) AS lo, MAX(hours) + 1 AS hi FROM h)
SELECT width_bucket(hours, lo, hi, 10) AS bucket, MIN(hours)::int || '-' || MAX(hours)::int || 'h' AS range, COUNT(*) AS freq, repeat('■', (COUNT(*) / 10)::int) AS bar
FROM h, bounds GROUP BY bucket ORDER BY bucket;

-- @155 Turn last quarter's figures into metric/value rows for the board pack.
WITH q AS MATERIALIZED (
  SELECT COUNT(*) AS orders, SUM(amount) AS revenue, COUNT(DISTINCT customer_id) AS customers, percentile_cont(0.5) WITHIN GROUP (ORDER BY amount) AS median
  FROM orders WHERE status <> 'cancelled' AND date_trunc('quarter', order_date) = date_trunc('quarter', CURRENT_DATE - make_interval(months => 3))
)
SELECT m.metric, ROUND(m.value, 2) AS value
FROM q CROSS JOIN LATERAL (VALUES (1, 'Orders', q.orders::numeric), (2, 'Revenue', q.revenue), (3, 'Customers', q.customers), (4, 'Median order', q.median::numeric)) AS m(sort, metric, value)
ORDER BY m.sort;

-- @156 带“billing”或“repeat”标签的差评工单，按月份和主题汇总
SELECT to_char(opened_at, 'YYYY-MM') AS 月份, subject AS 主题, COUNT(*) AS 差评数, MAX(jsonb_array_length(details->'labels')) AS 最多标签数, SUM(time_to_close) AS 总耗时
FROM tickets
WHERE details->'labels' ?| ARRAY['billing', 'repeat'] AND jsonb_path_exists(details, '$.rating ? (@ <= 2)')
GROUP BY ROLLUP (1, 2) ORDER BY 1 NULLS LAST, 2 NULLS LAST;
