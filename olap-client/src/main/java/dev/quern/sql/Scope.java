package dev.quern.sql;

import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The columns that an expression can name.
 *
 * @param tables what a qualified name is looked up in
 * @param visible what a bare name is looked up in and {@code *} stands for; USING makes it differ from the tables
 */
record Scope(List<Range> tables, List<Range> visible) {
    static final Scope EMPTY = new Scope(List.of(), List.of());

    static Scope of(Range range) {
        return new Scope(List.of(range), List.of(range));
    }

    /** What LATERAL sees after one more item. Any clash of names is reported by the join that makes it. */
    Scope followedBy(Scope other) {
        return tables.isEmpty() && visible.isEmpty()
                ? other
                : new Scope(concat(tables, other.tables), concat(visible, other.visible));
    }

    /** Both scopes side by side. The place is that of the second. */
    Scope plus(Scope other, SqlNode place) {
        for (Range added : other.tables) {
            String name = added.name();
            for (Range range : tables) {
                if (name != null && range.answersTo(range.schema() == null ? null : added.schema(), name)) {
                    throw Errors.at(
                            place,
                            ErrorCode.AMBIGUOUS_NAME,
                            "FROM has two tables named \"%s\". Give one an alias.".formatted(name));
                }
            }
        }
        return followedBy(other);
    }

    private static List<Range> concat(List<Range> first, List<Range> second) {
        List<Range> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    List<Range.Column> columns() {
        List<Range.Column> columns = new ArrayList<>();
        for (Range range : visible) {
            columns.addAll(range.columns());
        }
        return columns;
    }

    /** What {@code *} or {@code t.*} stands for. */
    List<Range.Column> expand(SqlIdentifier star) {
        if (visible.isEmpty()) {
            throw Errors.at(star, ErrorCode.SYNTAX_ERROR, "\"*\" needs a FROM clause.");
        }
        return star.names.size() == 1 ? columns() : qualifier(star).columns();
    }

    /** Whether the name is settled here, rather than by a query further out. */
    boolean knows(SqlIdentifier identifier) {
        List<String> parts = Calls.withoutDatabase(identifier, 3);
        if (parts.size() == 1) {
            return find(identifier) != null;
        }
        String schema = parts.size() > 2 ? parts.get(0) : null;
        return tables.stream().anyMatch(range -> range.answersTo(schema, parts.get(parts.size() - 2)));
    }

    /** Null if there is no such column. Fails if there are several, or if the qualifier names no table. */
    Range.@Nullable Column find(SqlIdentifier identifier) {
        String name = Names.fold(Calls.lastName(identifier));
        Range.Column found = null;
        for (Range range : searched(identifier)) {
            for (Range.Column column : range.find(name)) {
                if (found != null) {
                    throw ambiguous(identifier);
                }
                found = column;
            }
        }
        return found;
    }

    Range.Column resolve(SqlIdentifier identifier) {
        Range.Column column = find(identifier);
        if (column == null) {
            throw unknown(identifier);
        }
        return column;
    }

    private List<Range> searched(SqlIdentifier identifier) {
        return identifier.names.size() == 1 ? visible : List.of(qualifier(identifier));
    }

    private Range qualifier(SqlIdentifier identifier) {
        List<String> parts = Calls.withoutDatabase(identifier, 3);
        if (parts.size() > 3) {
            throw Errors.at(
                    identifier,
                    ErrorCode.INVALID_NAME,
                    "a column's name has at most three parts: schema.table.column.");
        }
        String schema = parts.size() == 3 ? parts.get(0) : null;
        String table = parts.get(parts.size() - 2);
        Range found = null;
        for (Range range : tables) {
            if (range.answersTo(schema, table)) {
                if (found != null) {
                    throw Errors.at(
                            identifier,
                            ErrorCode.AMBIGUOUS_NAME,
                            "two schemas in FROM have a table \"%s\". Name the schema too.".formatted(table));
                }
                found = range;
            }
        }
        if (found == null) {
            throw unknownTable(identifier, schema == null ? table : schema + "." + table);
        }
        return found;
    }

    private QuernException unknownTable(SqlIdentifier identifier, String table) {
        List<String> names =
                tables.stream().map(Range::name).filter(Objects::nonNull).toList();
        List<String> owners = owners(tables, Calls.lastName(identifier));
        // The table that has the column is the best guess, as when an alias has hidden its name.
        String advice =
                owners.size() == 1 ? " Closest match: \"" + owners.get(0) + "\"." : Names.suggestion(table, names);
        return Errors.at(
                identifier, ErrorCode.UNKNOWN_TABLE, "no table \"%s\" is visible here.%s".formatted(table, advice));
    }

    private static List<String> owners(List<Range> ranges, String column) {
        return ranges.stream()
                .filter(range -> !range.find(Names.fold(column)).isEmpty())
                .map(Range::name)
                .filter(Objects::nonNull)
                .toList();
    }

    private QuernException ambiguous(SqlIdentifier identifier) {
        String name = Calls.lastName(identifier);
        List<String> owners = owners(identifier.names.size() == 1 ? tables : searched(identifier), name);
        String advice = owners.size() < 2
                ? "Give the columns different names."
                : "Write %s.%s or %s.%s.".formatted(owners.get(0), name, owners.get(1), name);
        return Errors.at(
                identifier,
                ErrorCode.AMBIGUOUS_NAME,
                "more than one column is named \"%s\". %s".formatted(name, advice));
    }

    /** The error for a column that {@link #find} does not find. */
    QuernException unknown(SqlIdentifier identifier) {
        String name = Calls.lastName(identifier);
        List<Range> ranges = searched(identifier);
        String advice = Names.suggestion(
                name,
                ranges.stream()
                        .flatMap(range -> range.columns().stream())
                        .map(Range.Column::name)
                        .toList());
        if (advice.isEmpty() && identifier.names.size() == 1 && identifier.isComponentQuoted(0)) {
            advice = " Text goes in single quotes.";
        }
        String table = ranges.size() == 1 ? ranges.get(0).name() : null;
        String subject = table == null ? "there is" : "table \"" + table + "\" has";
        return Errors.at(
                identifier, ErrorCode.UNKNOWN_COLUMN, "%s no column \"%s\".%s".formatted(subject, name, advice));
    }
}
