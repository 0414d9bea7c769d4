package dev.quern.server;

import dev.quern.function.Quoting;
import dev.quern.output.Units;
import dev.quern.session.Engine;
import dev.quern.session.ResultHandler;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.table.Warehouse;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads tables into the column cache. */
final class Preload {
    private static final String ALL = "*";

    private final Engine engine;
    private final List<TableName> tables;

    /** Fails if one is missing. */
    Preload(Engine engine, List<TableName> named) {
        Warehouse warehouse = engine.warehouse();
        this.engine = engine;
        this.tables = named.stream()
                .flatMap(name -> name.table().equals(ALL)
                        ? warehouse.tables(name.schema()).stream()
                        : Stream.of(warehouse.table(name).name()))
                .distinct()
                .toList();
    }

    boolean isEmpty() {
        return tables.isEmpty();
    }

    /** Never fails: a table that is not resident is still served. */
    void run(Chores chores, Consumer<String> log) {
        for (TableName table : tables) {
            try {
                if (!chores.isClosed()) {
                    log.accept(read(table, chores));
                }
            } catch (RuntimeException | OutOfMemoryError thrown) {
                log.accept("Table \"%s\" is not preloaded: %s"
                        .formatted(table, QuernException.from(thrown).getMessage()));
            }
        }
    }

    private String read(TableName table, Chores chores) {
        TableSnapshot snapshot = engine.warehouse().table(table).snapshot();
        if (!engine.store().fitsCache(snapshot.splits(), snapshot.fields())) {
            return "Table \"%s\" is not preloaded: it does not fit memory_limit.".formatted(table);
        }
        long start = System.nanoTime();
        chores.connected(owner -> owner.executeScript(
                "SET runner = local; SET column_cache = on; SET statement_timeout = 0; SELECT * FROM %s.%s"
                        .formatted(Quoting.name(table.schema()), Quoting.name(table.table())),
                ResultHandler.discarding()));
        return "Preloaded table \"%s\" in %s. The cache holds %s of %s."
                .formatted(
                        table,
                        Units.time(System.nanoTime() - start),
                        Units.bytes(engine.store().budget().heldByCache()),
                        Units.bytes(engine.store().budget().limit()));
    }
}
