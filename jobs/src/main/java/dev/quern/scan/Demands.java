package dev.quern.scan;

import dev.quern.expression.Fallibility;
import dev.quern.join.KeyFilter;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.table.ValueSieve;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The values that a scan's filters and join filters demand, to look for in Bloom filters and hash partitions. */
final class Demands {
    /** With more, nearly every zone would seem to have one. */
    private static final int MAX_VALUES = 256;

    /** Whether a zone may have what is demanded. */
    private interface Demand {
        boolean mayBeMet(ValueSieve rows);
    }

    private final List<Field> fields;
    private final List<Demand> demands = new ArrayList<>();

    Demands(Input.Scan scan, List<KeyFilter> keyFilters) {
        this.fields = scan.fields();
        for (Expr filter : scan.filters()) {
            if (!Fallibility.canFail(filter)) {
                demand(filter).ifPresent(demands::add);
            }
        }
        for (int i = 0; i < keyFilters.size(); i++) {
            List<Value> keys = keyFilters.get(i).fewKeys();
            if (keys != null) {
                oneOf(scan.joinFilters().get(i).field(), keys).ifPresent(demands::add);
            }
        }
    }

    boolean mayMatch(ValueSieve rows) {
        for (Demand demand : demands) {
            if (!demand.mayBeMet(rows)) {
                return false;
            }
        }
        return true;
    }

    /** Empty if the condition can be true whatever values a zone lacks. */
    private Optional<Demand> demand(Expr condition) {
        if (condition instanceof Expr.In in && in.operand() instanceof Expr.Column column) {
            return oneOf(column.index(), in.values());
        } else if (condition instanceof Expr.Compare compare
                && (compare.operator() == Expr.Compare.Operator.EQUAL
                        || compare.operator() == Expr.Compare.Operator.NOT_DISTINCT)) {
            return equality(compare.left(), compare.right()).or(() -> equality(compare.right(), compare.left()));
        } else if (!(condition instanceof Expr.And || condition instanceof Expr.Or)) {
            return Optional.empty();
        }
        List<Demand> parts = condition.children().stream()
                .flatMap(child -> demand(child).stream())
                .toList();
        if (condition instanceof Expr.And && !parts.isEmpty()) {
            return Optional.of(rows -> parts.stream().allMatch(part -> part.mayBeMet(rows)));
        }
        return parts.size() < condition.children().size()
                ? Optional.empty()
                : Optional.of(rows -> parts.stream().anyMatch(part -> part.mayBeMet(rows)));
    }

    private Optional<Demand> equality(Expr left, Expr right) {
        return left instanceof Expr.Column column
                        && right instanceof Expr.Literal literal
                        && !literal.value().isNull()
                ? oneOf(column.index(), List.of(literal.value()))
                : Optional.empty();
    }

    private Optional<Demand> oneOf(int index, List<Value> values) {
        Field field = fields.get(index);
        if (values.size() > MAX_VALUES || !Input.Scan.isStored(field)) {
            return Optional.empty();
        }
        List<Value> present = values.stream().filter(value -> !value.isNull()).toList();
        return Optional.of(rows -> rows.mayHold(field, present));
    }
}
