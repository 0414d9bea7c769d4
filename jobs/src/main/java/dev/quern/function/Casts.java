package dev.quern.function;

import dev.quern.type.DataType;
import dev.quern.type.DataType.Kind;
import dev.quern.type.Dates;
import dev.quern.type.Decimals;
import dev.quern.type.PhysicalType;
import dev.quern.type.TextBuffer;
import dev.quern.type.TextFormatter;
import dev.quern.type.TextParser;
import dev.quern.vector.BytesVector;

/** Which casts exist, which of them can fail, and their kernels. */
public final class Casts {
    private Casts() {}

    /** Whether CAST converts between the types. */
    public static boolean isExplicit(DataType from, DataType to) {
        if (convertsElements(from, to)) {
            return isExplicit(from.elementType(), to.elementType());
        }
        return isAssignable(from, to)
                || from.kind() == Kind.VARCHAR
                || (from.kind() == Kind.BOOLEAN && to.isInteger())
                || (from.isInteger() && to.kind() == Kind.BOOLEAN);
    }

    /** Whether INSERT converts between the types without being asked. */
    public static boolean isAssignable(DataType from, DataType to) {
        if (convertsElements(from, to)) {
            return isAssignable(from.elementType(), to.elementType());
        }
        return from.equals(to)
                || from.kind() == Kind.UNKNOWN
                || to.kind() == Kind.VARCHAR
                || (from.isNumeric() && to.isNumeric())
                || (from.hasDate() && to.hasDate())
                || (to.kind() == Kind.TIME && (from.kind() == Kind.INTERVAL || from.isTimestamp()))
                || (from.kind() == Kind.TIME && to.kind() == Kind.INTERVAL);
    }

    private static boolean convertsElements(DataType from, DataType to) {
        return from.isArray() && to.isArray() && !to.isVector();
    }

    public static boolean canFail(DataType from, DataType to) {
        if (from.equals(to) || to.kind() == Kind.VARCHAR) {
            return false;
        } else if (convertsElements(from, to)) {
            return canFail(from.elementType(), to.elementType());
        } else if (to.isInteger() && LayeredCasts.isNarrowed(to)) {
            return !(from.isOid() && to.isOid());
        } else if (Decimals.isExact(from) && Decimals.isExact(to)) {
            return !NumberCasts.alwaysFits(from, to);
        }
        return from.kind() == Kind.VARCHAR || (from.physical() == PhysicalType.DOUBLE && to.kind() != Kind.DOUBLE);
    }

    /** Whether the cast keeps every value as it is, so that values compare the same before and after it. */
    public static boolean isLossless(DataType from, DataType to) {
        return (Decimals.isExact(from) && Decimals.isExact(to) && to.scale() >= from.scale() && !canFail(from, to))
                || (from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP)
                || (from.kind() == Kind.REAL && to.kind() == Kind.DOUBLE);
    }

    static Kernel kernel(Invocation call) {
        DataType from = call.type(0);
        DataType to = call.type();
        if (convertsElements(from, to)) {
            return keepsItsForm(from.elementType(), to.elementType())
                    ? in -> in.argument(0)
                    : LayeredCasts.elements(call);
        } else if (keepsItsForm(from, to)) {
            return in -> in.argument(0);
        } else if (LayeredCasts.isNarrowed(to)) {
            return LayeredCasts.narrowing(call);
        } else if (to.kind() == Kind.VARCHAR) {
            return toText(new TextFormatter(from, call.clock()), from.physical());
        } else if (from.kind() == Kind.VARCHAR) {
            return fromText(new TextParser(to, call.clock()), to.physical());
        } else if (to.isNumeric()) {
            return NumberCasts.kernel(from, to);
        } else if (to.kind() == Kind.BOOLEAN) {
            return batch -> batch.eachRow().longs((in, row) -> in.longAt(0, row) == 0 ? 0 : 1);
        } else if (to.kind() == Kind.INTERVAL) {
            return batch -> batch.eachRow().exact((in, row, out) -> out.set(in.longAt(0, row), 0));
        }
        ZoneClock clock = new ZoneClock(call.clock());
        Kernel.ToLong convert = (in, row) -> fromLocal(clock, to, local(clock, in, from, row));
        return in -> in.eachRow().longs(convert);
    }

    private static boolean keepsItsForm(DataType from, DataType to) {
        return from.equals(to)
                || (!LayeredCasts.isNarrowed(to)
                        && (from.plain().equals(to.plain())
                                || (from.kind() == Kind.INTEGER && to.kind() == Kind.BIGINT)
                                || (from.kind() == Kind.BOOLEAN && to.isInteger())));
    }

    private static long local(ZoneClock clock, Invocation in, DataType from, int row) {
        return switch (from.kind()) {
            case DATE -> midnight(in.longAt(0, row));
            case TIMESTAMPTZ -> clock.toLocal(in.longAt(0, row));
            case INTERVAL -> in.highAt(0, row);
            default -> in.longAt(0, row);
        };
    }

    private static long fromLocal(ZoneClock clock, DataType to, long local) {
        return switch (to.kind()) {
            case DATE -> Dates.dayOf(local);
            case TIME -> Dates.timeOf(local);
            case TIMESTAMPTZ -> clock.toInstant(local);
            default -> local;
        };
    }

    /** Cannot overflow for a date in range; one from a foreign file that is far outside it is refused. */
    static long midnight(long day) {
        return Math.multiplyExact(day, Dates.MICROS_PER_DAY);
    }

    private static Kernel toText(TextFormatter formatter, PhysicalType from) {
        Kernel.ToBytes format = switch (from) {
            case LONG -> (in, row, out) -> formatter.appendLong(in.longAt(0, row), out);
            case DOUBLE -> (in, row, out) -> formatter.appendDouble(in.doubleAt(0, row), out);
            case INT128 -> (in, row, out) -> formatter.appendInt128(in.highAt(0, row), in.longAt(0, row), out);
            case BYTES ->
                (in, row, out) -> {
                    BytesVector bytes = in.bytes(0);
                    formatter.appendBytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row], out);
                };
        };
        return in -> in.eachRow().bytes(format);
    }

    private static Kernel fromText(TextParser parser, PhysicalType to) {
        return switch (to) {
            case LONG ->
                batch -> batch.eachRow()
                        .longs((in, row) -> parse(parser, in, row).longValue());
            case DOUBLE ->
                batch -> batch.eachRow()
                        .doubles((in, row) -> parse(parser, in, row).doubleValue());
            case INT128 ->
                batch -> batch.eachRow()
                        .exact((in, row, out) -> out.set(parse(parser, in, row).highValue(), parser.longValue()));
            case BYTES ->
                batch -> batch.eachRow().bytes((in, row, out) -> {
                    TextBuffer bytes = parse(parser, in, row).bytesValue();
                    out.append(bytes.bytes(), 0, bytes.length());
                });
        };
    }

    private static TextParser parse(TextParser parser, Invocation in, int row) {
        BytesVector text = in.bytes(0);
        parser.cast(text.data(), text.starts()[row], text.lengths()[row]);
        return parser;
    }
}
