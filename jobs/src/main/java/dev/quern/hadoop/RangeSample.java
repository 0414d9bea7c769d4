package dev.quern.hadoop;

import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.shuffle.RangePartitioner;
import dev.quern.shuffle.RowOrder;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchCodec;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Selection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** Chooses where a range output is cut, from batches that lie evenly through an earlier job's files. */
final class RangeSample {
    private static final int BATCHES_PER_PARTITION = 16;
    private static final int ROWS_PER_BATCH = 32;

    private RangeSample() {}

    /** The encoded rows that end each partition but the last. */
    static byte[] splitters(Stage stage, List<FileStatus> parts, int partitions, Configuration configuration)
            throws IOException {
        long stride = Math.max(
                1, parts.stream().mapToLong(FileStatus::getLen).sum() / ((long) partitions * BATCHES_PER_PARTITION));
        List<Batch> sample = new ArrayList<>();
        long next = 0;
        for (FileStatus part : parts) {
            for (; next < part.getLen(); next += stride) {
                RecordFiles.read(configuration, part.getPath(), next, (place, bytes) -> {
                    Batch batch = BatchCodec.decode(bytes, stage.outputTypes());
                    int[] rows = new int[Math.min(ROWS_PER_BATCH, batch.rowCount())];
                    Arrays.setAll(rows, i -> i * batch.rowCount() / rows.length);
                    sample.add(new BatchScratch()
                            .take(batch, Selection.of(rows, rows.length))
                            .retain());
                    return false;
                });
            }
            next -= part.getLen();
        }
        RowOrder order = new RowOrder(((Output.Range) stage.output()).keys());
        return BatchCodec.encode(RangePartitioner.sampleSplitters(
                order, sample.iterator(), Batch.totalRows(sample), stage.outputTypes(), partitions));
    }
}
