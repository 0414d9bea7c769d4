package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.AggregateFunction;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.WindowFunction;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Groups and sorts by what values compare by. For an interval that is its span: '1 month' equals '30 days'. */
final class Keys {
    private Keys() {}

    /** The grouping, in which a group of equal intervals shows one of their spellings. */
    static Relation group(Binder binder, Relation.Aggregate written) {
        List<Expr> keys = written.keys();
        List<Column> columns = written.columns();
        List<Expr> compared = compared(keys);
        if (compared.equals(keys)) {
            return written;
        }
        List<Column> grouped = new ArrayList<>(binder.newColumns(compared));
        grouped.addAll(binder.newColumns(List.copyOf(columns.subList(keys.size(), columns.size()))));
        List<Expr> shown = new ArrayList<>(grouped);
        List<Relation.Measure> withSpellings = new ArrayList<>(written.measures());
        for (int i = 0; i < keys.size(); i++) {
            if (!compared.get(i).equals(keys.get(i))) {
                Column spelling = binder.newColumn(keys.get(i).type());
                withSpellings.add(Relation.Measure.of(AggregateFunction.MIN, keys.get(i)));
                grouped.add(spelling);
                // A grouping set may leave the key out.
                shown.set(
                        i,
                        Expressions.caseWhen(
                                List.of(Expressions.isNull(grouped.get(i))), List.of(Expressions.NULL), spelling));
            }
        }
        return new Relation.Project(
                new Relation.Aggregate(written.input(), compared, withSpellings, written.sets(), grouped),
                shown,
                columns);
    }

    /** The distinct rows of these values, as new columns. */
    static Relation distinct(Binder binder, Relation input, List<Expr> values) {
        return group(binder, new Relation.Aggregate(input, values, List.of(), List.of(), binder.newColumns(values)));
    }

    static List<Expr> compared(List<? extends Expr> values) {
        return values.stream().map(Expressions::comparedForm).toList();
    }

    static List<Relation.Ordering> comparedOrder(List<Relation.Ordering> order) {
        return order.stream().map(key -> key.map(Expressions::comparedForm)).toList();
    }

    /** An item of ORDER BY, with its value as the function binds it. */
    static Relation.Ordering ordering(SqlNode item, Function<SqlNode, Expr> values) {
        SqlKind nulls = item.getKind();
        boolean nullsStated = nulls == SqlKind.NULLS_FIRST || nulls == SqlKind.NULLS_LAST;
        SqlNode directed = nullsStated ? ((SqlCall) item).operand(0) : item;
        boolean descending = directed.getKind() == SqlKind.DESCENDING;
        SqlNode node = descending ? ((SqlCall) directed).operand(0) : directed;
        return new Relation.Ordering(
                Binder.typed(values.apply(node), DataType.VARCHAR, node),
                descending,
                nullsStated ? nulls == SqlKind.NULLS_FIRST : descending);
    }

    /** Adds each row's number or rank among the rows that agree with it on the partition. */
    static Relation.Window numbered(
            Binder binder,
            Relation input,
            WindowFunction numbering,
            List<? extends Expr> partition,
            List<Relation.Ordering> order) {
        return new Relation.Window(
                input,
                new Relation.WindowUse(compared(partition), comparedOrder(order), numbering, List.of()),
                binder.newColumn(DataType.BIGINT));
    }
}
