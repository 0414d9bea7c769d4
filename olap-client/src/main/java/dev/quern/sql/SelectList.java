package dev.quern.sql;

import static java.util.Objects.requireNonNull;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.Plural;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlCase;
import org.jspecify.annotations.Nullable;

/** The outputs of a SELECT, which GROUP BY and ORDER BY may refer to by name or number. */
final class SelectList {
    private static final String UNNAMED = "?column?";

    private final List<String> names = new ArrayList<>();
    private final List<Expr> values = new ArrayList<>();
    private final List<Expr> written = new ArrayList<>();
    private final List<SqlNode> places = new ArrayList<>();
    private final Map<String, List<Integer>> byName = new HashMap<>();

    /** A quoted literal or NULL takes the wanted type. */
    void add(String name, Expr value, DataType wanted, SqlNode place) {
        byName.computeIfAbsent(Names.fold(name), unused -> new ArrayList<>(1)).add(names.size());
        names.add(name);
        written.add(value);
        values.add(Binder.typed(value, wanted, place));
        places.add(place);
    }

    List<Expr> values() {
        return values;
    }

    List<SqlNode> places() {
        return places;
    }

    /** The relation's columns hold the computed values, which grouping may have made other than literals. */
    NamedRelation naming(Relation relation, List<Expr> computed) {
        List<Expr> open = new ArrayList<>(relation.columns());
        for (int i = 0; i < open.size(); i++) {
            if (written.get(i).type().equals(DataType.UNKNOWN) && computed.get(i) instanceof Expr.Literal) {
                open.set(i, written.get(i));
            }
        }
        return new NamedRelation(relation, List.copyOf(names), places, open);
    }

    boolean hasName(SqlIdentifier name) {
        return name.isSimple() && byName.containsKey(Names.fold(name.getSimple()));
    }

    /** The output that an item of the clause names or numbers, or null if the item is an expression. */
    @Nullable
    Expr find(SqlNode item, String clause) {
        if (item instanceof SqlLiteral && Calls.literal(item, Calls.PARAMETER) == null) {
            return numbered(item, clause);
        } else if (!(item instanceof SqlIdentifier name) || !hasName(name)) {
            return null;
        } else {
            List<Integer> matches = requireNonNull(byName.get(Names.fold(name.getSimple())));
            Expr first = values.get(matches.get(0));
            for (int other : matches.subList(1, matches.size())) {
                if (!values.get(other).equals(first)) {
                    throw Errors.at(
                            item,
                            ErrorCode.AMBIGUOUS_NAME,
                            "more than one output is named \"%s\". Use its number in %s."
                                    .formatted(name.getSimple(), clause));
                }
            }
            return first;
        }
    }

    private Expr numbered(SqlNode item, String clause) {
        String digits = Calls.literal(item, Calls.NUMBER);
        if (digits == null || !digits.matches("-?\\d{1,9}")) {
            throw Errors.at(
                    item,
                    ErrorCode.SYNTAX_ERROR,
                    "a constant in %s must be the number of an output. A column's name takes double quotes."
                            .formatted(clause));
        }
        int number = Integer.parseInt(digits);
        if (number < 1 || number > values.size()) {
            throw Errors.at(
                    item,
                    ErrorCode.UNKNOWN_COLUMN,
                    "%s %d names no output: the query has %s."
                            .formatted(clause, number, Plural.count(values.size(), "column")));
        }
        return values.get(number - 1);
    }

    /** What PostgreSQL calls an output that has no alias. */
    static String nameOf(SqlNode node, Scope scope) {
        String name = inheritedName(node, scope);
        if (name != null) {
            return name;
        } else if (node instanceof SqlCall call && call.getOperator() instanceof Calls.Cast cast) {
            return cast.target.label();
        }
        return node.getKind() == SqlKind.CASE ? "case" : UNNAMED;
    }

    /** The name of the column or function at the heart of an expression, if it has one. */
    private static @Nullable String inheritedName(@Nullable SqlNode node, Scope scope) {
        if (node instanceof SqlIdentifier identifier) {
            return scope.knows(identifier) ? scope.resolve(identifier).name() : Calls.lastName(identifier);
        } else if (node instanceof SqlCase choice) {
            return inheritedName(choice.getElseOperand(), scope);
        } else if (node instanceof SqlCall call) {
            return switch (call.getKind()) {
                case ARRAY_VALUE_CONSTRUCTOR, ARRAY_QUERY_CONSTRUCTOR -> "array";
                case FIELD_ACCESS -> call.getOperator().getName();
                case CAST, FILTER, ITEM -> inheritedName(call.operand(0), scope);
                case OTHER_FUNCTION -> Names.fold(call.getOperator().getName());
                case EXISTS -> "exists";
                case AS -> call.<SqlIdentifier>operand(1).getSimple();
                case ORDER_BY, UNION, INTERSECT, EXCEPT -> inheritedName(call.operand(0), scope);
                case WITH -> inheritedName(((SqlWith) call).body, scope);
                case SELECT ->
                    inheritedName(
                            call instanceof SqlSelect select
                                    ? select.getSelectList().get(0)
                                    : call.operand(0),
                            Scope.EMPTY);
                default -> null;
            };
        }
        return null;
    }
}
