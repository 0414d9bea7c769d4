package dev.quern.cost;

/** Nanoseconds on one thread of the machine on which the built-in rates were measured, by kind. One thread only. */
@SuppressWarnings("EnumOrdinal") // The arrays never leave this process.
public final class Work {
    /** Machines differ in each of these on its own. */
    enum Kind {
        COMPUTE,
        /** Reading and decoding chunks on a local disk. */
        READ,
        /** The same from HDFS. */
        FETCH,
        /** Reading input files. */
        PARSE,
        WRITE,
        /** Starting a job on YARN. */
        JOB_START
    }

    private final double[] nanos = new double[Kind.values().length];

    void add(Kind kind, double more) {
        nanos[kind.ordinal()] += more;
    }

    void add(Work other) {
        for (int i = 0; i < nanos.length; i++) {
            nanos[i] += other.nanos[i];
        }
    }

    double of(Kind kind) {
        return nanos[kind.ordinal()];
    }
}
