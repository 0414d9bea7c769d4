package dev.quern.account;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/**
 * Numbers statements by the microsecond of their start, or the next that no other has taken. Processes share the last
 * number through a mapped file, so taking one needs no system call, and losing the file loses nothing. Thread-safe.
 */
final class QueryIds {
    private static final VarHandle LAST = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final ByteBuffer last;

    private QueryIds(ByteBuffer last) {
        this.last = last;
    }

    static QueryIds sharedThrough(FileChannel file) throws IOException {
        // A write gives the file its block now. Through the map, a full disk would be a crash.
        if (file.size() <= Long.BYTES) {
            file.write(ByteBuffer.allocate(1), Long.BYTES);
        }
        return new QueryIds(file.map(FileChannel.MapMode.READ_WRITE, 0, Long.BYTES));
    }

    static QueryIds unshared() {
        return new QueryIds(ByteBuffer.allocateDirect(2 * Long.BYTES).alignedSlice(Long.BYTES));
    }

    long next(long nowMicros) {
        while (true) {
            long taken = (long) LAST.getVolatile(last, 0);
            long next = Math.max(taken + 1, nowMicros);
            if (LAST.compareAndSet(last, 0, taken, next)) {
                return next;
            }
        }
    }
}
