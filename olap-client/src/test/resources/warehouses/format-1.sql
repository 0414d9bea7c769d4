-- What wrote format-1.zip, in format version 1. Never write that file again: it stands for users' warehouses.
SET zone_rows = 40;
CREATE TABLE types (
  flag BOOLEAN, small INTEGER, big BIGINT, single REAL, wide DOUBLE, price DECIMAL(12,2), huge DECIMAL(38,4),
  name VARCHAR, day DATE, clock TIME, moment TIMESTAMP, instant TIMESTAMPTZ, raw BYTEA);
INSERT INTO types VALUES
  (true, -7, 9000000000, 1.5, 'NaN', 12.34, 12345678901234567890123456.7891, 'Zoë', '2024-02-29', '23:59:59.5',
   '2024-02-29 12:00:00', '2024-02-29 12:00:00+01', '\x00ff'),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE SCHEMA "Shop";
CREATE TABLE shop."Sales 24" (id INTEGER NOT NULL, sold DATE, amount INTEGER, gone TEXT) PARTITION BY (month(sold)) SORT BY (id DESC);
INSERT INTO shop."Sales 24" SELECT i, DATE '2024-01-01' + i % 50, i * 10, 'x' FROM generate_series(1, 100) s(i);
ALTER TABLE shop."Sales 24" ADD COLUMN note TEXT, DROP COLUMN gone, ALTER COLUMN amount TYPE BIGINT;
INSERT INTO shop."Sales 24" VALUES (101, NULL, 5000000000, 'late');
CREATE VIEW total AS SELECT sum(amount) AS amount FROM shop."Sales 24";
CREATE TABLE empty (id INTEGER);
