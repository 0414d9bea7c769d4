package dev.quern.iceberg;

import static java.util.Objects.requireNonNull;

import dev.quern.iceberg.PendingTable.Trait;
import dev.quern.table.ChunkSplit;
import dev.quern.table.DeletedRows;
import dev.quern.table.OldRows;
import dev.quern.table.TableLayout;
import dev.quern.table.TableSnapshot;
import dev.quern.table.Transaction;
import dev.quern.table.WrittenChunk;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;

/**
 * A write to a table that exists. It says what the next version is, from its {@link ColumnChange}, {@link Removals} and
 * {@link Rewrite}, and which {@link Conflicts} matter to it. {@link UpdateCommit} publishes it.
 */
final class TableUpdate extends Staging {
    /** What becomes of the rows that the table has. */
    enum Kind {
        APPEND,
        CHANGE,
        OVERWRITE,
        REPLACE_PARTITIONS,
        COMPACT
    }

    private final IcebergTable table;
    private final ColumnChange change;
    private final Kind kind;
    private final Removals removals;

    private final Rewrite rewrite;
    private final Conflicts conflicts;
    private boolean dependsOnRows;

    /** What a transaction has done, if this is the sum of its writes. */
    private Set<Trait> traits = Set.of();

    /** A statement can run again if its keys may be taken, but a transaction cannot, and so looks. */
    private Transaction.KeyProbe probe = (one, other, key) -> true;

    TableUpdate(IcebergTable table, ColumnChange change, TableLayout layout, Kind kind) {
        this(table, change, layout, kind, table.venue());
    }

    private TableUpdate(IcebergTable table, ColumnChange change, TableLayout layout, Kind kind, Venue venue) {
        super(table.storage(), table.name(), change.fields(), table.version().replicas(), venue);
        this.table = table;
        this.change = change;
        this.layout = layout;
        this.kind = kind;
        this.keyName = table.keyName();
        this.removals = new Removals(table);
        this.rewrite = new Rewrite(table, change, removals);
        this.conflicts = new Conflicts(table);
        this.dependsOnRows = change.dependsOnRows();
        this.operation = kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');

        useKey(kind == Kind.OVERWRITE ? table.primaryKey() : change.follow(oldKey()));
    }

    static TableUpdate compaction(IcebergTable table, List<ChunkSplit> chunks) {
        TableUpdate write =
                new TableUpdate(table, ColumnChange.none(table.snapshot().fields()), table.layout(), Kind.COMPACT);
        write.removals.replace(chunks);
        write.rewrite.expect(table.snapshot().only(chunks).liveRows());
        return write;
    }

    /** The one write that makes of a table what all the writes of a transaction have. */
    static TableUpdate net(IcebergTable now, IcebergTable origin, Venue venue, Transaction.KeyProbe probe) {
        PendingTable pending = ((PendingSnapshot) now.snapshot()).pending();
        List<Field> fields = now.snapshot().fields();
        Kind kind = pending.has(Trait.REPLACES_ALL)
                ? Kind.OVERWRITE
                : pending.has(Trait.CHANGES_ROWS) ? Kind.CHANGE : Kind.APPEND;
        TableUpdate write = new TableUpdate(origin, ColumnChange.none(fields), now.layout(), kind, venue);
        write.traits = pending.traits();
        write.probe = probe;
        write.operation = pending.log().operation();
        write.keepsKeys = !pending.has(Trait.ADDS_KEYS);
        write.useKey(now.primaryKey());
        write.nameKey(now.keyName());
        if (ModelJson.differ(origin.version().metadata(), now.version().metadata())
                || !fields.equals(origin.snapshot().fields())) {
            write.remodel(now.model());
        }
        write.markDeclared(fields.stream().map(Field::name).toList());
        write.markInferred(
                fields.stream().filter(now::isInferred).map(Field::name).toList());
        DeletedRows deleted = new DeletedRows();
        deleted.addAll(pending.deleted());
        deleted.forget(pending.written().stream().map(WrittenChunk::location).collect(Collectors.toSet()));
        write.removals.delete(deleted);
        write.removals.replace(pending.removed().stream()
                .map(file -> requireNonNull(origin.snapshot().chunk(file)))
                .toList());
        return write;
    }

    private List<Integer> oldKey() {
        return PrimaryKeys.of(table.version().metadata());
    }

    @Override
    public void setPrimaryKey(List<String> columns) {
        super.setPrimaryKey(columns);
        if (keyCheck() == KeyCheck.ALL_ROWS) {
            dependsOnRows = true;
            key().forEach(field -> rewrite.take(change.require(field, table)));
        }
    }

    @Override
    public KeyCheck keyCheck() {
        Set<Integer> ids = key().stream().map(Field::id).collect(Collectors.toSet());
        if (ids.isEmpty() || kind == Kind.COMPACT) {
            return KeyCheck.NONE;
        }
        return kind == Kind.OVERWRITE || ids.equals(Set.copyOf(oldKey())) ? KeyCheck.NEW_ROWS : KeyCheck.ALL_ROWS;
    }

    @Override
    public void delete(DeletedRows rows) {
        if (rewrite.hasStarted() && !rows.isEmpty()) {
            throw new IllegalStateException("the old rows of " + name + " are already being stored again");
        }
        removals.delete(rows);
    }

    /** The table's layout is checked only now, since {@link #arrange} may replace a part that no longer fits. */
    @Override
    public TableLayout layout() {
        if (kind == Kind.REPLACE_PARTITIONS && layout.partitionBy().isEmpty()) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "table \"%s\" has no partitions to replace. Replace all of it, or first run ALTER TABLE ... SET PARTITION BY."
                            .formatted(name));
        }
        try {
            return layout.keepingBloomFiltersOf(fields()).fittedTo(fields());
        } catch (QuernException misfit) {
            throw new QuernException(
                    misfit.code(),
                    "the layout of table \"%s\" does not suit the new columns: %s Give another layout, or first run ALTER TABLE ... RESET SORT BY or RESET PARTITION BY."
                            .formatted(name, misfit.getMessage()),
                    misfit);
        }
    }

    @Override
    public void arrange(TableLayout asked) {
        List<TableLayout.PartitionColumn> wanted = asked.fittedTo(fields()).partitionBy();
        if (kind != Kind.OVERWRITE && !wanted.isEmpty() && !wanted.equals(layout.partitionBy())) {
            if (table.snapshot().liveRows() > 0) {
                throw new QuernException(
                        ErrorCode.INVALID_PARAMETER,
                        "table \"%s\" is %s. To partition its rows by %s, first run ALTER TABLE ... SET PARTITION BY (%3$s), or replace them all."
                                .formatted(
                                        name,
                                        layout.partitionBy().isEmpty()
                                                ? "not partitioned"
                                                : "partitioned by " + layout.partitionText(),
                                        asked.partitionText()));
            }
            rewrite();
        }
        super.arrange(asked);
    }

    @Override
    public void rewrite() {
        dependsOnRows = true;
        rewrite.takeAll(kind != Kind.OVERWRITE && table.snapshot().rowCount() > 0);
    }

    @Override
    public boolean needsRewrite() {
        return rewrite.isNeeded();
    }

    @Override
    public OldRows remaining(List<WrittenChunk> added) {
        return rewrite.left(
                kind == Kind.OVERWRITE ? List.of() : table.snapshot().splits(), replacedPartitions(added));
    }

    @Override
    public Optional<OldRows> oldRows(List<WrittenChunk> added) {
        return needsRewrite() ? Optional.of(rewrite.start(added, replacedPartitions(added))) : Optional.empty();
    }

    /** A table may have gathered more partitions than one write could add, and must still be able to change. */
    @Override
    int maxPartitions() {
        return super.maxPartitions()
                + (!rewrite.hasStarted() && kind != Kind.CHANGE && !traits.contains(Trait.DEPENDS_ON_ROWS)
                        ? 0
                        : table.snapshot().splits().size());
    }

    /** The chunks of a transaction are left cold, since most of them are stored again before it ends. */
    @Override
    String residentLike() {
        if (transaction != null || (kind != Kind.CHANGE && kind != Kind.COMPACT)) {
            return "";
        }
        return table.snapshot().splits().stream()
                .filter(chunk -> kind == Kind.CHANGE
                        || removals.replaced().contains(chunk.entry().location()))
                .max(Comparator.comparingLong(ChunkSplit::rowCount))
                .map(chunk -> chunk.entry().location())
                .orElse("");
    }

    /** As the old chunks name them. */
    private Set<ChunkPartition> replacedPartitions(List<WrittenChunk> added) {
        if (kind != Kind.REPLACE_PARTITIONS
                || (dependsOnRows && table.snapshot().liveRows() == 0)) {
            return Set.of();
        }
        List<Field> old = table.snapshot().fields();
        for (int i = 0; i < old.size(); i++) {
            if (ColumnChange.isPartitionKey(old.get(i), table)
                    && old.get(i).id() != fields().get(i).id()) {
                throw new QuernException(
                        ErrorCode.TYPE_MISMATCH,
                        "cannot tell which partitions to replace while their column \"%s\" changes from %s to %s. First run ALTER TABLE ... ALTER COLUMN ... TYPE %3$s."
                                .formatted(
                                        old.get(i).name(),
                                        old.get(i).type(),
                                        fields().get(i).type()));
            }
        }
        PartitionSpec spec = table.version().metadata().spec();
        return added.stream()
                .map(chunk -> new ChunkPartition(spec.specId(), Layouts.partition(chunk, spec, fields())))
                .collect(Collectors.toSet());
    }

    @Override
    void publish(List<WrittenChunk> chunks) throws IOException {
        boolean movesRows = needsRewrite() || kind == Kind.COMPACT;
        if (movesRows) {
            rewrite.checkComplete(chunks);
        }
        layout = layout();
        delta = !movesRows
                && (kind == Kind.CHANGE
                        || removals.deletesRows()
                        || (kind == Kind.APPEND && WrittenChunk.rowsIn(chunks) < zoneRows));
        removals.replace(rewrite.chunksTaken());
        if (kind == Kind.REPLACE_PARTITIONS && !rewrite.takesAll()) {
            removals.replacePartitions(replacedPartitions(movesRows ? rewrite.newChunks() : chunks));
        }
        if (transaction == null) {
            new UpdateCommit(this, table, chunks).run();
        } else if (makesSnapshot(chunks, table.version().metadata()) || kind != Kind.CHANGE) {
            transaction.wrote(
                    table,
                    before -> before.after(
                            this,
                            describe(before.metadata()),
                            chunks,
                            removals.deleted(),
                            removals.replaced(),
                            traitsOf(chunks)));
        }
    }

    /** Rows that others commit after a transaction has emptied a table must not go with those that it meant. */
    private Set<Trait> traitsOf(List<WrittenChunk> chunks) {
        Set<Trait> done = EnumSet.noneOf(Trait.class);
        if (replacesAll()) {
            done.add(Trait.REPLACES_ALL);
        }
        if (replacesAll() || dependsOnRows || kind == Kind.REPLACE_PARTITIONS) {
            done.add(Trait.DEPENDS_ON_ROWS);
        }
        if (kind == Kind.CHANGE) {
            done.add(Trait.CHANGES_ROWS);
        }
        if (!keepsKeys && !chunks.isEmpty()) {
            done.add(Trait.ADDS_KEYS);
        }
        return done;
    }

    @Override
    boolean isUpkeep() {
        return kind == Kind.COMPACT;
    }

    /** Whether the table was dropped and made again, so that its record of sources starts afresh. */
    boolean recreates() {
        return traits.contains(Trait.RECREATES);
    }

    /** Whether it only changes rows, and could be committed on top of a later version. */
    boolean fitsOnto(IcebergTable later, TableSnapshot written) {
        TableMetadata now = later.version().metadata();
        if (model != null
                || !table.isSameTable(later.version())
                || reshapes(table.version().metadata())
                || reshapes(now)) {
            return false;
        }
        try {
            checkStillFits(now);
            if (addsKeys()) {
                conflicts.checkKeys(written, later.snapshot(), key(), probe);
            }
            removals.effectOn(later.snapshot());
            return true;
        } catch (QuernException failure) {
            if (failure.code() != ErrorCode.WRITE_CONFLICT) {
                throw failure;
            }
            return false;
        }
    }

    private boolean addsKeys() {
        return keyCheck() != KeyCheck.NONE && !keepsKeys;
    }

    private boolean replacesAll() {
        return kind == Kind.OVERWRITE || rewrite.takesAll();
    }

    boolean makesSnapshot(List<WrittenChunk> chunks, TableMetadata base) {
        return reshapes(base) || replacesAll() || !chunks.isEmpty() || !sources.isEmpty() || !removals.isEmpty();
    }

    private boolean reshapes(TableMetadata base) {
        return !fields().equals(table.snapshot().fields())
                || !layout.equals(Layouts.of(base))
                || !key().stream().map(Field::id).toList().equals(oldKey())
                || !keyName.equals(table.keyName());
    }

    /** Fails with WRITE_CONFLICT unless what the write relied on still holds. */
    void checkStillFits(TableMetadata now) {
        conflicts.checkShape(now, layout);
        if (dependsOnRows) {
            conflicts.checkSameChunks(now);
        }
        if (traits.contains(Trait.DEPENDS_ON_ROWS)) {
            conflicts.checkSameRows(now);
        }
        if (kind == Kind.CHANGE) {
            conflicts.checkNotReplaced(now);
        }
        if (model != null) {
            conflicts.checkSameModel(now);
        }
    }

    /** The base, with this write's columns, key, layout and model. */
    TableMetadata describe(TableMetadata base) {
        TableMetadata.Builder next = TableMetadata.buildFrom(withModel(base)).setLocation(table.location());
        if (reshapes(base)) {
            Schema schema = PrimaryKeys.schema(fields(), key());
            next.setCurrentSchema(schema, Math.max(base.lastColumnId(), schema.highestFieldId()))
                    .setDefaultPartitionSpec(Layouts.spec(layout, schema, base))
                    .setDefaultSortOrder(Layouts.sortOrder(layout, schema));
        }
        return InferredColumns.set(
                reshapes(base)
                        ? Layouts.withBloomFilters(PrimaryKeys.describe(next.build(), key(), keyName), layout)
                        : next.build(),
                inferred(position -> InferredColumns.has(base, change.origins().get(position))));
    }

    /** Adds the write's snapshot, or fails with WRITE_CONFLICT. An append without a key never looks at the latest chunks. */
    void draftRows(Draft draft, List<WrittenChunk> chunks, Supplier<IcebergSnapshot> latest) throws IOException {
        List<DataFile> files = dataFiles(chunks, draft.current());
        if (replacesAll()) {
            draft.overwrite(files, summary());
            draft.commit(draft.current(), Epochs.renew(draft.current(), Epochs.REPLACEMENT));
            return;
        }
        if (addsKeys() && !chunks.isEmpty()) {
            if (conflicts.mayHaveGainedKeys(draft.current())) {
                conflicts.checkKeys(placed(chunks, table.location()), latest.get(), key(), probe);
            }
            draft.commit(draft.current(), Epochs.renew(draft.current(), Epochs.NEW_KEYS));
        }
        if (removals.isEmpty()) {
            draft.append(files, summary());
        } else if (kind == Kind.COMPACT) {
            draft.compact(files, removals.draft(latest.get(), draft), summary());
        } else {
            draft.change(files, removals.draft(latest.get(), draft), summary());
        }
    }
}
