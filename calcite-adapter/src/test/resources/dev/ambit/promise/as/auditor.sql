-- Scope SELF, a role that lists Shanghai, all of East China on orders, and emails that are clear to their owner.
DROP TABLE payments, sys_role, sys_user_role, sys_user_dept;
ALTER TABLE users DROP nickname, DROP password;
DELETE FROM sys_user WHERE (id = 5 OR dept_id = 14) IS NOT TRUE;
DELETE FROM user_profile WHERE user_id NOT IN (SELECT id FROM sys_user);
DELETE FROM customers WHERE (owner_id = 5 OR dept_id = 14) IS NOT TRUE;
DELETE FROM orders WHERE (dept_id IN (6, 14, 15, 16, 26, 27)) IS NOT TRUE;
DELETE FROM order_items i WHERE NOT EXISTS (SELECT FROM orders o WHERE o.id = i.order_id);
DELETE FROM tickets WHERE (user_id = 5 OR dept_id = 14) IS NOT TRUE;
DELETE FROM "SalesTarget" WHERE "deptId" <> 14;
DELETE FROM tickets WHERE confidential AND user_id <> 5;
UPDATE sys_user SET password = '******';
ALTER TABLE user_profile ALTER id_card TYPE text, ALTER salary DROP NOT NULL;
UPDATE user_profile SET id_card = left(id_card, 2) || '****' || right(id_card, 4), home_address = '******';
UPDATE user_profile SET salary = NULL;
UPDATE customers SET email = CASE WHEN email LIKE '_%@%' THEN left(email, 1) || '***@' || split_part(email, '@', -1) ELSE '******' END WHERE email IS NOT NULL AND owner_id <> 5;
UPDATE customers SET phone = CASE WHEN length(phone) >= 7 THEN left(phone, 3) || '****' || right(phone, 2) ELSE '******' END WHERE phone IS NOT NULL;
