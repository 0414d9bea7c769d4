package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingRightsTest extends SharedWarehouse {
    @Test
    void whatAffectsOthersIsForAdmins() {
        TestConnection ann = user("ann", "writer");

        denied(ann, """
                SET GLOBAL timezone = 'UTC'
                RESET GLOBAL timezone
                SHOW GLOBAL spill_folder
                SET fs.defaultFS = 'file:///'
                SHOW fs.defaultFS
                SET spill_folder = 'elsewhere'
                SHOW spill_folder
                SET runner = hadoop
                SET gc_retention = 0
                SET chunk_bytes = 1
                SET zone_rows = 1
                SET batch_rows = 1
                SET spill_bytes = 1
                SET broadcast_bytes = '1GB'
                SET parallel_servers_target = 1000
                SET parallel_max_servers = 1000
                """);
        assertThat(ann.column("SHOW ALL")).contains("timezone").doesNotContain("spill_folder");

        ann.runScript("SET timezone = 'Europe/Oslo'; SET runner = local; SET column_cache = off; RESET gc_retention");
        assertThat(ann.column("SHOW timezone")).containsExactly("Europe/Oslo");
    }

    @Test
    void everyRouteToASettingHasTheSameRules() {
        TestConnection ann = user("ann", "writer");

        denied(ann, """
                SET LOCAL gc_retention = 0
                SELECT set_config('gc_retention', '0', false)
                SELECT set_config('fs.defaultFS', 'file:///', true)
                SELECT current_setting('spill_folder')
                SELECT current_setting('fs.defaultFS', true)
                """);
        assertThat(ann.column("SELECT current_setting(n, true) FROM (VALUES ('spill_folder'), ('fs.defaultFS')) v(n)"))
                .containsExactly("NULL", "NULL");
        assertThat(ann.column("SELECT name FROM pg_settings"))
                .contains("timezone")
                .doesNotContain("spill_folder");
        assertThatThrownBy(() -> connect("ann").connection().startWith(Map.of("spill_folder", "elsewhere")))
                .hasMessageContaining("only an admin");
        assertThatThrownBy(() -> ann.run("SET SESSION AUTHORIZATION quern")).isInstanceOf(QuernException.class);
        assertThatThrownBy(() -> ann.run("SET ROLE quern")).isInstanceOf(QuernException.class);
        assertThat(ann.column("SELECT current_user")).containsExactly("ann");
    }

    /** An admin who read it would run the call. */
    @Test
    void aViewCannotChangeItsReadersSettings() {
        fails(
                user("ann", "writer"),
                "CREATE VIEW v AS SELECT set_config('timezone', 'Europe/Oslo', false)",
                ErrorCode.NOT_SUPPORTED);
    }

    @Test
    void limitsCanOnlyBeLowered() {
        owner.runScript("""
                SET GLOBAL statement_timeout = '5min';
                SET GLOBAL memory_limit = '64MB';
                SET GLOBAL parallel_degree_limit = 2;
                """);
        TestConnection ann = user("ann", "reader");

        denied(ann, """
                SET statement_timeout = 0
                SET statement_timeout = '6min'
                SET memory_limit = '65MB'
                SET parallel_degree_limit = 3
                """);
        ann.runScript("SET statement_timeout = '1min'; SET statement_timeout = '2min'; SET memory_limit = '32MB'");
        assertThat(ann.column("SHOW memory_limit")).containsExactly("32MB");
    }

    @Test
    void neitherAHintNorTheManualPolicyTakesMoreThreadsThanTheLimit() {
        owner.runScript("SET zone_rows = 10; CREATE TABLE t AS SELECT * FROM generate_series(1, 20000) g(x)");
        int limit = Integer.parseInt(owner.column("SHOW parallel_degree_limit").get(0));
        TestConnection ann = user("ann", "reader");
        String hinted = "SELECT /*+ PARALLEL(%d) */ sum(x) FROM t".formatted(limit + 1);

        assertThat(degree(owner, hinted)).isEqualTo(limit + 1);
        assertThat(degree(ann, hinted)).isEqualTo(limit);
        ann.runScript("SET parallel_degree_policy = manual; SET parallel_degree = 1000");
        assertThat(degree(ann, "SELECT sum(x) FROM t")).isEqualTo(limit);
    }

    @Test
    void theLimitAlsoCapsTheThreadsThatSpellAResult() {
        owner.run("SET GLOBAL parallel_degree_limit = 3");
        TestConnection ann = user("ann", "reader");
        assertThat(ann.connection().outputThreads()).isEqualTo(3);

        ann.run("SET parallel_degree_limit = 1");
        assertThat(ann.connection().outputThreads()).isOne();
    }

    private static int degree(TestConnection session, String sql) {
        session.run(sql);
        return Integer.parseInt(session.column("SELECT dop FROM sys.queries WHERE query_id = last_query_id()")
                .get(0));
    }

    @Test
    void whatAnAdminSetLapsesWithTheRole() {
        TestConnection ann = user("ann", "admin");
        ann.runScript("SET gc_retention = 0; SET timezone = 'Europe/Oslo'");

        owner.run("ALTER USER ann ROLE writer");
        ann.runScript("INSERT INTO sales.orders VALUES (2, 2); VACUUM");

        assertThat(ann.column("SELECT count(*) FROM sales.orders FOR VERSION AS OF 1"))
                .containsExactly("1");
        assertThat(ann.column("SHOW timezone")).containsExactly("Europe/Oslo");
    }
}
