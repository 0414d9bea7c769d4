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

    final Engine engine;
    private final Path folder = Files.createTempDirectory("quern-warm-up");

    ScratchWarehouse() throws IOException {
        engine = Engine.openScratch(folder, MEMORY_BYTES);
    }

    @Override
    public void close() throws IOException {
        engine.close();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
