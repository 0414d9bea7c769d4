package dev.quern.bench.load;

import dev.quern.bench.race.Case;
import dev.quern.bench.race.ColdProcess;
import dev.quern.bench.race.DuckDbProcess;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.BuiltOnce;
import dev.quern.bench.workload.Dataset;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One way to load one file, and what its runs measured. Each run is a new process, whose output is checked and deleted. */
final class TimedLoad {
    private static final int POLL_MILLIS = 20;

    private final Loader loader;
    private final Case format;
    private final LoadInputs inputs;
    private final Path file;
    private final List<Run> runs = new ArrayList<>();

    enum Loader {
        QUERN("Quern"),
        SMALL_HEAP("Quern in a 1 GB heap"),
        DUCKDB("DuckDB");

        private final String title;

        Loader(String title) {
            this.title = title;
        }
    }

    /** The statement's time is DuckDB's without its start, and otherwise the whole. The peak is 0 where it is unknown. */
    private record Run(double seconds, double statementSeconds, long peakBytes, long storedBytes) {}

    TimedLoad(Loader loader, Case format, LoadInputs inputs) throws IOException, SQLException {
        this.loader = loader;
        this.format = format;
        this.inputs = inputs;
        this.file = inputs.file(format);
    }

    String title() {
        return Report.format("%s, %s, %,d rows", loader.title, formatTitle(), inputs.rows());
    }

    String formatTitle() {
        return switch (format) {
            case CSV -> "CSV";
            case PARQUET -> "Parquet";
            case JSONL -> "JSON Lines";
            case AVRO -> "Avro";
            default -> throw new IllegalArgumentException(format + " is no format");
        };
    }

    /** Returns the seconds that it took. */
    double run() throws IOException, SQLException {
        Path scratch = Files.createTempDirectory(inputs.folder(), "run-");
        try {
            Path output = scratch.resolve(loader == Loader.DUCKDB ? "table.parquet" : "warehouse");
            Path printed = scratch.resolve("out");
            Path messages = scratch.resolve("err");
            ProcessBuilder command =
                    command(output).redirectOutput(printed.toFile()).redirectError(messages.toFile());
            long start = System.nanoTime();
            Process process = command.start();
            long peak = awaitPeak(process);
            double seconds = (System.nanoTime() - start) / 1e9;
            if (process.exitValue() != 0) {
                throw new IOException(
                        title() + " ended with status " + process.exitValue() + ":\n" + Files.readString(messages));
            }
            boolean peer = loader == Loader.DUCKDB;
            inputs.check(title(), peer ? "FROM " + Dataset.literal(output) : LoadInputs.scanOf(output));
            runs.add(new Run(
                    seconds,
                    peer ? Double.parseDouble(Files.readString(printed)) : seconds,
                    peak,
                    Dataset.size(output)));
            return seconds;
        } finally {
            BuiltOnce.delete(scratch);
        }
    }

    private ProcessBuilder command(Path output) {
        if (loader == Loader.DUCKDB) {
            return DuckDbProcess.command(
                    "COPY (FROM %s) TO %s".formatted(Dataset.literal(file), Dataset.literal(output)));
        }
        ProcessBuilder command = new ProcessBuilder(
                ColdProcess.launcher(), "load", "--warehouse=" + output, LoadInputs.TABLE, file.toString());
        command.environment().remove("HADOOP_CONF_DIR");
        if (loader == Loader.SMALL_HEAP) {
            command.environment().merge("QUERN_JAVA_OPTS", "-Xmx1g", (given, heap) -> given + " " + heap);
        }
        return command;
    }

    /** The launcher becomes the JVM, so the process is the one to watch. Its peak is gone once it has ended. */
    private static long awaitPeak(Process process) throws InterruptedIOException {
        long peak = 0;
        try {
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                peak = Math.max(peak, Machine.peakBytes(process).orElse(0));
            }
            return peak;
        } catch (InterruptedException stopped) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the benchmark was interrupted");
        }
    }

    void forgetRuns() {
        runs.clear();
    }

    double seconds() {
        return Times.median(runs.stream().mapToDouble(Run::seconds).toArray());
    }

    double statementSeconds() {
        return Times.median(runs.stream().mapToDouble(Run::statementSeconds).toArray());
    }

    /** 0 if the system does not tell. */
    long peakBytes() {
        return (long) Times.median(runs.stream().mapToDouble(Run::peakBytes).toArray());
    }

    static List<String> header() {
        return List.of("Load", "Seconds", "Million rows a second", "Peak memory", "Input", "Stored");
    }

    List<String> row() throws IOException {
        return List.of(
                title(),
                Report.format("%.2f", seconds()),
                Report.format("%.2f", (double) inputs.rows() / seconds() / 1e6),
                peakBytes() == 0 ? "" : Report.megabytes(peakBytes()),
                Report.megabytes(Files.size(file)),
                Report.megabytes(runs.get(0).storedBytes()));
    }
}
