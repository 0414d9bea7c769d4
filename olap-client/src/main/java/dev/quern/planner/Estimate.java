package dev.quern.planner;

/**
 * How many rows a node is expected to have. Neither figure is below 1.
 *
 * @param unfilteredRows what it would have without its filters, which is far more certain
 */
record Estimate(double rows, double unfilteredRows) {
    Estimate {
        rows = Math.min(Math.max(1, rows), Long.MAX_VALUE);
        unfilteredRows = Math.min(Math.max(rows, unfilteredRows), Long.MAX_VALUE);
    }

    /** For choices that would cost much if the filters removed less than expected. */
    double cautiousRows() {
        return Math.sqrt(rows * unfilteredRows);
    }
}
