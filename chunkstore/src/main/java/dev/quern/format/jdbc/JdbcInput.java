package dev.quern.format.jdbc;

import static java.util.Objects.requireNonNull;

import dev.quern.format.source.CellZone;
import dev.quern.format.source.Cells;
import dev.quern.format.source.InputFile;
import dev.quern.format.source.InputOptions;
import dev.quern.format.source.Rejects;
import dev.quern.format.source.SplitList;
import dev.quern.format.source.StreamSplit;
import dev.quern.format.source.ZoneBuffers;
import dev.quern.format.text.ColumnType;
import dev.quern.format.text.TextProfile;
import dev.quern.memory.MemoryAccount;
import dev.quern.table.ReadContext;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.Field;
import dev.quern.type.TextBuffer;
import dev.quern.vector.NestedText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a query to another database, streamed. Threads take turns to fetch some, and convert them side by side. */
public final class JdbcInput implements InputFile {
    private static final int ZONE_VALUES = 1 << 16;
    private static final int ZONE_BYTES = 1 << 20;
    /** A database pads a quotient with zeros, which would make an amount look like a measurement. */
    private static final Pattern PADDING = Pattern.compile("(?=\\.\\d{7})(\\.\\d\\d+?)0+$");

    private static final String FAILED = "the query failed on";

    private final String location;
    private final InputOptions options;
    private final JdbcQuery query;
    private final List<JdbcColumn> columns = new ArrayList<>();
    private final NestedText lists = new NestedText();

    /** The result that gave the columns, until a pass takes it. */
    private @Nullable ResultSet unread;

    private long rowCount;

    private JdbcInput(String url, String sql, InputOptions options) {
        this.location = JdbcUrls.shown(url);
        this.options = options;
        this.query = new JdbcQuery(url, sql);
        try {
            ResultSet result = query.run();
            for (int index = 1; index <= result.getMetaData().getColumnCount(); index++) {
                columns.add(JdbcColumn.of(result.getMetaData(), index));
            }
            unread = result;
        } catch (SQLException | RuntimeException e) {
            query.close();
            throw query.failure(FAILED, e);
        }
    }

    /** Connects, and starts the query. */
    public static InputFile open(String url, String query, InputOptions options) {
        return new JdbcInput(url, query, options);
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long bytes() {
        return 0;
    }

    @Override
    public boolean isUntyped() {
        return false;
    }

    @Override
    public void profile(Function<String, ColumnType> typeOf, LongConsumer bytesRead) {
        Map<JdbcColumn, TextProfile> unstated = new LinkedHashMap<>();
        for (JdbcColumn column : columns) {
            ColumnType type = typeOf.apply(column.name());
            if (column.type() != null) {
                type.add(column.type(), location);
            } else if (type.declared() == null) {
                unstated.put(column, type.texts());
            }
        }
        if (unstated.isEmpty()) {
            return;
        }
        options.notices()
                .accept(
                        "The query ran twice, since \"%s\" has no stated precision; a CAST in the query, or --type, saves that."
                                .formatted(unstated.keySet().iterator().next().name()));
        try {
            for (ResultSet result = start(); result.next(); ) {
                if (rowCount++ % ZONE_VALUES == 0) {
                    bytesRead.accept(0);
                }
                for (Map.Entry<JdbcColumn, TextProfile> column : unstated.entrySet()) {
                    String text = column.getKey().read(result, lists);
                    if (text != null) {
                        byte[] bytes = PADDING.matcher(text).replaceFirst("$1").getBytes(StandardCharsets.UTF_8);
                        column.getValue().add(bytes, 0, bytes.length, () -> location + ", row " + rowCount);
                    }
                }
            }
        } catch (SQLException | IOException | RuntimeException e) {
            throw query.failure(FAILED, e);
        }
    }

    private ResultSet start() {
        ResultSet result = unread;
        unread = null;
        try {
            return result == null ? query.run() : result;
        } catch (SQLException | RuntimeException e) {
            throw query.failure(FAILED, e);
        }
    }

    @Override
    public List<String> columns() {
        return columns.stream().map(JdbcColumn::name).toList();
    }

    @Override
    public String describe() {
        return "a query through JDBC";
    }

    @Override
    public TableSource rows(List<Field> wanted, Set<Field> inferred, ZoneBuffers buffers) {
        return new SplitList(
                wanted, List.of(new StreamSplit(rowCount, 0, fields -> new Zones(wanted, inferred, fields, buffers))));
    }

    @Override
    public void close() {
        query.close();
    }

    /** What a thread keeps from zone to zone. */
    private record Buffers(MemoryAccount memory, List<Cells> cells) {
        Buffers(MemoryAccount memory) {
            this(memory, new ArrayList<>());
        }

        List<Cells> emptyCells(int count) {
            while (cells.size() < count) {
                cells.add(new Cells(memory));
            }
            cells.forEach(Cells::clear);
            return cells;
        }
    }

    private final class Zones implements ZoneStream {
        private final Map<Field, Integer> indexes = new HashMap<>();
        private final List<Field> fields;
        private final Set<Field> inferred;
        private final ZoneBuffers buffers;
        private final ResultSet result = start();
        private boolean ended;
        private long position;

        Zones(List<Field> wanted, Set<Field> inferred, List<Field> fields, ZoneBuffers buffers) {
            wanted.forEach(field -> indexes.put(field, indexes.size()));
            this.fields = fields;
            this.inferred = inferred;
            this.buffers = buffers;
        }

        @Override
        public @Nullable Zone next(ReadContext context) {
            List<Cells> cells =
                    buffers.state(context, Buffers.class, Buffers::new).emptyCells(columns.size());
            int rows = 0;
            long bytes = 0;
            try {
                for (; rows * columns.size() < ZONE_VALUES && bytes < ZONE_BYTES && advance(); rows++) {
                    long rowBytes = fetch(rows, cells);
                    query.fitFetches(result, rowBytes);
                    bytes += rowBytes;
                }
            } catch (SQLException | IOException | RuntimeException e) {
                throw query.failure(FAILED, e);
            }
            Fetched fetched = new Fetched(location, position, rows, cells, indexes);
            position += rows;
            return rows == 0
                    ? null
                    : new CellZone(
                            () -> fetched, fields, inferred, bytes, options, field -> buffers.builder(context, field));
        }

        /** Some drivers throw if they are asked again after the last row. */
        private boolean advance() throws SQLException {
            ended = ended || !result.next();
            return !ended;
        }

        private long fetch(int row, List<Cells> cells) throws SQLException, IOException {
            long bytes = 0;
            for (JdbcColumn column : columns) {
                String text = column.read(result, lists);
                if (text == null) {
                    cells.get(column.index() - 1).addEmpty(row, Cells.NULL);
                } else {
                    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
                    cells.get(column.index() - 1).add(row, Cells.TEXT, encoded, 0, encoded.length);
                    bytes += encoded.length;
                }
            }
            return bytes;
        }
    }

    private record Fetched(String location, long position, int count, List<Cells> columns, Map<Field, Integer> indexes)
            implements CellZone.Rows {
        @Override
        public Cells cells(Field field) {
            return columns.get(requireNonNull(indexes.get(field)));
        }

        @Override
        public String place(int row) {
            return location + ", row " + (position + row + 1);
        }

        @Override
        public String raw(int row) {
            TextBuffer text = new TextBuffer();
            List<@Nullable String> texts = new ArrayList<>();
            for (Cells cells : columns.subList(0, indexes.size())) {
                texts.add(cells.hasValue(row) ? cells.text(row, text).toString() : null);
            }
            return Rejects.line(texts);
        }
    }
}
