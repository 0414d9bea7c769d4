package dev.quern.statement;

/** Hears how far a load has come, many times a second. Calls come from any thread, but one at a time. */
@FunctionalInterface
public interface LoadProgress {
    LoadProgress NONE = (phase, done, total) -> {};

    /** The passes over the input, in order. A load that has to start again goes back to inferring. */
    enum Phase {
        /** Keeping what comes from a pipe. Counts bytes. */
        RECEIVING,
        /** Reading text files to find their types. Counts bytes as they are stored. */
        INFERRING,
        /** Counts rows. */
        WRITING
    }

    /** The total is 0 if it is not known. Otherwise it may be an estimate, but is never below what is done. */
    void report(Phase phase, long done, long total);
}
