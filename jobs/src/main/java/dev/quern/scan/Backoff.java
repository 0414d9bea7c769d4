package dev.quern.scan;

/** Says when to try a way of skipping that costs a little: always while it helps, and ever more rarely once it has not. */
final class Backoff {
    private static final int MISSES_ALLOWED = 3;
    private static final int FIRST_PAUSE = 8;
    private static final int LONGEST_PAUSE = 512;

    private int misses;
    private int pause = FIRST_PAUSE;
    private int turnsLeft;

    boolean isDue() {
        if (turnsLeft > 0) {
            turnsLeft--;
            return false;
        }
        return true;
    }

    void note(boolean helped) {
        if (helped) {
            misses = 0;
            pause = FIRST_PAUSE;
        } else if (++misses >= MISSES_ALLOWED) {
            turnsLeft = pause;
            pause = Math.min(LONGEST_PAUSE, 8 * pause);
        }
    }
}
