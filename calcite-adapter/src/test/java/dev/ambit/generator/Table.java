package dev.ambit.generator;

import com.google.common.base.Splitter;
import java.util.List;

/** A table or a view of the shop, or a common table. */
record Table(String name, List<Column> columns) {
    private static final Table ORDERS = parse(
            "orders",
            "id INT order, customer_id INT customer, buyer_id INT buyer, dept_id INT dept, user_id INT user, status TEXT, channel TEXT, reference TEXT, amount DECIMAL, discount FLOAT, order_date DATE, created_at TIME");
    private static final Table ITEMS = parse(
            "order_items", "id INT, order_id INT order, product_id INT product, quantity INT, unit_price DECIMAL");
    private static final Table CUSTOMERS = parse(
            "customers",
            "id INT customer, dept_id INT dept, owner_id INT user, name TEXT, email TEXT, phone TEXT, city TEXT, level TEXT, credit_limit DECIMAL, created_at TIME");

    static final List<Table> SHOP = List.of(
            ORDERS,
            ORDERS,
            ITEMS,
            ITEMS,
            CUSTOMERS,
            CUSTOMERS,
            parse(
                    "tickets",
                    "customer_id INT customer, dept_id INT dept, user_id INT user, subject TEXT, details JSON, confidential BOOL, opened_at TIME"),
            parse(
                    "sys_user",
                    "id INT user, dept_id INT dept, manager_id INT user, username TEXT, password TEXT, enabled BOOL, hired_on DATE"),
            parse("user_profile", "user_id INT user, id_card TEXT, home_address TEXT, education TEXT, salary DECIMAL"),
            parse("\"SalesTarget\"", "\"deptId\" INT dept, month INT, value DECIMAL, \"备注\" TEXT"),
            parse("products", "id INT product, stock INT, category TEXT, price DECIMAL, active BOOL"),
            parse("users", "id INT buyer, city TEXT"),
            parse(
                    "paid_orders",
                    "id INT order, customer_id INT customer, dept_id INT dept, user_id INT user, channel TEXT, amount DECIMAL, order_date DATE"),
            parse(
                    "customer_value",
                    "id INT customer, name TEXT, email TEXT, level TEXT, revenue DECIMAL, last_order DATE"));

    private static Table parse(String name, String columns) {
        return new Table(
                name,
                Splitter.on(", ")
                        .splitToStream(columns)
                        .map(column -> Splitter.on(' ').splitToList(column + " "))
                        .map(words -> new Column(words.get(0), Kind.valueOf(words.get(1)), words.get(2)))
                        .toList());
    }
}
