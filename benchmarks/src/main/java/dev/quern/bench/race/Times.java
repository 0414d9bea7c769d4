package dev.quern.bench.race;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One figure for each query or run: milliseconds, or a ratio of them. */
public record Times(String name, double[] values) {
    public static double median(double[] samples) {
        double[] sorted = samples.clone();
        Arrays.sort(sorted);
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** For each query, the median of several races. */
    public static Times medianOf(List<Times> races) {
        double[] medians = new double[races.get(0).values.length];
        Arrays.setAll(
                medians,
                query -> median(
                        races.stream().mapToDouble(race -> race.values[query]).toArray()));
        return new Times(races.get(0).name, medians);
    }

    public double middle() {
        return median(values);
    }

    /** The least value that such a share of them do not exceed. */
    public double percentile(double share) {
        return Arrays.stream(values).sorted().toArray()[(int) Math.ceil(share * values.length) - 1];
    }

    public double geometricMean() {
        return Math.exp(Arrays.stream(values).map(Math::log).average().orElseThrow());
    }

    public double total() {
        return Arrays.stream(values).sum();
    }

    double least() {
        return Arrays.stream(values).min().orElseThrow();
    }

    public double most() {
        return Arrays.stream(values).max().orElseThrow();
    }

    /** How many times faster this is than the other. */
    public Times speedUpOver(Times other) {
        return new Times(
                "Speed-up",
                IntStream.range(0, values.length)
                        .mapToDouble(i -> other.values[i] / values[i])
                        .toArray());
    }

    /** For each query, whichever is faster. */
    public Times orFaster(Times other) {
        return new Times(
                name + " or " + other.name,
                IntStream.range(0, values.length)
                        .mapToDouble(i -> Math.min(values[i], other.values[i]))
                        .toArray());
    }
}
