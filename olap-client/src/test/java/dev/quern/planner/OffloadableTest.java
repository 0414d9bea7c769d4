package dev.quern.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.operator.Metric;
import dev.quern.session.TestConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds {@code sys.functions.offloadable} to what the planner does. */
class OffloadableTest {
    private static final List<String> TYPES =
            List.of("BOOLEAN BIGINT DECIMAL REAL DOUBLE VARCHAR BYTEA DATE TIME TIMESTAMP TIMESTAMPTZ".split(" "));

    @Test
    void aScanTestsTheOffloadableFunctionsAndNoOthers(@TempDir Path folder) {
        try (TestConnection session = new TestConnection(folder, Map.of())) {
            session.run(TYPES.stream()
                    .map(type -> "NULL::%s AS a_%s".formatted(type, type))
                    .collect(Collectors.joining(", ", "CREATE TABLE t AS SELECT ", "")));
            List<List<String>> functions = session.run("SELECT name, signature, kind, offloadable FROM sys.functions")
                    .rows();

            assertThat(functions).hasSizeGreaterThan(300);
            for (List<String> function : functions) {
                // No condition may call set_config.
                boolean tested = function.get(2).equals("scalar")
                        && !function.get(0).equals("set_config")
                        && isTestedInScan(session, call(function));
                assertThat(function.get(3)).as(function.get(1)).isEqualTo(String.valueOf(tested));
            }
        }
    }

    /** The one row fails one of two opposite conditions, and then leaves the scan only if that does not test it. */
    private static boolean isTestedInScan(TestConnection session, String call) {
        return Stream.of("IS NULL", "IS NOT NULL")
                        .mapToLong(test -> session.run("SELECT a_bigint FROM t WHERE (%s) %s".formatted(call, test))
                                .metrics()
                                .total(Metric.ROWS_RETURNED))
                        .sum()
                == 1;
    }

    private static String call(List<String> function) {
        String name = function.get(0);
        String form = function.get(1)
                .substring(0, function.get(1).lastIndexOf(": "))
                .replaceAll(", \\.\\.\\.| \\[.*]", "")
                .replaceAll("PRINTABLE|VALUE|ANY|ELEMENT", "BIGINT")
                .replaceAll("\\b[A-Z]+\\b", "a_$0")
                .replace("a_ARRAY", "(a_varchar::bigint[])")
                .replaceAll("a_(OID|REGCLASS)", "a_bigint::$1")
                .replace("a_INTERVAL", "(a_time - a_time)");
        if (name.equals("extract")) {
            return form.replace("a_VARCHAR,", "epoch FROM");
        } else if (name.equals("json_build_object")) {
            return form.replace("(", "('key', ");
        }
        return Character.isLetter(name.charAt(0)) ? '"' + name + '"' + form.substring(name.length()) : form;
    }
}
