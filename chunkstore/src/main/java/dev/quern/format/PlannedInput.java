package dev.quern.format;

import static java.util.Objects.requireNonNull;

import dev.quern.format.csv.CsvFile;
import dev.quern.format.csv.CsvRange;
import dev.quern.format.source.InputOptions;
import dev.quern.format.source.InputRemark;
import dev.quern.format.source.SplitList;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The rows of a load's files, which this process can scan, or deal out to tasks in others. */
public final class PlannedInput implements TableSource {
    private final List<Field> fields;
    private final Set<Field> inferred;
    private final InputOptions options;
    private final List<InputFiles.Member> members;

    /** Those of each member. */
    private final List<List<Split>> splitsOfFiles;

    private final SplitList rows;

    PlannedInput(
            List<Field> fields,
            Set<Field> inferred,
            InputOptions options,
            List<InputFiles.Member> members,
            List<List<Split>> splitsOfFiles) {
        this.fields = fields;
        this.inferred = inferred;
        this.options = options;
        this.members = members;
        this.splitsOfFiles = splitsOfFiles;
        this.rows = new SplitList(
                fields, splitsOfFiles.stream().flatMap(List::stream).toList());
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public long rowCount() {
        return rows.rowCount();
    }

    @Override
    public List<Split> splits() {
        return rows.splits();
    }

    /** Whether any of the files lies where only this machine can read it. */
    public boolean isLocal() {
        return members.stream()
                .anyMatch(member -> member.found() == null || member.found().isLocal());
    }

    /** Shares of about that size, in row order, which hold each row once. Reads text to find where its records start. */
    public List<InputPlan> plans(long taskBytes) {
        List<InputPlan> plans = new ArrayList<>();
        List<InputPlan.Part> share = new ArrayList<>();
        long bytes = 0;
        for (int member = 0; member < members.size(); member++) {
            for (InputPlan.Part part : parts(members.get(member), splitsOfFiles.get(member), taskBytes)) {
                if (!share.isEmpty() && bytes + part.bytes() > taskBytes) {
                    plans.add(plan(share));
                    share.clear();
                    bytes = 0;
                }
                share.add(part);
                bytes += part.bytes();
            }
        }
        if (!share.isEmpty()) {
            plans.add(plan(share));
        }
        return plans;
    }

    private InputPlan plan(List<InputPlan.Part> share) {
        return new InputPlan(options.zone().getId(), options.read(), fields, List.copyOf(inferred), List.copyOf(share));
    }

    private static List<InputPlan.Part> parts(InputFiles.Member member, List<Split> splits, long taskBytes) {
        InputPlan.File file = InputPlan.File.of(requireNonNull(member.found()));
        List<InputPlan.Part> parts = new ArrayList<>();
        if (member.file() instanceof CsvFile csv) {
            for (CsvRange range : csv.ranges(taskBytes)) {
                long offset = Math.min(range.offset(), file.size() - 1);
                parts.add(new InputPlan.Part(
                        file, offset, range.length() < 0 ? file.size() - offset : range.length(), 0, 1, range));
            }
            return parts;
        }
        long offset = 0;
        for (int next = 0; next < splits.size(); ) {
            int first = next;
            long bytes = 0;
            do {
                bytes += splits.get(next++).storedBytes();
            } while (next < splits.size() && bytes < taskBytes);
            parts.add(new InputPlan.Part(file, Math.min(offset, file.size() - 1), bytes, first, next - first, null));
            offset += bytes;
        }
        return parts;
    }

    /** Takes what a task had to say. Fails if the tasks together have left out more rows than the load may. */
    public void accept(InputRemark remark) {
        if (remark instanceof InputRemark.Rejection row) {
            QuernException failure = new QuernException(row.code(), row.message());
            options.rejects().reject(row.place(), row.column(), row.value(), failure, row.rawRow());
        } else {
            options.notices().accept(((InputRemark.Notice) remark).sentence());
        }
    }
}
