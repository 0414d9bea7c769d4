package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse with the tables {@code sales.orders} and {@code payroll.wages}, for tests with several users. */
abstract class SharedWarehouse {
    @TempDir
    Path folder;

    TestConnection owner;

    @BeforeEach
    void fill() {
        owner = new TestConnection(folder.resolve("warehouse"), Map.of());
        owner.runScript("""
                CREATE SCHEMA sales;
                CREATE SCHEMA payroll;
                CREATE TABLE sales.orders AS SELECT 1 AS id, 10 AS amount;
                CREATE TABLE payroll.wages AS SELECT 1 AS id, 987654 AS salary;
                """);
    }

    @AfterEach
    void close() {
        owner.close();
    }

    /** Creates a user and connects. Each grant is what comes between GRANT and TO. */
    TestConnection user(String name, String role, String... grants) {
        owner.run("CREATE USER %s ROLE %s".formatted(name, role));
        for (String grant : grants) {
            owner.run("GRANT %s TO %s".formatted(grant, name));
        }
        return connect(name);
    }

    TestConnection connect(String name) {
        return new TestConnection(
                owner.engine(), owner.engine().users().find(name).orElseThrow());
    }

    /** Returns the message. */
    static String fails(TestConnection session, String sql, ErrorCode code) {
        QuernException failure = catchThrowableOfType(QuernException.class, () -> session.run(sql));
        assertThat(failure).as(sql).isNotNull();
        assertThat(failure.code()).as("%s: %s", sql, failure.getMessage()).isEqualTo(code);
        return failure.getMessage();
    }

    /** One statement a line. */
    static void denied(TestConnection session, String statements) {
        statements.lines().forEach(sql -> fails(session, sql, ErrorCode.PERMISSION_DENIED));
    }
}
