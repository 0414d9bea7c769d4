package dev.quern.format;

import dev.quern.format.InputFiles.Member;
import dev.quern.format.source.InputBytes;
import dev.quern.format.source.InputFile;
import dev.quern.format.source.InputOptions;
import dev.quern.format.source.ZoneBuffers;
import dev.quern.format.text.ColumnType;
import dev.quern.format.text.CommonType.Basis;
import dev.quern.format.text.CommonType.Part;
import dev.quern.format.text.Digits;
import dev.quern.memory.MemoryAccount;
import dev.quern.table.ReadContext;
import dev.quern.table.TableSource;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** One pass over the files of a load, which shows their columns and those of their folders to {@link InputColumns}. */
final class InputProfile {
    private final InputColumns columns;
    private final InputOptions options;
    private final LongConsumer bytesRead;
    private final boolean guess;

    InputProfile(InputColumns columns, InputOptions options, LongConsumer bytesRead, boolean guess) {
        this.columns = columns;
        this.options = options;
        this.bytesRead = bytesRead;
        this.guess = guess;
    }

    /** The names are those that the columns of a file with no header take, in order. */
    void read(List<Member> members, List<String> positional) {
        Set<String> seen = new HashSet<>();
        for (Member member : members) {
            read(member, positional);
            List<String> names =
                    member.file().columns().stream().map(Names::fold).toList();
            if (positional.isEmpty() && !seen.isEmpty() && !names.isEmpty() && Collections.disjoint(seen, names)) {
                throw new QuernException(
                        ErrorCode.BAD_INPUT_FILE,
                        "%s has no column in common with %s; load them into different tables"
                                .formatted(
                                        member.file().location(),
                                        members.get(0).file().location()));
            }
            seen.addAll(names);
        }
        readFolders(members);
    }

    void read(Member member, List<String> positional) {
        InputFile file = member.file();
        FoundFile found = member.found();
        if (!file.isUntyped() && found != null) {
            for (Field field : stated(file, options.memory()).fields()) {
                columns.named(field.name(), file.location())
                        .add(new Part(field.type(), Basis.STATED, file.location(), measure(file, field, found)));
            }
            return;
        }
        Map<String, String> renamed = new HashMap<>();
        if (!file.hasNames() && !positional.isEmpty()) {
            Iterator<String> names = member.columns(positional).iterator();
            file.columns().forEach(column -> renamed.put(column, names.next()));
        }
        Function<String, ColumnType> typeOf = name -> columns.named(renamed.getOrDefault(name, name), file.location());
        LongConsumer progress = found == null || found.bytes().splittable() ? bytesRead : storedBytes(found.bytes());
        if (guess) {
            file.guess(typeOf, progress);
        } else {
            file.profile(typeOf, progress);
        }
    }

    private static TableSource stated(InputFile file, MemoryAccount memory) {
        return file.rows(List.of(), Set.of(), new ZoneBuffers(memory));
    }

    /** Only a column whose type differs from another file's is ever read, and then once. */
    private Supplier<Digits> measure(InputFile file, Field field, FoundFile found) {
        List<Digits> measured = new ArrayList<>();
        return () -> {
            if (measured.isEmpty()) {
                try (MemoryAccount memory = options.memory().child();
                        ReadContext context =
                                new ReadContext(found.bytes().store(), memory, ReadContext.CacheUse.OFF)) {
                    measured.add(Digits.measure(stated(file, memory), field, context, () -> bytesRead.accept(0)));
                }
            }
            return measured.get(0);
        };
    }

    /** Readers count decompressed bytes, of which the total is not known. */
    private LongConsumer storedBytes(InputBytes bytes) {
        long start = bytes.storedBytesRead();
        AtomicLong reported = new AtomicLong();
        return decompressed -> {
            long done = Math.min(bytes.size(), bytes.storedBytesRead() - start);
            bytesRead.accept(Math.max(0, done - reported.getAndAccumulate(done, Math::max)));
        };
    }

    private void readFolders(List<Member> members) {
        Map<ColumnType, Set<String>> texts = new LinkedHashMap<>();
        for (Member member : members) {
            for (PartitionFolders.Entry key : member.keys(columns::accepts, options.notices())) {
                Set<String> values = texts.computeIfAbsent(
                        columns.named(key.key(), member.file().location()), unused -> new HashSet<>());
                Optional.ofNullable(key.text()).ifPresent(values::add);
            }
        }
        texts.forEach((column, values) -> {
            if (!values.isEmpty()) {
                column.add(new Part(
                        PartitionFolders.typeOf(column.name(), values),
                        Basis.TEXT,
                        "the names of folders",
                        () -> values.stream().map(Digits::of).reduce(Digits.NONE, Digits::and)));
            }
        });
    }
}
