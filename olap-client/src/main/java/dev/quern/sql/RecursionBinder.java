package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWithItem;

/** Binds a query of WITH RECURSIVE. Its last UNION operand may read, under the query's name, the rows of the round before. */
final class RecursionBinder {
    /** After this many widenings a decimal's scale is growing with every round, and no one scale can hold it. */
    private static final int MAX_WIDENINGS = 2;

    private final QueryBinder queries;
    private final Binder binder;
    private final SqlWithItem item;
    private final SqlCall union;

    private RecursionBinder(QueryBinder queries, SqlWithItem item, SqlCall union) {
        this.queries = queries;
        this.binder = queries.binder();
        this.item = item;
        this.union = union;
    }

    static NamedRelation bind(QueryBinder queries, SqlWithItem item, SqlNode query) {
        return Calls.unwrap(query).getKind() == SqlKind.UNION
                ? new RecursionBinder(queries, item, (SqlCall) Calls.unwrap(query)).bind()
                : queries.bind(query, List.of());
    }

    private NamedRelation bind() {
        List<SqlNode> operands = union.getOperandList();
        SqlNode last = operands.get(operands.size() - 1);
        List<NamedRelation> first = operands.subList(0, operands.size() - 1).stream()
                .map(operand -> queries.bind(operand, List.of()))
                .toList();
        NamedRelation start = SetOperations.combine(binder, union, first, List.of());
        List<DataType> types = start.relation().columns().stream()
                .map(column -> widest(column.type()))
                .toList();
        for (int round = 0; ; round++) {
            binder.countTable(last);
            Reusable previous = new Reusable(converted(start, types), Reusable.Advice.MATERIALIZED);
            NamedRelation step = queries.seeing(item, start, previous).bind(last, types);
            NamedRelation both = SetOperations.combine(
                    binder,
                    union,
                    Stream.concat(first.stream(), Stream.of(step)).toList(),
                    List.of());
            if (previous.uses() == 0) {
                return both;
            }
            List<DataType> wider = new ArrayList<>();
            for (Expr column : step.relation().columns()) {
                DataType known = types.get(wider.size());
                DataType common = widest(Expressions.commonType(List.of(known, column.type()), "a column of UNION"));
                wider.add(round >= MAX_WIDENINGS && common.scale() > known.scale() ? DataType.DOUBLE : common);
            }
            if (types.stream().anyMatch(DataType::hasIntervals) && !SetOperationParser.keepsDuplicates(union)) {
                throw Errors.unsupported(union, "an INTERVAL in a recursive UNION without ALL");
            } else if (wider.equals(types)) {
                Relation rows = new Relation.Recursion(
                        previous,
                        converted(step, types),
                        !SetOperationParser.keepsDuplicates(union),
                        types.stream().map(binder::newColumn).toList());
                return new NamedRelation(rows, start.names(), start.places());
            }
            types = wider;
        }
    }

    private static DataType widest(DataType type) {
        return type.kind() == DataType.Kind.DECIMAL ? DataType.decimal(DataType.MAX_PRECISION, type.scale()) : type;
    }

    private Relation converted(NamedRelation rows, List<DataType> types) {
        List<Expr.Column> columns = rows.relation().columns();
        return binder.project(
                rows.relation(),
                IntStream.range(0, types.size())
                        .mapToObj(i -> Expressions.cast(columns.get(i), types.get(i)))
                        .toList());
    }
}
