-- What wrote format-2.zip after format-1.sql, in format version 2. Never write that file again.
SET zone_rows = 40;
CREATE TABLE accounts (id BIGINT, v BIGINT NOT NULL, CONSTRAINT account_key PRIMARY KEY (id));
INSERT INTO accounts SELECT i, i FROM generate_series(1, 100) s(i);
UPDATE accounts SET v = -v WHERE id <= 10;
DELETE FROM accounts WHERE id > 90 OR id = 1;
TRUNCATE accounts;
ALTER TABLE accounts ROLLBACK TO VERSION 4;
SET GLOBAL statement_timeout = '1h';
CREATE TABLE log (id INTEGER);
INSERT INTO log VALUES (1);
INSERT INTO log VALUES (2);
-- The next statement ran 48 times, so that the first snapshots are archived.
ALTER TABLE log ROLLBACK TO VERSION 2;
