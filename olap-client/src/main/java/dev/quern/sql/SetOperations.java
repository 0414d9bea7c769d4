package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.AggregateFunction;
import dev.quern.plan.Expr;
import dev.quern.plan.WindowFunction;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Binds UNION, INTERSECT and EXCEPT. */
final class SetOperations {

    private final Binder binder;
    private final SqlCall call;

    private SetOperations(Binder binder, SqlCall call) {
        this.binder = binder;
        this.call = call;
    }

    static NamedRelation bind(QueryBinder queries, SqlCall call, List<DataType> wanted) {
        List<NamedRelation> operands = new ArrayList<>();
        for (SqlNode operand : call.getOperandList()) {
            operands.add(queries.bind(operand, List.of()));
        }
        return combine(queries.binder(), call, operands, wanted);
    }

    static NamedRelation combine(Binder binder, SqlCall call, List<NamedRelation> operands, List<DataType> wanted) {
        SetOperations operation = new SetOperations(binder, call);
        NamedRelation first = operands.get(0);
        return new NamedRelation(operation.combine(operation.unify(operands, wanted)), first.names(), first.places());
    }

    private List<Relation> unify(List<NamedRelation> operands, List<DataType> wanted) {
        int width = operands.get(0).names().size();
        List<List<Expr>> rows = new ArrayList<>();
        for (NamedRelation operand : operands) {
            if (operand.names().size() != width) {
                throw Errors.at(
                        operand.places().get(0),
                        ErrorCode.SYNTAX_ERROR,
                        "this side of %s has %s, but the first has %d."
                                .formatted(
                                        call.getKind(),
                                        Plural.count(operand.names().size(), "column"),
                                        width));
            }
            rows.add(new ArrayList<>(operand.values()));
        }
        ValuesBinder.unify(rows, operands.get(operands.size() - 1).places(), wanted, "a column of " + call.getKind());
        return IntStream.range(0, rows.size())
                .mapToObj(i -> binder.project(operands.get(i).relation(), rows.get(i)))
                .toList();
    }

    private Relation combine(List<Relation> inputs) {
        if (call.getKind() == SqlKind.UNION) {
            Relation all = binder.union(inputs);
            return SetOperationParser.keepsDuplicates(call)
                    ? all
                    : Keys.distinct(binder, all, List.copyOf(all.columns()));
        } else if (call.getKind() == SqlKind.EXCEPT) {
            return compare(inputs.get(0), binder.union(inputs.subList(1, inputs.size())));
        }
        Limit.TABLES.check(inputs.size(), call);
        return inputs.stream().reduce(this::compare).orElseThrow();
    }

    /** Groups the rows of both sides, and keeps a group by the sides that it has. Duplicates that count are numbered first. */
    private Relation compare(Relation left, Relation right) {
        int width = left.columns().size();
        Relation both = binder.union(List.of(tagged(left, 0), tagged(right, 1)));
        List<Expr> keys = new ArrayList<>(both.columns());
        Expr side = keys.remove(keys.size() - 1);
        List<Relation.Measure> sides = List.of(
                Relation.Measure.of(AggregateFunction.MIN, side), Relation.Measure.of(AggregateFunction.MAX, side));
        List<Expr.Column> columns = new ArrayList<>(binder.newColumns(keys));
        sides.forEach(measure -> columns.add(binder.newColumn(measure)));
        Expr last = columns.get(keys.size() + 1);
        Expr kept = call.getKind() == SqlKind.INTERSECT
                ? Expressions.compare("<", columns.get(keys.size()), last)
                : Expressions.compare("=", last, Expressions.integer(0));
        Relation groups = Keys.group(binder, new Relation.Aggregate(both, keys, sides, List.of(), columns));
        return binder.project(new Relation.Filter(groups, kept), List.copyOf(columns.subList(0, width)));
    }

    private Relation tagged(Relation rows, int side) {
        Relation counted = SetOperationParser.keepsDuplicates(call)
                ? Keys.numbered(binder, rows, WindowFunction.ROW_NUMBER, rows.columns(), List.of())
                : rows;
        List<Expr> values = new ArrayList<>(counted.columns());
        values.add(Expressions.integer(side));
        return binder.project(counted, values);
    }
}
