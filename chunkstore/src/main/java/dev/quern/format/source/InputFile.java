package dev.quern.format.source;

import dev.quern.format.text.ColumnType;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.type.Field;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** One file of a load. Unless it states its types, {@link #profile} comes before {@link #columns} and {@link #rows}. */
public interface InputFile {
    int MAX_COLUMNS = 4096;

    String location();

    /** As stored. */
    long bytes();

    /** False if it states its types. Its {@link #rows} then have those, whatever is wanted, unless it is no file. */
    default boolean isUntyped() {
        return true;
    }

    /**
     * Shows each column's stated type, or else all of its values, to the {@link ColumnType} of that name. Files take
     * turns, so only this file's threads use those meanwhile. Ask for every column, in order, even if it has no value.
     *
     * @param bytesRead hears of each further stretch of decompressed bytes, from any thread, and throws to cancel
     */
    void profile(Function<String, ColumnType> typeOf, LongConsumer bytesRead);

    /** As {@link #profile}, but it may read only samples. A scan that then finds the types wrong fails. */
    default void guess(Function<String, ColumnType> typeOf, LongConsumer bytesRead) {
        profile(typeOf, bytesRead);
    }

    /** Whether a scan failed because {@link #guess} had missed something. */
    default boolean isDisproved() {
        return false;
    }

    /** False if it has no header. Its columns are then known before {@link #profile}, and match a table's by position. */
    default boolean hasNames() {
        return true;
    }

    /** Whether one of its columns is a field of a struct. */
    default boolean isNested(String column) {
        return false;
    }

    /** Releases what is held between passes. */
    default void close() {}

    /** The names of its columns, in order. */
    List<String> columns();

    /** How it is read, for a dry run: such as "CSV, separated by semicolons, with decimal commas". */
    String describe();

    /**
     * Its rows. A format without types of its own takes those of the wanted fields, which parallel its columns. The inferred ones have types that the user did not choose. A row
     * that {@link Rejects} took is absent from its zone, or is marked in {@link Zone#deleted}.
     */
    TableSource rows(List<Field> wanted, Set<Field> inferred, ZoneBuffers buffers);

    /** A file that states its types. */
    record Typed(String location, long bytes, TableSource source, String describe, Predicate<String> nested)
            implements InputFile {
        public Typed(String location, long bytes, TableSource source) {
            this(location, bytes, source, "typed rows", column -> false);
        }

        @Override
        public boolean isNested(String column) {
            return nested.test(column);
        }

        @Override
        public boolean isUntyped() {
            return false;
        }

        @Override
        public void profile(Function<String, ColumnType> typeOf, LongConsumer bytesRead) {
            source.fields().forEach(field -> typeOf.apply(field.name()).add(field.type(), location));
        }

        @Override
        public List<String> columns() {
            return source.fields().stream().map(Field::name).toList();
        }

        @Override
        public TableSource rows(List<Field> wanted, Set<Field> inferred, ZoneBuffers buffers) {
            return source;
        }
    }
}
