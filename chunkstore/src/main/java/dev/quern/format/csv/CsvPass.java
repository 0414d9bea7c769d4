package dev.quern.format.csv;

import dev.quern.file.DaemonThreads;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Profiles all of the rows of a file, on several threads that take turns to fetch a piece. */
final class CsvPass {
    private final CsvFile file;
    private final CsvCutter cutter;
    private final LongConsumer bytesRead;
    private final CsvProfile whole;
    private @Nullable Throwable failure;
    private long failureLine = Long.MAX_VALUE;

    private CsvPass(CsvFile file, CsvCutter cutter, LongConsumer bytesRead) {
        this.file = file;
        this.cutter = cutter;
        this.bytesRead = bytesRead;
        this.whole = new CsvProfile(file.layout(), file.options().read());
    }

    /** Of several failures, it throws the one that is first in the file. */
    static CsvProfile profile(CsvFile file, CsvCutter cutter, LongConsumer bytesRead) {
        CsvPass pass = new CsvPass(file, cutter, bytesRead);
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        for (int helper = 1; helper < file.options().threads(); helper++) {
            helpers.add(CompletableFuture.runAsync(pass::work, CsvPass::start));
        }
        pass.work();
        helpers.forEach(CompletableFuture::join);
        if (pass.failure != null) {
            throw QuernException.from(pass.failure);
        }
        return pass.whole;
    }

    private static void start(Runnable work) {
        new DaemonThreads("quern-csv").newThread(work).start();
    }

    private void work() {
        long line = Long.MAX_VALUE;
        try (MemoryAccount memory = file.options().memory().child()) {
            CsvProfiler profiler = new CsvProfiler(file.layout(), file.options().read());
            CsvBlock block = new CsvBlock(memory);
            while (next(block)) {
                line = block.firstLine();
                file.tokenise(block);
                for (int column = 0; column < block.columns(); column++) {
                    profiler.add(block, column);
                }
            }
            merge(profiler.profile());
        } catch (RuntimeException | Error e) {
            fail(e, line);
        }
    }

    private synchronized boolean next(CsvBlock block) {
        try {
            if (failure == null && cutter.next(block)) {
                bytesRead.accept(block.size());
                return true;
            }
        } catch (RuntimeException e) {
            fail(e, cutter.line());
        }
        return false;
    }

    private synchronized void merge(CsvProfile part) {
        whole.merge(part);
    }

    private synchronized void fail(Throwable cause, long line) {
        if (failure == null || line < failureLine) {
            failure = cause;
            failureLine = line;
        }
    }
}
