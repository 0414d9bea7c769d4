package dev.quern.scan;

import dev.quern.expression.BoundsTest;
import dev.quern.expression.ConditionRange;
import dev.quern.expression.Evaluator;
import dev.quern.expression.Fallibility;
import dev.quern.join.KeyFilter;
import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.QueryContext;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Value;
import dev.quern.vector.LongRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a scan's filters and join filters into conditions, and decides which of them get a lookup table. */
final class ScanConditions {
    private static final int MAX_TABLE_VALUES = 1 << 24;
    private static final int MIN_ROWS_PER_VALUE = 4;

    /** A join filter's table takes a bit for each value, and nothing is evaluated to fill it. */
    private static final int KEYS_PER_VALUE = 32;

    private final Input.Scan scan;
    private final ScanWork work;
    private final QueryContext query;
    private final MemoryAccount memory;
    private final List<ScanCondition> conditions = new ArrayList<>();

    private ScanConditions(Input.Scan scan, ScanWork work, QueryContext query, MemoryAccount memory) {
        this.scan = scan;
        this.work = work;
        this.query = query;
        this.memory = memory;
    }

    static List<ScanCondition> of(
            Input.Scan scan, List<KeyFilter> keyFilters, ScanWork work, QueryContext query, MemoryAccount memory) {
        ScanConditions builder = new ScanConditions(scan, work, query, memory);
        Map<BitSet, List<Expr>> movableByFields = new LinkedHashMap<>();
        for (Expr filter : scan.filters()) {
            if (Fallibility.canFail(filter)) {
                builder.addFilter(filter, ScanCondition.Role.FIXED);
            } else {
                movableByFields
                        .computeIfAbsent(filter.columns(), unused -> new ArrayList<>())
                        .add(filter);
            }
        }
        for (List<Expr> filters : movableByFields.values()) {
            builder.addFilter(filters.size() == 1 ? filters.get(0) : new Expr.And(filters), ScanCondition.Role.MOVABLE);
        }
        for (int i = 0; i < keyFilters.size(); i++) {
            builder.addJoinFilter(scan.joinFilters().get(i).field(), keyFilters.get(i));
        }
        return builder.conditions;
    }

    private void addFilter(Expr filter, ScanCondition.Role role) {
        int[] fields = filter.columns().stream().toArray();
        Supplier<RowTest> tests = () -> Evaluator.of(filter, query)::select;
        LongRange range = ConditionRange.of(filter);
        LongRange domain = range == null && fields.length == 1 ? domain(fields[0], 1) : null;
        ValueTable table = domain == null
                ? null
                : ValueTable.evaluating(domain, tests, scan.fields().size(), fields[0], memory);
        conditions.add(new ScanCondition(role, fields, tests, BoundsTest.of(List.of(filter), query), range, table));
    }

    private void addJoinFilter(int field, KeyFilter keys) {
        int[] fields = {field};
        Supplier<RowTest> tests = () -> {
            KeyFilter.Tester tester = keys.tester();
            return (batch, rows) -> tester.select(batch.column(field), rows);
        };
        LongRange range = keys.range();
        if (range != null) {
            // A range is the cheapest test, and for keys that cluster, as dates do, it is nearly as sharp.
            Expr.Column column = new Expr.Column(field, scan.fields().get(field).type());
            addFilter(
                    new Expr.And(List.of(
                            atMost(literal(range.low(), column), column),
                            atMost(column, literal(range.high(), column)))),
                    ScanCondition.Role.OPTIONAL);
        }
        // For one key the range is the whole test, and a table would only take time to clear.
        LongRange domain =
                keys.isExact() && (range == null || range.width() > 1) ? domain(field, KEYS_PER_VALUE) : null;
        ValueTable table = domain == null ? null : ValueTable.ofKeys(domain, keys, memory);
        conditions.add(new ScanCondition(ScanCondition.Role.OPTIONAL, fields, tests, null, null, table));
    }

    private static Expr literal(long value, Expr.Column column) {
        return new Expr.Literal(Value.of(value), column.type());
    }

    private static Expr atMost(Expr left, Expr right) {
        return new Expr.Compare(Expr.Compare.Operator.LESS_OR_EQUAL, left, right);
    }

    /** The values that a field can hold, if they are few enough that a table over them pays. */
    private @Nullable LongRange domain(int field, int cheaperBy) {
        ColumnBounds bounds = work.bounds().get(field);
        if (bounds.lower() instanceof Value.OfLong low && bounds.upper() instanceof Value.OfLong high) {
            long span = high.value() - low.value();
            long limit =
                    Math.min(Math.min(MAX_TABLE_VALUES, memory.limit() / 64), work.rowCount() / MIN_ROWS_PER_VALUE);
            return span >= 0 && span < limit * cheaperBy ? new LongRange(low.value(), high.value()) : null;
        }
        return null;
    }
}
