package dev.quern.join;

import static java.util.Objects.requireNonNull;

import dev.quern.expression.BoundsTest;
import dev.quern.expression.Evaluator;
import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.QueryContext;
import dev.quern.shuffle.Spool;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.LongRange;
import dev.quern.vector.Vector;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A join filter, ready for a scan to test the values of its field. It never rejects a row that the join keeps. */
public final class KeyFilter {
    private final KeySet keys;
    private final boolean excludes;
    private final QueryContext context;

    /** The key as a function of column 0; absent if it is the field itself. */
    private final @Nullable Expr function;

    private final UnaryOperator<ColumnBounds> keyBounds;

    /** One thread's way to test values. */
    public interface Tester {
        /** Writes the rows that may be wanted, and returns how many. */
        int select(Vector column, int[] rows);
    }

    private KeyFilter(Input.JoinFilter filter, KeySet keys, QueryContext context) {
        this.keys = keys;
        this.excludes = filter.excludes();
        this.context = context;
        this.function = filter.key() == null ? null : filter.key().mapColumns(field -> 0);
        this.keyBounds = function == null ? UnaryOperator.identity() : BoundsTest.mapping(function, context);
    }

    /** From all the rows of its build stage. */
    public static KeyFilter of(Input.JoinFilter filter, Spool build, QueryContext context, MemoryAccount memory) {
        int column = filter.buildColumn();
        return new KeyFilter(
                filter, KeySet.of(build, build.rows(), column, build.types().get(column), memory), context);
    }

    /** From the summary that it carries. */
    public static KeyFilter ofSummary(Input.JoinFilter filter, QueryContext context, MemoryAccount memory) {
        return new KeyFilter(filter, KeySummary.keys(requireNonNull(filter.summary()), memory), context);
    }

    /** Whether it keeps the field's values that are keys, and so never NULL. */
    private boolean isPlain() {
        return function == null && !excludes;
    }

    /** The least and greatest value that it keeps, if they are longs and it is known. */
    public @Nullable LongRange range() {
        return isPlain() ? keys.range() : null;
    }

    /** Whether it keeps just the values that {@link #forEachKey} gives. */
    public boolean isExact() {
        return isPlain() && keys.isExact();
    }

    /** Of an exact filter: hands over each key from {@code low} to {@code high}, in order. */
    public void forEachKey(long low, long high, LongConsumer action) {
        keys.forEachKey(low, high, action);
    }

    /** Every value that a wanted row can have, in order, if they are known and few. */
    public @Nullable List<Value> fewKeys() {
        return isPlain() ? keys.listed() : null;
    }

    /** Whether a field within these bounds can have a value that it keeps. */
    public boolean mayOverlap(ColumnBounds bounds) {
        ColumnBounds ofKey = keyBounds.apply(bounds);
        return excludes ? !keys.holdsAll(ofKey) : keys.mayOverlap(ofKey);
    }

    public Tester tester() {
        Tester ofKey = excludes ? keys.absent() : keys.present();
        if (function == null) {
            return ofKey;
        }
        Evaluator key = Evaluator.of(function, context);
        return (column, rows) -> ofKey.select(key.evaluate(Batch.of(column.size(), column)), rows);
    }
}
