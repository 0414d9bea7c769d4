package dev.quern.function;

import static dev.quern.function.Definition.define;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.ErrorCode;
import dev.quern.type.Interval;
import dev.quern.type.QuernException;
import java.util.List;

/** The fields and units of dates and times, and the present moment. */
final class DateFunctions {
    private static final String TRUNCATED = "The start of its year, quarter, month, week, day, hour or other unit.";

    static final List<ScalarFunction> FUNCTIONS = List.of(
            extract(DataType.TIMESTAMP),
            extract(DataType.TIMESTAMPTZ),
            extract(DataType.DATE),
            extract(DataType.TIME),
            extract(DataType.INTERVAL),
            datePart(DataType.TIMESTAMP),
            datePart(DataType.TIMESTAMPTZ),
            datePart(DataType.TIME),
            datePart(DataType.INTERVAL),
            truncation("date_trunc(VARCHAR, TIMESTAMP): TIMESTAMP"),
            truncation("date_trunc(VARCHAR, TIMESTAMPTZ): TIMESTAMPTZ"),
            define("date_trunc(VARCHAR, DATE): TIMESTAMPTZ", TRUNCATED)
                    .compiles(0, Truncation::unit)
                    .prepared(call -> {
                        Compiled<Truncation> units = truncations(call);
                        return batch -> batch.eachRow()
                                .longs((in, row) -> units.at(in, row).ofDate(in.longAt(1, row)));
                    }),
            define(
                            "date_trunc(VARCHAR, TIMESTAMPTZ, VARCHAR): TIMESTAMPTZ",
                            "The start of the unit on the clock of that time zone.")
                    .prepared(call -> truncate(new Compiled<>(
                            call, texts -> new Truncation(texts.get(0), ZoneClock.named(texts.get(1))), 0, 2))),
            define("date_trunc(VARCHAR, INTERVAL): INTERVAL", "Without the parts that are smaller than the unit.")
                    .compiles(0, Truncation::intervalUnit)
                    .prepared(DateFunctions::truncateIntervals),
            define("now current_timestamp transaction_timestamp(): TIMESTAMPTZ", "When the transaction started.")
                    .neverFails()
                    .longs((in, row) -> in.context().nowMicros()),
            define("statement_timestamp(): TIMESTAMPTZ", "When the statement started.")
                    .neverFails()
                    .longs((in, row) -> in.context().statementMicros()),
            define("localtimestamp(): TIMESTAMP", "When the transaction started, on the session's clock.")
                    .neverFails()
                    .longs((in, row) -> localNow(in)),
            define(
                            "localtime current_time(): TIME",
                            "The time of day when the transaction started, on the session's clock.")
                    .neverFails()
                    .longs((in, row) -> Dates.timeOf(localNow(in))),
            define("current_date(): DATE", "The day when the transaction started, in the session's time zone.")
                    .neverFails()
                    .longs((in, row) -> Dates.dayOf(localNow(in))));

    private DateFunctions() {}

    static long localNow(Invocation in) {
        return in.clock().toLocal(in.context().nowMicros());
    }

    private static ScalarFunction extract(DataType source) {
        return define("extract(VARCHAR, " + source + "): DECIMAL", "A field, such as year, month, dow, hour or epoch.")
                .typed(arguments -> DateField.of(fieldName(arguments), source).type(source))
                .failsIf(call -> source.equals(DataType.INTERVAL))
                .prepared(call -> new FieldReader(call, fieldName(call.expr().children()))::readAll);
    }

    private static String fieldName(List<Expr> arguments) {
        return Compiled.constant(arguments, 0)
                .orElseThrow(() -> new QuernException(
                        ErrorCode.NOT_SUPPORTED, "the field of extract must be a constant; date_part takes any text"));
    }

    private static ScalarFunction datePart(DataType source) {
        Definition definition = define(
                        "date_part(VARCHAR, " + source + "): DOUBLE", "The field that extract gives, as a DOUBLE.")
                .compiles(0, name -> DateField.of(name, source));
        return (source.equals(DataType.INTERVAL) ? definition.failsIf(call -> true) : definition).prepared(call -> {
            Compiled<FieldReader> readers = Compiled.of(call, 0, name -> new FieldReader(call, name));
            return batch -> {
                FieldReader shared = readers.shared();
                return shared != null
                        ? shared.readDoubles(batch)
                        : batch.eachRow()
                                .doubles((in, row) -> readers.at(in, row).readDouble(in, row));
            };
        });
    }

    private static ScalarFunction truncation(String signature) {
        return define(signature, TRUNCATED).compiles(0, Truncation::unit).prepared(call -> truncate(truncations(call)));
    }

    private static Compiled<Truncation> truncations(Invocation call) {
        return Compiled.of(call, 0, unit -> new Truncation(unit, ZoneClock.of(call, call.type())));
    }

    private static Kernel truncate(Compiled<Truncation> units) {
        return in -> {
            Truncation shared = units.shared();
            if (shared != null) {
                return shared.ofAll(in);
            }
            long[] values = in.longs(1);
            long[] out = in.scratch().longs(in.rows());
            for (int row = 0; row < in.rows(); row++) {
                out[row] = in.isValid(row) ? units.at(in, row).ofTimestamp(values[row]) : 0;
            }
            return in.narrowResult(out);
        };
    }

    private static Kernel truncateIntervals(Invocation call) {
        Compiled<Interval> units =
                Compiled.of(call, 0, name -> Truncation.intervalUnit(name).length());
        return batch -> batch.eachRow().exact((in, row, out) -> {
            Interval truncated = Truncation.ofInterval(in.intervalAt(1, row), units.at(in, row));
            out.set(truncated.high(), truncated.low());
        });
    }
}
