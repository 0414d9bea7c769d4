package dev.quern.bench.changes;

import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import dev.quern.bench.workload.Dataset;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** Quern on a copy of the SSB's tables, with its default settings. */
record QuernCopy(String name, Engine engine, Connection connection) {
    /** Each number is weighted by its key too, so that a value in the wrong row shows. */
    private static final String TOTALS = Copies.FIELDS.stream()
            .filter(field -> field.type().isNumeric())
            .map(field -> "sum(" + field.name() + "::BIGINT * (lo_orderkey % 97 + lo_linenumber))")
            .collect(Collectors.joining(
                    ", ", "SELECT lo_orderpriority, lo_shippriority, lo_shipmode, count(*), ", " FROM lineorder"));

    QuernCopy(String name, Engine engine) {
        this(name, engine, engine.connect());
    }

    Contender contender() {
        return Contender.quern(name, Dataset.QUERN, connection);
    }

    /** Returns the number of rows changed. */
    long change(String sql) {
        return Contender.ask(connection, sql).rowCount();
    }

    /** One of the fact table's figures in {@code sys.tables}. */
    long figure(String column) {
        return Contender.ask(
                        connection, "SELECT %s FROM sys.tables WHERE table_name = '%s'".formatted(column, Copies.FACTS))
                .answer()
                .number();
    }

    /** The totals of every column of DuckDB's facts, from this order on. */
    static Answer totals(DuckDbCopy duckDb, long firstOrder) throws SQLException {
        return duckDb.ask(TOTALS + " WHERE lo_orderkey >= " + firstOrder + " GROUP BY 1, 2, 3");
    }

    /** Fails unless all the facts have these totals. It leaves the column cache as it was. */
    void checkTotals(Answer expected) {
        change("SET column_cache = off");
        Answer found = Contender.ask(connection, TOTALS + " GROUP BY 1, 2, 3").answer();
        change("SET column_cache = on");
        found.differenceFrom(expected, List.of()).ifPresent(difference -> {
            throw new IllegalStateException("WRONG ROWS in %s, against DuckDB: %s".formatted(name, difference));
        });
    }
}
