package dev.quern.statement;

import dev.quern.table.ChunkSplit;
import dev.quern.table.WriteTarget;
import dev.quern.type.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the chunks that a compaction rewrites. */
final class CompactionPolicy {
    /** Delta chunks in one partition. */
    private static final int MAX_DELTAS = 100;

    /** The same, for a table that nobody is writing to. */
    private static final int MAX_QUIET_DELTAS = 10;

    /** Writers that are this many times past a threshold have outrun the compaction in the background. */
    private static final int FAR_BEHIND = 4;

    /** Delta chunks in a table, beyond the first of each partition. */
    private static final int MAX_SPARE_DELTAS = 1000;

    /** Ghost rows in the chunks of which they are over a fifth. */
    private static final long MAX_GHOSTS = 250_000;

    /** A conflict costs one round, and a round sorts no more than this or one partition. */
    private static final long ROUND_BYTES = 1_000_000_000;

    private final List<ChunkSplit> chunks;
    private final long chunkBytes;
    private final int maxDeltas;

    /** Of all the chunks of a table, and the size at which a new one is full. */
    CompactionPolicy(List<ChunkSplit> chunks, long chunkBytes) {
        this(chunks, chunkBytes, MAX_DELTAS);
    }

    private CompactionPolicy(List<ChunkSplit> chunks, long chunkBytes, int maxDeltas) {
        this.chunks = chunks;
        this.chunkBytes = chunkBytes;
        this.maxDeltas = maxDeltas;
    }

    CompactionPolicy eager() {
        return new CompactionPolicy(chunks, chunkBytes, MAX_QUIET_DELTAS);
    }

    boolean isFarBehind() {
        return !new CompactionPolicy(chunks, chunkBytes, FAR_BEHIND * MAX_DELTAS)
                .crowded()
                .isEmpty();
    }

    /**
     * Every delta chunk, every chunk with a ghost row or without the Bloom filters of these fields, and the small chunks
     * that have another to merge with.
     */
    List<ChunkSplit> everything(List<Field> bloomFields) {
        Predicate<ChunkSplit> stale =
                chunk -> isChanged(chunk) || bloomFields.stream().anyMatch(chunk::lacksBloomFilters);
        List<ChunkSplit> chosen = new ArrayList<>();
        for (List<ChunkSplit> partition : byPartition(chunks)) {
            List<ChunkSplit> untidy = partition.stream()
                    .filter(chunk -> isSmall(chunk) || stale.test(chunk))
                    .toList();
            if (untidy.size() > 1 || untidy.stream().anyMatch(stale)) {
                chosen.addAll(untidy);
            }
        }
        return chosen;
    }

    /** What is past a threshold, in the table's order and up to a size. */
    List<ChunkSplit> overdue(long mostBytes) {
        Set<ChunkSplit> chosen = new HashSet<>();
        long bytes = 0;
        for (ChunkSplit chunk :
                Stream.concat(crowded().stream(), haunted().stream()).toList()) {
            if (bytes + liveBytes(chunk) <= mostBytes && chosen.add(chunk)) {
                bytes += liveBytes(chunk);
            }
        }
        return chunks.stream().filter(chosen::contains).toList();
    }

    /**
     * The small chunks at the end that have another to merge with, if that saves more than so many. Leaving out those before
     * a large one keeps the order of the rows.
     */
    List<ChunkSplit> latestSmall(int spare, int zoneRows) {
        int first = chunks.size();
        while (first > 0
                && isSmall(chunks.get(first - 1))
                && chunks.get(first - 1).liveRows() < zoneRows) {
            first--;
        }
        List<ChunkSplit> small = chunks.subList(first, chunks.size());
        Collection<List<ChunkSplit>> partitions = byPartition(small);
        return small.size() - partitions.size() <= spare
                ? List.of()
                : partitions.stream()
                        .filter(partition -> partition.size() > 1)
                        .flatMap(List::stream)
                        .toList();
    }

    /** The worst first. */
    private List<ChunkSplit> haunted() {
        List<ChunkSplit> haunted = chunks.stream()
                .filter(chunk -> 5 * chunk.ghostRows() > chunk.rowCount())
                .sorted(Comparator.comparingDouble(CompactionPolicy::liveShare))
                .toList();
        return haunted.stream().mapToLong(ChunkSplit::ghostRows).sum() < MAX_GHOSTS ? List.of() : haunted;
    }

    private List<ChunkSplit> crowded() {
        List<ChunkSplit> deltas = chunks.stream().filter(ChunkSplit::isDelta).toList();
        if (deltas.size() < maxDeltas) {
            return List.of();
        }
        int enough = deltas.size() - byPartition(deltas).size() >= MAX_SPARE_DELTAS ? 2 : maxDeltas;
        return byPartition(chunks).stream()
                .filter(partition ->
                        partition.stream().filter(ChunkSplit::isDelta).count() >= enough)
                .flatMap(partition -> deltasAndTheirPeers(partition).stream())
                .toList();
    }

    /**
     * A stable chunk joins only if the merge makes it at least half as large again. So a row is rewritten a number of
     * times that grows with the logarithm of the writes.
     */
    private List<ChunkSplit> deltasAndTheirPeers(List<ChunkSplit> partition) {
        List<ChunkSplit> smallestFirst = partition.stream()
                .sorted(Comparator.comparingLong(ChunkSplit::liveRows))
                .toList();
        List<ChunkSplit> chosen = new ArrayList<>(
                smallestFirst.stream().filter(ChunkSplit::isDelta).toList());
        long rows = chosen.stream().mapToLong(ChunkSplit::liveRows).sum();
        for (ChunkSplit chunk : smallestFirst) {
            if (!chunk.isDelta() && isSmall(chunk) && chunk.liveRows() <= 2 * rows) {
                chosen.add(chunk);
                rows += chunk.liveRows();
            }
        }
        return chosen;
    }

    /** Groups chosen chunks into the work of one commit each, without splitting a partition. */
    static List<List<ChunkSplit>> rounds(List<ChunkSplit> chosen) {
        List<List<ChunkSplit>> rounds = new ArrayList<>();
        long bytes = 0;
        int partitions = 0;
        for (List<ChunkSplit> partition : byPartition(chosen)) {
            long more =
                    partition.stream().mapToLong(CompactionPolicy::liveBytes).sum();
            if (rounds.isEmpty() || bytes + more > ROUND_BYTES || partitions == WriteTarget.MAX_PARTITIONS) {
                rounds.add(new ArrayList<>());
                bytes = 0;
                partitions = 0;
            }
            rounds.get(rounds.size() - 1).addAll(partition);
            bytes += more;
            partitions++;
        }
        return rounds;
    }

    private static Collection<List<ChunkSplit>> byPartition(List<ChunkSplit> some) {
        return some.stream()
                .collect(Collectors.groupingBy(ChunkSplit::partition, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private boolean isSmall(ChunkSplit chunk) {
        return 2 * chunk.storedBytes() < chunkBytes;
    }

    private static boolean isChanged(ChunkSplit chunk) {
        return chunk.isDelta() || chunk.ghostRows() > 0;
    }

    private static double liveShare(ChunkSplit chunk) {
        return (double) chunk.liveRows() / (double) chunk.rowCount();
    }

    private static long liveBytes(ChunkSplit chunk) {
        return (long) (liveShare(chunk) * (double) chunk.storedBytes());
    }
}
