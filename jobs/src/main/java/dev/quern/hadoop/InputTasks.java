package dev.quern.hadoop;

import dev.quern.file.Locations;
import dev.quern.format.InputPlan;
import dev.quern.format.PlannedInput;
import dev.quern.operator.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Deals the files of a load out to map tasks. */
final class InputTasks {
    private final JobSettings settings;
    private final TemporaryFolder temporary;
    private final Cancellation cancellation;

    /** By the location of a local file. */
    private final Map<String, String> copies = new HashMap<>();

    /** What one task reads, and the hosts that hold the start of it. */
    record Task(InputPlan plan, List<String> hosts) {}

    InputTasks(JobSettings settings, TemporaryFolder temporary, Cancellation cancellation) {
        this.settings = settings;
        this.temporary = temporary;
        this.cancellation = cancellation;
    }

    List<Task> of(PlannedInput input) {
        List<Task> tasks = new ArrayList<>();
        for (InputPlan planned : input.plans(settings.loadTaskBytes())) {
            InputPlan plan = settings.onYarn ? planned.copied(file -> HadoopCall.run(() -> reachable(file))) : planned;
            tasks.add(new Task(
                    plan,
                    settings.onYarn ? HadoopCall.run(() -> hosts(plan.parts().get(0))) : List.of()));
        }
        return tasks;
    }

    /** Blades cannot see the client's disk. */
    private String reachable(String file) throws IOException {
        if (!Locations.isLocal(file)) {
            return file;
        }
        String known = copies.get(file);
        if (known != null) {
            return known;
        }
        FileSystem cluster = temporary.path.getFileSystem(settings.configuration);
        Path copy = cluster.makeQualified(new Path(temporary.path, "input-" + UUID.randomUUID()));
        try (InputStream in = Files.newInputStream(Locations.localPath(file));
                OutputStream out = cluster.create(copy)) {
            byte[] buffer = new byte[1 << 16];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                cancellation.check();
                out.write(buffer, 0, count);
            }
        }
        copies.put(file, copy.toString());
        return copy.toString();
    }

    private List<String> hosts(InputPlan.Part part) throws IOException {
        Path file = new Path(part.file().storedAt());
        BlockLocation[] blocks =
                file.getFileSystem(settings.configuration).getFileBlockLocations(file, part.offset(), 1);
        return blocks.length == 0 ? List.of() : List.of(blocks[0].getHosts());
    }
}
