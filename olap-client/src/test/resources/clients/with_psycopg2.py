import io
import threading
import unittest
from datetime import timedelta

import psycopg2
import psycopg2.errors
import psycopg2.extras
from typed import COLUMNS, EMPTY, FULL, RUNS, plain


class Psycopg2(unittest.TestCase):
    def setUp(self):
        self.connection = psycopg2.connect("")
        self.addCleanup(self.connection.close)
        self.cursor = self.connection.cursor()

    def rows(self, sql, values=None):
        self.cursor.execute(sql, values)
        return plain(self.cursor.fetchall())

    def test_every_type_is_read(self):
        for _ in range(RUNS):
            self.assertEqual(self.rows("SELECT * FROM typed ORDER BY id"), [FULL, EMPTY])
        self.assertEqual([column.name for column in self.cursor.description], COLUMNS)
        self.assertEqual(self.cursor.description[5][4:6], (10, 2))

    def test_every_type_is_a_parameter(self):
        for column, value in zip(COLUMNS, FULL):
            self.assertEqual(self.rows(f"SELECT id FROM typed WHERE {column} = %s", [value]), [(1,)], column)
        span = timedelta(days=1, seconds=2)
        self.assertEqual(self.rows("SELECT %s, %s, 2 IN %s", [span, ["a,b", None], (1, 2)]), [(span, ["a,b", None], True)])

    def test_a_transaction_is_seen_only_when_it_commits(self):
        self.cursor.execute("CREATE TABLE two (n INT)")
        self.connection.commit()
        other = psycopg2.connect("")
        self.addCleanup(other.close)
        theirs = other.cursor()
        self.cursor.execute("INSERT INTO two VALUES (100)")
        self.connection.rollback()
        psycopg2.extras.execute_values(self.cursor, "INSERT INTO two VALUES %s", [(1,), (2,)])
        self.cursor.copy_from(io.StringIO("3\n4\n"), "two")
        self.assertEqual(self.rows("SELECT sum(n) FROM two"), [(10,)])
        theirs.execute("SELECT sum(n) FROM two")
        self.assertEqual(theirs.fetchall(), [(None,)])
        self.connection.commit()
        theirs.execute("SELECT sum(n) FROM two")
        self.assertEqual(theirs.fetchall(), [(10,)])

    def test_an_error_has_its_class_and_position(self):
        with self.assertRaises(psycopg2.errors.UndefinedColumn) as caught:
            self.cursor.execute("SELECT 'é', nope FROM typed")
        self.assertEqual(caught.exception.diag.statement_position, "13")
        self.assertRaises(psycopg2.errors.InFailedSqlTransaction, self.cursor.execute, "SELECT 1")
        self.connection.rollback()
        self.assertEqual(self.rows("SELECT 1"), [(1,)])

    def test_a_named_cursor_streams(self):
        with self.connection.cursor("stream") as cursor:
            cursor.execute("SELECT * FROM generate_series(1, 10000)")
            self.assertEqual(sum(n for (n,) in cursor), 50005000)

    def test_a_query_is_cancelled(self):
        done = threading.Event()

        def keep_cancelling():
            while not done.wait(0.1):
                self.connection.cancel()

        self.connection.autocommit = True
        canceller = threading.Thread(target=keep_cancelling)
        canceller.start()
        self.addCleanup(canceller.join)
        self.addCleanup(done.set)
        self.assertRaises(psycopg2.errors.QueryCanceled, self.cursor.execute, "SELECT pg_sleep(60)")


unittest.main()
