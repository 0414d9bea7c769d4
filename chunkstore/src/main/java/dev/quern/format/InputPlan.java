package dev.quern.format;

import dev.quern.format.csv.CsvFile;
import dev.quern.format.csv.CsvRange;
import dev.quern.format.source.InputBytes;
import dev.quern.format.source.InputFile;
import dev.quern.format.source.InputOptions;
import dev.quern.format.source.InputRemark;
import dev.quern.format.source.ReadOptions;
import dev.quern.format.source.Rejects;
import dev.quern.format.source.SplitList;
import dev.quern.format.source.ZoneBuffers;
import dev.quern.memory.MemoryAccount;
import dev.quern.table.ChunkStore;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.type.Field;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The share of a load's files that one task reads, as plain data.
 *
 * @param zone of timestamps that name none
 * @param fields those of the table, to which the rows are fitted
 * @param inferred those whose types the user did not choose
 * @param parts in row order
 */
public record InputPlan(String zone, ReadOptions options, List<Field> fields, List<Field> inferred, List<Part> parts) {
    /** A {@link FoundFile} as plain data. */
    public record File(
            String location,
            String storedAt,
            long size,
            ReadOptions.Format format,
            List<PartitionFolders.Entry> keys,
            int outerKeys) {
        static File of(FoundFile file) {
            InputBytes bytes = file.bytes();
            return new File(
                    bytes.location(), bytes.storedAt(), bytes.size(), file.format(), file.keys(), file.outerKeys());
        }

        File at(String copy) {
            return new File(location, copy, size, format, keys, outerKeys);
        }

        FoundFile in(ChunkStore store) {
            return new FoundFile(new InputBytes(store, location, storedAt, size), format, keys, outerKeys);
        }
    }

    /**
     * Rows of one file: those of some of its splits, or of a range if it is CSV.
     *
     * @param offset about where in the file they start
     * @param bytes about how much of the file they take
     */
    public record Part(
            File file,
            long offset,
            long bytes,
            int firstSplit,
            int splits,
            @Nullable CsvRange range) {
        Part at(String copy) {
            return new Part(file.at(copy), offset, bytes, firstSplit, splits, range);
        }
    }

    public long bytes() {
        return parts.stream().mapToLong(Part::bytes).sum();
    }

    /** The same rows from copies of the files. Messages still name the originals. */
    public InputPlan copied(UnaryOperator<String> copyOf) {
        return new InputPlan(
                zone,
                options,
                fields,
                inferred,
                parts.stream()
                        .map(part -> part.at(copyOf.apply(part.file().storedAt())))
                        .toList());
    }

    /**
     * The rows, for a task to scan.
     *
     * @param checkpoint runs now and then while a file is looked through, and may throw to stop that
     * @param remarks hears, from any thread, what {@link PlannedInput#accept} must be told
     */
    public TableSource open(
            ChunkStore store, MemoryAccount memory, int threads, Runnable checkpoint, Consumer<InputRemark> remarks) {
        InputOptions reading = new InputOptions(
                ZoneId.of(zone),
                memory,
                notice -> remarks.accept(new InputRemark.Notice(notice)),
                options,
                new Rejects(options.maxErrors(), null, remarks::accept),
                threads);
        ZoneBuffers buffers = new ZoneBuffers(memory);
        List<Split> splits = new ArrayList<>();
        for (Part part : parts) {
            FoundFile found = part.file().in(store);
            CsvRange range = part.range();
            InputFile file = range == null
                    ? InputFormats.open(found, reading)
                    : CsvFile.open(found.bytes(), reading).part(range);
            InputFiles.Member member = new InputFiles.Member(file, found);
            InputColumns columns = InputColumns.declared(fields, reading);
            new InputProfile(columns, reading, bytes -> checkpoint.run(), false).read(member, columns.names());
            List<Split> all =
                    new FittedFile(member, fields, Set.copyOf(inferred), reading, buffers, rows -> {}).splits();
            splits.addAll(all.subList(part.firstSplit(), part.firstSplit() + part.splits()));
        }
        return new SplitList(fields, splits);
    }
}
