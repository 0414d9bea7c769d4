package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.statement.Checker;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.type.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RightsTest extends SharedWarehouse {
    /** They all work in this order, for a user who may write to the schema. */
    private static final String CHANGES = """
            INSERT INTO sales.orders VALUES (2, 20)
            UPDATE sales.orders SET amount = 11 WHERE id = 1
            DELETE FROM sales.orders WHERE id = 2
            MERGE INTO sales.orders o USING (SELECT 3 AS id) n ON o.id = n.id WHEN NOT MATCHED THEN INSERT VALUES (3, 3)
            EXPLAIN ANALYZE INSERT INTO sales.orders VALUES (4, 40)
            EXPLAIN ANALYZE CREATE TABLE sales.explained AS SELECT 1 AS x
            ALTER TABLE sales.orders COMPACT
            ALTER TABLE sales.orders ROLLBACK TO VERSION 1
            ALTER TABLE sales.orders ADD COLUMN note text
            VACUUM sales.orders
            TRUNCATE sales.orders
            CREATE TABLE sales.more (x int)
            CREATE TABLE IF NOT EXISTS sales.orders (x int)
            CREATE TABLE sales.copied AS SELECT * FROM sales.orders
            CREATE OR REPLACE VIEW sales.v AS SELECT 1 AS x
            DROP VIEW IF EXISTS sales.v
            DROP TABLE sales.orders
            DROP SCHEMA sales CASCADE
            CREATE SCHEMA sales
            """;

    @Test
    void onlyAWriterWithAFullGrantChangesASchema() {
        TestConnection reader = user("ann", "reader", "ALL ON SCHEMA sales");
        denied(reader, CHANGES + "VACUUM\nREFRESH");
        denied(user("bob", "writer", "SELECT ON SCHEMA sales"), CHANGES);
        denied(user("cy", "writer", "ALL ON SCHEMA payroll"), CHANGES);
        assertThat(reader.run("SELECT * FROM sales.orders").rows()).containsExactly(List.of("1", "10"));
        assertThat(reader.column("SHOW TABLES")).hasSize(1);

        CHANGES.lines().forEach(user("di", "writer", "ALL ON SCHEMA sales")::run);
        assertThat(reader.column("SHOW TABLES")).isEmpty();
    }

    @Test
    void aRefusalDoesNotTellWhetherTheSchemaOrTableExists() {
        TestConnection ann = user("ann", "writer", "ALL ON SCHEMA sales");
        String statements = """
                SELECT * FROM payroll.wages
                SELECT salry FROM PAYROLL.wages
                SELECT * FROM payroll.wage
                SELECT (SELECT max(salary) FROM payroll.wages)
                SELECT * FROM payroll.wages FOR VERSION AS OF 1
                WITH w AS (TABLE payroll.wages) SELECT count(*) FROM w
                EXPLAIN SELECT * FROM payroll.wages
                DESCRIBE payroll.wages
                SHOW CREATE TABLE payroll.wages
                SHOW CREATE VIEW payroll.wages
                SHOW TABLES FROM payroll
                SHOW VIEWS FROM payroll
                INSERT INTO sales.orders SELECT * FROM payroll.wages
                CREATE VIEW sales.v AS SELECT * FROM payroll.wages
                CREATE TABLE IF NOT EXISTS payroll.wages (x int)
                ALTER TABLE IF EXISTS payroll.wages ADD COLUMN x int
                DROP TABLE IF EXISTS sales.orders, payroll.wages
                CREATE SCHEMA IF NOT EXISTS payroll
                DROP SCHEMA IF EXISTS payroll
                REFRESH payroll.wages
                """;
        List<String> before = refusals(ann, statements);
        owner.run("DROP SCHEMA payroll CASCADE");

        assertThat(refusals(ann, statements)).isEqualTo(before);
        assertThat(ann.column("SELECT count(*) FROM sales.orders")).containsExactly("1");
    }

    private static List<String> refusals(TestConnection session, String statements) {
        return statements
                .lines()
                .map(sql -> fails(session, sql, ErrorCode.PERMISSION_DENIED))
                .toList();
    }

    @Test
    void noListingOrHintNamesWhatIsHidden() throws IOException {
        Path files = Files.createDirectory(folder.resolve("files"));
        owner.run("COPY payroll.wages TO '%s/a.parquet'".formatted(files));
        owner.connection().attach(new TableName("payroll", "bonuses"), files.toString());
        owner.runScript("CREATE VIEW payroll.top AS SELECT * FROM payroll.wages; CREATE SCHEMA payrolls");
        TestConnection ann = user("ann", "writer", "ALL ON SCHEMA public, sales, payrolls");
        owner.run("DROP SCHEMA payrolls");

        StringBuilder seen = new StringBuilder();
        for (String sql : List.of("SHOW SCHEMAS", "SHOW TABLES", "SHOW VIEWS", "REFRESH", "VACUUM")) {
            seen.append(ann.run(sql));
        }
        for (String schema : List.of("sys", "pg_catalog", "information_schema")) {
            for (List<String> table : ann.run("SHOW TABLES FROM " + schema).rows()) {
                seen.append(ann.run("SELECT * FROM %s.%s".formatted(schema, table.get(1))));
            }
        }
        seen.append(ann.connection().names());

        assertThat(seen.toString().replace("payrolls", ""))
                .contains("orders")
                .doesNotContain("payroll", "wages", "bonuses", "salary");
        assertThat(fails(ann, "SELECT * FROM wages", ErrorCode.UNKNOWN_TABLE)).doesNotContain("payroll");
        assertThat(fails(ann, "SELECT * FROM orders", ErrorCode.UNKNOWN_TABLE)).contains("sales.orders");
        for (String sql : List.of("TABLE payrolls.t", "CREATE TABLE payrolls.t (x int)", "DROP VIEW payrolls.v")) {
            assertThat(fails(ann, sql, ErrorCode.UNKNOWN_SCHEMA)).doesNotContain("Closest");
        }
    }

    @Test
    void noCatalogFunctionDescribesWhatIsHidden() {
        owner.run("CREATE VIEW payroll.top AS SELECT * FROM payroll.wages");
        String table = owner.column("SELECT 'payroll.wages'::regclass::oid").get(0);
        String view = owner.column("SELECT 'payroll.top'::regclass::oid").get(0);
        TestConnection ann = user("ann", "reader", "USAGE ON SCHEMA sales");
        user("bob", "reader");

        for (String call : List.of(
                "to_regclass('payroll.wages')",
                "to_regnamespace('payroll')",
                "to_regrole('bob')",
                "pg_relation_size(" + table + ")",
                "pg_get_viewdef(" + view + ")")) {
            assertThat(owner.column("SELECT " + call)).doesNotContain("NULL");
            assertThat(ann.column("SELECT " + call)).as(call).containsExactly("NULL");
        }
        assertThat(ann.column("SELECT " + table + "::regclass::text")).containsExactly(table);
        assertThat(fails(ann, "SELECT 'payroll.wage'::regclass", ErrorCode.UNKNOWN_TABLE))
                .doesNotContain("wages");
    }

    @Test
    void preparedStatementsAndCursorsKeepNoRights() {
        TestConnection ann = user("ann", "writer");
        ann.runScript("""
                SET search_path = payroll, sales;
                PREPARE reading AS TABLE wages;
                PREPARE writing AS DELETE FROM orders;
                DECLARE kept SCROLL CURSOR WITH HOLD FOR TABLE wages;
                FETCH ALL FROM kept;
                """);

        owner.run("GRANT USAGE ON SCHEMA sales TO ann");

        fails(ann, "EXECUTE reading", ErrorCode.UNKNOWN_TABLE);
        denied(ann, """
                EXECUTE writing
                EXPLAIN ANALYZE EXECUTE writing
                FETCH BACKWARD 1 FROM kept
                DECLARE fresh CURSOR WITH HOLD FOR TABLE payroll.wages
                COPY payroll.wages TO STDOUT
                COPY orders FROM STDIN
                """);
        assertThat(ann.column("SELECT current_schemas(false)")).containsExactly("{sales}");
        ann.run("RESET search_path");
        assertThat(fails(ann, "TABLE orders", ErrorCode.UNKNOWN_TABLE)).contains("sales.orders");
    }

    @Test
    void aViewIsReadWithTheRightsOfItsReader() {
        owner.runScript("""
                CREATE VIEW sales.pay AS SELECT sum(salary) AS total FROM payroll.wages;
                CREATE VIEW sales.nested AS SELECT * FROM sales.pay;
                """);
        TestConnection ann = user("ann", "reader", "USAGE ON SCHEMA sales");

        denied(ann, "TABLE sales.pay\nTABLE sales.nested\nDESCRIBE sales.pay\nEXPLAIN TABLE sales.nested");
        owner.run("GRANT USAGE ON SCHEMA payroll TO ann");
        assertThat(ann.column("TABLE sales.nested")).containsExactly("987654");
    }

    @Test
    void aViewInAnotherSchemaIsNeitherBrokenNorDroppedNorNamed() {
        owner.runScript("""
                ALTER TABLE sales.orders ADD COLUMN extra int;
                CREATE VIEW sales.mine AS SELECT id FROM sales.orders;
                CREATE VIEW payroll.through AS SELECT id FROM sales.mine;
                CREATE VIEW payroll.direct AS SELECT amount, extra FROM sales.orders;
                """);
        TestConnection ann = user("ann", "writer", "ALL ON SCHEMA sales");

        assertThat(refusals(ann, """
                DROP TABLE sales.orders
                DROP TABLE sales.orders CASCADE
                DROP VIEW sales.mine CASCADE
                DROP SCHEMA sales CASCADE
                ALTER TABLE sales.orders DROP COLUMN id CASCADE
                ALTER TABLE sales.orders RENAME COLUMN amount TO total
                ALTER TABLE sales.orders ROLLBACK TO VERSION 1
                """)).noneMatch(message -> message.contains("payroll"));
        assertThat(owner.column("TABLE payroll.through")).containsExactly("1");
        assertThat(owner.column("TABLE payroll.direct")).containsExactly("10");
    }

    @Test
    void vacuumOfAllLeavesWhatTheUserCanOnlyRead() {
        owner.runScript("""
                INSERT INTO sales.orders VALUES (2, 2);
                INSERT INTO payroll.wages VALUES (2, 2);
                SET GLOBAL gc_retention = 0;
                """);
        user("ann", "writer", "ALL ON SCHEMA sales", "SELECT ON SCHEMA payroll").run("VACUUM");

        assertThat(owner.column("SELECT table_name FROM sys.snapshots ORDER BY 1"))
                .containsExactly("payroll.wages", "payroll.wages", "sales.orders");
    }

    @Test
    void onlyAdminsReachFiles() throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), "x\n7\n");
        Path out = folder.resolve("out.csv");
        TestConnection ann = user("ann", "writer");

        denied(ann, """
                SELECT * FROM '%1$s'
                SELECT * FROM '%1$s.missing'
                DESCRIBE '%1$s'
                EXPLAIN SELECT * FROM '%1$s'
                CREATE TABLE t AS SELECT * FROM '%1$s'
                COPY sales.orders TO '%2$s'
                ALTER TABLE sales.orders SET REPLICA 2
                """.formatted(file, out));
        Connection connection = ann.connection();
        LoadRequest load = new LoadRequest(
                TableName.of("t"), new LoadRequest.Jdbc("jdbc:nothing:", "SELECT 1"), LoadRequest.Mode.APPEND);
        assertThatThrownBy(() -> connection.load(load, LoadProgress.NONE)).hasMessageContaining("only an admin");
        assertThatThrownBy(() -> connection.attach(TableName.of("t"), folder.toString()))
                .hasMessageContaining("only an admin");
        assertThatThrownBy(() -> connection.check(new TableName("sales", "orders"), Checker.Reach.CURRENT))
                .hasMessageContaining("only an admin");
        assertThat(out).doesNotExist();

        assertThat(user("root", "admin").column("SELECT * FROM '%s'".formatted(file)))
                .containsExactly("7");
    }

    @Test
    void onlyAdminsSeeTheQueriesOfOthers() {
        user("ann", "reader").run("SELECT id AS of_ann FROM sales.orders");
        TestConnection bob = user("bob", "reader");
        bob.run("SELECT 1 AS of_bob");

        assertThat(bob.column("SELECT DISTINCT \"user\" FROM sys.queries")).containsExactly("bob");
        assertThat(bob.column("SELECT DISTINCT \"user\" FROM sys.statements")).containsExactly("bob");
        assertThat(bob.column("SELECT table_name FROM sys.scans")).doesNotContain("sales.orders");
        assertThat(user("root", "admin").column("SELECT DISTINCT \"user\" FROM sys.queries"))
                .contains("ann", "bob", "quern");

        owner.run("DROP USER ann");
        assertThat(user("ann", "reader").column("SELECT text FROM sys.queries"))
                .noneMatch(text -> text.contains("of_ann"));
    }
}
