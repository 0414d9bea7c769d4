package dev.quern.hadoop;

import dev.quern.plan.PlanCodec;
import dev.quern.table.ChunkHandle;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.jspecify.annotations.Nullable;

/** What one map task reads: chunks, a share of a load's files, or the temporary files of earlier jobs. */
public final class ChunkGroup extends InputSplit implements Writable {
    private Contents contents;
    /** The share that has been scanned, as the mapper reports it to its record reader. */
    volatile DoubleSupplier progress = () -> 0;

    record Chunk(ChunkHandle handle, List<String> hosts) {}

    record File(String location, long bytes) {}

    /**
     * Either chunks, files or input.
     *
     * @param number the group's place among all of the job's
     * @param run whether the stage has run already, and the files are its output
     */
    record Contents(
            int number, int stage, List<Chunk> chunks, List<File> files, boolean run, InputTasks.@Nullable Task input) {
        Contents(int number, int stage, List<Chunk> chunks, List<File> files, boolean run) {
            this(number, stage, chunks, files, run, null);
        }

        Contents(int number, List<Chunk> chunks) {
            this(number, 0, chunks, List.of(), false);
        }
    }

    /** For Hadoop, which then calls {@link #readFields}. */
    public ChunkGroup() {
        this(new Contents(0, List.of()));
    }

    ChunkGroup(Contents contents) {
        this.contents = contents;
    }

    Contents contents() {
        return contents;
    }

    long rowCount() {
        return contents.chunks().stream()
                .mapToLong(chunk -> chunk.handle().rowCount())
                .sum();
    }

    @Override
    public long getLength() {
        InputTasks.Task input = contents.input();
        if (input != null) {
            return input.plan().bytes();
        }
        return contents.chunks().stream()
                        .mapToLong(chunk -> chunk.handle().bytes())
                        .sum()
                + contents.files().stream().mapToLong(File::bytes).sum();
    }

    /** The hosts that hold every chunk. */
    @Override
    public String[] getLocations() {
        InputTasks.Task input = contents.input();
        if (input != null) {
            return input.hosts().toArray(new String[0]);
        }
        List<String> hosts = new ArrayList<>(
                contents.chunks().isEmpty()
                        ? List.of()
                        : contents.chunks().get(0).hosts());
        contents.chunks().forEach(chunk -> hosts.retainAll(chunk.hosts()));
        return hosts.toArray(new String[0]);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        new BytesWritable(PlanCodec.encode(contents)).write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        BytesWritable encoded = new BytesWritable();
        encoded.readFields(in);
        contents = PlanCodec.decode(encoded.getBytes(), Contents.class);
    }
}
