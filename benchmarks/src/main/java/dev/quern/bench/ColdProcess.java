package dev.quern.bench;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** Runs a query in a new {@code scripts/quern} process, on a local warehouse and without the column cache. */
record ColdProcess(Path warehouse) {
    static String launcher() {
        return requireNonNull(System.getProperty("quern.launcher"), "scripts/bench sets quern.launcher");
    }

    Answer run(String sql) throws IOException {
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

    /** Runs a program that prints a header and rows. */
    static Answer csvOf(ProcessBuilder command) throws IOException {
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
