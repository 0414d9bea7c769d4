import os
import unittest

import pyodbc
from typed import COLUMNS, EMPTY, FULL, RUNS, plain

# ODBC has no type for a moment, so the driver gives the time on the session's clock.
ON_THE_CLOCK = FULL[:11] + (FULL[11].replace(tzinfo=None),) + FULL[12:]


class Odbc(unittest.TestCase):
    def connect(self, options=""):
        place = "Server={PGHOST};Port={PGPORT};Database={PGDATABASE};Uid={PGUSER};Pwd={PGPASSWORD}".format(**os.environ)
        connection = pyodbc.connect(f"Driver={{PostgreSQL Unicode}};{place};BoolsAsChar=0;{options}")
        self.addCleanup(connection.close)
        return connection.cursor()

    def test_tables_columns_and_keys_are_listed(self):
        cursor = self.connect()
        self.assertEqual([tuple(row[:4]) for row in cursor.tables(schema="shop")], [("quern", "shop", "orders", "TABLE")])
        self.assertEqual([row.table_name for row in cursor.tables(schema="public", tableType="VIEW")], ["cheap"])
        self.assertEqual([row.column_name for row in cursor.columns("typed")], COLUMNS)
        self.assertEqual([row.column_name for row in cursor.primaryKeys("orders", schema="shop")], ["id", "line"])
        self.assertEqual([row.column_name for row in cursor.statistics("orders", schema="shop")], ["id", "line"])
        self.assertEqual(list(cursor.foreignKeys(foreignTable="orders", foreignSchema="shop")), [])

    def test_every_type_is_read(self):
        for options in ["", "UseDeclareFetch=1;Fetch=1"]:
            cursor = self.connect(options)
            for _ in range(RUNS):
                self.assertEqual(plain(cursor.execute("SELECT * FROM typed ORDER BY id")), [ON_THE_CLOCK, EMPTY])

    def test_every_type_is_a_parameter(self):
        cursor = self.connect()
        for column, value in zip(COLUMNS, ON_THE_CLOCK):
            for _ in range(RUNS):
                self.assertEqual(plain(cursor.execute(f"SELECT id FROM typed WHERE {column} = ?", value)), [(1,)], column)

    def test_a_date_escape_is_answered(self):
        cursor = self.connect()
        before = cursor.execute("SELECT {fn timestampadd(SQL_TSI_DAY, -1, stamp)} FROM typed WHERE id = 1").fetchval()
        self.assertEqual(before, FULL[10].replace(day=1))

    def test_a_failed_statement_spares_its_transaction(self):
        cursor = self.connect()
        cursor.execute("CREATE TABLE four (n INT NOT NULL)")
        cursor.executemany("INSERT INTO four VALUES (?)", [(1,), (2,)])
        self.assertRaises(pyodbc.IntegrityError, cursor.execute, "INSERT INTO four VALUES (NULL)")
        cursor.commit()
        cursor.execute("DELETE FROM four")
        cursor.rollback()
        self.assertEqual(cursor.execute("SELECT sum(n) FROM four").fetchval(), 3)


unittest.main()
