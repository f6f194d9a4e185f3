-- A shop small enough for any query to take milliseconds, in which about half of each table is in East China.
DELETE FROM sys_user WHERE id > 16 AND dept_id NOT IN (6, 14, 15);
DELETE FROM user_profile WHERE user_id NOT IN (SELECT id FROM sys_user);
DELETE FROM customers WHERE id > 24 AND (id > 160 OR owner_id <> 4 AND dept_id <> 14);
DELETE FROM orders WHERE id > 45 AND (id > 400 OR customer_id NOT IN (SELECT id FROM customers));
DELETE FROM order_items WHERE order_id NOT IN (SELECT id FROM orders) OR id % 10 > 2;
UPDATE order_items SET product_id = 1 + product_id % 8;
DELETE FROM tickets WHERE customer_id NOT IN (SELECT id FROM customers);
DELETE FROM "SalesTarget" WHERE month NOT IN (4, 11) OR year <> extract(year FROM current_date) OR "deptId" > 16;
DELETE FROM products WHERE id > 10;
DELETE FROM users WHERE id > 14;
TRUNCATE payments;
ALTER TABLE orders SET (autovacuum_enabled = false);
ALTER TABLE order_items SET (autovacuum_enabled = false);
ALTER TABLE customers SET (autovacuum_enabled = false);
ALTER TABLE tickets SET (autovacuum_enabled = false);
