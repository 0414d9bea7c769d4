package dev.quern.catalog;

import dev.quern.account.LogView;
import dev.quern.account.QueryRecord;
import dev.quern.account.QueryState;
import dev.quern.account.ScanCounts;
import dev.quern.account.ScanRecord;
import dev.quern.account.StatementTotal;
import dev.quern.operator.Metric;
import dev.quern.type.DataType;
import dev.quern.type.Names;
import dev.quern.type.Value;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The system tables that show the query log. */
final class LogTables {
    private static final double NANOS_PER_MILLI = 1e6;

    private record Column<T>(String name, DataType type, Function<T, Value> value) {}

    private record Slice(long queryId, ScanRecord scan) {}

    static final SystemTable QUERIES = table("queries", queryColumns(), log -> log.queries().stream());

    static final SystemTable SCANS = table(
            "scans",
            scanColumns(),
            log -> log.queries().stream()
                    .flatMap(query -> query.work().scans().stream().map(scan -> new Slice(query.id(), scan))));

    static final SystemTable STATEMENTS = table("statements", statementColumns(), log -> log.totals().stream());

    private LogTables() {}

    private static List<Column<QueryRecord>> queryColumns() {
        return List.of(
                count("query_id", QueryRecord::id),
                text("text", QueryRecord::text),
                text("user", QueryRecord::user),
                text("state", query -> Names.fold(query.state().name())),
                new Column<>("started_at", DataType.TIMESTAMPTZ, query -> Value.of(query.startMicros())),
                only(query -> query.state().hasEnded(), new Column<>("ended_at", DataType.TIMESTAMPTZ, LogTables::end)),
                millis("elapsed_ms", query -> query.times().elapsedNanos()),
                millis("planning_ms", query -> query.times().planningNanos()),
                millis("queued_ms", query -> query.times().queuedNanos()),
                millis("execution_ms", query -> query.times().executionNanos()),
                ofJobs(millis("estimated_ms", query -> query.work().estimatedNanos())),
                ofJobs(integer("dop", query -> query.work().degree())),
                ofJobs(text("runner", query -> query.work().onHadoop() ? "hadoop" : "local")),
                only(
                        query -> !query.work().jobIds().isEmpty(),
                        text("job_ids", query -> String.join(",", query.work().jobIds()))),
                only(query -> query.state() == QueryState.FINISHED, count("rows", QueryRecord::rows)),
                count("interconnect_bytes", query -> query.work().interconnectBytes()),
                count("spilled_bytes", query -> query.work().spilledBytes()),
                only(query -> !query.error().isEmpty(), text("error", QueryRecord::error)),
                fingerprint(QueryRecord::fingerprint),
                text("host", query -> query.client().host()),
                count("pid", query -> query.client().pid()));
    }

    private static Value end(QueryRecord query) {
        return Value.of(query.startMicros()
                + TimeUnit.NANOSECONDS.toMicros(query.times().elapsedNanos()));
    }

    private static List<Column<Slice>> scanColumns() {
        List<Column<Slice>> columns = new ArrayList<>(List.of(
                count("query_id", Slice::queryId),
                integer("stage", slice -> slice.scan.stage()),
                // A scan is always what its stage begins with.
                integer("step", slice -> 0),
                integer("slice", slice -> slice.scan.slice()),
                text("host", slice -> slice.scan.host()),
                text("table_name", slice -> slice.scan.table())));
        Function<Slice, ScanCounts> counts = slice -> slice.scan.counts();
        columns.addAll(rowCounts(counts, "rows"));
        columns.add(new Column<>(
                "late_materialized",
                DataType.BOOLEAN,
                slice -> Value.of(counts.apply(slice).get(Metric.ZONES_LATE) > 0 ? 1 : 0)));
        columns.addAll(byteCounts(counts));
        return columns;
    }

    private static List<Column<StatementTotal>> statementColumns() {
        List<Column<StatementTotal>> columns = new ArrayList<>(List.of(
                fingerprint(total -> total.key().fingerprint()),
                new Column<>(
                        "hour",
                        DataType.TIMESTAMPTZ,
                        total -> Value.of(total.key().hourMicros())),
                text("user", total -> total.key().user()),
                text("text", StatementTotal::shape),
                count("executions", StatementTotal::executions),
                count("failures", StatementTotal::failures),
                count("rows", StatementTotal::rows),
                millis("elapsed_ms", StatementTotal::elapsedNanos),
                millis("max_elapsed_ms", StatementTotal::longestNanos),
                millis("queued_ms", StatementTotal::queuedNanos)));
        columns.addAll(rowCounts(StatementTotal::scanned, "rows_post_filter"));
        columns.addAll(byteCounts(StatementTotal::scanned));
        columns.add(count("interconnect_bytes", StatementTotal::interconnectBytes));
        columns.add(count("spilled_bytes", StatementTotal::spilledBytes));
        return columns;
    }

    private static <T> List<Column<T>> rowCounts(Function<T, ScanCounts> counts, String returned) {
        return List.of(
                metric("chunks", Metric.CHUNKS, counts),
                metric("chunks_skipped", Metric.CHUNKS_SKIPPED, counts),
                metric("rows_pre_filter", Metric.ROWS_SCANNED, counts),
                metric("rows_pre_user_filter", Metric.ROWS_LIVE, counts),
                metric(returned, Metric.ROWS_RETURNED, counts),
                metric("rows_join_filtered", Metric.ROWS_JOIN_FILTERED, counts));
    }

    private static <T> List<Column<T>> byteCounts(Function<T, ScanCounts> counts) {
        return List.of(
                metric("bytes_eligible", Metric.BYTES_ELIGIBLE, counts),
                metric("bytes_skipped", Metric.BYTES_SKIPPED, counts),
                metric("bytes_read", Metric.BYTES_READ, counts),
                metric("bytes_cached", Metric.BYTES_CACHED, counts),
                metric("bytes_uncompressed", Metric.BYTES_UNCOMPRESSED, counts),
                metric("bytes_returned", Metric.BYTES_RETURNED, counts));
    }

    private static <T> Column<T> metric(String name, Metric metric, Function<T, ScanCounts> counts) {
        return count(name, row -> counts.apply(row).get(metric));
    }

    private static <T> Column<T> count(String name, ToLongFunction<T> value) {
        return new Column<>(name, DataType.BIGINT, row -> Value.of(value.applyAsLong(row)));
    }

    private static <T> Column<T> integer(String name, ToLongFunction<T> value) {
        return new Column<>(name, DataType.INTEGER, row -> Value.of(value.applyAsLong(row)));
    }

    private static <T> Column<T> millis(String name, ToLongFunction<T> nanos) {
        return new Column<>(name, DataType.DOUBLE, row -> Value.of(nanos.applyAsLong(row) / NANOS_PER_MILLI));
    }

    private static <T> Column<T> text(String name, Function<T, String> value) {
        return new Column<>(name, DataType.VARCHAR, row -> Value.of(value.apply(row)));
    }

    private static <T> Column<T> fingerprint(ToLongFunction<T> value) {
        return text("fingerprint", row -> HexFormat.of().toHexDigits(value.applyAsLong(row)));
    }

    private static Column<QueryRecord> ofJobs(Column<QueryRecord> column) {
        return only(query -> query.work().degree() > 0, column);
    }

    /** NULL in the other rows. */
    private static Column<QueryRecord> only(Predicate<QueryRecord> known, Column<QueryRecord> column) {
        return new Column<>(column.name, column.type, row -> known.test(row) ? column.value.apply(row) : Value.NULL);
    }

    private static <T> SystemTable table(String name, List<Column<T>> columns, Function<LogView, Stream<T>> records) {
        return new SystemTable(
                name,
                columns.stream()
                        .map(column -> new SystemTable.Column(column.name, column.type))
                        .toList(),
                (catalog, rows) -> records.apply(catalog.log()).forEach(row -> rows.accept(view(row, columns))));
    }

    /** The log is long, so a value is made only when a scan asks for its column. */
    private static <T> List<Value> view(T row, List<Column<T>> columns) {
        return new AbstractList<>() {
            @Override
            public Value get(int index) {
                return columns.get(index).value.apply(row);
            }

            @Override
            public int size() {
                return columns.size();
            }
        };
    }
}
