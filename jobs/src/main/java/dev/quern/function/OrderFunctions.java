package dev.quern.function;

import static dev.quern.function.Definition.define;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.FlatVector;
import dev.quern.vector.VectorBuilder;
import java.util.List;

/** Functions that depend on how values compare. */
final class OrderFunctions {
    static final List<ScalarFunction> FUNCTIONS = List.of(
            extreme("greatest(ANY...): ANY", "The largest argument that is not NULL.", 1),
            extreme("least(ANY...): ANY", "The smallest argument that is not NULL.", -1));

    private OrderFunctions() {}

    private static ScalarFunction extreme(String signature, String description, int direction) {
        return define(signature, description).neverFails().handlesNulls().prepared(call -> {
            VectorBuilder out = VectorBuilder.of(call.type().physical(), MemoryAccount.UNTRACKED);
            return in -> extremes(in, direction, out);
        });
    }

    private static FlatVector extremes(Invocation in, int direction, VectorBuilder out) {
        out.clear();
        for (int row = 0; row < in.rows(); row++) {
            FlatVector best = in.argument(0);
            for (int i = 1; i < in.argumentCount(); i++) {
                FlatVector next = in.argument(i);
                if (best.isNull(row) || (!next.isNull(row) && next.compare(row, best, row) * direction > 0)) {
                    best = next;
                }
            }
            out.appendRow(best, row);
        }
        return out.build();
    }
}
