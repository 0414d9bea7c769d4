package dev.quern.table;

import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How the rows of each write are arranged, as plain data. Columns are named without regard to case.
 *
 * @param sortBy the order of the rows within a partition
 * @param partitionBy rows that differ in any of these never share a chunk
 */
public record TableLayout(List<SortColumn> sortBy, List<PartitionColumn> partitionBy) {
    public static final TableLayout NONE = new TableLayout(List.of(), List.of());

    private static final String NAME = "(\"(?:[^\"]|\"\")++\"|[^,\"()]+?)";
    private static final String END = "\\s*(?:,(?!\\s*$)|$)";
    private static final Pattern SORT =
            Pattern.compile("(?i)\\s*+" + NAME + "(?:\\s+(asc|desc))?(?:\\s+nulls\\s+(first|last))?" + END);
    private static final Pattern PARTITION =
            Pattern.compile("\\s*+(?:(\\w+)\\s*\\(\\s*+" + NAME + "\\s*\\)|" + NAME + ")" + END);

    public record SortColumn(String column, boolean descending, boolean nullsFirst) {
        @Override
        public String toString() {
            return quoted(column)
                    + (descending ? " DESC" : "")
                    + (nullsFirst == descending ? "" : nullsFirst ? " NULLS FIRST" : " NULLS LAST");
        }
    }

    public record PartitionColumn(String column, Transform transform) {
        @Override
        public String toString() {
            return transform == Transform.IDENTITY ? quoted(column) : transform.word() + "(" + quoted(column) + ")";
        }
    }

    /** What a partition keeps of a column's value. As in Iceberg, a TIMESTAMPTZ is cut in UTC. */
    public enum Transform {
        IDENTITY,
        YEAR,
        MONTH,
        DAY,
        HOUR;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Of a function's name, in the singular or the plural. */
        public static Transform named(String function) {
            for (Transform transform : values()) {
                if (transform != IDENTITY
                        && (Names.same(function, transform.word()) || Names.same(function, transform.word() + "s"))) {
                    return transform;
                }
            }
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED,
                    "cannot partition by %s(); use a column, or year(), month(), day() or hour() of one"
                            .formatted(function));
        }
    }

    public TableLayout {
        sortBy = List.copyOf(sortBy);
        partitionBy = List.copyOf(partitionBy);
    }

    /** Of lists such as {@code region, sold DESC} and {@code month(sold), "Sales channel"}. Either may be blank. */
    public static TableLayout parse(String sortBy, String partitionBy) {
        return new TableLayout(
                items(sortBy, SORT, "sort", "region, sold DESC", item -> {
                    boolean descending = "desc".equalsIgnoreCase(item.group(2));
                    boolean nullsFirst = item.group(3) == null ? descending : "first".equalsIgnoreCase(item.group(3));
                    return new SortColumn(unquoted(item.group(1)), descending, nullsFirst);
                }),
                items(
                        partitionBy,
                        PARTITION,
                        "partition",
                        "region, month(sold)",
                        item -> item.group(1) == null
                                ? new PartitionColumn(unquoted(item.group(3)), Transform.IDENTITY)
                                : new PartitionColumn(unquoted(item.group(2)), Transform.named(item.group(1)))));
    }

    private static <T> List<T> items(String list, Pattern item, String verb, String example, Function<Matcher, T> read) {
        List<T> items = new ArrayList<>();
        String text = list.strip();
        Matcher matcher = item.matcher(text);
        for (int at = 0; at < text.length(); at = matcher.end()) {
            if (!matcher.region(at, text.length()).lookingAt()) {
                throw new QuernException(
                        ErrorCode.INVALID_PARAMETER,
                        "cannot %s by '%s'; write a list such as '%s', with unusual names in double quotes"
                                .formatted(verb, text, example));
            }
            items.add(read.apply(matcher));
        }
        return items;
    }

    private static String unquoted(String name) {
        return name.startsWith("\"") ? name.substring(1, name.length() - 1).replace("\"\"", "\"") : name;
    }

    private static String quoted(String name) {
        return name.matches("[\\p{L}_][\\p{L}\\d_]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    public boolean isEmpty() {
        return sortBy.isEmpty() && partitionBy.isEmpty();
    }

    /** As {@link #parse} reads it. */
    public String sortText() {
        return sortBy.stream().map(SortColumn::toString).collect(Collectors.joining(", "));
    }

    /** As {@link #parse} reads it. */
    public String partitionText() {
        return partitionBy.stream().map(PartitionColumn::toString).collect(Collectors.joining(", "));
    }
}
