-- The tables of the idle warm-up. Their columns take each stored form: narrow and wide numbers, coded and plain text, and NULLs.
CREATE TABLE places AS
SELECT n AS place, 'Place ' || n AS name, 'Region ' || n % 7 AS region, (n % 90)::float8 / 7 AS size
FROM generate_series(1, 500) AS g(n);

CREATE TABLE people AS
SELECT n * 7919 % 1000003 * 1000000007 AS person, 'P-' || to_hex(n * 7919) AS code,
  'Name ' || to_hex(n * 104729 % 9973) || ' ' || n AS name, nullif('Class ' || n % 6, 'Class 0') AS class,
  DATE '1960-01-01' + (n * 31 % 15000)::int AS born
FROM generate_series(1, {rows} / 4) AS g(n);

CREATE TABLE facts AS
SELECT n AS id, 1 + r % 500 AS place, nullif(p, 7) * 7919 % 1000003 * 1000000007 AS person, 'P-' || to_hex(p * 7919) AS code,
  DATE '2020-01-01' + (n / 300)::int AS day, TIMESTAMP '2020-01-01' + (n * 288 + r % 288) * INTERVAL '1 second' AS moment,
  1 + r % 23 AS units, (nullif(r % 99991, 5) / 100.0)::decimal(12, 2) AS price,
  CASE WHEN r % 19 > 0 THEN r / 977.0::float8 END AS weight, r % 3 = 0 AS flag, 'State ' || r % 11 AS state,
  CASE WHEN r % 17 > 0 THEN CASE WHEN r % 13 = 0 THEN 'Größe ' ELSE 'Note ' END || r || ', part/' || to_hex(r * 31) END AS note
FROM (
  SELECT n, n * n % 1000003 * 48271 % 1000003 AS r, 1 + n * n % 999983 * 16807 % ({rows} / 4 + 21) AS p
  FROM generate_series(1, {rows}) AS g(n)) AS numbers;
