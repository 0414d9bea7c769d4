package dev.quern.cli;

import dev.quern.catalog.PgType;
import dev.quern.memory.MemoryAccount;
import dev.quern.statement.ResultSink;
import dev.quern.type.DataType;
import dev.quern.type.TextParser;
import dev.quern.vector.Batch;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.PgResultSet;

/** Reads a remote result's text back into vectors, so that every format prints it as it does a local one. */
final class RemoteRows {
    /** The rows of a batch, and of one fetch. */
    static final int ROWS = Batch.DEFAULT_ROWS;

    private final ResultSet rows;
    private final ResultSink sink;
    private final List<TextParser> parsers = new ArrayList<>();
    private final List<VectorBuilder> columns = new ArrayList<>();

    /** Tells the sink the columns. */
    RemoteRows(ResultSet rows, ZoneId zone, ResultSink sink) throws SQLException {
        this.rows = rows;
        this.sink = sink;
        ResultSetMetaData described = rows.getMetaData();
        List<String> names = new ArrayList<>();
        List<DataType> types = new ArrayList<>();
        for (int column = 1; column <= described.getColumnCount(); column++) {
            int oid = rows.unwrap(PgResultSet.class).getColumnOID(column);
            Optional<PgType> element = PgType.withArrayOid(oid);
            DataType value = typeOf(element.or(() -> PgType.withOid(oid)).orElse(PgType.TEXT), described, column);
            DataType type = element.isPresent() && !value.isArray() ? DataType.arrayOf(value) : value;
            names.add(described.getColumnLabel(column));
            types.add(type);
            parsers.add(new TextParser(type, zone));
            columns.add(VectorBuilder.of(type.physical(), MemoryAccount.UNTRACKED));
        }
        sink.columns(names, types);
    }

    private static DataType typeOf(PgType type, ResultSetMetaData described, int column) throws SQLException {
        return switch (type) {
            case NUMERIC ->
                described.getPrecision(column) > 0
                        ? DataType.decimal(described.getPrecision(column), described.getScale(column))
                        : DataType.VARCHAR;
            case INT2 -> DataType.SMALLINT;
            case NAME -> DataType.NAME;
            case CHAR -> DataType.CHAR;
            // These arrive as names.
            case REGCLASS, REGTYPE, REGPROC, REGNAMESPACE, REGROLE, UNKNOWN -> DataType.VARCHAR;
            default -> type.dataType().orElse(DataType.VARCHAR);
        };
    }

    /** Passes on the next batch, and returns its rows: none at the end. */
    int passBatch() throws SQLException {
        columns.forEach(VectorBuilder::clear);
        int count = 0;
        for (; count < ROWS && rows.next(); count++) {
            for (int column = 0; column < columns.size(); column++) {
                append(rows.getString(column + 1), parsers.get(column), columns.get(column));
            }
        }
        if (count > 0) {
            sink.batch(
                    Batch.of(count, columns.stream().map(VectorBuilder::build).toArray(Vector[]::new)));
        }
        return count;
    }

    private static void append(@Nullable String text, TextParser parser, VectorBuilder column) {
        if (text == null) {
            column.appendNull();
        } else {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            parser.parse(bytes, 0, bytes.length);
            column.appendParsed(parser);
        }
    }
}
