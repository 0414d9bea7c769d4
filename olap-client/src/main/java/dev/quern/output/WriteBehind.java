package dev.quern.output;

import com.google.common.base.Throwables;
import dev.quern.file.DiskWork;
import dev.quern.type.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Writes one piece of text to a slow stream while its caller spells the next. One calling thread at a time. */
final class WriteBehind implements AutoCloseable {
    private final OutputStream out;
    private final Executor executor;

    /** The piece in hand, and how it failed. */
    private CompletableFuture<@Nullable Throwable> writing = CompletableFuture.completedFuture(null);

    /** With only one thread, the caller does the writing. */
    WriteBehind(OutputStream out, int threads) {
        this.out = out;
        this.executor = threads > 1 ? DiskWork.THREADS : Runnable::run;
    }

    /** Neither the piece nor the stream may be touched until {@link #await} has returned, which must also come before. */
    void write(TextBuffer piece) {
        writing = CompletableFuture.supplyAsync(() -> attempt(piece), executor);
    }

    private @Nullable Throwable attempt(TextBuffer piece) {
        try {
            out.write(piece.bytes(), 0, piece.length());
            return null;
        } catch (IOException | RuntimeException | Error failure) {
            return failure;
        }
    }

    /** Throws what the last piece met. */
    void await() throws IOException {
        Throwable failure = writing.join();
        if (failure != null) {
            Throwables.throwIfUnchecked(failure);
            throw (IOException) failure;
        }
    }

    /** Waits for the last piece, whatever becomes of it. */
    @Override
    public void close() {
        writing.join();
    }
}
