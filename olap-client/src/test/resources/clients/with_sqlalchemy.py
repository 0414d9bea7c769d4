import unittest

import pandas
import sqlalchemy
from typed import COLUMNS, EMPTY, FULL, RUNS, plain


class SqlAlchemy(unittest.TestCase):
    def setUp(self):
        self.engine = sqlalchemy.create_engine("postgresql+psycopg2://")
        self.addCleanup(self.engine.dispose)

    def test_schemas_tables_columns_and_keys_are_listed(self):
        inspector = sqlalchemy.inspect(self.engine)
        self.assertEqual(inspector.default_schema_name, "public")
        self.assertIn("shop", inspector.get_schema_names())
        self.assertEqual(inspector.get_table_names("shop"), ["orders"])
        self.assertEqual(inspector.get_view_names(), ["cheap"])
        self.assertIn("price < 0", inspector.get_view_definition("cheap"))
        self.assertEqual(
            [(column["name"], str(column["type"]), column["nullable"]) for column in inspector.get_columns("orders", "shop")],
            [("id", "BIGINT", False), ("line", "INTEGER", False), ("note", "TEXT", False)],
        )
        self.assertEqual(inspector.get_pk_constraint("orders", "shop")["constrained_columns"], ["id", "line"])
        self.assertEqual(inspector.get_foreign_keys("orders", "shop"), [])
        self.assertEqual(inspector.get_indexes("orders", "shop"), [])

    def test_a_reflected_table_is_queried(self):
        typed = sqlalchemy.Table("typed", sqlalchemy.MetaData(), autoload_with=self.engine)
        self.assertEqual([column.name for column in typed.columns], COLUMNS)
        self.assertEqual((typed.c.price.type.precision, typed.c.price.type.scale), (10, 2))
        self.assertTrue(typed.c.moment.type.timezone)
        with self.engine.connect() as connection:
            for _ in range(RUNS):
                self.assertEqual(plain(connection.execute(typed.select().order_by(typed.c.id))), [FULL, EMPTY])

    def test_pandas_reads_queries_and_tables(self):
        frame = pandas.read_sql("SELECT COUNT(*), max(stamp) AS latest FROM typed WHERE id <= %(most)s", self.engine, params={"most": 2})
        self.assertEqual(frame.to_dict("records"), [{"count": 2, "latest": FULL[10]}])
        self.assertEqual(list(pandas.read_sql("typed", self.engine).columns), COLUMNS)

    def test_pandas_writes_and_replaces_a_table(self):
        frame = pandas.DataFrame({"n": [1, 2], "x": [0.5, None], "s": ["a", "b"], "t": pandas.to_datetime(["2024-01-02"] * 2)})
        for mode in ["fail", "replace", "append"]:
            frame.to_sql("frame", self.engine, if_exists=mode)
        stored = pandas.read_sql("SELECT * FROM frame ORDER BY n", self.engine, index_col="index")
        self.assertEqual(stored.to_csv(), frame.loc[[0, 0, 1, 1]].to_csv(index_label="index"))


unittest.main()
