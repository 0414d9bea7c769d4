package dev.quern.parquet;

import dev.quern.vector.Bits;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import org.jspecify.annotations.Nullable;

/** The entries of a coded column that some row has, apart from NULL, so that work on its values is done once for each. */
final class UsedEntries {
    private final DictionaryVector column;

    /** For each code, its place among the entries, or -1. */
    private final int[] places;

    private final FlatVector entries;
    private final long @Nullable [] validity;

    UsedEntries(DictionaryVector column) {
        this.column = column;
        FlatVector dictionary = column.dictionary();
        places = new int[dictionary.size()];
        mark(column.codes(), column.size(), places);
        int[] used = new int[places.length];
        int count = 0;
        boolean anyNull = false;
        for (int code = 0; code < places.length; code++) {
            boolean present = places[code] != 0 && !dictionary.isNull(code);
            anyNull |= places[code] != 0 && !present;
            used[count] = code;
            places[code] = present ? count++ : -1;
        }
        entries = new VectorScratch().takeFlat(dictionary.withValidity(null), Selection.of(used, count));
        validity = anyNull
                ? new VectorScratch().takeValidity(dictionary.validity(), Selection.of(column.codes(), column.size()))
                : null;
    }

    private static void mark(int[] codes, int rows, int[] marks) {
        for (int row = 0; row < rows; row++) {
            marks[codes[row]] = 1;
        }
    }

    FlatVector entries() {
        return entries;
    }

    /** Of the rows. */
    long @Nullable [] validity() {
        return validity;
    }

    int rowsWithValues() {
        int rows = validity == null ? column.size() : 0;
        for (int word = 0; validity != null && word < Bits.words(column.size()); word++) {
            rows += Long.bitCount(validity[word]);
        }
        return rows;
    }

    /** Turns a new code for each entry into one for each row that is not NULL. The array has room for all rows. */
    void spread(long[] newCodes) {
        int[] renumbered = new int[places.length];
        for (int code = 0; code < places.length; code++) {
            renumbered[code] = places[code] < 0 ? -1 : (int) newCodes[places[code]];
        }
        int[] codes = column.codes();
        int count = 0;
        for (int row = 0; row < column.size(); row++) {
            int code = renumbered[codes[row]];
            newCodes[count] = code;
            count += ~code >>> 31;
        }
    }
}
