package dev.quern.format;

import dev.quern.format.source.InputOptions;
import dev.quern.format.source.ZoneBuffers;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.NestedNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The rows of one file with the fields of a table: matched by name, and converted where the types differ. */
final class FittedFile {
    private final TableSource source;
    private final FittedZone.Fitting fitting;

    FittedFile(
            InputFiles.Member member,
            List<Field> fields,
            Set<Field> inferred,
            InputOptions options,
            ZoneBuffers buffers,
            LongConsumer rowsRead) {
        String location = member.file().location();
        List<String> names = fields.stream().map(Field::name).toList();
        Map<String, Field> unmatched = new LinkedHashMap<>();
        fields.forEach(field -> unmatched.put(Names.fold(field.name()), field));

        List<Field> matched = new ArrayList<>();
        member.columns(names)
                .forEach(column -> matched.add(take(
                        unmatched,
                        member.file().isNested(column) ? NestedNames.among(column, names) : column,
                        names,
                        location)));
        Map<Field, Value> constants = new HashMap<>();
        for (PartitionFolders.Entry key :
                member.keys(name -> unmatched.containsKey(Names.fold(name)), options.notices())) {
            Field field = take(unmatched, key.key(), names, location);
            if (inferred.contains(field) && field.type().isNumeric() && key.isCode()) {
                throw new QuernException(
                        ErrorCode.INVALID_VALUE,
                        "%s: the folder's value \"%s\" is a code that would change as a number; keep it with --type '%s=VARCHAR'"
                                .formatted(location, key.text(), field.name()));
            }
            constants.put(field, PartitionFolders.value(key, field.type(), options.zone(), location));
        }
        unmatched.values().forEach(missing -> constants.put(missing, Value.NULL));
        for (Field field : fields) {
            if (!field.nullable() && Value.NULL.equals(constants.get(field))) {
                throw new QuernException(
                        ErrorCode.NOT_NULL_VIOLATION,
                        "%s has no column \"%s\", which is NOT NULL".formatted(location, field.name()));
            }
        }
        for (Field missing : unmatched.values()) {
            options.notices()
                    .accept("%s has no column \"%s\", which is NULL in its rows.".formatted(location, missing.name()));
        }

        this.source = member.file().rows(matched, inferred, buffers);
        Map<Field, Field> origins = new LinkedHashMap<>();
        for (int column = 0; column < matched.size(); column++) {
            origins.put(matched.get(column), source.fields().get(column));
        }
        this.fitting = new FittedZone.Fitting(location, origins, constants, inferred, options, buffers, rowsRead);
    }

    private static Field take(Map<String, Field> unmatched, String column, List<String> names, String location) {
        Field field = unmatched.remove(Names.fold(column));
        if (field != null) {
            return field;
        } else if (names.stream().anyMatch(name -> Names.same(name, column))) {
            throw new QuernException(
                    ErrorCode.DUPLICATE_COLUMN, "%s has two columns named \"%s\"".formatted(location, column));
        }
        throw unknownColumn(location, column, names);
    }

    static QuernException unknownColumn(String location, String column, List<String> names) {
        return new QuernException(
                ErrorCode.UNKNOWN_COLUMN,
                "%s has a column \"%s\" that the table lacks; add it with ALTER TABLE ... ADD COLUMN, or use --replace.%s"
                        .formatted(location, column, Names.suggestion(column, names)));
    }

    List<Split> splits() {
        return source.splits().stream()
                .<Split>map(split -> new FittedSplit(split, fitting))
                .toList();
    }

    private record FittedSplit(Split split, FittedZone.Fitting fitting) implements Split {
        @Override
        public long rowCount() {
            return split.rowCount();
        }

        @Override
        public long storedBytes() {
            return split.storedBytes();
        }

        @Override
        public ZoneStream open(List<Field> fields, ReadContext context) {
            // Any column may be the reason to leave a row out.
            Collection<Field> read =
                    fitting.options().rejects().tolerant() ? fitting.origins().keySet() : fields;
            ZoneStream zones = split.open(
                    read.stream()
                            .filter(fitting.origins()::containsKey)
                            .map(fitting.origins()::get)
                            .toList(),
                    context);
            return new ZoneStream() {
                @Override
                public @Nullable Zone next(ReadContext reader) {
                    Zone zone = zones.next(reader);
                    return zone == null ? null : new FittedZone(zone, fitting, reader);
                }

                @Override
                public void close() {
                    zones.close();
                }
            };
        }
    }
}
