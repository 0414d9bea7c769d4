package dev.quern.function;

import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.ArrayReader;
import dev.quern.type.ArrayWriter;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.Int128;
import dev.quern.type.Interval;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import dev.quern.type.TextFormatter;
import dev.quern.type.Value;
import dev.quern.type.WallClock;
import dev.quern.vector.Bits;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LongVector;
import dev.quern.vector.VectorScratch;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call or cast, ready to run batch after batch, and what its kernel sees of the current batch. One thread only. */
public final class Invocation {
    static final long TOO_WIDE = Long.MIN_VALUE;

    private final Expr expr;
    private final DataType type;
    private final DataType[] types;
    private final boolean[] literal;
    private final QueryContext context;
    private final WallClock clock;
    private final boolean strict;
    private final VectorScratch scratch = new VectorScratch();
    private final RowLoops loops = new RowLoops(this);
    private final TextBuffer element = new TextBuffer();
    private final ArrayReader elementReader = new ArrayReader();
    private final Kernel kernel;

    private FlatVector[] arguments = {};

    /** The arrays of the arguments that have them, so that no row asks which kind of vector it is in. */
    private final long[][] lows;

    private final long[] @Nullable [] highs;

    private long @Nullable [] validity;
    private long[] ownValidity = {};
    private int rows;
    private boolean firstIsImmutable;

    private Invocation(Expr expr, QueryContext context, boolean strict, Kernel.Factory factory) {
        this.expr = expr;
        this.type = expr.type();
        List<Expr> children = expr.children();
        this.types = new DataType[children.size()];
        this.literal = new boolean[types.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = children.get(i).type();
            literal[i] = children.get(i) instanceof Expr.Literal;
        }
        this.lows = new long[types.length][];
        this.highs = new long[types.length][];
        this.context = context;
        this.clock = WallClock.of(context.timeZone());
        this.strict = strict;
        this.kernel = factory.create(this);
    }

    public static Invocation of(Expr.Call call, QueryContext context) {
        ScalarFunction function = Functions.of(call);
        return new Invocation(call, context, function.isStrict(), function.kernel());
    }

    public static Invocation of(Expr.Cast cast, QueryContext context) {
        return new Invocation(cast, context, true, Casts::kernel);
    }

    /** The result, valid until the next call and for as long as the arguments are. */
    FlatVector apply(FlatVector[] values, int rowCount) {
        return apply(values, rowCount, false);
    }

    /** The same, where the caller may know that the bytes of the first argument will never change. */
    public FlatVector apply(FlatVector[] values, int rowCount, boolean immutable) {
        firstIsImmutable = immutable;
        arguments = values;
        rows = rowCount;
        validity = null;
        for (int i = 0; i < values.length; i++) {
            validity = strict ? intersect(validity, values[i].validity()) : null;
            if (values[i] instanceof LongVector narrow) {
                lows[i] = narrow.values();
            } else if (values[i] instanceof Int128Vector wide) {
                lows[i] = wide.low();
                highs[i] = wide.high();
            }
        }
        return kernel.apply(this);
    }

    private long @Nullable [] intersect(long @Nullable [] left, long @Nullable [] right) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        long[] both = scratch.validity(rows);
        for (int word = 0; word < Bits.words(rows); word++) {
            both[word] = left[word] & right[word];
        }
        return both;
    }

    Expr expr() {
        return expr;
    }

    DataType type() {
        return type;
    }

    DataType type(int argument) {
        return types[argument];
    }

    /** Whether the argument is the same in every row of every batch. */
    boolean isLiteral(int argument) {
        return literal[argument];
    }

    QueryContext context() {
        return context;
    }

    WallClock clock() {
        return clock;
    }

    /** Arrays for the result. Its bitmap is taken, unless the function handles NULLs itself. */
    VectorScratch scratch() {
        return scratch;
    }

    RowLoops eachRow() {
        return loops;
    }

    int rows() {
        return rows;
    }

    /** The rows where no argument is NULL, or null for all rows, as it always is if the function handles NULLs. */
    long @Nullable [] validity() {
        return validity;
    }

    boolean isValid(int row) {
        return validity == null || Bits.get(validity, row);
    }

    /** Makes the result NULL in a row. */
    void setNull(int row) {
        if (validity != ownValidity) {
            int words = Bits.words(rows);
            ownValidity = ownValidity.length < words ? new long[words] : ownValidity;
            if (validity == null) {
                Bits.fill(ownValidity, rows);
            } else {
                System.arraycopy(validity, 0, ownValidity, 0, words);
            }
            validity = ownValidity;
        }
        Bits.clear(ownValidity, row);
    }

    /** Whether what is learnt of the first argument's bytes holds for later batches that have the same array. */
    boolean isFirstImmutable() {
        return firstIsImmutable;
    }

    int argumentCount() {
        return arguments.length;
    }

    FlatVector argument(int argument) {
        return arguments[argument];
    }

    /** The argument's longs, or the low halves of its 128-bit values. */
    long[] longs(int argument) {
        return lows[argument];
    }

    /** Whether {@link #longs} holds the whole of each value. */
    boolean isNarrow(int argument) {
        return highs[argument] == null;
    }

    long longAt(int argument, int row) {
        return longs(argument)[row];
    }

    long highAt(int argument, int row) {
        long[] high = highs[argument];
        return high == null ? longAt(argument, row) >> 63 : high[row];
    }

    /** An exact value, unscaled at a scale that is no less than its own, or {@link #TOO_WIDE} if a long may not hold that. */
    long narrowAt(int argument, int row, int scale) {
        int shift = scale - types[argument].scale();
        long value = longAt(argument, row);
        if (shift > DataType.MAX_SHORT_PRECISION || highAt(argument, row) != value >> 63) {
            return TOO_WIDE;
        }
        long scaled = value * Decimals.powerOfTen(shift);
        return Math.multiplyHigh(value, Decimals.powerOfTen(shift)) == scaled >> 63 ? scaled : TOO_WIDE;
    }

    Int128 load(int argument, int row, Int128 target) {
        return target.set(highAt(argument, row), longAt(argument, row));
    }

    Interval intervalAt(int argument, int row) {
        return Interval.unpack(highAt(argument, row), longAt(argument, row));
    }

    double[] doubles(int argument) {
        return ((DoubleVector) arguments[argument]).values();
    }

    double doubleAt(int argument, int row) {
        return doubles(argument)[row];
    }

    BytesVector bytes(int argument) {
        return (BytesVector) arguments[argument];
    }

    String textAt(int argument, int row) {
        BytesVector text = bytes(argument);
        return new String(text.data(), text.starts()[row], text.lengths()[row], StandardCharsets.UTF_8);
    }

    ArrayReader arrayAt(int argument, int row) {
        BytesVector array = bytes(argument);
        return new ArrayReader().open(array.data(), array.starts()[row], array.lengths()[row]);
    }

    /** A value, which may be NULL, in the form in which an array's elements compare with it. Valid until the next call. */
    ArrayReader elementAt(int argument, int row) {
        element.clear();
        appendElement(element, argument, row);
        return elementReader.open(element.bytes(), 0, element.length()).moveTo(0);
    }

    /** Adds a value, which may be NULL, to an array that is being written. */
    void appendElement(TextBuffer out, int argument, int row) {
        FlatVector values = arguments[argument];
        if (values.isNull(row)) {
            ArrayWriter.append(Value.NULL, out);
        } else if (values instanceof LongVector) {
            ArrayWriter.appendLong(longAt(argument, row), out);
        } else if (values instanceof BytesVector text) {
            ArrayWriter.appendBytes(text.data(), text.starts()[row], text.lengths()[row], out);
        } else {
            ArrayWriter.append(values.value(row), out);
        }
    }

    byte[] copyAt(int argument, int row) {
        BytesVector text = bytes(argument);
        return Arrays.copyOfRange(text.data(), text.starts()[row], text.end(row));
    }

    void appendTo(TextBuffer out, int argument, int row) {
        BytesVector text = bytes(argument);
        out.append(text.data(), text.starts()[row], text.lengths()[row]);
    }

    BigDecimal decimalAt(int argument, int row) {
        int scale = type(argument).scale();
        return isNarrow(argument)
                ? BigDecimal.valueOf(longAt(argument, row), scale)
                : Decimals.toBigDecimal(arguments[argument].value(row), scale);
    }

    /** An argument that the call may lack. */
    long longOr(int argument, int row, long otherwise) {
        return argument < arguments.length ? longAt(argument, row) : otherwise;
    }

    /** The result, in the width of its type, from values that all fit a long. */
    FlatVector narrowResult(long[] values) {
        return type().physical() == PhysicalType.LONG
                ? new LongVector(values, validity, rows)
                : new Int128Vector(null, values, validity, rows);
    }

    QuernException outOfRange(int row) {
        return new QuernException(ErrorCode.OUT_OF_RANGE, describe(row) + " is out of range for " + type());
    }

    QuernException divisionByZero(int row) {
        return new QuernException(
                ErrorCode.DIVISION_BY_ZERO,
                "division by zero in " + describe(row) + "; NULLIF(divisor, 0) gives NULL instead");
    }

    QuernException undefined(int row, String reason) {
        return new QuernException(ErrorCode.INVALID_PARAMETER, describe(row) + " is undefined: " + reason);
    }

    /** The call with one row's values, such as {@code 1 / 0}. */
    private String describe(int row) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            values.add(new TextFormatter(type(i), clock).format(arguments[i].value(row)));
        }
        return expr instanceof Expr.Call call ? ScalarFunction.spell(call.function(), values) : values.get(0);
    }
}
