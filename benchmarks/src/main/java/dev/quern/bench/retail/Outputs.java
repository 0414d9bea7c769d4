package dev.quern.bench.retail;

import static java.util.Objects.requireNonNull;

import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Report;
import dev.quern.bench.workload.Dataset;
import dev.quern.output.Cells;
import dev.quern.output.Format;
import dev.quern.output.ResultWriter;
import dev.quern.output.Screen;
import dev.quern.session.Connection;
import dev.quern.session.ResultHandler;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Large results as {@code quern sql} prints them, as exported files and as new rows of tables. */
final class Outputs {
    private final RetailRig rig;
    private final Connection connection;

    /** It ends with the rig. */
    Outputs(RetailRig rig) {
        this.rig = rig;
        this.connection = rig.engine.connect();
    }

    void formats() throws SQLException {
        for (Format format : Format.values()) {
            boolean hasPeer = format != Format.TABLE && format != Format.MARKDOWN;
            Delivery.Step print = (sql, file) -> print(sql, format, file);
            if (hasPeer) {
                compare("`--format " + format + "`", format.toString(), print, "rows");
            } else {
                compareNearest("`--format " + format + "`", "txt", print, "rows");
            }
        }
    }

    void exports() throws SQLException {
        Delivery.Step export = (sql, file) -> Contender.ask(connection, Delivery.copy(sql, file));
        for (String suffix : List.of("csv", "jsonl", "parquet")) {
            compare("`COPY` to " + suffix, suffix, export, "rows", "wide");
        }
        compare("`COPY` to csv.gz", "csv.gz", export, "week");
        race(
                "`COPY` to avro",
                Report.Target.NONE,
                Delivery.byDuckDb(rig, "parquet", Delivery::everyValue),
                Delivery.of(rig, "Quern", Dataset.QUERN, "avro", export, Delivery::throughQuern),
                "rows");
        compareNearest("`COPY` to xlsx", "xlsx", export, "week");

        rig.tellDuckDb("ATTACH " + Dataset.literal(rig.scratch.resolve("written.duckdb")) + " AS written");
        write("`CREATE TABLE AS`", "CREATE TABLE %1$s AS %2$s");
        write("`INSERT ... SELECT`", "CREATE TABLE %1$s AS %2$s LIMIT 0; INSERT INTO %1$s %2$s");
    }

    private void compare(String title, String suffix, Delivery.Step step, String... queries) throws SQLException {
        race(
                title,
                Report.Target.LIMIT,
                Delivery.byDuckDb(rig, suffix, Delivery::everyValue),
                Delivery.of(rig, "Quern", Dataset.QUERN, suffix, step, Delivery::everyValue),
                queries);
    }

    private void compareNearest(String title, String suffix, Delivery.Step step, String query) throws SQLException {
        race(
                title,
                Report.Target.NONE,
                Delivery.byDuckDb(rig, "csv", Delivery::firstColumn),
                Delivery.of(rig, "Quern", Dataset.QUERN, suffix, step, Delivery::firstColumn),
                query);
    }

    /** The script is given the table and the query. Afterwards, off the clock, the table is exported and dropped. */
    private void write(String title, String script) throws SQLException {
        race(
                title,
                Report.Target.LIMIT,
                writer("DuckDB", Dataset.OWN_FORMAT, "written.copied", script, rig::tellDuckDb),
                writer(
                        "Quern",
                        Dataset.QUERN,
                        "copied",
                        script,
                        sql -> connection.executeScript(sql, ResultHandler.discarding())),
                "rows",
                "wide");
    }

    private interface Session {
        void run(String script) throws SQLException;
    }

    private Contender writer(String name, String schema, String table, String script, Session session) {
        return Delivery.of(
                rig,
                name,
                schema,
                "parquet",
                (sql, file) -> session.run(script.formatted(table, sql)),
                (unused, query, file) -> {
                    session.run(Delivery.copy("SELECT * FROM " + table, file) + "; DROP TABLE " + table);
                    return Delivery.everyValue(rig, query, file);
                });
    }

    private void race(String title, Report.Target target, Contender peer, Contender quern, String... queries)
            throws SQLException {
        if (rig.options.wantsPart(title)) {
            rig.compare(title, target, rig.race(RetailRig.queries(queries)), peer, quern);
        }
    }

    private void print(String sql, Format format, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            Printer printer = new Printer(format, out);
            connection.execute(sql, printer);
            requireNonNull(printer.writer).finish();
        }
    }

    private final class Printer implements ResultHandler {
        private final Format format;
        private final OutputStream out;
        private @Nullable ResultWriter writer;

        Printer(Format format, OutputStream out) {
            this.format = format;
            this.out = out;
        }

        @Override
        public void columns(List<String> names, List<DataType> types) {
            writer = format.open(
                    new Cells(names, types, connection.timeZone()), out, Screen.NONE, connection.outputThreads());
        }

        @Override
        public void batch(Batch batch) {
            try {
                requireNonNull(writer).write(batch);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
