package dev.quern.bench.race;

import static java.util.Objects.requireNonNull;

import dev.quern.operator.JobMetrics;
import dev.quern.output.Cells;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.session.ResultHandler;
import dev.quern.statement.Outcome;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.vector.Batch;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An engine, set up one way, on one copy of the tables. */
public record Contender(String name, String schema, Client client, Wording wording) {
    /** What it is given for one variant of a query. */
    public interface Wording {
        String of(Query query, int variant);
    }

    /** One that takes a query's SQL. */
    public Contender(String name, String schema, Client client) {
        this(name, schema, client, (query, variant) -> query.text().sql(schema, variant));
    }

    public Contender given(Wording other) {
        return new Contender(name, schema, client, other);
    }

    /** Takes SQL text and reads every value of its result as text. */
    public interface Client {
        Answer run(String sql) throws SQLException;

        /** The answer to check, for a client that leaves its rows elsewhere. It is not timed. */
        default Answer readBack(Query query, Answer given) throws SQLException {
            return given;
        }
    }

    public static Contender quern(String name, String schema, Connection connection) {
        return new Contender(name, schema, sql -> ask(connection, sql).answer());
    }

    /** Each setting is written as after SET. */
    public static Connection connect(Engine engine, String... settings) {
        Connection connection = engine.connect();
        for (String setting : settings) {
            ask(connection, "SET " + setting);
        }
        return connection;
    }

    /** The same engine as a mere referee: it runs each text once, so its times mean nothing. */
    public Contender remembering() {
        Map<String, Answer> answers = new HashMap<>();
        return new Contender(name, schema, sql -> {
            Answer answer = answers.get(sql);
            if (answer == null) {
                answer = client.run(sql);
                answers.put(sql, answer);
            }
            return answer;
        });
    }

    /** An answer of Quern's, and the counts of the work behind it. */
    public record Counted(Answer answer, long rowCount, JobMetrics metrics) {}

    public static Counted ask(Connection connection, String sql) {
        Collector collector = new Collector(connection.timeZone());
        Outcome outcome = connection.execute(sql, collector);
        return new Counted(new Answer(collector.rows, collector.floating), outcome.rowCount(), outcome.metrics());
    }

    public static Contender jdbc(String name, String schema, java.sql.Connection connection) {
        return new Contender(name, schema, sql -> {
            List<List<@Nullable String>> rows = new ArrayList<>();
            BitSet floating = new BitSet();
            try (Statement statement = connection.createStatement();
                    ResultSet result = statement.executeQuery(sql)) {
                int columns = result.getMetaData().getColumnCount();
                int[] types = new int[columns];
                for (int column = 0; column < columns; column++) {
                    types[column] = result.getMetaData().getColumnType(column + 1);
                    floating.set(column, types[column] == Types.DOUBLE);
                }
                while (result.next()) {
                    List<@Nullable String> row = new ArrayList<>(columns);
                    for (int column = 1; column <= columns; column++) {
                        String text = result.getString(column);
                        row.add(text == null ? null : asQuernPrints(text, types[column - 1]));
                    }
                    rows.add(row);
                }
            }
            return new Answer(rows, floating);
        });
    }

    /** JDBC writes a fraction even for a whole second, and pgJDBC takes a boolean for a bit and writes one letter. */
    private static String asQuernPrints(String text, int type) {
        return switch (type) {
            case Types.TIMESTAMP -> text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
            case Types.BIT -> String.valueOf(text.equals("t"));
            default -> text;
        };
    }

    /** Reads every value as an object. Its answer is the number of rows, and a checksum that their order does not change. */
    public static Contender checksum(String name, String schema, java.sql.Connection connection) {
        return new Contender(name, schema, sql -> {
            long rows = 0;
            long checksum = 0;
            try (PreparedStatement statement = connection.prepareStatement(sql);
                    ResultSet result = statement.executeQuery()) {
                int columns = result.getMetaData().getColumnCount();
                BitSet dates = new BitSet();
                for (int column = 1; column <= columns; column++) {
                    dates.set(column, result.getMetaData().getColumnType(column) == Types.DATE);
                }
                for (; result.next(); rows++) {
                    long row = 0;
                    for (int column = 1; column <= columns; column++) {
                        // Drivers differ in the class that they give a date.
                        Object value = dates.get(column)
                                ? result.getObject(column, LocalDate.class)
                                : result.getObject(column);
                        row = 31 * row + Objects.hashCode(value);
                    }
                    checksum += row * row + row;
                }
            }
            return Answer.of(List.of(List.of(String.valueOf(rows), String.valueOf(checksum))));
        });
    }

    private static final class Collector implements ResultHandler {
        private final List<List<@Nullable String>> rows = new ArrayList<>();
        private final BitSet floating = new BitSet();
        private final ZoneId timeZone;
        private @Nullable Cells cells;

        Collector(ZoneId timeZone) {
            this.timeZone = timeZone;
        }

        @Override
        public void columns(List<String> names, List<DataType> types) {
            cells = new Cells(names, types, timeZone);
            for (int column = 0; column < types.size(); column++) {
                floating.set(column, types.get(column).physical() == PhysicalType.DOUBLE);
            }
        }

        @Override
        public void batch(Batch batch) {
            Cells text = requireNonNull(cells);
            text.load(batch);
            for (int index = 0; index < batch.rowCount(); index++) {
                List<@Nullable String> row = new ArrayList<>(text.columnCount());
                for (int column = 0; column < text.columnCount(); column++) {
                    row.add(text.text(column, index));
                }
                rows.add(row);
            }
        }
    }
}
