package dev.quern.table;

import org.jspecify.annotations.Nullable;

/**
 * All that is needed to read a chunk, as plain data that can travel to a task.
 *
 * @param foreign null for a chunk of Quern's own, and else the part of an attached file that stands in for a chunk
 * @param ghosts null if none of its rows is deleted
 */
public record ChunkHandle(
        String location,
        long bytes,
        long rowCount,
        @Nullable ForeignPart foreign,
        @Nullable Ghosts ghosts) {}
