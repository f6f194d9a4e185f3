-- Rows of team 1 are visible. A part is visible with its kit, so its policy holds a subquery.
CREATE TABLE kit (id int PRIMARY KEY, team int, name varchar(20), n int, price decimal(8, 2), made date, doc json, KEY (name));
INSERT INTO kit VALUES
  (1, 1, 'Oak', 3, 1.50, '2024-01-31', '{"a": [1, 2], "b": {"c": "x"}}'), (2, 1, 'oak ', NULL, 20.25, '2024-02-29', '{"a": []}'),
  (3, 1, 'Ölweide', -7, NULL, NULL, NULL), (4, 1, NULL, 3, 0.00, '2023-12-01', '[1]'), (5, 2, 'hidden', 9, 9.99, '2020-01-01', '{"a": [9]}');
CREATE TABLE part (
  id int PRIMARY KEY, kit int, Label char(5), tiny tinyint(1), utiny tinyint unsigned, usmall smallint unsigned, medium mediumint,
  uint int unsigned, big bigint, ubig bigint unsigned, filled int(5) zerofill, exact decimal(30, 10), approx float, fixed float(7, 2),
  wide double, flag bit(1), bits bit(10), yr year, day date, moment datetime(3), stamp timestamp NULL, span time(2),
  size enum('small', 'large', 'medium'), marks set('b', 'a'), note text, latin varchar(10) CHARACTER SET latin1,
  strict varchar(10) COLLATE utf8mb4_bin, bytes varbinary(8), padded binary(3), lump blob, doc json, place point,
  twice int AS (id * 2) VIRTUAL, `odd ``name` int, `order` int);
SET sql_mode = '';
INSERT INTO part (id, kit, Label, tiny, utiny, usmall, medium, uint, big, ubig, filled, exact, approx, fixed, wide, flag, bits, yr, day, moment,
  stamp, span, size, marks, note, latin, strict, bytes, padded, lump, doc, place, `odd ``name`, `order`) VALUES
  (1, 1, 'a', 5, 255, 65535, -8388608, 4294967295, -9223372036854775808, 18446744073709551615, 42, 1.5, 0.1, 1.25, 1e300, 1, 513, 2024,
   '2024-02-29', '2024-02-29 23:59:59.123', '2024-03-01 00:00:00', '838:00:00', 'large', 'a,b', 'it''s \\ 中', 'é', 'A', 0xff00, 'a', 0x00, '{"k": 1.0}', POINT(1, 2), 1, 3),
  (2, 1, 'B', 0, 0, 0, 0, 0, 0, 0, 0, 0, 16777217, 0, -0.5, 0, 0, 0, '0000-00-00', '0000-00-00 00:00:00', NULL, '-01:02:03.5', 'small', '', '', 'E', 'a', '', 'abc', '', 'null', NULL, 2, 2),
  (3, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'medium', 'b', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1),
  (4, 5, 'h', 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2001, '2001-01-01', '2001-01-01', NULL, '01:00', 'small', 'a', 'h', 'h', 'h', 'h', 'h', 'h', '1', NULL, 0, 0);
