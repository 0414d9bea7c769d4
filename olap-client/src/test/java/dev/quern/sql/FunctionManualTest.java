package dev.quern.sql;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.function.FunctionEntry;
import dev.quern.function.ScalarFunction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class FunctionManualTest {
    private static final Path PAGE = Path.of("../docs/reference/functions.md");
    private static final String MARKER =
            "<!-- FunctionManualTest generates all that follows from the definitions. -->\n";

    @Test
    void theManualListsEveryDefinition() throws IOException {
        String page = Files.readString(PAGE);
        String expected = page.substring(0, page.indexOf(MARKER))
                + MARKER
                + names("Operators", entry -> ScalarFunction.isOperator(entry.name()))
                + names(
                        "Scalar functions",
                        entry -> entry.kind().equals("scalar") && !ScalarFunction.isOperator(entry.name()))
                + table("Aggregates", entry -> entry.kind().equals("aggregate"))
                + table("Window functions", entry -> entry.kind().equals("window"))
                + table("Table functions", entry -> entry.kind().equals("table"));
        if (Boolean.getBoolean("quern.regenerate")) {
            Files.writeString(PAGE, expected);
        }
        assertThat(Files.readString(PAGE))
                .withFailMessage(
                        "docs/reference/functions.md is stale. Regenerate it with: mvn -pl olap-client -am test -Dtest=FunctionManualTest -Dsurefire.failIfNoSpecifiedTests=false -Dquern.regenerate=true")
                .isEqualTo(expected);
    }

    /** These are PostgreSQL's, and too many to describe, so the page leaves that to {@code sys.functions}. */
    private static String names(String title, Predicate<FunctionEntry> wanted) {
        Map<Character, List<String>> byInitial = FunctionList.all().stream()
                .filter(wanted)
                .map(FunctionEntry::name)
                .distinct()
                .collect(groupingBy(
                        name -> ScalarFunction.isOperator(name) ? ' ' : name.charAt(0),
                        TreeMap::new,
                        mapping(name -> "`" + name + "`", toList())));
        return byInitial.values().stream()
                .map(line -> "- " + String.join(", ", line) + "\n")
                .collect(joining("", "\n## " + title + "\n\n", ""));
    }

    /** The overloads that share a name and a description share a row. */
    private static String table(String title, Predicate<FunctionEntry> wanted) {
        Map<List<String>, String> rows = new LinkedHashMap<>();
        FunctionList.all().stream()
                .filter(wanted)
                .forEach(entry -> rows.merge(
                        List.of(entry.name(), entry.description()),
                        "`" + entry.signature() + "`",
                        (first, next) -> first + "<br>" + next));
        StringBuilder table = new StringBuilder("\n## " + title + "\n\n| Form | Result |\n|---|---|\n");
        rows.forEach((key, forms) -> table.append("| %s | %s |"
                        .formatted(forms.replace("|", "\\|"), key.get(1).replaceAll("[\\\\|*~]", "\\\\$0")))
                .append('\n'));
        return table.toString();
    }
}
