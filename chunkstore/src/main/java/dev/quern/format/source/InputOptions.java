package dev.quern.format.source;

import dev.quern.memory.MemoryAccount;
import java.time.ZoneId;
import java.util.function.Consumer;

/**
 * What reading input depends on besides the files.
 *
 * @param zone of timestamps that name none, where an instant is wanted
 * @param notices hears, from any thread and perhaps twice, what the user should know about how the input was read
 * @param threads how many may work on a pass that runs outside any job
 */
public record InputOptions(
        ZoneId zone, MemoryAccount memory, Consumer<String> notices, ReadOptions read, Rejects rejects, int threads) {
    /** A piece of this size and its values stay in a core's cache. */
    private static final int LEAST_PIECE_BYTES = 1 << 18;

    private static final int MOST_PIECE_BYTES = 1 << 22;

    /** With fewer rows, what is done once for each column of a piece outweighs the rows. */
    private static final int PIECE_ROWS = 512;

    private static final int PIECES_PER_ACCOUNT = 128;

    /** With the default way of reading, in which a bad row fails. */
    public InputOptions(ZoneId zone, MemoryAccount memory, Consumer<String> notices) {
        this(
                zone,
                memory,
                notices,
                ReadOptions.DEFAULT,
                new Rejects(),
                Runtime.getRuntime().availableProcessors());
    }

    /** How much text a thread should take at a time, if a row has about so many bytes. */
    public int pieceBytes(double rowBytes) {
        long most = Math.min(MOST_PIECE_BYTES, memory.limit() / PIECES_PER_ACCOUNT / threads);
        return (int) Math.max(LEAST_PIECE_BYTES, Math.min(most, (long) (PIECE_ROWS * rowBytes)));
    }
}
