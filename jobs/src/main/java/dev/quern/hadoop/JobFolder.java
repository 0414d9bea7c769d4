package dev.quern.hadoop;

import dev.quern.format.source.InputRemark;
import dev.quern.plan.PlanCodec;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/** The temporary files through which the client and the tasks of one job talk: splits, output, remarks, counts and errors. */
final class JobFolder {
    private static final String LOCATION = "quern.job.folder";
    private static final String FAILURE = "failure-";
    private static final String REMARKS = "remarks-";
    private static final String REPORT = "report-";

    private final Configuration configuration;
    private final Path root;

    /** A task's error as plain data, so that the user gets the message that the local runner would give. */
    record Failure(String attempt, ErrorCode code, String message, boolean isFinal) {}

    record Remark(InputRemark remark) {}

    /** Whether another attempt, perhaps on another blade, would fail in the same way. */
    private static boolean isFinal(QuernException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            // HDFS says so only after asking the NameNode again, and trying every replica.
            if (cause instanceof BlockMissingException) {
                return true;
            }
        }
        ErrorCode code = failure.code();
        return code != ErrorCode.IO_ERROR && code != ErrorCode.CANCELLED && code != ErrorCode.INTERNAL_ERROR;
    }

    JobFolder(Configuration configuration, Path root) {
        this.configuration = configuration;
        this.root = root;
    }

    static JobFolder of(Configuration job) {
        return new JobFolder(job, new Path(job.get(LOCATION)));
    }

    /** Makes this the folder that {@link #of} finds. */
    void announce() {
        configuration.set(LOCATION, location());
    }

    String location() {
        return root.toString();
    }

    Path output() {
        return new Path(root, "output");
    }

    void write(String name, Record value) throws IOException {
        try (OutputStream out = files().create(new Path(root, name))) {
            out.write(PlanCodec.encode(value));
        }
    }

    <T extends Record> T read(String name, Class<T> type) throws IOException {
        try (InputStream in = files().open(new Path(root, name))) {
            return PlanCodec.decode(in.readAllBytes(), type);
        }
    }

    /** The file appears whole, since the client may be looking. */
    void reportFailure(String attempt, QuernException failure) throws IOException {
        write(
                "." + attempt,
                new Failure(attempt, failure.code(), String.valueOf(failure.getMessage()), isFinal(failure)));
        files().rename(new Path(root, "." + attempt), new Path(root, FAILURE + attempt));
    }

    /** Runs a load's task, and keeps its remarks. Its attempts read the same rows, so those of any that ends will do. */
    void writeRemarks(int split, String attempt, Consumer<Consumer<InputRemark>> task) throws IOException {
        Path draft = new Path(root, "." + REMARKS + attempt);
        RecordFiles.write(
                configuration,
                draft,
                out -> task.accept(remark -> {
                    synchronized (draft) {
                        out.accept(split, PlanCodec.encode(new Remark(remark)));
                    }
                }));
        files().rename(draft, new Path(root, REMARKS + split));
    }

    void readRemarks(int split, Consumer<InputRemark> listener) throws IOException {
        RecordFiles.read(configuration, new Path(root, REMARKS + split), (key, bytes) -> {
            listener.accept(PlanCodec.decode(bytes, Remark.class).remark());
            return true;
        });
    }

    /** The attempts of a task do the same work, so the report of one that ends will do. */
    void writeReport(TaskAttemptID attempt, TaskReport report) throws IOException {
        write("." + REPORT + attempt, report);
        files().rename(new Path(root, "." + REPORT + attempt), new Path(root, REPORT + attempt.getTaskID()));
    }

    List<TaskReport> reports() throws IOException {
        List<TaskReport> reports = new ArrayList<>();
        for (FileStatus file : files().listStatus(root, path -> path.getName().startsWith(REPORT))) {
            reports.add(read(file.getPath().getName(), TaskReport.class));
        }
        return reports;
    }

    /** Those that are final come first. */
    List<Failure> failures() throws IOException {
        FileStatus[] reports = files().listStatus(root, path -> path.getName().startsWith(FAILURE));
        Arrays.sort(reports);
        List<Failure> failures = new ArrayList<>();
        for (FileStatus report : reports) {
            failures.add(read(report.getPath().getName(), Failure.class));
        }
        failures.sort(Comparator.comparing(failure -> !failure.isFinal()));
        return failures;
    }

    private FileSystem files() throws IOException {
        return root.getFileSystem(configuration);
    }
}
