package dev.quern.reliability;

import dev.quern.session.TestConnection;
import dev.quern.statement.Checker;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.type.QuernException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A connection with no memory of any other, whose chunks and zones are small enough for few rows to fill several. */
final class Client implements AutoCloseable {
    private final TestConnection connection;

    Client(Path warehouse) {
        this(warehouse, Map.of("zone_rows", "200", "chunk_bytes", "4kB"));
    }

    Client(Path warehouse, Map<String, String> settings) {
        connection = new TestConnection(warehouse, settings);
    }

    /** Runs SQL, {@code load TABLE FILE} or {@code upsert TABLE FILE}. Returns the rows, with commas between values. */
    List<String> run(String command) {
        String[] words = command.split(" ", 3);
        if (words[0].equals("load") || words[0].equals("upsert")) {
            LoadRequest.Mode mode = words[0].equals("load") ? LoadRequest.Mode.APPEND : LoadRequest.Mode.UPSERT;
            connection
                    .connection()
                    .load(LoadRequest.ofFiles(TableName.of(words[1]), List.of(words[2]), mode), LoadProgress.NONE);
            return List.of();
        }
        return connection.run(command).rows().stream()
                .map(row -> String.join(",", row))
                .toList();
    }

    void runAll(String... commands) {
        Arrays.stream(commands).forEach(this::run);
    }

    long number(String query) {
        return Long.parseLong(run(query).get(0));
    }

    /** What {@code quern check} finds wrong. */
    List<String> faults(String table) {
        return connection.connection().check(TableName.parse(table), Checker.Reach.ALL_KEPT).faults().stream()
                .map(QuernException::describe)
                .toList();
    }

    @Override
    public void close() {
        connection.close();
    }
}
