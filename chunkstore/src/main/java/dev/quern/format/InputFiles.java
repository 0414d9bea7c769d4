package dev.quern.format;

import dev.quern.format.jdbc.JdbcInput;
import dev.quern.format.source.InputFile;
import dev.quern.format.source.InputOptions;
import dev.quern.format.source.SplitList;
import dev.quern.format.source.ZoneBuffers;
import dev.quern.table.ChunkStore;
import dev.quern.table.Split;
import dev.quern.table.Table;
import dev.quern.table.TableSource;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of one load, as one source of rows. Columns match by name, in any order and case. */
public final class InputFiles implements AutoCloseable {
    private final List<Member> members;
    private final InputOptions options;
    private @Nullable InputColumns profiled;

    /** A file's reader, and how the file was found if it is one. */
    record Member(InputFile file, @Nullable FoundFile found) {
        /** The names of its columns, which without a header are those of the table's, if there are any, in order. */
        List<String> columns(List<String> ofTable) {
            if (file.hasNames() || ofTable.isEmpty()) {
                return file.columns();
            }
            List<String> names = new ArrayList<>(ofTable);
            if (found != null) {
                found.keys().forEach(key -> names.removeIf(name -> Names.same(name, key.key())));
            }
            int count = file.columns().size();
            if (count > names.size()) {
                throw new QuernException(
                        ErrorCode.BAD_INPUT_FILE,
                        "%s has %d columns, but the table has %d to match them by position"
                                .formatted(file.location(), count, names.size()));
            }
            return names.subList(0, count);
        }

        /** The columns that it takes from its folders. */
        List<PartitionFolders.Entry> keys(Predicate<String> wanted, Consumer<String> notices) {
            List<PartitionFolders.Entry> keys = new ArrayList<>();
            for (int depth = 0; found != null && depth < found.keys().size(); depth++) {
                PartitionFolders.Entry key = found.keys().get(depth);
                if (file.columns().stream().anyMatch(column -> Names.same(column, key.key()))) {
                    notices.accept("Column \"%s\" is both in files and in the names of their folders; the files count."
                            .formatted(key.key()));
                } else if (depth < found.outerKeys() && !wanted.test(key.key())) {
                    notices.accept("The table has no column \"%s\", so the folder of that name gives no value."
                            .formatted(key.key()));
                } else {
                    keys.add(key);
                }
            }
            return keys;
        }
    }

    private InputFiles(List<Member> members, InputOptions options) {
        this.members = members;
        this.options = options;
    }

    /** Of files, folders and globs, but no pipes. There is nothing to close. */
    public static InputFiles open(List<String> paths, ChunkStore store, InputOptions options) {
        return open(new InputPaths(store, options.read(), options.notices(), null).find(paths, null), options);
    }

    /** Reads the header or footer of each file. */
    public static InputFiles open(List<FoundFile> files, InputOptions options) {
        return new InputFiles(
                files.stream()
                        .map(found -> new Member(InputFormats.open(found, options), found))
                        .toList(),
                options);
    }

    /** Rows that have types already, to be fitted to a table as those of a file would be. */
    public static InputFiles of(String description, TableSource source, InputOptions options) {
        return new InputFiles(List.of(new Member(new InputFile.Typed(description, 0, source), null)), options);
    }

    /** The result of a query in another database. */
    public static InputFiles ofQuery(String url, String query, InputOptions options) {
        return new InputFiles(List.of(new Member(JdbcInput.open(url, query, options), null)), options);
    }

    /** How much finding the types reads. */
    public long untypedBytes() {
        return files().filter(InputFile::isUntyped).mapToLong(InputFile::bytes).sum();
    }

    /** Columns that hold every value of every file exactly. The listener hears of each further stretch of bytes read. */
    public List<Field> inferFields(LongConsumer bytesRead) {
        return fields(null, bytesRead, false);
    }

    /**
     * As {@link #inferFields}, or else the fields of a table whose rows stay, in which inferred types are widened as far
     * as the files need and no digit is lost. Call one of these three, once.
     */
    public List<Field> inferFields(@Nullable Table table, LongConsumer bytesRead) {
        return fields(table, bytesRead, false);
    }

    /** The same from samples of big files. If they mislead, the scan fails and {@link #isDisproved} says so. */
    public List<Field> guessFields(@Nullable Table table, LongConsumer bytesRead) {
        return fields(table, bytesRead, true);
    }

    public boolean isDisproved() {
        return files().anyMatch(InputFile::isDisproved);
    }

    private List<Field> fields(@Nullable Table table, LongConsumer bytesRead, boolean guess) {
        InputColumns columns = new InputColumns(table, options);
        new InputProfile(columns, options, bytesRead, guess).read(members, columns.names());
        profiled = columns;
        List<Field> fields = columns.fields();
        if (fields.isEmpty()) {
            throw new QuernException(
                    ErrorCode.BAD_INPUT_FILE, members.get(0).file.location() + " has no columns to make a table from");
        }
        return fields;
    }

    /** How the files are read: a line for each way, naming the first file that is read so. */
    public List<String> describe() {
        Map<String, List<InputFile>> ways =
                files().collect(Collectors.groupingBy(InputFile::describe, LinkedHashMap::new, Collectors.toList()));
        List<String> lines = new ArrayList<>();
        ways.forEach((way, alike) -> lines.add(alike.get(0).location()
                + (alike.size() > 1 ? " and " + Plural.count(alike.size() - 1, "other file") : "") + ": " + way));
        return lines;
    }

    /**
     * The rows, in order, with exactly these fields. A column that a file lacks is NULL. A column that the fields lack
     * fails now, and a value that they cannot hold exactly is rejected by the scan.
     *
     * @param rowsRead hears of each further zone, from any thread
     */
    public TableSource source(List<Field> fields, LongConsumer rowsRead) {
        if (profiled == null) {
            InputColumns columns = InputColumns.declared(fields, options);
            new InputProfile(columns, options, bytes -> {}, false).read(members, columns.names());
            profiled = columns;
        }
        InputColumns known = profiled;
        Set<Field> inferred =
                fields.stream().filter(field -> known.isInferred(field.name())).collect(Collectors.toSet());
        ZoneBuffers buffers = new ZoneBuffers(options.memory());
        List<List<Split>> splits = new ArrayList<>();
        for (Member member : members) {
            splits.add(new FittedFile(member, fields, inferred, options, buffers, rowsRead).splits());
        }
        return members.stream().allMatch(member -> member.found() != null)
                ? new PlannedInput(fields, inferred, options, members, splits)
                : new SplitList(fields, splits.stream().flatMap(List::stream).toList());
    }

    private Stream<InputFile> files() {
        return members.stream().map(Member::file);
    }

    /** Ends the session with another database, if there is one. */
    @Override
    public void close() {
        files().forEach(InputFile::close);
    }
}
