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
    /** With the default way of reading, in which a bad row fails. */
    public InputOptions(ZoneId zone, MemoryAccount memory, Consumer<String> notices) {
        this(
                zone,
                memory,
                notices,
                ReadOptions.DEFAULT,
                new Rejects(ReadOptions.DEFAULT),
                Runtime.getRuntime().availableProcessors());
    }
}
