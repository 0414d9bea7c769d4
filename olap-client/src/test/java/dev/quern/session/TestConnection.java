package dev.quern.session;

import dev.quern.access.User;
import dev.quern.operator.JobMetrics;
import dev.quern.sql.SqlText;
import dev.quern.statement.Outcome;
import dev.quern.type.DataType;
import dev.quern.type.TextFormatter;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A connection to an engine of its own, which gives results as text. */
public final class TestConnection implements AutoCloseable {
    private final Engine engine;
    private final Connection connection;

    /**
     * What a statement produced. NULL is written {@code NULL}.
     *
     * @param messages the notices, and then the outcome's message
     */
    public record Result(List<DataType> types, List<List<String>> rows, List<String> messages, JobMetrics metrics) {}

    public TestConnection(Path warehouse, Map<String, String> settings) {
        this(Engine.open(warehouse.toString(), settings));
    }

    /** Closing it closes the engine. */
    TestConnection(Engine engine) {
        this(engine, User.OWNER);
    }

    TestConnection(Engine engine, User user) {
        this.engine = engine;
        connection = engine.connect(user);
    }

    public Result run(String sql) {
        return run(SqlText.of(sql));
    }

    public Result run(SqlText sql) {
        Collector collector = new Collector();
        Outcome outcome = connection.execute(sql, collector);
        if (!outcome.message().isEmpty()) {
            collector.messages.add(outcome.message());
        }
        return new Result(collector.types, collector.rows, collector.messages, outcome.metrics());
    }

    public void runScript(String script) {
        connection.executeScript(script, new Collector());
    }

    /** The first column of the result. */
    public List<String> column(String sql) {
        return run(sql).rows().stream().map(row -> row.get(0)).toList();
    }

    public Engine engine() {
        return engine;
    }

    public Connection connection() {
        return connection;
    }

    @Override
    public void close() {
        engine.close();
    }

    private final class Collector implements ResultHandler {
        private final List<List<String>> rows = new ArrayList<>();
        private final List<String> messages = new ArrayList<>();
        private List<DataType> types = List.of();

        @Override
        public void columns(List<String> names, List<DataType> types) {
            this.types = types;
        }

        @Override
        public void batch(Batch batch) {
            for (int row = 0; row < batch.rowCount(); row++) {
                List<String> texts = new ArrayList<>();
                for (int column = 0; column < types.size(); column++) {
                    Value value = batch.column(column).value(row);
                    texts.add(new TextFormatter(types.get(column), connection.timeZone()).format(value));
                }
                rows.add(texts);
            }
        }

        @Override
        public void notice(String message) {
            messages.add(message);
        }
    }
}
