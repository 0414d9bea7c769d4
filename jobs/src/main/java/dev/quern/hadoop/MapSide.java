package dev.quern.hadoop;

import dev.quern.format.PlannedInput;
import dev.quern.plan.Stage;
import dev.quern.scan.ScanWork;
import dev.quern.table.ChunkSplit;
import dev.quern.type.ColumnBounds;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;

/** What some of a job's map tasks read, and the stage whose output they emit. */
sealed interface MapSide {
    Stage stage();

    boolean isEmpty();

    /** Of the fields of the stage's scan, if it has one. */
    default List<ColumnBounds> bounds() {
        return List.of();
    }

    /** The splits, numbered from {@code first}. */
    List<ChunkGroup> splits(int first, long maxTaskBytes);

    record Chunks(Stage stage, ScanWork work) implements MapSide {
        @Override
        public boolean isEmpty() {
            return work.splits().isEmpty();
        }

        @Override
        public List<ColumnBounds> bounds() {
            return work.bounds();
        }

        List<ChunkSplit> chunks() {
            return work.splits().stream().map(ChunkSplit.class::cast).toList();
        }

        @Override
        public List<ChunkGroup> splits(int first, long maxTaskBytes) {
            List<ChunkGroup> splits = new ArrayList<>();
            for (ChunkGroup group : SplitPlanner.plan(chunks(), maxTaskBytes)) {
                splits.add(new ChunkGroup(new ChunkGroup.Contents(
                        first + splits.size(), stage.id(), group.contents().chunks(), List.of(), false)));
            }
            return splits;
        }
    }

    /** The files of a load, whose columns have those bounds. */
    record Inputs(Stage stage, PlannedInput input, List<InputTasks.Task> tasks, List<ColumnBounds> bounds)
            implements MapSide {
        @Override
        public boolean isEmpty() {
            return tasks.isEmpty();
        }

        @Override
        public List<ChunkGroup> splits(int first, long maxTaskBytes) {
            List<ChunkGroup> splits = new ArrayList<>();
            for (InputTasks.Task task : tasks) {
                splits.add(new ChunkGroup(
                        new ChunkGroup.Contents(first + splits.size(), stage.id(), List.of(), List.of(), false, task)));
            }
            return splits;
        }
    }

    /** Temporary files of rows, which are the stage's input or, if it has {@code run}, its output. */
    record Files(Stage stage, List<FileStatus> parts, boolean run) implements MapSide {
        @Override
        public boolean isEmpty() {
            return parts.isEmpty();
        }

        @Override
        public List<ChunkGroup> splits(int first, long maxTaskBytes) {
            List<ChunkGroup> splits = new ArrayList<>();
            for (int next = 0; next < parts.size(); ) {
                List<ChunkGroup.File> files = new ArrayList<>();
                for (long bytes = 0; next < parts.size() && bytes < Math.max(maxTaskBytes, 1 << 20); next++) {
                    files.add(new ChunkGroup.File(
                            parts.get(next).getPath().toString(),
                            parts.get(next).getLen()));
                    bytes += parts.get(next).getLen();
                }
                splits.add(new ChunkGroup(
                        new ChunkGroup.Contents(first + splits.size(), stage.id(), List.of(), files, run)));
            }
            return splits;
        }
    }
}
