package dev.quern.bench.workload;

import dev.quern.bench.race.Contender;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import java.sql.SQLException;

/** A dataset that is open in both engines. */
public final class OpenData implements AutoCloseable {
    private final Engine quern;
    private final java.sql.Connection duckDb;

    public OpenData(Dataset data) throws SQLException {
        quern = data.openQuern();
        try {
            duckDb = data.openDuckDb(quern);
        } catch (SQLException | RuntimeException failure) {
            quern.close();
            throw failure;
        }
    }

    public Engine engine() {
        return quern;
    }

    /** DuckDB on its own format. */
    public Contender duckDb() {
        return Contender.jdbc("DuckDB", Dataset.OWN_FORMAT, duckDb);
    }

    public Contender quern(String name, String... settings) {
        return Contender.quern(name, Dataset.QUERN, connect(settings));
    }

    /** It ends with the engine. */
    public Connection connect(String... settings) {
        return Contender.connect(quern, settings);
    }

    @Override
    public void close() throws SQLException {
        quern.close();
        duckDb.close();
    }
}
