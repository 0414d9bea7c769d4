package dev.quern.format.source;

import dev.quern.table.ChunkStore;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Local files that hold input which cannot be read twice as it comes. Closing deletes them. One thread only. */
public final class TemporaryCopies implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 18;

    private final Path folder;
    private final LongConsumer bytesCopied;
    private final List<Path> files = new ArrayList<>();

    /**
     * @param folder empty for the system's temporary folder
     * @param bytesCopied hears of each further stretch, and throws to cancel
     */
    public TemporaryCopies(String folder, LongConsumer bytesCopied) {
        this.folder = Path.of(folder.isEmpty() ? System.getProperty("java.io.tmpdir") : folder)
                .toAbsolutePath();
        this.bytesCopied = bytesCopied;
    }

    /** Reads the stream to its end, and leaves it open. Messages call the copy by the given name. */
    public InputBytes copy(InputStream in, String name, ChunkStore store) {
        try {
            Path file = Files.createTempFile(Files.createDirectories(folder), "quern-input-", "");
            files.add(file);
            // A signal does not wake a thread that waits for a pipe, so that thread would never get to close this.
            file.toFile().deleteOnExit();
            byte[] buffer = new byte[BUFFER_BYTES];
            try (OutputStream out = Files.newOutputStream(file)) {
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    out.write(buffer, 0, count);
                    bytesCopied.accept(count);
                }
            }
            return new InputBytes(store, name, file.toString(), Files.size(file));
        } catch (IOException e) {
            throw new QuernException(
                    ErrorCode.IO_ERROR,
                    "cannot copy %s to %s, which the setting spill_folder chooses: %s"
                            .formatted(name, folder, Reasons.of(e)),
                    e);
        }
    }

    @Override
    public void close() {
        // One that cannot be deleted now is tried again when the process ends, and is no reason to fail a load.
        files.forEach(file -> file.toFile().delete());
    }
}
