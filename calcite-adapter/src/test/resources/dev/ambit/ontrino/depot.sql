-- The caller sees all but the kit 5 and its part 5, whose values make most expressions fail.
CREATE TABLE kit AS SELECT id, team, name, CAST(price AS decimal(8, 2)) AS price, weight, CAST(made AS date) AS made, CAST(seen AS timestamp(6)) AS seen,
    CAST(sent AS timestamp(3) with time zone) AS sent, ok, tags, specs, CAST(place AS row(city varchar, "Zip" integer, at row(x double, y double))) AS place,
    CAST(steps AS array(row(n integer, what varchar))) AS steps, doc, CAST(code AS char(4)) AS code, raw, CAST(big AS decimal(38, 0)) AS big, "offset"
FROM (VALUES
    (1, 1, 'Lamp', 9.50, 1.5e0, '2024-01-31', '2024-01-31 10:00:00.123456', '2024-01-31 10:00:00 Asia/Shanghai', true, ARRAY['a', 'b'], MAP(ARRAY['w', 'h'], ARRAY[1, 2]), ROW('Oslo', 150, ROW(1, 2)), ARRAY[ROW(1, 'cut'), ROW(2, 'glue')], '{"k": 1, "l": [1, 2]}', 'ab', X'00ff', 1, 3),
    (2, 1, 'desk', 120.00, NULL, '2024-02-29', '2024-03-01 00:00:00', '2024-03-01 00:00:00 UTC', false, ARRAY['b', NULL], MAP(ARRAY['w'], ARRAY[7]), ROW('北京', 100, NULL), ARRAY[ROW(1, 'saw')], '{"k": "2"}', 'abcd', X'', 22, 2),
    (3, 1, NULL, NULL, 0e0, NULL, NULL, NULL, NULL, ARRAY[], MAP(), NULL, NULL, '[]', NULL, NULL, NULL, NULL),
    (4, 1, 'it''s 100%', -2.25, -3e0, '2023-12-01', '2023-12-01 23:59:59', '2023-12-01 23:59:59 -05:00', true, NULL, NULL, ROW(NULL, NULL, ROW(0, 0)), ARRAY[], NULL, '', X'41', -5, 1),
    (5, 2, 'secret', 0, 1e308, '9999-12-31', '9999-12-31 00:00:00', NULL, true, ARRAY[], MAP(), NULL, NULL, '{secret', 'x', X'00', DECIMAL '99999999999999999999999999999999999999', 0)
) v(id, team, name, price, weight, made, seen, sent, ok, tags, specs, place, steps, doc, code, raw, big, "offset") WHERE TRUE;
CREATE TABLE part AS SELECT * FROM (VALUES (1, 1, 'bulb', 2), (2, 1, 'cord', 1), (3, 2, 'leg', 4), (4, 2, 'top', NULL), (5, 5, 'secret', 0)) v(id, kit, name, n) WHERE TRUE
