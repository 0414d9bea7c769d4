package dev.quern.function;

import static dev.quern.function.Definition.define;

import dev.quern.vector.BytesVector;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import java.util.List;

/** The draws of TABLESAMPLE. They depend only on a seed and on where a row is stored, so every task agrees on them. */
final class SampleFunctions {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    static final List<ScalarFunction> FUNCTIONS = List.of(
            define("sample_seed(VARCHAR, BIGINT): BIGINT", "A chunk's own seed, whatever folder holds its file.")
                    .neverFails()
                    .longs(SampleFunctions::seed),
            define("sample_draw(BIGINT, BIGINT): DOUBLE", "The seed's random number at a position, from 0 up to 100.")
                    .neverFails()
                    .kernel(SampleFunctions::draw));

    private SampleFunctions() {}

    private static long seed(Invocation in, int row) {
        BytesVector locations = in.bytes(0);
        long seed = mix(in.longAt(1, row));
        for (int at = locations.end(row) - 1;
                at >= locations.starts()[row] && locations.data()[at] != '/';
                at--) {
            seed = mix(seed + locations.data()[at] * GOLDEN_RATIO);
        }
        return seed;
    }

    private static FlatVector draw(Invocation in) {
        long[] seeds = in.longs(0);
        long[] positions = in.longs(1);
        double[] draws = in.scratch().doubles(in.rows());
        for (int row = 0; row < in.rows(); row++) {
            draws[row] = (double) (mix(seeds[row] + positions[row] * GOLDEN_RATIO) >>> 16) * (100 * 0x1p-48);
        }
        return new DoubleVector(draws, in.validity(), in.rows());
    }

    /** The finaliser of SplitMix64. */
    private static long mix(long state) {
        long mixed = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
