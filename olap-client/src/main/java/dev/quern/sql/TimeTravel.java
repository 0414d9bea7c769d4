package dev.quern.sql;

import dev.quern.catalog.NamedSource;
import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.table.Moment;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Parses and binds the points in a table's history: FOR ... AS OF in FROM, and ALTER TABLE ... ROLLBACK TO. */
final class TimeTravel {
    private static final String VERSION = "VERSION";
    private static final String TIMESTAMP = "TIMESTAMP";

    /** Of a ROLLBACK TO that leaves it to the value's type. */
    private static final String EITHER = "ROLLBACK TO";

    /** Stands for a parameter that has no value yet. The table is described as it is now. */
    private static final Moment AWAITED = new Moment.OfVersion(-1);

    private TimeTravel() {}

    /** The item of FROM that has just been parsed, with any FOR ... AS OF that follows it, inside its alias. */
    static SqlNode after(SqlNode item, QueryParser parser) throws ParseException {
        Cursor cursor = parser.cursor;
        if (!cursor.accept("for")) {
            return item;
        }
        String unit = unit(cursor.peek(1));
        if (unit == null) {
            throw Errors.unsupported(
                    cursor.peek(0).position(), "a FOR clause other than FOR VERSION AS OF or FOR TIMESTAMP AS OF");
        }
        cursor.take();
        cursor.expect("as");
        cursor.expect("of");
        SqlNode point = point(unit, parser);
        if (item.getKind() != SqlKind.AS) {
            return Calls.of(SqlKind.SNAPSHOT, item.getParserPosition(), item, point);
        }
        SqlCall aliased = (SqlCall) item;
        SqlNode past = Calls.of(SqlKind.SNAPSHOT, item.getParserPosition(), aliased.operand(0), point);
        return Calls.of(SqlKind.AS, item.getParserPosition(), past, aliased.operand(1), aliased.operand(2));
    }

    /** What follows ROLLBACK. */
    static SqlNode rollback(QueryParser parser) throws ParseException {
        Cursor cursor = parser.cursor;
        cursor.expect("to");
        String unit = unit(cursor.peek(1));
        if (unit != null) {
            cursor.take();
            cursor.accept("as", "of");
        }
        return point(unit == null ? EITHER : unit, parser);
    }

    private static @Nullable String unit(Lexeme word) {
        return switch (word.keyword) {
            case "version", "system_version", "snapshot" -> VERSION;
            case "timestamp", "system_time" -> TIMESTAMP;
            default -> null;
        };
    }

    private static SqlNode point(String unit, QueryParser parser) throws ParseException {
        SqlParserPos position = parser.cursor.peek(1).place();
        parser.cursor.descend();
        SqlNode value = parser.Scalar();
        parser.cursor.ascend();
        return Calls.named(SqlKind.OTHER, unit, position, List.of(value));
    }

    /** The table that a call from {@link #after} names, as it was. */
    static NamedSource source(SqlCall call, QueryBinder queries) {
        Binder binder = queries.binder();
        if (!(call.operand(0) instanceof SqlIdentifier name)
                || queries.withQuery(name) != null
                || binder.findView(name).isPresent()) {
            throw Errors.at(call, ErrorCode.WRONG_OBJECT_TYPE, "only a stored table has versions to read.");
        }
        Moment moment = moment(call.operand(1), queries);
        return binder.isDescribing() && moment.equals(AWAITED)
                ? binder.source(name)
                : binder.source(name, moment, call.operand(1));
    }

    static Moment moment(SqlNode point, QueryBinder queries) {
        String unit = ((SqlCall) point).getOperator().getName();
        Expr given = new ExpressionBinder(queries, Scope.EMPTY, "AS OF").bind(((SqlCall) point).operand(0));
        boolean version = unit.equals(EITHER) ? given.type().isNumeric() : unit.equals(VERSION);
        String what = version ? "a table's version" : "a time in a table's history";
        DataType type = version ? DataType.BIGINT : DataType.TIMESTAMPTZ;
        Expr value = Binder.typed(given, type, point);
        boolean fits = switch (value.type().kind()) {
            case INTEGER, BIGINT -> version;
            case DATE, TIMESTAMP, TIMESTAMPTZ -> !version;
            default -> false;
        };
        if (!fits) {
            throw Errors.at(
                    point, ErrorCode.TYPE_MISMATCH, "%s must be a %s, not %s.".formatted(what, type, value.type()));
        } else if (!value.columns().isEmpty()) {
            throw Errors.unsupported(point, "anything but a constant as " + what);
        }
        if (!(Errors.locating(point, () -> queries.binder().evaluate(Expressions.cast(value, type)))
                instanceof Value.OfLong number)) {
            if (queries.binder().isDescribing()) {
                return AWAITED;
            }
            throw Errors.at(point, ErrorCode.INVALID_PARAMETER, what + " cannot be NULL.");
        }
        return version
                ? new Moment.OfVersion(number.value())
                : new Moment.OfTime(Instant.EPOCH.plus(number.value(), ChronoUnit.MICROS));
    }
}
