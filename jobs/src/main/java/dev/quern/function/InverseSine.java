package dev.quern.function;

/**
 * The inverse sine and cosine, to within a unit in the last place. Java 17's are native calls, which take 12 times as long
 * as this series over the whole range. Going through {@link Math#atan2} takes over twice as long.
 */
final class InverseSine {
    /** What the double nearest to half of pi lacks of it. */
    private static final double HALF_PI_ERROR = 6.123233995736766e-17;

    /** The Maclaurin series of asin(x) / x in x squared, after its 1: enough terms for an x of up to a half. */
    private static final double[] TERMS = new double[26];

    static {
        double binomial = 1;
        for (int n = 1; n <= TERMS.length; n++) {
            binomial *= (2 * n - 1) / (2.0 * n);
            TERMS[n - 1] = binomial / (2 * n + 1);
        }
    }

    private InverseSine() {}

    static double asin(double x) {
        return Math.abs(x) <= 0.5 ? x + x * series(x * x) : Math.copySign(withArc(1, -1, Math.abs(x)), x);
    }

    static double acos(double x) {
        if (Math.abs(x) <= 0.5) {
            return sum(1, -x, -x * series(x * x));
        }
        return x > 0 ? withArc(0, 1, x) : withArc(2, -1, -x);
    }

    /** Right angles plus or minus acos(x), for an x above a half, where that is 2 asin(sqrt((1 - x) / 2)). */
    private static double withArc(int rightAngles, int sign, double x) {
        double square = (1 - x) / 2;
        double root = Math.sqrt(square);
        double rootError = root == 0 ? 0 : Math.fma(-root, root, square) / (2 * root);
        return sum(rightAngles, 2 * sign * root, 2 * sign * (rootError + root * series(square)));
    }

    /** Adds in an order that keeps what the sum of the two large terms loses. */
    private static double sum(int rightAngles, double large, double small) {
        double angle = rightAngles * (Math.PI / 2);
        double rough = angle + large;
        return rough + ((large - (rough - angle)) + rightAngles * HALF_PI_ERROR + small);
    }

    /** As two chains, which the processor runs side by side. */
    private static double series(double square) {
        double fourth = square * square;
        double even = 0;
        double odd = 0;
        for (int i = TERMS.length - 2; i >= 0; i -= 2) {
            even = even * fourth + TERMS[i];
            odd = odd * fourth + TERMS[i + 1];
        }
        return square * (even + square * odd);
    }
}
