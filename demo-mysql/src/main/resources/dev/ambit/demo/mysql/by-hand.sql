-- What the demo's model says for one user, written without Ambit: plain views, which the server merges into a query with no barrier.
CREATE VIEW sys_dept AS SELECT * FROM ${shop}.sys_dept;
CREATE VIEW products AS SELECT * FROM ${shop}.products;
CREATE VIEW users AS SELECT id, city FROM ${shop}.users;
CREATE VIEW sys_user AS SELECT id, username, '******' AS password, real_name, dept_id, manager_id, enabled, hired_on
  FROM ${shop}.sys_user WHERE ${sys_user};
CREATE VIEW user_profile AS
  SELECT user_id, CONCAT(LEFT(id_card, 2), '****', RIGHT(id_card, 4)) AS id_card, '******' AS home_address, education,
         CAST(NULL AS decimal(10, 2)) AS salary
  FROM ${shop}.user_profile WHERE user_id IN (SELECT id FROM ${shop}.sys_user WHERE ${sys_user});
CREATE VIEW customers AS
  SELECT id, name, IF(LOCATE('@', email, 2) = 0, '******', CONCAT(LEFT(email, 1), '***@', SUBSTRING_INDEX(email, '@', -1))) AS email,
         ${phone} AS phone, city, level, credit_limit, dept_id, owner_id, created_at
  FROM ${shop}.customers WHERE ${customers};
CREATE VIEW orders AS SELECT * FROM ${shop}.orders WHERE ${orders};
CREATE VIEW order_items AS SELECT * FROM ${shop}.order_items WHERE order_id IN (SELECT id FROM ${shop}.orders WHERE ${orders});
CREATE VIEW tickets AS SELECT * FROM ${shop}.tickets WHERE ${tickets};
CREATE VIEW SalesTarget AS SELECT * FROM ${shop}.SalesTarget WHERE ${SalesTarget};
