-- What the demo's model says for one user, written twice without Ambit. Each side is a role with a schema of views.

-- By hand: plain views, which PostgreSQL merges into the query with no barrier.
CREATE ROLE hand_${user} LOGIN BYPASSRLS;
CREATE SCHEMA hand_${user} AUTHORIZATION hand_${user};
GRANT SELECT ON ALL TABLES IN SCHEMA public TO hand_${user};
SET ROLE hand_${user};
CREATE VIEW users AS SELECT id, city FROM public.users;
CREATE VIEW sys_user AS SELECT ${sys_user.columns} FROM public.sys_user WHERE ${sys_user};
CREATE VIEW user_profile AS SELECT ${user_profile.columns} FROM public.user_profile
  WHERE user_id IN (SELECT id FROM public.sys_user WHERE ${sys_user});
CREATE VIEW customers AS SELECT ${customers.columns} FROM public.customers WHERE ${customers};
CREATE VIEW orders AS SELECT * FROM public.orders WHERE ${orders};
CREATE VIEW order_items AS SELECT * FROM public.order_items WHERE order_id IN (SELECT id FROM public.orders WHERE ${orders});
CREATE VIEW tickets AS SELECT * FROM public.tickets WHERE ${tickets};
CREATE VIEW "SalesTarget" AS SELECT * FROM public."SalesTarget" WHERE ${SalesTarget};
RESET ROLE;

-- PostgreSQL's row security, with views for the masks alone.
CREATE ROLE native_${user} LOGIN;
CREATE SCHEMA native_${user} AUTHORIZATION native_${user};
GRANT SELECT ON ALL TABLES IN SCHEMA public TO native_${user};
CREATE POLICY ${user} ON sys_user TO native_${user} USING (${sys_user});
CREATE POLICY ${user} ON user_profile TO native_${user} USING (user_id IN (SELECT id FROM sys_user));
CREATE POLICY ${user} ON customers TO native_${user} USING (${customers});
CREATE POLICY ${user} ON orders TO native_${user} USING (${orders});
CREATE POLICY ${user} ON order_items TO native_${user} USING (EXISTS (SELECT FROM orders WHERE id = order_id));
CREATE POLICY ${user} ON tickets TO native_${user} USING (${tickets});
CREATE POLICY ${user} ON "SalesTarget" TO native_${user} USING (${SalesTarget});
SET ROLE native_${user};
CREATE VIEW users AS SELECT id, city FROM public.users;
CREATE VIEW sys_user AS SELECT ${sys_user.columns} FROM public.sys_user;
CREATE VIEW user_profile AS SELECT ${user_profile.columns} FROM public.user_profile;
CREATE VIEW customers AS SELECT ${customers.columns} FROM public.customers;
RESET ROLE;
