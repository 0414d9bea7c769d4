package dev.quern.server;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.quern.session.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary warehouse to warm up on, so that nothing shows in the served one, in its log or in its cache. */
final class ScratchWarehouse implements AutoCloseable {
    static final long MEMORY_BYTES = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 2);
    static final Path USUAL_PARENT = Path.of(System.getProperty("java.io.tmpdir"));

    final Engine engine;
    private final Path folder;

    ScratchWarehouse(Engine served, Path parent) throws IOException {
        folder = Files.createTempDirectory(parent, "quern-warm-up");
        try {
            engine = served.openScratch(folder, MEMORY_BYTES);
        } catch (RuntimeException | Error failure) {
            delete();
            throw failure;
        }
    }

    @Override
    public void close() throws IOException {
        try {
            engine.close();
        } finally {
            delete();
        }
    }

    private void delete() throws IOException {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
