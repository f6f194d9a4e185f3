-- Two stores in two countries, whose customers live in three others.
CREATE TABLE country (id int PRIMARY KEY, name text);
CREATE TABLE city (id int PRIMARY KEY, country_id int REFERENCES country);
CREATE TABLE address (id int PRIMARY KEY, city_id int REFERENCES city);
CREATE TABLE store (id int PRIMARY KEY, address_id int REFERENCES address);
CREATE TABLE staff (id int PRIMARY KEY, store_id int REFERENCES store);
CREATE TABLE customer (id int PRIMARY KEY, address_id int REFERENCES address, email text, note text);
CREATE TABLE film (id int PRIMARY KEY);
CREATE TABLE category (id int PRIMARY KEY, name text);
CREATE TABLE film_category (film_id int REFERENCES film, category_id int REFERENCES category, PRIMARY KEY (film_id, category_id));
CREATE TABLE rental (id int PRIMARY KEY, film_id int REFERENCES film, store_id int, rented_on date);
CREATE TABLE payment (id int PRIMARY KEY, rental_id int REFERENCES rental, customer_id int REFERENCES customer,
  staff_id int REFERENCES staff, amount numeric, paid_at timestamp);
CREATE TABLE stock (store_id int, counted_on date, units int, PRIMARY KEY (store_id, counted_on));

INSERT INTO country VALUES (1, 'Peru'), (2, 'Chad'), (3, 'Fiji'), (4, 'Laos'), (5, 'Oman');
INSERT INTO city SELECT id, id FROM country;
INSERT INTO address SELECT id, id FROM city;
INSERT INTO store VALUES (1, 1), (2, 2);
INSERT INTO staff VALUES (1, 1), (2, 2);
INSERT INTO customer SELECT n, 3 + n % 3, 'c' || n || '@example.com', 'secret' FROM generate_series(1, 8) n;
INSERT INTO film VALUES (1), (2), (3);
INSERT INTO category VALUES (1, 'Drama'), (2, 'Music'), (3, 'Drama');
INSERT INTO film_category VALUES (1, 1), (1, 2), (1, 3), (2, 2);
-- Rentals 1 to 3 are of May, and 4 to 8 of June. Each is paid a day later, so the third is paid in June.
INSERT INTO rental SELECT n, 1 + n % 3, 1 + n % 2, DATE '2026-05-28' + n FROM generate_series(1, 8) n;
INSERT INTO payment SELECT id, id, id, store_id, 10 * id, rented_on + 1 FROM rental;
INSERT INTO stock SELECT s, DATE '2026-05-01' + n, 10 * s FROM generate_series(1, 2) s, generate_series(0, 30) n;
