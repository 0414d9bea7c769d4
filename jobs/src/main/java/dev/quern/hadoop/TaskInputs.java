package dev.quern.hadoop;

import dev.quern.operator.OperatorContext;
import dev.quern.plan.PlanCodec;
import dev.quern.shuffle.Spool;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchCodec;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/**
 * What every task of a job reads besides its split, through the distributed cache. The plan and the client's broadcasts
 * share one file, because a blade fetches files one after another. An earlier job's broadcast stays in that job's parts.
 */
final class TaskInputs {
    private static final String BUNDLE = "inputs";
    private static final int PLAN_KEY = -1;

    private final Configuration configuration;
    private final Path bundle;

    /** A file of an earlier job's output, which a stage broadcasts. */
    record Part(int stage, String location) {
        static List<Part> of(int stage, JobOutput output) {
            return output.parts().stream()
                    .map(FileStatus::getPath)
                    .map(path -> new Part(stage, path.toString()))
                    .toList();
        }
    }

    TaskInputs(Configuration configuration, JobFolder folder) {
        this.configuration = configuration;
        this.bundle = new Path(folder.location(), BUNDLE);
    }

    void write(TaskPlan plan, Map<Integer, List<Batch>> broadcasts) throws IOException {
        RecordFiles.write(configuration, bundle, out -> {
            out.accept(PLAN_KEY, PlanCodec.encode(plan));
            broadcasts.forEach((stage, rows) -> rows.forEach(batch -> out.accept(stage, BatchCodec.encode(batch))));
        });
    }

    void distribute(TaskPlan plan, Job job) {
        job.addCacheFile(URI.create(bundle.toUri() + "#" + link(BUNDLE)));
        for (int i = 0; i < plan.parts().size(); i++) {
            job.addCacheFile(URI.create(new Path(plan.parts().get(i).location()).toUri() + "#" + link(i)));
        }
    }

    TaskPlan readPlan() throws IOException {
        List<TaskPlan> first = new ArrayList<>();
        RecordFiles.read(configuration, nearest(BUNDLE, bundle), (key, bytes) -> {
            first.add(PlanCodec.decode(bytes, TaskPlan.class));
            return false;
        });
        return first.get(0);
    }

    /** The rows of these broadcast stages. */
    Map<Integer, Spool> readBroadcasts(TaskPlan plan, List<Integer> stages, OperatorContext context)
            throws IOException {
        Map<Integer, Spool> rows = new HashMap<>();
        stages.forEach(
                stage -> rows.put(stage, new Spool(plan.plan().stage(stage).outputTypes(), context)));
        RecordFiles.Receiver keep = (stage, bytes) -> {
            Spool wanted = rows.get(stage);
            if (wanted != null) {
                wanted.append(BatchCodec.decode(bytes, wanted.types()));
            }
            return true;
        };
        if (!stages.isEmpty()) {
            RecordFiles.read(configuration, nearest(BUNDLE, bundle), keep);
        }
        for (int i = 0; i < plan.parts().size(); i++) {
            Part part = plan.parts().get(i);
            if (rows.containsKey(part.stage())) {
                RecordFiles.read(
                        configuration,
                        nearest(i, new Path(part.location())),
                        (place, bytes) -> keep.accept(part.stage(), bytes));
            }
        }
        return rows;
    }

    /** The blade's copy, which LocalJobRunner does not make. */
    private Path nearest(Object name, Path original) {
        File copy = new File(link(name));
        return JobSettings.isYarn(configuration) && copy.exists() ? new Path(copy.toURI()) : original;
    }

    private static String link(Object name) {
        return "quern-input-" + name;
    }
}
