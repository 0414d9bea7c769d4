import unittest

import psycopg
from typed import COLUMNS, EMPTY, FULL, RUNS, plain


class Psycopg(unittest.TestCase):
    def setUp(self):
        self.connection = psycopg.connect("")
        self.addCleanup(self.connection.close)

    def rows(self, sql, values=None, binary=False):
        return plain(self.connection.execute(sql, values, binary=binary).fetchall())

    def test_every_type_is_read_as_text_and_in_binary(self):
        for binary in [False] * RUNS + [True] * RUNS:
            self.assertEqual(self.rows("SELECT * FROM typed ORDER BY id", binary=binary), [FULL, EMPTY])

    def test_every_type_is_a_parameter_as_text_and_in_binary(self):
        for mark in ["%t", "%b"] * RUNS:
            for column, value in zip(COLUMNS, FULL):
                self.assertEqual(self.rows(f"SELECT id FROM typed WHERE {column} = {mark}", [value]), [(1,)], column)
            self.assertEqual(self.rows(f"SELECT id FROM typed WHERE id = ANY({mark})", [[2, 3]]), [(2,)])

    def test_batches_copies_and_savepoints_make_one_transaction(self):
        cursor = self.connection.cursor()
        cursor.execute("CREATE TABLE three AS SELECT * FROM typed LIMIT 0")
        cursor.executemany(f"INSERT INTO three VALUES ({', '.join(['%s'] * len(FULL))})", [FULL, EMPTY] * RUNS)
        with cursor.copy("COPY three FROM STDIN") as copy:
            copy.write_row(FULL)
        with self.assertRaises(psycopg.errors.DivisionByZero), self.connection.transaction():
            cursor.execute("DELETE FROM three")
            cursor.execute("SELECT 1 / 0")
        self.connection.commit()
        self.assertEqual(self.rows("SELECT * FROM three ORDER BY id"), [FULL] * (RUNS + 1) + [EMPTY] * RUNS)

    def test_a_binary_copy_is_read(self):
        with self.connection.cursor().copy("COPY (SELECT id, price, day FROM typed ORDER BY 1) TO STDOUT BINARY") as copy:
            copy.set_types(["int4", "numeric", "date"])
            self.assertEqual(list(copy.rows()), [(1, FULL[5], FULL[8]), (2, None, None)])

    def test_a_named_cursor_takes_parameters(self):
        with self.connection.cursor("stream") as cursor:
            cursor.execute("SELECT * FROM generate_series(1, %s)", [1000])
            self.assertEqual(cursor.fetchmany(2), [(1,), (2,)])
            self.assertEqual(len(cursor.fetchall()), 998)

    def test_a_type_is_looked_up(self):
        found = psycopg.types.TypeInfo.fetch(self.connection, "numeric")
        self.assertEqual((found.oid, found.array_oid), (1700, 1231))


unittest.main()
