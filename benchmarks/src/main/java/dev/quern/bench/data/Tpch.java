package dev.quern.bench.data;

import static java.util.Objects.requireNonNull;

import dev.quern.bench.data.RowSource.Column;
import dev.quern.demo.Scale;
import dev.quern.table.TableSource;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import io.trino.tpch.GenerateUtils;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.RandomBoundedInt;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** TPC-H's tables, queries and answers, as the library {@code io.trino.tpch} publishes them. */
public final class Tpch {
    public static final int QUERIES = 22;

    /** The scale of the published answers. */
    public static final Scale ANSWERED_SCALE = new Scale(0.01);

    /** Of the generator's stream that gives each order its number of lines. */
    private static final long LINE_COUNT_SEED = 1_434_868_289;

    private static final DataType MONEY = DataType.decimal(15, 2);

    /** Rows at scale 1. The other tables do not grow, and cannot be generated in parts. */
    private static final Map<String, Integer> ROWS = Map.of(
            "lineitem",
            6_000_000,
            "orders",
            1_500_000,
            "partsupp",
            800_000,
            "part",
            200_000,
            "customer",
            150_000,
            "supplier",
            10_000);

    private Tpch() {}

    public static Map<String, TableSource> tables(Scale scale) {
        Map<String, TableSource> tables = new LinkedHashMap<>();
        for (TpchTable<?> table : TpchTable.getTables()) {
            tables.put(table.getTableName(), source(table, scale.factor()));
        }
        return tables;
    }

    /** The statements of a query, numbered from 1. The last gives its answer: Q15 first creates a view. */
    public static List<String> statements(int query) {
        return Stream.of(lines(query, "sql").collect(Collectors.joining("\n")).split(";", -1))
                .filter(statement -> !statement.isBlank())
                .toList();
    }

    /** In order. NULL is written {@code null}, averages are rounded, and trailing zeros come and go. */
    public static List<List<String>> answer(int query) {
        return lines(query, "result")
                .map(line -> List.of(line.replaceFirst("\\|$", "").split("\\|", -1)))
                .toList();
    }

    private static Stream<String> lines(int query, String extension) {
        return Resources.text(TpchTable.class, "queries/q" + query + "." + extension)
                .lines()
                .filter(line -> !line.startsWith("--") && !line.isBlank());
    }

    private static <E extends TpchEntity> TableSource source(TpchTable<E> table, double scale) {
        int parts = 1 + (int) (ROWS.getOrDefault(table.getTableName(), 0) * scale / RowSource.PART_ROWS);
        return new RowSource<>(
                table.getColumns().stream().map(Tpch::column).toList(),
                IntStream.rangeClosed(1, parts)
                        // A generator first makes 300 MB of text, which data that is already built does not need.
                        .mapToObj(part -> new RowSource.Counted<E>(
                                () -> table.createGenerator(scale, part, parts).iterator(),
                                rowCount(table.getTableName(), scale, part, parts)))
                        .toList());
    }

    private static long rowCount(String table, double scale, int part, int parts) {
        return switch (table) {
            case "nation" -> 25;
            case "region" -> 5;
            case "partsupp" -> 4 * rowCount("part", scale, part, parts);
            case "lineitem" -> {
                RandomBoundedInt lines = new RandomBoundedInt(LINE_COUNT_SEED, 1, 7);
                lines.advanceRows(GenerateUtils.calculateStartIndex(OrderGenerator.SCALE_BASE, scale, part, parts));
                long count = 0;
                for (long order = rowCount("orders", scale, part, parts); order > 0; order--) {
                    count += lines.nextValue();
                    lines.rowFinished();
                }
                yield count;
            }
            default -> GenerateUtils.calculateRowCount(requireNonNull(ROWS.get(table)), scale, part, parts);
        };
    }

    private static <E extends TpchEntity> Column<E> column(TpchColumn<E> column) {
        String name = column.getColumnName();
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> new Column<>(name, DataType.BIGINT, row -> Value.of(column.getIdentifier(row)));
            case INTEGER -> new Column<>(name, DataType.INTEGER, row -> Value.of(column.getInteger(row)));
            case DATE -> new Column<>(name, DataType.DATE, row -> Value.of(column.getDate(row)));
            case DOUBLE -> new Column<>(name, MONEY, row -> Value.of(Math.round(column.getDouble(row) * 100)));
            case VARCHAR -> new Column<>(name, DataType.VARCHAR, row -> Value.of(column.getString(row)));
        };
    }
}
