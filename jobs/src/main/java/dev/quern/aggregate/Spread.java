package dev.quern.aggregate;

import dev.quern.plan.AggregateFunction;

/** How a group's points lie. The last three are sums of products of deviations from the means, times {@code n}. */
record Spread(double n, double meanX, double meanY, double xx, double yy, double xy) {
    boolean defines(AggregateFunction statistic) {
        return n > 0
                && switch (statistic) {
                    case VAR_SAMP, STDDEV_SAMP, COVAR_SAMP -> n > 1;
                    case REGR_SLOPE, REGR_INTERCEPT, REGR_R2 -> xx != 0;
                    case CORR -> xx != 0 && yy != 0;
                    default -> true;
                };
    }

    /** A variance's values were {@code unit} times their true size. */
    double statistic(AggregateFunction statistic, double unit) {
        return switch (statistic) {
            case VAR_POP -> xx / (n * n * unit * unit);
            case VAR_SAMP -> xx / (n * (n - 1) * unit * unit);
            case STDDEV_POP -> Math.sqrt(statistic(AggregateFunction.VAR_POP, unit));
            case STDDEV_SAMP -> Math.sqrt(statistic(AggregateFunction.VAR_SAMP, unit));
            case COVAR_POP -> xy / (n * n);
            case COVAR_SAMP -> xy / (n * (n - 1));
            case CORR -> Math.copySign(Math.sqrt(determination()), xy);
            case REGR_SXX -> xx / n;
            case REGR_SYY -> yy / n;
            case REGR_SXY -> xy / n;
            case REGR_SLOPE -> xy / xx;
            case REGR_INTERCEPT -> meanY - meanX * (xy / xx);
            case REGR_R2 -> yy == 0 ? 1 : determination();
            default -> throw new IllegalArgumentException(statistic + " is not a statistic");
        };
    }

    /** Rounding must not take it past 1. */
    private double determination() {
        return Math.min(1, (xy / xx) * (xy / yy));
    }
}
