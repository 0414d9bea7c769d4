package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.access.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where the catalogs depend on more than SQL. Their rows are compared with PostgreSQL's in catalogs.test. */
class CatalogsTest {
    private static final String OWN_RELATIONS = """
            SELECT c.oid::regclass FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE nspname NOT IN ('pg_catalog', 'information_schema') ORDER BY relname""";

    @TempDir
    Path warehouse;

    private TestConnection quern;

    @BeforeEach
    void create() {
        quern = new TestConnection(warehouse, Map.of());
        quern.runScript("""
                CREATE SCHEMA pay;
                CREATE TABLE t (id BIGINT PRIMARY KEY, name TEXT);
                CREATE TABLE pay.secret (amount INTEGER PRIMARY KEY);
                CREATE VIEW v AS SELECT amount FROM pay.secret""");
    }

    @AfterEach
    void close() {
        quern.close();
    }

    @Test
    void everyColumnOfEveryCatalogCanBeRead() {
        List<String> catalogs = quern.column(
                "SELECT oid::regclass FROM pg_class WHERE relnamespace IN (11, 'information_schema'::regnamespace)");
        assertThat(catalogs).contains("pg_proc", "pg_enum", "information_schema.columns");
        for (String catalog : catalogs) {
            assertThat(quern.column("SELECT count(*) FROM pg_attribute WHERE attrelid = '" + catalog + "'::regclass"))
                    .containsExactly(String.valueOf(
                            quern.run("SELECT * FROM " + catalog).types().size()));
        }
    }

    @Test
    void aStoredSchemaOfACatalogsNameStaysWholeUntilItIsDropped() {
        quern.engine().warehouse().createSchema("information_schema");
        quern.run("CREATE TABLE information_schema.tables AS SELECT 'mine' AS table_name");
        String query = "SELECT table_name FROM information_schema.tables WHERE table_name IN ('mine', 't')";
        assertThat(quern.column(query)).containsExactly("mine");

        quern.run("DROP SCHEMA information_schema CASCADE");

        assertThat(quern.column(query)).containsExactly("t");
    }

    @Test
    void anArrayTypeIsKnownByItsReceiveFunction() {
        assertThat(
                        quern.column(
                                "SELECT typname FROM pg_type JOIN pg_proc p ON p.oid = typreceive WHERE proname = 'array_recv'"))
                .contains("_int4", "_text")
                .doesNotContain("int4");
    }

    @Test
    void anOidOutlastsOtherTablesAndTheProcess() {
        String oids = "SELECT oid FROM pg_class WHERE relname IN ('t', 't_pkey', 'v') ORDER BY relname";
        List<String> before = quern.column(oids);
        quern.runScript("CREATE TABLE a (x INTEGER); INSERT INTO t VALUES (1, 'one'); ALTER TABLE t ADD COLUMN b DATE");
        try (TestConnection other = new TestConnection(warehouse, Map.of())) {
            assertThat(other.column(oids)).isEqualTo(before).hasSize(3).doesNotHaveDuplicates();
        }
    }

    @Test
    void twoNamesWithOneHashGetNeighbouringOids() {
        quern.runScript("CREATE TABLE t160022 (x INTEGER PRIMARY KEY); CREATE TABLE t91442 (y INTEGER PRIMARY KEY)");
        assertThat(quern.column("SELECT 't91442'::regclass::bigint - 't160022'::regclass::bigint"))
                .containsExactly("4");
        assertThat(quern.column("SELECT attname FROM pg_attribute WHERE attrelid = 't91442'::regclass"))
                .containsExactly("y");
    }

    @Test
    void countsRowsAndBytes() {
        quern.runScript("INSERT INTO t SELECT i, 'x' FROM generate_series(1, 100) i; DELETE FROM t WHERE id <= 3");
        assertThat(quern.run("""
                                SELECT n_live_tup, n_dead_tup, reltuples::bigint, pg_table_size(relid) = bytes AND bytes > 0
                                FROM pg_stat_user_tables JOIN pg_class ON oid = relid JOIN sys.tables ON table_name = 't'
                                WHERE relid = 't'::regclass""").rows()).containsExactly(List.of("97", "3", "97", "true"));
    }

    @Test
    void aDamagedTableIsListedWithoutColumnsAndSoIsItsView() throws IOException {
        try (Stream<Path> files = Files.list(warehouse.resolve("pay/secret/metadata"))) {
            for (Path file : files.toList()) {
                Files.writeString(file, "{");
            }
        }
        try (TestConnection other = new TestConnection(warehouse, Map.of())) {
            assertThatThrownBy(() -> other.run("SELECT * FROM pay.secret")).hasMessageContaining("secret");
            assertThat(other.column(OWN_RELATIONS)).containsExactly("pay.secret", "t", "t_pkey", "v");
            assertThat(
                            other.column(
                                    "SELECT column_name FROM information_schema.columns WHERE table_schema IN ('public', 'pay')"))
                    .containsExactlyInAnyOrder("id", "name");
            assertThat(other.column("SELECT relname FROM pg_stat_user_tables WHERE pg_table_size(relid) IS NULL"))
                    .containsExactly("secret");
        }
    }

    @Test
    void aLimitedUserFindsNoTraceOfOtherSchemasOrUsers() {
        quern.runScript("""
                CREATE USER ann PASSWORD 'a long password'; CREATE USER bob PASSWORD 'a long password';
                GRANT SELECT ON SCHEMA public TO ann; DROP VIEW v""");
        String oid = quern.column("SELECT 'pay.secret'::regclass::oid").get(0);
        TestConnection ann = new TestConnection(quern.engine(), user("ann"));

        assertThat(ann.column(OWN_RELATIONS)).containsExactly("t", "t_pkey");
        for (String catalog : ann.column("SELECT oid::regclass FROM pg_class WHERE oid < 16384")) {
            assertThat(ann.run("SELECT * FROM " + catalog).rows().stream().flatMap(List::stream))
                    .doesNotContain("pay", "secret", "secret_pkey", "amount", "bob", oid);
        }
        assertThat(ann.column(
                        "SELECT concat(%1$s::regclass, pg_table_size(%1$s), pg_get_indexdef(%1$s + 1), to_regclass('pay.secret'))"
                                .formatted(oid)))
                .containsExactly(oid);
        assertThatThrownBy(() -> ann.run("SELECT has_table_privilege('bob', 't', 'select')"))
                .hasMessageContaining("there is no user \"bob\"");
    }

    @Test
    void privilegesFollowRolesAndGrants() {
        quern.runScript("""
                CREATE USER ann PASSWORD 'a long password' ROLE writer; CREATE USER "Bob" PASSWORD 'a long password';
                GRANT ALL ON SCHEMA public TO ann""");
        assertThat(quern.column("""
                        SELECT concat(rolname, ' ', has_table_privilege(rolname, 't', 'INSERT'),
                            has_table_privilege(oid, 't'::regclass, 'delete, select'),
                            has_table_privilege(rolname, 't', 'select with grant option'),
                            has_column_privilege(rolname, 't', 'NAME', 'update'),
                            has_any_column_privilege(rolname, 'pay.secret', 'select'),
                            has_schema_privilege(rolname, 'pay', 'create'),
                            has_database_privilege(rolname, 'quern', 'connect'),
                            pg_has_role(rolname, 'ann', 'member'))
                        FROM pg_roles ORDER BY lower(rolname)""")).containsExactly("ann ttftfftt", "Bob ftfftftf", "quern tttttttt");
    }

    @Test
    void aTransactionSeesItsOwnTables() {
        quern.runScript("BEGIN; CREATE TABLE fresh (a INTEGER PRIMARY KEY)");
        assertThat(quern.column(OWN_RELATIONS)).contains("fresh", "fresh_pkey");
        quern.run("ROLLBACK");
        assertThat(quern.column(OWN_RELATIONS)).doesNotContain("fresh", "fresh_pkey");
    }

    @Test
    void aStoredTableKeepsItsNameFromACatalog() {
        quern.runScript("CREATE TABLE pg_user (usename TEXT); INSERT INTO pg_user VALUES ('mine')");
        assertThat(quern.column("SELECT usename FROM pg_user")).containsExactly("mine");
        assertThat(quern.column("SELECT usename FROM pg_catalog.pg_user")).containsExactly("quern");
        assertThat(quern.column("SELECT oid::regclass FROM pg_class WHERE relname = 'pg_user' ORDER BY oid"))
                .containsExactly("pg_catalog.pg_user", "pg_user");
    }

    @Test
    void aViewOfTheCatalogsDescribesItself() {
        quern.run("""
                CREATE VIEW own AS SELECT column_name, table_name::regclass AS owner FROM information_schema.columns
                WHERE table_name = 'own' AND has_column_privilege('t', 'id', 'select')""");
        assertThat(quern.run("SELECT * FROM own ORDER BY 1").rows())
                .containsExactly(List.of("column_name", "own"), List.of("owner", "own"));
    }

    @Test
    void refusesCallsNestedUntilThePlanWouldNotFit() {
        String nested = "oid";
        for (int i = 0; i < 40; i++) {
            nested = "length(format_type(" + nested + ", -1))";
        }
        String query = "SELECT " + nested + " FROM pg_type";
        assertThatThrownBy(() -> quern.run(query)).hasMessageContaining("more than 10,000,000 terms");
    }

    @Test
    void theCatalogsCanOnlyBeRead() {
        for (String change : List.of(
                "DELETE FROM pg_catalog.pg_class",
                "DELETE FROM pg_class",
                "CREATE TABLE information_schema.t (a INTEGER)",
                "DROP SCHEMA pg_catalog")) {
            assertThatThrownBy(() -> quern.run(change)).hasMessageContaining("can only be read");
        }
    }

    private User user(String name) {
        return quern.engine().users().find(name).orElseThrow();
    }
}
