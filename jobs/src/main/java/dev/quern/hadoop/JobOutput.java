package dev.quern.hadoop;

import dev.quern.plan.PlanCodec;
import dev.quern.task.Sink;
import dev.quern.type.DataType;
import dev.quern.vector.BatchCodec;
import dev.quern.write.Written;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What the successful tasks of a job wrote: one file each, of encoded batches or the report of a write, in row order. */
record JobOutput(Configuration configuration, List<FileStatus> parts) {
    static final JobOutput EMPTY = new JobOutput(new Configuration(false), List.of());

    /** Fails unless each of the job's last tasks has left its part. */
    static JobOutput in(Path folder, int tasks, Configuration configuration) throws IOException {
        FileStatus[] parts = folder.getFileSystem(configuration)
                .listStatus(folder, path -> path.getName().startsWith("part-"));
        if (parts.length != tasks) {
            throw new IOException("%s holds the output of %d tasks, not %d".formatted(folder, parts.length, tasks));
        }
        // Hadoop numbers maps by size, so it is a record's key that gives its task's place.
        Map<Integer, FileStatus> byPlace = new TreeMap<>();
        for (FileStatus part : parts) {
            RecordFiles.read(configuration, part.getPath(), (place, bytes) -> {
                byPlace.put(place, part);
                return false;
            });
        }
        return new JobOutput(configuration, List.copyOf(byPlace.values()));
    }

    long bytes() {
        return parts.stream().mapToLong(FileStatus::getLen).sum();
    }

    /** Streams the rows as the sink's only unit. */
    void read(List<DataType> types, Sink sink) throws IOException {
        forEachInOrder((key, bytes) -> sink.accept(0, BatchCodec.decode(bytes, types)));
        sink.endUnit(0);
    }

    Written written() throws IOException {
        List<Written> reports = new ArrayList<>();
        forEachInOrder((key, bytes) -> reports.add(PlanCodec.decode(bytes, Written.class)));
        return Written.together(reports);
    }

    private void forEachInOrder(RecordFiles.Receiver receiver) throws IOException {
        for (FileStatus part : parts) {
            if (!RecordFiles.read(configuration, part.getPath(), receiver)) {
                return;
            }
        }
    }
}
