package dev.quern.table;

/**
 * What a vacuum has freed.
 *
 * @param heldBack whether a running statement kept it from freeing more
 */
public record Reclaimed(long snapshots, long files, long bytes, boolean heldBack) {
    public static final Reclaimed NOTHING = new Reclaimed(0, 0, 0, false);
    public static final Reclaimed HELD_BACK = new Reclaimed(0, 0, 0, true);

    public Reclaimed plus(Reclaimed other) {
        return new Reclaimed(
                snapshots + other.snapshots, files + other.files, bytes + other.bytes, heldBack || other.heldBack);
    }
}
