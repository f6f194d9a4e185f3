-- The ends of each type's range, and its oddest values.
CREATE TYPE mood AS ENUM ('sad', 'glad');
CREATE TABLE extremes (
  small int2, whole int4, big int8, money numeric(12, 2), wide numeric(100, 0), fine numeric(100, 100), wider numeric(400, 0),
  free numeric, single float4, twofold float8, words text, bounded varchar(9), padded char(3), day date, moment timestamp,
  instant timestamptz, clock time, span interval, truth bool, token uuid, mood mood, doc jsonb, raw json);
INSERT INTO extremes VALUES
  (-32768, -2147483648, -9223372036854775808, -9999999999.99, -9.9e99, -1e-100, -9e399, -9e131071, '-3.4e38', '-1.7e308',
   '', '\', '%', '4714-11-24 BC', '4714-11-24 BC', '4714-11-24 00:00+00 BC', '00:00', '-178000000 years', false,
   '00000000-0000-0000-0000-000000000000', 'sad', '"a scalar"', '"\u0000"'),
  (32767, 2147483647, 9223372036854775807, 9999999999.99, 9.9e99, 0.99, 9e399, 9e131071, '3.4e38', '1.7e308',
   repeat('ßİ😀%_ ', 500), 'ǅ', '  x', '5874897-12-31', '294276-12-31 23:59:59', '294276-12-31 23:59:59+00', '24:00',
   '178000000 years 2147483647 days 2562047788 hours', true, 'ffffffff-ffff-ffff-ffff-ffffffffffff', 'glad', '[[], {}]', '[]'),
  (0, 0, 0, 0, 0, 1e-100, 0, 1e-16383, '1e-45', '5e-324', ' ', '', '', 'infinity', 'infinity', 'infinity', '12:00', '0', NULL,
   NULL, NULL, 'null', 'null'),
  (-1, -1, -1, 'NaN', 'NaN', 'NaN', 'NaN', 'NaN', 'NaN', 'NaN', '(', '[', '1', '-infinity', '-infinity', '-infinity', NULL, NULL,
   NULL, NULL, NULL, '{"": 1e400}', '{"": 1}'),
  (NULL, NULL, NULL, 0.01, 1, NULL, NULL, 'Infinity', 'Infinity', '-Infinity', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
   NULL, NULL, NULL, NULL, NULL)
