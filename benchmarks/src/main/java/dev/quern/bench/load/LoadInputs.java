package dev.quern.bench.load;

import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Options;
import dev.quern.bench.workload.BuiltOnce;
import dev.quern.bench.workload.Dataset;
import dev.quern.demo.Scale;
import dev.quern.demo.SsbTable;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.table.TableSource;
import dev.quern.type.Plural;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The SSB's fact rows as one file in each format, built when first asked for, and the totals that a load must keep. */
final class LoadInputs {
    static final String TABLE = SsbTable.LINEORDER.tableName();

    private final Path folder;
    private final Path warehouse;
    private final Options options;
    private final long rows;
    private final String totalsQuery;
    private final String generated;
    private final Answer expected;
    private final Map<Case, Path> files = new EnumMap<>(Case.class);

    LoadInputs(Scale scale, Options options) throws IOException, SQLException {
        this.options = options;
        TableSource source = SsbTable.LINEORDER.generate(scale);
        rows = source.rowCount();
        folder = options.dataFolder().resolve("load-" + scale);
        warehouse = BuiltOnce.at(folder.resolve("generated"), options.rebuild(), unfinished -> {
            options.log("Building " + TABLE + ", " + Plural.count(source.rowCount(), "row"));
            try (Engine quern = Engine.open(unfinished.toString(), Map.of());
                    Connection connection = quern.connect()) {
                connection.load(
                        LoadRequest.ofSource(TableName.of(TABLE), source, LoadRequest.Mode.APPEND), LoadProgress.NONE);
            }
        });
        generated = scanOf(warehouse);
        // Text that is all digits may be loaded as a number, and is still the same when cast back.
        totalsQuery = source.fields().stream()
                .map(field -> (field.type().isNumeric() ? "sum(%s)" : "sum(hash(%s::VARCHAR))").formatted(field.name()))
                .collect(Collectors.joining(", ", "SELECT count(*), ", " "));
        expected = totals(generated);
        if (!Long.toString(rows).equals(expected.rows().get(0).get(0))) {
            throw new IllegalStateException(TABLE + " should have " + rows + " rows; run again with --rebuild");
        }
    }

    long rows() {
        return rows;
    }

    /** On the disk that holds the inputs. */
    Path folder() {
        return folder;
    }

    /** DuckDB writes each with its defaults, except for Avro, which it cannot write without a download. */
    Path file(Case format) throws IOException, SQLException {
        Path file = files.get(format);
        if (file == null) {
            String name = TABLE + "." + format;
            file = BuiltOnce.at(folder.resolve(name), options.rebuild(), unfinished -> {
                options.log("Writing " + name);
                write(format, Dataset.literal(unfinished));
            });
            files.put(format, file);
        }
        return file;
    }

    private void write(Case format, String target) throws SQLException {
        if (format == Case.AVRO) {
            try (Engine quern = Engine.open(warehouse.toString(), Map.of());
                    Connection connection = quern.connect()) {
                Contender.ask(connection, "COPY %s TO %s (FORMAT avro)".formatted(TABLE, target));
            }
            return;
        }
        try (java.sql.Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute(
                    "COPY (%s) TO %s (FORMAT %s)".formatted(generated, target, format == Case.JSONL ? "json" : format));
        }
    }

    /** A FROM clause in which DuckDB reads the table of a warehouse. */
    static String scanOf(Path warehouse) {
        try (Engine quern = Engine.open(warehouse.toString(), Map.of())) {
            return Dataset.scanOfChunks(quern, TABLE);
        }
    }

    /** Fails unless the rows of the FROM clause have the count, and each column the sum, of those that were generated. */
    void check(String loader, String from) throws SQLException {
        Optional<String> difference = totals(from).differenceFrom(expected, List.of());
        if (difference.isPresent()) {
            throw new IllegalStateException(loader + " loaded a wrong count or sum: " + difference.get());
        }
    }

    private Answer totals(String from) throws SQLException {
        try (java.sql.Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            return Contender.jdbc("DuckDB", "", duckDb).client().run(totalsQuery + from);
        }
    }
}
