package dev.quern.scan;

/** Says when to try a way of skipping that costs a little: always while it helps, and now and then once it has not. */
final class Backoff {
    private static final int MISSES_ALLOWED = 4;
    private static final int TURNS_BETWEEN_RETRIES = 16;

    private int misses;
    private int turns;

    boolean isDue() {
        return misses < MISSES_ALLOWED || ++turns % TURNS_BETWEEN_RETRIES == 0;
    }

    void note(boolean helped) {
        misses = helped ? 0 : misses + 1;
    }
}
