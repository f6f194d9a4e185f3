-- Changes only what manager, analyst, clerk and auditor cannot see, to values on which the generator's expressions fail.
CREATE FUNCTION pg_temp.hidden(department int, owner bigint) RETURNS boolean
  RETURN (department IN (6, 14, 15, 16, 26, 27) OR owner = 4) IS NOT TRUE;

-- Hidden rows
UPDATE order_items SET quantity = 7777777, unit_price = 'NaN'
  WHERE order_id IN (SELECT id FROM orders WHERE pg_temp.hidden(dept_id, user_id));
UPDATE orders SET status = 'secret', channel = 'secret-' || id, reference = 'secret', amount = 'NaN', discount = 1e308,
    buyer_id = 7777777, customer_id = CASE WHEN id % 2 = 0 THEN 7777777 ELSE 20 END,
    order_date = CASE WHEN id % 2 = 0 THEN date 'infinity' ELSE '5874897-12-31' END, created_at = '294276-12-31 01:00'
  WHERE pg_temp.hidden(dept_id, user_id);
UPDATE customers SET name = 'secret-' || id, city = 'secret', level = 'secret', phone = 'secret-phone', credit_limit = 1e400,
    created_at = '294276-12-31 01:00'
  WHERE pg_temp.hidden(dept_id, owner_id);
UPDATE tickets SET subject = 'secret-ticket', details = '{"rating": "secret-rating", "labels": 1}', opened_at = 'infinity'
  WHERE pg_temp.hidden(dept_id, user_id);
UPDATE user_profile SET education = 'secret-school' WHERE user_id IN (SELECT id FROM sys_user WHERE pg_temp.hidden(dept_id, id));
UPDATE sys_user SET username = 'secret-' || id, manager_id = 7777777, hired_on = 'infinity' WHERE pg_temp.hidden(dept_id, id);
UPDATE "SalesTarget" SET value = 'NaN', "备注" = 'secret-note', month = CASE month WHEN 4 THEN 7777777 ELSE month END
  WHERE pg_temp.hidden("deptId", 0);
INSERT INTO orders VALUES (7777777, 7777777, 1, 7777777, 7777777, 'secret', 'secret', 0, 0, current_date, now(), NULL, 'secret');
INSERT INTO order_items VALUES (7777777, 7777777, 7777777, 0, 0);
INSERT INTO customers VALUES (7777777, 'secret', NULL, NULL, NULL, 'secret', NULL, 7777777, 7777777, now());
DELETE FROM customers WHERE pg_temp.hidden(dept_id, owner_id) AND id % 5 = 0;

-- Hidden columns, and the hidden parts of masked values
UPDATE users SET nickname = 'secret-nickname', password = 'secret-password';
UPDATE sys_user SET password = 'secret-password';
UPDATE user_profile SET id_card = overlay(id_card PLACING 'secret-card' FROM 3), home_address = 'secret-address', salary = 'NaN';
UPDATE customers SET email = overlay(email PLACING 'secret-' FROM 2 FOR 3) WHERE email LIKE '%@%' AND owner_id <> 5;
