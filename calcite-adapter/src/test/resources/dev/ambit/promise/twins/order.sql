-- The visible rows lie in the same order in both twins.
CLUSTER orders USING orders_pkey;
CLUSTER order_items USING order_items_pkey;
CLUSTER customers USING customers_pkey;
CLUSTER tickets USING tickets_pkey;
CLUSTER sys_user USING sys_user_pkey;
CLUSTER user_profile USING user_profile_pkey;
CLUSTER users USING users_pkey;
CLUSTER "SalesTarget" USING "SalesTarget_pkey";
