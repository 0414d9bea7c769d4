package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/**
 * The grouping of one SELECT. Its expressions are first bound over the input, with a new column standing for each
 * aggregate; {@link #grouped} then makes them read the keys.
 */
final class Aggregation {
    private static final int MAX_GROUPING_ARGUMENTS = 31;

    private final Binder binder;
    private final Map<Expr, Integer> positions = new LinkedHashMap<>();
    private final List<Column> keyColumns = new ArrayList<>();
    private final Map<Relation.Measure, Column> measures = new LinkedHashMap<>();
    private final BitSet measureIds = new BitSet();
    private final Map<List<Expr>, Column> groupingColumns = new HashMap<>();
    private final Map<Column, GroupingCall> groupingCalls = new HashMap<>();
    private final IdentityHashMap<Expr, SqlIdentifier> references = new IdentityHashMap<>();
    private final BitSet inputIds = new BitSet();
    private final Column setNumber;
    private List<BitSet> sets = List.of();

    private record GroupingCall(List<Expr> arguments, SqlNode place) {}

    Aggregation(Binder binder) {
        this.binder = binder;
        this.setNumber = binder.newColumn(DataType.INTEGER);
    }

    /** The key's position. */
    int key(Expr key) {
        return positions.computeIfAbsent(key, unused -> {
            keyColumns.addAll(binder.newColumns(List.of(key)));
            return keyColumns.size() - 1;
        });
    }

    void useSets(List<BitSet> groupingSets) {
        sets = groupingSets;
    }

    Column measure(Relation.Measure measure) {
        Column column = measures.computeIfAbsent(measure, binder::newColumn);
        measureIds.set(column.index());
        return column;
    }

    /** Stands for {@code GROUPING(...)} until the keys are known. */
    Column grouping(List<Expr> arguments, SqlNode place) {
        if (arguments.isEmpty() || arguments.size() > MAX_GROUPING_ARGUMENTS) {
            throw Errors.at(
                    place,
                    ErrorCode.UNKNOWN_FUNCTION,
                    "grouping takes 1 to %d keys of GROUP BY.".formatted(MAX_GROUPING_ARGUMENTS));
        }
        Column column = groupingColumns.computeIfAbsent(arguments, unused -> binder.newColumn(DataType.INTEGER));
        groupingCalls.put(column, new GroupingCall(arguments, place));
        measureIds.set(column.index());
        return column;
    }

    boolean hasMeasures() {
        return !measureIds.isEmpty();
    }

    boolean readsMeasure(Expr value) {
        return hasMeasures() && value.columns().intersects(measureIds);
    }

    /** A copy of a column's value, by whose identity an error finds the name that the user wrote. */
    Expr reference(Expr value, SqlIdentifier name) {
        return value.rewrite(node -> {
            if (!(node instanceof Column column)) {
                return node;
            }
            Expr copy = new Column(column.index(), column.type());
            references.put(copy, name);
            inputIds.set(column.index());
            return copy;
        });
    }

    /** The same value for a whole group. The place is for an error that has no better one. */
    Expr grouped(Expr value, SqlNode place) {
        Integer position = sets.isEmpty() ? null : positions.get(value);
        return position == null ? groupedPart(value, place) : keyColumns.get(position);
    }

    private Expr groupedPart(Expr value, SqlNode place) {
        // A literal stays one even if it is a key too, because some functions need constant arguments.
        if (value instanceof Expr.Literal) {
            return value;
        }
        Integer position = positions.get(value);
        if (position != null) {
            return keyColumns.get(position);
        } else if (value instanceof Column column) {
            return groupedColumn(column, place);
        }
        List<Expr> children = new ArrayList<>();
        for (Expr child : value.children()) {
            children.add(groupedPart(child, place));
        }
        return value.withChildren(children);
    }

    private Expr groupedColumn(Column column, SqlNode place) {
        if (inputIds.get(column.index())) {
            SqlIdentifier name = references.get(column);
            String subject = name == null ? "a column" : "column \"" + String.join(".", name.names) + "\"";
            throw Errors.at(
                    name == null ? place : name,
                    ErrorCode.GROUPING_ERROR,
                    subject + " must be in GROUP BY or inside an aggregate.");
        }
        GroupingCall call = groupingCalls.get(column);
        return call == null ? column : absentKeys(call);
    }

    /** A bit for each argument that the row's set leaves out, with the last one lowest. */
    private Expr absentKeys(GroupingCall call) {
        Map<Integer, List<Value>> setsByBits = new TreeMap<>();
        for (int number = 0; number < Math.max(1, sets.size()); number++) {
            int bits = 0;
            for (Expr argument : call.arguments()) {
                Integer position = positions.get(argument);
                if (position == null) {
                    throw Errors.at(
                            call.place(),
                            ErrorCode.GROUPING_ERROR,
                            "each argument of grouping must be a key of GROUP BY.");
                }
                bits = bits << 1 | (sets.isEmpty() || sets.get(number).get(position) ? 0 : 1);
            }
            setsByBits.computeIfAbsent(bits, unused -> new ArrayList<>()).add(Value.of((long) number));
        }
        setsByBits.remove(0);
        return Expressions.caseWhen(
                setsByBits.values().stream()
                        .<Expr>map(numbers -> new Expr.In(setNumber, numbers))
                        .toList(),
                setsByBits.keySet().stream().<Expr>map(Expressions::integer).toList(),
                Expressions.integer(0));
    }

    /** What it reads of its input. */
    List<Expr> inputs() {
        List<Expr> inputs = new ArrayList<>(positions.keySet());
        measures.keySet().forEach(measure -> inputs.addAll(measure.arguments()));
        return inputs;
    }

    Relation over(Relation input) {
        List<Expr> keys = new ArrayList<>(positions.keySet());
        List<Column> columns = new ArrayList<>(keyColumns);
        columns.addAll(measures.values());
        List<BitSet> numbered = new ArrayList<>();
        for (BitSet set : sets) {
            BitSet shifted = new BitSet();
            shifted.set(0);
            set.stream().forEach(position -> shifted.set(position + 1));
            numbered.add(shifted);
        }
        if (!sets.isEmpty()) {
            keys.add(0, Expressions.integer(0));
            columns.add(0, setNumber);
        }
        return Keys.group(
                binder, new Relation.Aggregate(input, keys, List.copyOf(measures.keySet()), numbered, columns));
    }
}
