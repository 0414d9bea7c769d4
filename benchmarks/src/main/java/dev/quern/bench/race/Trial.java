package dev.quern.bench.race;

import static java.util.Objects.requireNonNull;

import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One query with its standard literals: its right answer, and the figures of its runs so far. */
public final class Trial {
    /** Times are in milliseconds. */
    public enum Figure {
        JOB_TIME,
        JOBS,
        MAPS,
        REDUCERS,
        MAP_TIME,
        SHUFFLED_BYTES,
        CHUNKS_READ,
        CHUNKS_LOCAL,
        PEAK_TASK_BYTES,
        EMPTY_JOB_TIME,
        COLD_TIME,
        ORDINARY_JOB_TIME,
        ORDINARY_MAPS,
        ORDINARY_MAP_TIME
    }

    private final Query query;
    private final Answer expected;
    private final Consumer<String> log;
    private final Map<Figure, List<Double>> samples = new EnumMap<>(Figure.class);

    public Trial(Query query, Answer expected, Consumer<String> log) {
        this.query = query;
        this.expected = expected;
        this.log = log;
    }

    public Query query() {
        return query;
    }

    public Answer expected() {
        return expected;
    }

    public String sql(String schema) {
        return query.text().sql(schema, 0);
    }

    public void check(String who, Answer answer) {
        answer.differenceFrom(expected, query.orderedBy()).ifPresent(difference -> {
            throw new IllegalStateException(
                    "WRONG ANSWER to %s from %s, against DuckDB: %s".formatted(query.label(), who, difference));
        });
    }

    public void add(Figure figure, long value) {
        log.accept("  " + query.label() + " " + Names.fold(figure.name()) + " " + value);
        samples.computeIfAbsent(figure, unused -> new ArrayList<>()).add((double) value);
    }

    public boolean has(Figure figure) {
        return samples.containsKey(figure);
    }

    private double[] all(Figure figure) {
        return requireNonNull(samples.get(figure)).stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    public double median(Figure figure) {
        return Times.median(all(figure));
    }

    public double most(Figure figure) {
        return Arrays.stream(all(figure)).max().orElseThrow();
    }

    public double sum(Figure figure) {
        return Arrays.stream(all(figure)).sum();
    }
}
