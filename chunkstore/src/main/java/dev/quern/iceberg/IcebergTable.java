package dev.quern.iceberg;

import dev.quern.table.SourceRecord;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** One version of a table in its folder. */
record IcebergTable(Storage storage, TableName name, String location, Version version, IcebergSnapshot snapshot)
        implements Table {
    private static final int MAX_ATTEMPTS = 200;
    private static final long MAX_PAUSE_MILLIS = 500;

    VersionLog log() {
        return new VersionLog(storage, location);
    }

    /** The current version, provided that it is still of this table. */
    Version latest(Version known) throws IOException {
        Version current = log().current(known);
        if (current == null
                || !current.metadata().uuid().equals(version.metadata().uuid())) {
            throw conflict("was dropped");
        }
        return current;
    }

    /** Pauses after an attempt to commit has lost its race, or gives up. */
    void awaitTurn(int attempt) {
        if (attempt == MAX_ATTEMPTS) {
            throw conflict("kept being changed by others");
        }
        long longest = Math.min(MAX_PAUSE_MILLIS, 20L * attempt);
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(TimeUnit.MILLISECONDS.toNanos(longest)));
    }

    QuernException conflict(String what) {
        return new QuernException(
                ErrorCode.WRITE_CONFLICT,
                "table \"%s\" %s during the write, so nothing was written; run it again".formatted(name, what));
    }

    @Override
    public boolean replicate(int replicas, Runnable checkpoint) {
        new ReplicaChange(this, checkpoint).run(replicas);
        return storage.folders().replicates();
    }

    @Override
    public Map<String, SourceRecord> sources() {
        TableFileIO io = new TableFileIO(storage.chunks().io(), location, null);
        return Storage.attempt(
                "read the sources of table \"" + name + "\"", () -> SourceLedger.read(version.metadata(), io));
    }

    @Override
    public StagedWrite append() {
        return new TableUpdate(this, snapshot.fields(), TableUpdate.Kind.APPEND);
    }

    @Override
    public StagedWrite overwrite() {
        return new TableUpdate(this, snapshot.fields(), TableUpdate.Kind.OVERWRITE);
    }

    /** As {@link #overwrite}, with other columns. They get new ids, so that no old chunk can be read as theirs. */
    StagedWrite replace(List<Field> fields) {
        if (Schemas.number(fields, 0).equals(Schemas.number(snapshot.fields(), 0))) {
            return overwrite();
        }
        return new TableUpdate(
                this, Schemas.number(fields, version.metadata().lastColumnId()), TableUpdate.Kind.OVERWRITE);
    }
}
