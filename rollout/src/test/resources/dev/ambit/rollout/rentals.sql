-- A video rental in the shape of the sample database pagila: no column says "department" or "owner".
CREATE TABLE address (address_id int PRIMARY KEY, phone text);
CREATE TABLE film (film_id int PRIMARY KEY, title text);
CREATE TABLE store (store_id int PRIMARY KEY, manager_staff_id int, address_id int REFERENCES address);
CREATE TABLE staff (staff_id int PRIMARY KEY, store_id int REFERENCES store, password text);
ALTER TABLE store ADD FOREIGN KEY (manager_staff_id) REFERENCES staff;
CREATE TABLE customer (customer_id int PRIMARY KEY, store_id int REFERENCES store, address_id int REFERENCES address, email text);
CREATE TABLE inventory (inventory_id int PRIMARY KEY, film_id int REFERENCES film, store_id int REFERENCES store);
CREATE TABLE rental (rental_id int PRIMARY KEY, inventory_id int REFERENCES inventory, customer_id int REFERENCES customer);
CREATE TABLE payment (payment_id int, customer_id int, year int) PARTITION BY LIST (year);
CREATE TABLE payment_2021 PARTITION OF payment (FOREIGN KEY (customer_id) REFERENCES customer) FOR VALUES IN (2021);
CREATE TABLE payment_2022 PARTITION OF payment (FOREIGN KEY (customer_id) REFERENCES customer) FOR VALUES IN (2022);
CREATE TABLE payment_2023 PARTITION OF payment FOR VALUES IN (2023);
CREATE VIEW sales_by_year AS SELECT year, count(*) FROM payment GROUP BY year;

INSERT INTO film VALUES (1, 'First'), (2, 'Second');
INSERT INTO store VALUES (1), (2);
INSERT INTO customer VALUES (1, 1), (2, 2);
INSERT INTO inventory VALUES (1, 1, 1), (2, 1, 2);
INSERT INTO rental VALUES (1, 1, 1), (2, 2, 2);
INSERT INTO payment VALUES (1, 1, 2021), (2, 2, 2022), (3, 1, 2023);
