package dev.quern.function;

import dev.quern.plan.Expr;
import dev.quern.type.ArrayReader;
import dev.quern.type.ArrayWriter;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.VectorBuilder;
import java.util.List;

/** The casts that are built on another: those of arrays, and those to an alias that holds fewer values than its kind. */
final class LayeredCasts {

    private LayeredCasts() {}

    static boolean isNarrowed(DataType type) {
        return type.isOid() || type.equals(DataType.SMALLINT) || type.equals(DataType.CHAR);
    }

    static Kernel narrowing(Invocation call) {
        Invocation plain = inner(call, call.type(0), call.type().plain());
        boolean integer = call.type().isInteger();
        return batch -> {
            FlatVector values = plain.apply(new FlatVector[] {batch.argument(0)}, batch.rows());
            return integer
                    ? batch.eachRow().longs((in, row) -> admitted(in, row, ((Value.OfLong) values.value(row)).value()))
                    : batch.eachRow().bytes((in, row, out) -> {
                        String text = ((Value.OfBytes) values.value(row)).text();
                        out.append(text.isEmpty() ? text : text.substring(0, text.offsetByCodePoints(0, 1)));
                    });
        };
    }

    private static long admitted(Invocation in, int row, long value) {
        if (!in.type().admits(value)) {
            throw in.outOfRange(row);
        }
        return value;
    }

    static Kernel elements(Invocation call) {
        DataType from = call.type(0).elementType();
        Invocation cast = inner(call, from, call.type().elementType());
        return batch -> batch.eachRow().bytes((in, row, out) -> {
            int start = out.length();
            ArrayReader array = in.arrayAt(0, row);
            List<Value> elements = array.rest();
            FlatVector converted =
                    cast.apply(new FlatVector[] {VectorBuilder.vectorOf(from.physical(), elements)}, elements.size());
            for (int i = 0; i < elements.size(); i++) {
                ArrayWriter.append(converted.value(i), out);
            }
            ArrayWriter.finish(start, array.lowerBound(), out);
        });
    }

    private static Invocation inner(Invocation call, DataType from, DataType to) {
        return Invocation.of(new Expr.Cast(new Expr.Column(0, from), to), call.context());
    }
}
