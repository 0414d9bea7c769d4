package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.table.TableSnapshot;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Parses TABLESAMPLE, and binds it as a filter on a number that is drawn for each row, or each block of rows. */
final class TableSample {
    private static final String SYSTEM = "system";

    private TableSample() {}

    /** The item of FROM that has just been parsed, with any TABLESAMPLE that follows it. */
    static SqlNode after(SqlNode item, QueryParser parser) throws ParseException {
        Cursor cursor = parser.cursor;
        if (!cursor.accept("tablesample")) {
            return item;
        }
        cursor.expectAny("bernoulli", SYSTEM);
        String method = cursor.peek(0).keyword;
        List<SqlNode> operands = new ArrayList<>(List.of(item, argument(parser)));
        if (cursor.accept("repeatable")) {
            operands.add(argument(parser));
        }
        return Calls.named(SqlKind.TABLESAMPLE, method, item.getParserPosition(), operands);
    }

    private static SqlNode argument(QueryParser parser) throws ParseException {
        parser.cursor.expect("(");
        SqlNode argument = parser.Scalar();
        parser.cursor.expect(")");
        return argument;
    }

    /** The table is the call's first operand, bound. */
    static Source of(Source table, SqlCall call, QueryBinder queries) {
        if (!(table.relation() instanceof Relation.Scan scan && scan.source() instanceof TableSnapshot)) {
            throw Errors.at(
                    call,
                    ErrorCode.WRONG_OBJECT_TYPE,
                    "TABLESAMPLE takes only a stored table. For other rows, use WHERE random() < 0.1 or the like.");
        }
        double percent = number(call.operand(1), "the percentage of TABLESAMPLE", queries);
        if (!(percent >= 0 && percent <= 100)) {
            throw Errors.at(
                    call.operand(1),
                    ErrorCode.INVALID_PARAMETER,
                    "the percentage of TABLESAMPLE must be from 0 to 100, not %s.".formatted(percent));
        }
        // Adding zero makes -0.0 the same seed as 0.0.
        long seed = call.operandCount() > 2
                ? Double.doubleToLongBits(number(call.operand(2), "the seed of REPEATABLE", queries) + 0.0)
                : ThreadLocalRandom.current().nextLong();
        List<Field> fields = new ArrayList<>(scan.fields());
        List<Expr.Column> columns = new ArrayList<>(scan.columns());
        Field unit = call.getOperator().getName().equals(SYSTEM) ? Input.Scan.BLOCK : Input.Scan.POSITION;
        Expr.Column chunk = queries.binder().newColumn(Input.Scan.CHUNK.type());
        Expr.Column place = queries.binder().newColumn(unit.type());
        fields.addAll(List.of(Input.Scan.CHUNK, unit));
        columns.addAll(List.of(chunk, place));
        Expr draw = Expressions.internalCall(
                "sample_draw", Expressions.internalCall("sample_seed", chunk, Expressions.integer(seed)), place);
        return new Source(
                new Relation.Filter(
                        new Relation.Scan(scan.tableName(), scan.snapshotId(), scan.source(), fields, columns),
                        Expressions.compare("<", draw, new Expr.Literal(Value.of(percent), DataType.DOUBLE))),
                table.scope());
    }

    private static double number(SqlNode node, String what, QueryBinder queries) {
        Expr value = Binder.typed(
                new ExpressionBinder(queries, Scope.EMPTY, "TABLESAMPLE").bind(node), DataType.DOUBLE, node);
        if (!value.type().isNumeric()) {
            throw Errors.at(
                    node, ErrorCode.TYPE_MISMATCH, "%s must be a number, not %s.".formatted(what, value.type()));
        } else if (!value.columns().isEmpty()) {
            throw Errors.unsupported(node, "anything but a constant as " + what);
        }
        Value number =
                Errors.locating(node, () -> queries.binder().evaluateNeeded(Expressions.cast(value, DataType.DOUBLE)));
        if (!(number instanceof Value.OfDouble present)) {
            throw Errors.at(node, ErrorCode.INVALID_PARAMETER, what + " cannot be NULL.");
        }
        return present.value();
    }
}
