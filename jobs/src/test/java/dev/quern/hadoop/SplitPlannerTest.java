package dev.quern.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.table.ChunkHandle;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitPlannerTest {
    private static final long CHUNK_BYTES = 64_000_000;

    @Test
    void everyChunkIsInOneTaskOnAHostThatHoldsIt() {
        Random random = new Random(5);
        List<ChunkGroup.Chunk> chunks = IntStream.range(0, 1000)
                .mapToObj(i -> chunk(
                        i,
                        CHUNK_BYTES,
                        random.ints(0, 10)
                                .distinct()
                                .limit(3)
                                .mapToObj(host -> "blade" + host)
                                .toList()))
                .toList();

        List<ChunkGroup> groups = SplitPlanner.group(chunks, 60 * CHUNK_BYTES);

        assertThat(groups.stream().flatMap(group -> group.contents().chunks().stream()))
                .containsExactlyInAnyOrderElementsOf(chunks);
        assertThat(groups).hasSize(20).allSatisfy(group -> {
            assertThat(group.getLocations()).isNotEmpty();
            assertThat(group.getLength()).isBetween(45 * CHUNK_BYTES, 60 * CHUNK_BYTES);
        });
    }

    @Test
    void aSmallTableIsOneTaskWhereverItLies() {
        List<ChunkGroup.Chunk> chunks = List.of(chunk(0, 1000, List.of("a")), chunk(1, 1000, List.of("b")));

        assertThat(SplitPlanner.group(chunks, 1 << 30))
                .singleElement()
                .satisfies(group -> assertThat(group.getLocations()).isEmpty());
    }

    private static ChunkGroup.Chunk chunk(int number, long bytes, List<String> hosts) {
        return new ChunkGroup.Chunk(new ChunkHandle("chunk-" + number, bytes, 1, null, null), hosts);
    }
}
