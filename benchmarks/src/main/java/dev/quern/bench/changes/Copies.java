package dev.quern.bench.changes;

import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Report;
import dev.quern.bench.workload.BuiltOnce;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.FileCopies;
import dev.quern.demo.Scale;
import dev.quern.demo.SsbTable;
import dev.quern.session.Engine;
import dev.quern.type.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Copies of the SSB's tables that a case may change, in a scratch folder. Quern's have the fact table's primary key. */
final class Copies implements AutoCloseable {
    static final String FACTS = SsbTable.LINEORDER.tableName();
    static final String KEY = "lo_orderkey, lo_linenumber";
    static final List<Field> FIELDS =
            SsbTable.LINEORDER.generate(new Scale(0.001)).fields();

    private final Dataset data;
    private final Options options;
    private final Path scratch;
    private final List<Engine> engines = new ArrayList<>();
    private final List<java.sql.Connection> databases = new ArrayList<>();
    private int made;

    Copies(Dataset data, Options options) throws IOException {
        this.data = data;
        this.options = options;
        scratch = Files.createTempDirectory(options.dataFolder(), "changes-");
    }

    QuernCopy quern(String name) throws IOException {
        Path folder = newFile("warehouse");
        FileCopies.ofWarehouse(keyed(), folder);
        Engine engine = Engine.open(folder.toString(), Map.of());
        engines.add(engine);
        return new QuernCopy(name, engine);
    }

    DuckDbCopy duckDb() throws IOException, SQLException {
        Path file = newFile("tables.duckdb");
        FileCopies.ofFile(data.ownFile(), file);
        java.sql.Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file);
        databases.add(connection);
        DuckDbCopy copy = new DuckDbCopy(connection);
        copy.change("SET threads = " + Machine.threads());
        return copy;
    }

    /** A path that nothing has yet, and that is discarded with the copies. */
    Path newFile(String name) throws IOException {
        return Files.createDirectories(scratch.resolve("case")).resolve("copy" + made++ + "-" + name);
    }

    /** Frees the memory and disk of all copies so far. */
    void discard() throws IOException, SQLException {
        engines.forEach(Engine::close);
        engines.clear();
        for (java.sql.Connection database : databases) {
            database.close();
        }
        databases.clear();
        BuiltOnce.delete(scratch.resolve("case"));
    }

    @Override
    public void close() throws IOException, SQLException {
        discard();
        BuiltOnce.delete(scratch);
    }

    private Path keyed() throws IOException {
        Path keyed = scratch.resolve("keyed");
        if (!Files.exists(keyed)) {
            FileCopies.ofWarehouse(data.warehouse(), keyed);
            try (Engine engine = Engine.open(keyed.toString(), Map.of())) {
                long start = System.nanoTime();
                Contender.ask(engine.connect(), "ALTER TABLE %s ADD PRIMARY KEY (%s)".formatted(FACTS, KEY));
                options.log(Report.format("  added the key in %.1f s", (System.nanoTime() - start) / 1e9));
            }
        }
        return keyed;
    }
}
