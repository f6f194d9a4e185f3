-- The model's views, as PostgreSQL's own.
CREATE VIEW paid_orders AS
  SELECT id, customer_id, dept_id, user_id, channel, amount, order_date FROM orders WHERE status IN ('paid', 'shipped', 'completed');
CREATE VIEW customer_value AS
  SELECT id, name, email, level,
         (SELECT sum(amount) FROM paid_orders WHERE customer_id = c.id) AS revenue,
         (SELECT max(order_date) FROM orders WHERE customer_id = c.id) AS last_order
  FROM customers c;
GRANT SELECT ON paid_orders, customer_value TO agent_ro;
