package dev.quern.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadAheadTest {
    @TempDir
    Path folder;

    private final DurableFileIO io = new DurableFileIO(() -> null);
    private final MemoryAccount memory = new MemoryBudget(16 << 20).openAccount(16 << 20);

    @Test
    void nearRangesBecomeOne() {
        assertThat(ByteRange.coalesce(
                        List.of(
                                new ByteRange(30, 5),
                                new ByteRange(0, 10),
                                new ByteRange(12, 8),
                                new ByteRange(36, 90)),
                        2,
                        50))
                .containsExactly(new ByteRange(0, 20), new ByteRange(30, 5), new ByteRange(36, 90));
    }

    @Test
    void itPaysOnANetworkOrOnceReadsKeepWaiting() {
        try (ReadAhead ahead = new ReadAhead(io, memory)) {
            assertThat(ahead.paysFor("hdfs://localhost/t/chunk")).isTrue();
            for (int i = 0; i < 20; i++) {
                ahead.observe(100_000, i % 3 == 0 ? 10_000 : 5_000_000);
            }
            assertThat(ahead.paysFor("/t/chunk")).isFalse();
            for (int i = 0; i < 4; i++) {
                ahead.observe(100_000, 5_000_000);
            }
            assertThat(ahead.paysFor("/t/chunk")).isTrue();
        }
    }

    @Test
    void whatWasNotFetchedIsReadDirectlyAndEachByteCountsOnce() throws IOException {
        byte[] bytes = new byte[3 << 20];
        new Random(1).nextBytes(bytes);
        String location = Files.write(folder.resolve("file"), bytes).toString();
        Reads reads = new Reads();
        byte[] copy = new byte[bytes.length];

        try (ReadAhead ahead = new ReadAhead(io, memory);
                ReadableFile file = io.open(location)) {
            // The last is more than the scan's share of memory.
            reads.ranges(location, ahead)
                    .request(List.of(
                            new ByteRange(100, 1000),
                            new ByteRange(2000, 500),
                            new ByteRange(500_000, 70_000),
                            new ByteRange(1 << 20, 2 << 20)));
            assertThat(memory.held()).isEqualTo(2400 + 70_000);
            reads.read(location, () -> file, 0, copy, 0, copy.length);
            reads.release();
        }

        assertThat(copy).isEqualTo(bytes);
        assertThat(reads.bytesRead()).isEqualTo(bytes.length);
        assertThat(memory.held()).isZero();
    }

    @Test
    void aFailedFetchIsLeftToTheReader() {
        String location = folder.resolve("missing").toString();
        Reads reads = new Reads();
        try (ReadAhead ahead = new ReadAhead(io, memory)) {
            reads.ranges(location, ahead).request(List.of(new ByteRange(0, 10)));

            assertThatThrownBy(() -> reads.read(location, () -> io.open(location), 0, new byte[10], 0, 10))
                    .isInstanceOf(java.io.FileNotFoundException.class);
            reads.release();
        }
    }
}
