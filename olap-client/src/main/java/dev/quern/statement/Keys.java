package dev.quern.statement;

import dev.quern.sql.Relation;
import dev.quern.table.DeletedRows;
import dev.quern.table.OldRows;
import dev.quern.table.PrimaryKey;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.WrittenChunk;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.TextFormatter;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.VectorScratch;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Keeps a primary key unique, by queries over the key columns of a write's chunks and of the rows that stay. They spill
 * as any other does. What others commit meanwhile is left to the commit, which conflicts if its keys may overlap.
 */
final class Keys {
    static final String WRITTEN_TWICE = "the primary key %s is in more than one of the rows to write; keep one of them";

    private final Execution execution;

    Keys(Execution execution) {
        this.execution = execution;
    }

    /**
     * Fails with UNIQUE_VIOLATION if the chunks hold a key twice or, unless it is to be replaced, one that stays in the
     * table. Call it after the write's own deletes and before it is asked for old rows. Without a key it does nothing.
     *
     * @param chunks those of the new rows
     * @return how many rows it had the write delete
     */
    long enforce(StagedWrite write, List<WrittenChunk> chunks, OnDuplicate onDuplicate) {
        StagedWrite.KeyCheck check = write.keyCheck();
        if (check == StagedWrite.KeyCheck.NONE || (check == StagedWrite.KeyCheck.NEW_ROWS && chunks.isEmpty())) {
            return 0;
        }
        List<Field> key = new PrimaryKey("", write.primaryKey()).fieldsIn(write.fields());
        KeyRows written = new KeyRows("written rows", write.written(chunks), key, key);
        refuse(findRepeated(written), WRITTEN_TWICE);
        if (onDuplicate == OnDuplicate.ONLY_AMONG_NEW && check == StagedWrite.KeyCheck.NEW_ROWS) {
            return 0;
        }
        OldRows old = write.remaining(chunks);
        if (old.rows().liveRows() == 0) {
            return 0;
        }
        KeyRows stored = KeyRows.of(old, write.fields(), key);
        if (check == StagedWrite.KeyCheck.ALL_ROWS) {
            refuse(
                    findRepeated(stored),
                    "more than one of the table's rows would have the primary key %s; first delete the others");
        }
        return chunks.isEmpty() ? 0 : settle(written, stored.near(written), write, onDuplicate);
    }

    private long settle(KeyRows written, KeyRows stored, StagedWrite write, OnDuplicate onDuplicate) {
        if (stored.rows().liveRows() == 0) {
            return 0;
        } else if (onDuplicate == OnDuplicate.REPLACE) {
            DeletedRows replaced = places(stored.placesMatching(written));
            write.delete(replaced);
            return replaced.count();
        }
        refuse(
                first(stored.keysMatching(written), stored.key()),
                "the table already has a row with the primary key %s; INSERT ... ON CONFLICT and load --upsert can replace it");
        return 0;
    }

    /** A key that several of the table's rows have, such as {@code (id)=(7)}, which only damage can cause. */
    Optional<String> findRepeated(Table table) {
        List<Field> key = PrimaryKey.of(table).fieldsIn(table.snapshot().fields());
        return key.isEmpty()
                ? Optional.empty()
                : findRepeated(new KeyRows(table.name().toString(), table.snapshot(), key, key));
    }

    private Optional<String> findRepeated(KeyRows rows) {
        return rows.rows().liveRows() < 2 || ascends(rows) ? Optional.empty() : first(rows.repeatedKeys(), rows.key());
    }

    /** Keys often come in order, which shows them distinct with no memory. A cluster would send them all to the client. */
    private boolean ascends(KeyRows rows) {
        Execution local = execution.preferringLocal();
        if (!local.isLocal()) {
            return false;
        }
        AscendingRows order = new AscendingRows(rows.key().size());
        new Keys(local).run(rows.keys(), order::add);
        return order.holds();
    }

    /** The first of some rows, which start with these fields, as errors name it. */
    Optional<String> first(Relation keys, List<Field> key) {
        List<String> found = new ArrayList<>();
        run(new Relation.Limit(keys, 0, 1), batch -> {
            found.add(describe(key, batch));
            return true;
        });
        return found.stream().findFirst();
    }

    private String describe(List<Field> key, Batch row) {
        ZoneId zone = ZoneId.of(execution.options().context().timeZone());
        return "(%s)=(%s)"
                .formatted(
                        key.stream().map(Field::name).collect(Collectors.joining(", ")),
                        IntStream.range(0, key.size())
                                .mapToObj(i -> new TextFormatter(key.get(i).type(), zone)
                                        .format(row.column(i).value(0)))
                                .collect(Collectors.joining(", ")));
    }

    private DeletedRows places(Relation places) {
        DeletedRows rows = new DeletedRows();
        VectorScratch chunkScratch = new VectorScratch();
        VectorScratch positionScratch = new VectorScratch();
        run(places, batch -> {
            FlatVector chunks = chunkScratch.flatten(batch.column(0));
            long[] positions = ((LongVector) positionScratch.flatten(batch.column(1))).values();
            String chunk = "";
            for (int row = 0; row < batch.rowCount(); row++) {
                if (row == 0 || !chunks.matches(row, chunks, row - 1)) {
                    chunk = ((Value.OfBytes) chunks.value(row)).text();
                }
                rows.add(chunk, positions[row]);
            }
            return true;
        });
        return rows;
    }

    /** The counts stay out of the statement's, which are by the stages of its own plan. */
    void run(Relation query, Predicate<Batch> consumer) {
        execution.aside().queryWhile(execution.planQuery(query), consumer);
    }

    private static void refuse(Optional<String> key, String message) {
        if (key.isPresent()) {
            throw new QuernException(ErrorCode.UNIQUE_VIOLATION, message.formatted(key.get()));
        }
    }
}
