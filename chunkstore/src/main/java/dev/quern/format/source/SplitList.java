package dev.quern.format.source;

import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.type.Field;
import java.util.List;

/** A source that is nothing but its splits. */
public record SplitList(List<Field> fields, List<Split> splits) implements TableSource {
    @Override
    public long rowCount() {
        return splits.stream().mapToLong(Split::rowCount).sum();
    }
}
