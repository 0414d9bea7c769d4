package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.ErrorCode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UserStatementsTest extends SharedWarehouse {
    private boolean logsIn(String name, String password) {
        return owner.engine().users().login(name).accept(password).isPresent();
    }

    private List<String> listed(TestConnection session) {
        return session.run("SHOW USERS").rows().stream()
                .map(row -> String.join("|", row.subList(0, 5)))
                .toList();
    }

    @Test
    void usersAreCreatedAlteredAndDropped() {
        owner.runScript("""
                CREATE USER Ann PASSWORD 'it''s å';
                CREATE USER IF NOT EXISTS ann ROLE admin;
                CREATE ROLE "bob@example.org" WITH LOGIN ENCRYPTED PASSWORD 'b' IN ROLE writer;
                CREATE USER cy SUPERUSER;
                CREATE USER reader;
                GRANT ALL PRIVILEGES ON SCHEMA Sales TO "bob@example.org";
                GRANT SELECT ON ALL TABLES IN SCHEMA payroll, sales TO "bob@example.org", reader;
                """);
        assertThat(logsIn("ann", "it's å")).isTrue();
        assertThat(listed(owner))
                .containsExactly(
                        "Ann|reader|true|*|",
                        "bob@example.org|writer|true|payroll, sales|sales",
                        "cy|admin|false|*|*",
                        "reader|reader|false|payroll, sales|");

        owner.runScript("""
                ALTER USER ann WITH ROLE writer PASSWORD 'new';
                ALTER ROLE "bob@example.org" PASSWORD NULL;
                DROP USER IF EXISTS cy, nobody, reader;
                """);
        assertThat(logsIn("ann", "it's å")).isFalse();
        assertThat(logsIn("ann", "new")).isTrue();
        assertThat(logsIn("bob@example.org", "b")).isFalse();
        assertThat(listed(owner)).hasSize(2).startsWith("Ann|writer|true|*|*");
    }

    @Test
    void mistakesAreExplainedAndChangeNothing() {
        owner.run("CREATE USER ann");
        List<String> before = listed(owner);

        fails(owner, "CREATE USER ANN", ErrorCode.DUPLICATE_USER);
        assertThat(fails(owner, "DROP USER ann, anne", ErrorCode.UNKNOWN_USER)).contains("anne");
        assertThat(fails(owner, "ALTER USER anne ROLE admin", ErrorCode.UNKNOWN_USER))
                .contains("Closest match: \"ann\"");
        fails(owner, "GRANT USAGE ON SCHEMA sales TO ann, anne", ErrorCode.UNKNOWN_USER);
        fails(owner, "GRANT USAGE ON SCHEMA sales, slaes TO ann", ErrorCode.UNKNOWN_SCHEMA);
        fails(owner, "REVOKE ALL ON SCHEMA payrol FROM ann", ErrorCode.UNKNOWN_SCHEMA);
        for (String name : List.of("public", "current_user", "x".repeat(64), "\"a\nb\"")) {
            fails(owner, "CREATE USER " + name, ErrorCode.INVALID_NAME);
        }
        for (String password : List.of("", "x".repeat(1025), "md5" + "0".repeat(32), "SCRAM-SHA-256$4096:abc")) {
            fails(owner, "ALTER USER ann PASSWORD '" + password + "'", ErrorCode.INVALID_PARAMETER);
        }
        fails(owner, "CREATE USER quern ROLE reader", ErrorCode.INVALID_PARAMETER);
        for (String sql : List.of(
                "ALTER USER ann", "CREATE USER b ROLE boss", "CREATE USER b ROLE reader ROLE admin", "DROP USER")) {
            fails(owner, sql, ErrorCode.SYNTAX_ERROR);
        }
        for (String sql : List.of(
                "CREATE ROLE analysts",
                "GRANT writer TO ann",
                "GRANT SELECT ON sales.orders TO ann",
                "GRANT SELECT, INSERT ON ALL TABLES IN SCHEMA sales TO ann",
                "GRANT USAGE ON SCHEMA sales TO PUBLIC",
                "GRANT USAGE ON SCHEMA sales TO ann WITH GRANT OPTION",
                "REVOKE USAGE ON SCHEMA sys FROM ann")) {
            fails(owner, sql, ErrorCode.NOT_SUPPORTED);
        }
        assertThat(listed(owner)).isEqualTo(before);
    }

    @Test
    void anAdminWhoCanLogInAlwaysRemains() {
        owner.runScript("CREATE USER ann PASSWORD 'a' ROLE admin; CREATE USER locked ROLE admin");
        for (String sql : List.of("DROP USER ann", "ALTER USER ann ROLE writer", "ALTER USER ann PASSWORD NULL")) {
            fails(owner, sql, ErrorCode.HAS_DEPENDENTS);
        }
        owner.runScript("ALTER USER locked PASSWORD 'l'; DROP USER ann");
    }

    @Test
    void othersMayChangeOnlyTheirOwnPassword() {
        TestConnection ann = user("ann", "writer");
        user("bob", "reader");

        ann.run("ALTER USER ANN PASSWORD 'one'");
        assertThat(logsIn("ann", "one")).isTrue();
        ann.run("ALTER USER CURRENT_USER PASSWORD 'two'");
        assertThat(logsIn("ann", "two")).isTrue();
        denied(ann, """
                ALTER USER bob PASSWORD 'x'
                ALTER USER nobody PASSWORD 'x'
                ALTER USER ann PASSWORD 'x' ROLE admin
                ALTER USER ann PASSWORD NULL
                CREATE USER cy
                DROP USER bob
                GRANT ALL SCHEMAS TO ann
                REVOKE ALL SCHEMAS FROM bob
                """);
        assertThat(listed(ann)).containsExactly("ann|writer|true|*|*");
    }

    @Test
    void revokingNeverOpensASchema() {
        TestConnection ann = user("ann", "reader");

        owner.runScript("REVOKE USAGE ON SCHEMA payroll FROM ann; CREATE SCHEMA later");
        assertThat(ann.column("SHOW SCHEMAS")).containsExactly("public", "sales");
        owner.run("REVOKE ALL ON SCHEMA public, sales FROM ann CASCADE");
        assertThat(ann.column("SHOW SCHEMAS")).isEmpty();
        owner.run("GRANT ALL SCHEMAS TO ann");
        assertThat(ann.column("SHOW SCHEMAS")).hasSize(4);
        owner.run("REVOKE ALL SCHEMAS FROM ann");
        assertThat(ann.column("SHOW SCHEMAS")).isEmpty();
        assertThat(ann.column("SELECT 1")).containsExactly("1");
    }

    @Test
    void anotherProcessChangesAnOpenConnectionAtOnce() {
        TestConnection ann = user("ann", "writer");
        ann.run("INSERT INTO payroll.wages VALUES (2, 2)");

        try (TestConnection other = new TestConnection(folder.resolve("warehouse"), Map.of())) {
            other.run("ALTER USER ann ROLE reader");
            denied(ann, "DELETE FROM payroll.wages");
            other.run("GRANT USAGE ON SCHEMA sales TO ann");
            denied(ann, "SELECT * FROM payroll.wages");
            other.runScript("DROP USER ann; CREATE USER ann ROLE admin");
            fails(ann, "SELECT 1", ErrorCode.LOGIN_FAILED);
        }
    }

    @Test
    void aTransactionsChangesAppearTogetherOrNotAtAll() {
        TestConnection root = user("root", "admin");
        owner.runScript("BEGIN; CREATE USER gone; ROLLBACK");
        owner.runScript("""
                BEGIN;
                CREATE USER ann PASSWORD 'a';
                SAVEPOINT s;
                ALTER USER ann ROLE admin;
                ROLLBACK TO s;
                GRANT USAGE ON SCHEMA sales TO ann;
                """);
        assertThat(listed(owner)).hasSize(2).contains("ann|reader|true|sales|");
        assertThat(listed(root)).hasSize(1);
        assertThat(logsIn("ann", "a")).isFalse();

        root.run("CREATE USER meanwhile");
        owner.run("COMMIT");
        assertThat(listed(root)).hasSize(3).contains("ann|reader|true|sales|");

        owner.runScript("BEGIN; DROP USER meanwhile; CREATE USER bob");
        root.run("CREATE USER bob");
        fails(owner, "COMMIT", ErrorCode.DUPLICATE_USER);
        assertThat(owner.column("SHOW USERS")).containsExactly("ann", "bob", "meanwhile", "root");
    }

    @Test
    void usersAndTablesShareNoTransaction() {
        owner.runScript("BEGIN; CREATE USER ann");
        fails(owner, "INSERT INTO sales.orders VALUES (2, 2)", ErrorCode.NOT_ATOMIC);
        owner.runScript("ROLLBACK; BEGIN; INSERT INTO sales.orders VALUES (2, 2)");
        fails(owner, "CREATE USER ann", ErrorCode.NOT_ATOMIC);
        owner.runScript("ROLLBACK; BEGIN READ ONLY");
        fails(owner, "CREATE USER ann", ErrorCode.READ_ONLY);
        owner.run("ROLLBACK");

        assertThat(listed(owner)).isEmpty();
    }

    @Test
    void aTransactionDoesNotOutliveItsRights() {
        TestConnection ann = user("ann", "writer");
        TestConnection root = user("root", "admin");
        ann.runScript("BEGIN; DELETE FROM payroll.wages");
        root.runScript("BEGIN; CREATE USER spare ROLE admin");

        owner.runScript("GRANT ALL ON SCHEMA sales TO ann; ALTER USER root ROLE writer");

        denied(ann, "COMMIT");
        denied(root, "COMMIT");
        assertThat(owner.column("TABLE payroll.wages")).hasSize(1);
        assertThat(owner.column("SHOW USERS")).containsExactly("ann", "root");
    }

    @Test
    void noPasswordIsLoggedOrRepeated() {
        owner.runScript("CREATE USER ann PASSWORD 'hunter2'; ALTER USER ann PASSWORD $$hunter2$$");
        for (String sql : List.of(
                "CREATE USER bob PASWORD 'hunter2'",
                "ALTER USER ann 'hunter2'",
                "ALTER USER ann PASSWORD hunter2",
                "ALTER USER ann PASSWORD \"hunter2\"",
                "ALTER USER ann PASSWORD 'it' hunter2 's'",
                "ALTER USER ann ROLE hunter2")) {
            assertThat(fails(owner, sql, ErrorCode.SYNTAX_ERROR)).doesNotContain("hunter2");
        }

        assertThat(owner.column("SELECT text FROM sys.queries")).contains("CREATE USER ann PASSWORD '***'");
        for (String table : List.of("queries", "statements", "users")) {
            assertThat(owner.run("SELECT * FROM sys." + table).rows().toString())
                    .doesNotContain("hunter2", "SCRAM");
        }
    }
}
