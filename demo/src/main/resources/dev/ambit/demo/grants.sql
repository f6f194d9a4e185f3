-- The account that Ambit reads with. It has nothing on payments, and only two columns of users.
GRANT SELECT ON sys_dept, sys_role, sys_user, sys_user_role, sys_user_dept, user_profile, products, customers,
  orders, order_items, tickets, "SalesTarget" TO agent_ro;
GRANT SELECT (id, city) ON users TO agent_ro;
