package dev.quern.file;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** A step that mostly waits for the disk. Several syncs at once take little longer than one. */
public interface DiskWork {
    /** Its threads end when they have been idle for a minute. */
    Executor THREADS = Executors.newCachedThreadPool(new DaemonThreads("quern-sync"));

    int MOST_AT_ONCE = 8;

    void run() throws IOException;

    /** Runs the steps side by side, and throws the first failure. Whatever happens, none is running when it returns. */
    static void together(List<DiskWork> steps) throws IOException {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Runnable worker = () -> {
            try {
                for (int i = next.getAndIncrement(); i < steps.size(); i = next.getAndIncrement()) {
                    steps.get(i).run();
                }
            } catch (IOException | RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        };
        List<CompletableFuture<?>> helpers = new ArrayList<>();
        try {
            for (int i = 1; i < Math.min(steps.size(), MOST_AT_ONCE); i++) {
                helpers.add(CompletableFuture.runAsync(worker, THREADS));
            }
            worker.run();
        } finally {
            helpers.forEach(CompletableFuture::join);
        }
        Throwable first = failure.get();
        if (first instanceof IOException checked) {
            throw checked;
        } else if (first instanceof RuntimeException unchecked) {
            throw unchecked;
        } else if (first instanceof Error error) {
            throw error;
        }
    }
}
