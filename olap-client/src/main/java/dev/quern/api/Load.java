package dev.quern.api;

import static java.util.Objects.requireNonNull;

import dev.quern.format.source.ReadOptions;
import dev.quern.sql.Sql;
import dev.quern.statement.LoadRequest;
import dev.quern.table.PrimaryKey;
import dev.quern.table.TableLayout;
import dev.quern.table.TableName;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Says what {@link Session#load} is to load, with the options of {@code quern load}. It appends unless it is told
 * otherwise, and what is not chosen is found from the input. Each option changes this object, and returns it.
 */
public final class Load {
    /** JSON stands for both JSON Lines and one array of objects. */
    public enum Format {
        CSV,
        TSV,
        JSON,
        PARQUET,
        AVRO
    }

    /** Which of day and month comes first. */
    public enum DateOrder {
        DMY,
        MDY
    }

    private final TableName table;
    private final LoadRequest.Origin origin;
    private final Map<String, DataType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final ReadOptions.Builder reading = new ReadOptions.Builder();
    private LoadRequest.Mode mode = LoadRequest.Mode.APPEND;
    private String key = "";
    private String sortBy = "";
    private String partitionBy = "";
    private String bloomFilters = "";

    private Load(String table, LoadRequest.Origin origin) {
        this.table = TableName.parse(table);
        this.origin = origin;
    }

    /** Files or folders. The table is {@code TABLE} or {@code SCHEMA.TABLE}. */
    public static Load files(String table, Path... paths) {
        return paths(
                table,
                Stream.of(paths).map(path -> path.toAbsolutePath().toString()).toArray(String[]::new));
    }

    /** Files, folders or globs, local or {@code hdfs://}. */
    public static Load paths(String table, String... paths) {
        if (paths.length == 0) {
            throw new QuernException(ErrorCode.INVALID_PARAMETER, "a load needs at least one path");
        }
        return new Load(table, new LoadRequest.Files(List.of(paths)));
    }

    /** What a file would hold. It is read to its end, and left open. */
    public static Load stream(String table, InputStream input) {
        return new Load(table, new LoadRequest.Files(List.of("-"), null, requireNonNull(input, "input")));
    }

    /** The result of a query in another database, whose driver must be on the class path. */
    public static Load jdbc(String table, String url, String query) {
        return new Load(table, new LoadRequest.Jdbc(url, query));
    }

    /** The table takes the columns and the rows of the input. */
    public Load replace() {
        mode = LoadRequest.Mode.REPLACE;
        return this;
    }

    /** The input takes the place of the partitions for which it has rows. */
    public Load replacePartitions() {
        mode = LoadRequest.Mode.REPLACE_PARTITIONS;
        return this;
    }

    /** Each row takes the place of the one with its primary key, or is added. */
    public Load upsert() {
        mode = LoadRequest.Mode.UPSERT;
        return this;
    }

    /** The primary key, such as {@code "shop, id"}, for a table that has none. */
    public Load key(String columns) {
        key = columns;
        return this;
    }

    /** Clusters the rows, as in {@code "region, sold DESC"}. */
    public Load sortBy(String columns) {
        sortBy = columns;
        return this;
    }

    /** Columns, or {@code year()}, {@code month()}, {@code day()} or {@code hour()} of one. */
    public Load partitionBy(String columns) {
        partitionBy = columns;
        return this;
    }

    /** Columns whose single values queries look up. */
    public Load bloomFilter(String columns) {
        bloomFilters = columns;
        return this;
    }

    /** The SQL type of a column, in place of the inferred one. */
    public Load type(String column, String type) {
        types.put(column, Sql.type(type));
        return this;
    }

    public Load format(Format chosen) {
        reading.format(ReadOptions.Format.valueOf(chosen.name()));
        return this;
    }

    /** Of text that is not UTF-8. */
    public Load encoding(Charset charset) {
        reading.encoding(charset.name());
        return this;
    }

    /** What stands between fields. */
    public Load separator(String text) {
        reading.separator(text);
        return this;
    }

    /** The character around fields, or the empty string for none. */
    public Load quote(String character) {
        reading.quote(character);
        return this;
    }

    /** The text that means NULL. */
    public Load nullText(String text) {
        reading.nullText(text);
        return this;
    }

    /** Lines above the header. */
    public Load skip(int lines) {
        reading.skipRows(lines);
        return this;
    }

    /** Rows at the end that are not data, such as totals. */
    public Load footer(int rows) {
        reading.footerRows(rows);
        return this;
    }

    /** Whether the first row names the columns. */
    public Load header(boolean present) {
        reading.header(present);
        return this;
    }

    /** Whether to leave out the row below the header. */
    public Load unitsRow(boolean present) {
        reading.unitsRow(present);
        return this;
    }

    /** A point or a comma. */
    public Load decimalMark(char mark) {
        reading.decimalMark(String.valueOf(mark));
        return this;
    }

    /** For dates such as 01/02/2024. */
    public Load dateOrder(DateOrder order) {
        reading.dateOrder(ReadOptions.DateOrder.valueOf(order.name()));
        return this;
    }

    /** Leaves out up to so many bad rows, and writes them with their reasons to a CSV file. */
    public Load maxErrors(long rows, Path rejects) {
        reading.maxErrors(rows)
                .rejectsPath(rows == 0 ? null : rejects.toAbsolutePath().toString());
        return this;
    }

    LoadRequest request() {
        return new LoadRequest(table, origin, mode)
                .withLayout(TableLayout.parse(sortBy, partitionBy).parseBloomFilters(bloomFilters))
                .withKey(PrimaryKey.parse(key))
                .withOptions(reading.types(types).build());
    }
}
