package dev.quern.bench.race;

import dev.quern.type.Names;

/** What a suite can measure. */
public enum Case {
    RESIDENT,
    STAR,
    FUNCTIONS,
    SHAPES,
    LOADS,
    INTERFACES,
    FORMATS,
    EXPORTS,
    ATTACHED,
    OVERFLOW,
    FIRST,
    UNCACHED,
    THREADS,
    MEMORY,
    SIZE,
    CONSTRAINED,
    OVERHEAD,
    MAPREDUCE,
    SHUFFLE,
    LOCALITY,
    INDEX,
    ANSWERS,
    PARTITIONED,
    CSV,
    PARQUET,
    JSONL,
    AVRO,
    SCALING,
    GHOSTS,
    UPSERT,
    INSERTS,
    COUNTS,
    SORTED,
    LATE,
    SMALL,
    LARGE,
    ACCOUNT,
    RUNNER,
    JDBC,
    STREAM,
    CLIENTS,
    FAIRNESS,
    ONESHOT,
    SOAK,
    REPORTS,
    QUESTIONS,
    DRILL,
    VALUES;

    @Override
    public String toString() {
        return Names.fold(name());
    }
}
