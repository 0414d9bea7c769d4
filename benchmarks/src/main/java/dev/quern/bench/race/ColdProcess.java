package dev.quern.bench.race;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a new {@code scripts/quern} process on a local warehouse. */
public record ColdProcess(Path warehouse) {
    public static String launcher() {
        return requireNonNull(System.getProperty("quern.launcher"), "scripts/bench sets quern.launcher");
    }

    /** Without the column cache. */
    public Answer run(String sql) throws IOException {
        String launcher = launcher();
        ProcessBuilder command = new ProcessBuilder(
                        launcher,
                        "sql",
                        "--warehouse=" + warehouse,
                        "--set=runner=local",
                        "--set=column_cache=off",
                        "--format=csv",
                        sql)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().remove("HADOOP_CONF_DIR");
        return csvOf(command);
    }

    /** Runs a command with the default settings, and never through a server. */
    public Answer command(List<String> arguments) {
        List<String> words = new ArrayList<>(List.of(launcher()));
        words.addAll(arguments);
        words.addAll(List.of("--warehouse=" + warehouse, "--format=csv"));
        ProcessBuilder command = new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().remove("HADOOP_CONF_DIR");
        command.environment().put("QUERN_SERVER", "off");
        try {
            return csvOf(command);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Runs a program that prints a header and rows. */
    public static Answer csvOf(ProcessBuilder command) throws IOException {
        Process process = command.start();
        try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(process.inputReader(StandardCharsets.UTF_8))) {
            List<List<String>> rows =
                    csv.stream().skip(1).map(CsvRecord::getFields).toList();
            int status = process.onExit().join().exitValue();
            if (status != 0) {
                throw new IOException(command.command().get(0) + " ended with status " + status);
            }
            return Answer.of(rows);
        }
    }
}
