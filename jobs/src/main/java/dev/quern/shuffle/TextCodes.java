package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands numbers in for the text of the columns that come with small dictionaries, so that it is not hashed, compared or
 * copied for each row. Unlike a dictionary's codes, the numbers hold from one batch to the next.
 *
 * <p>One thread encodes. Once it has stopped, any may decode.
 */
final class TextCodes {
    private final List<DataType> types = new ArrayList<>();

    /** Absent for the columns that stay as they are. */
    private final @Nullable GroupNumbers[] texts;

    private final BatchScratch encoded = new BatchScratch();

    /** The first batch settles which columns are numbered: those whose dictionary has at most so many entries. */
    TextCodes(List<DataType> original, Batch first, int maxEntries, MemoryAccount memory, long allowance) {
        texts = new GroupNumbers[original.size()];
        for (int i = 0; i < texts.length; i++) {
            Vector column = first.column(i);
            boolean few = column.physical() == PhysicalType.BYTES
                    && (column instanceof DictionaryVector coded
                            ? coded.dictionary().size() <= maxEntries
                            : column instanceof ConstantVector && maxEntries > 0);
            texts[i] = few ? new GroupNumbers(List.of(original.get(i)), memory, allowance / texts.length) : null;
            types.add(few ? DataType.BIGINT : original.get(i));
        }
    }

    /** Those of an encoded batch. */
    List<DataType> types() {
        return types;
    }

    /** Valid until the next call. */
    Batch encode(Batch batch) {
        int count = batch.rowCount();
        Vector[] columns = new Vector[texts.length];
        for (int i = 0; i < columns.length; i++) {
            GroupNumbers known = texts[i];
            columns[i] = batch.column(i);
            if (known != null) {
                int[] numbers = encoded.column(i).codes(count);
                known.assign(Batch.of(count, columns[i]), numbers);
                columns[i] = encoded.column(i).widen(numbers, count);
            }
        }
        return Batch.of(count, columns);
    }

    /** How much text the numbers of an encoded batch stand for. */
    long textBytes(Batch batch) {
        long bytes = 0;
        for (int i = 0; i < texts.length; i++) {
            GroupNumbers known = texts[i];
            if (known != null) {
                long[] numbers = ((LongVector) batch.column(i)).values();
                int[] lengths = ((BytesVector) known.keys().column(0)).lengths();
                for (int row = 0, count = batch.rowCount(); row < count; row++) {
                    bytes += lengths[(int) numbers[row]];
                }
            }
        }
        return bytes;
    }

    /** The text of flat encoded columns, as dictionary vectors whose codes lie in the scratch space. */
    Batch decode(Batch batch, BatchScratch scratch) {
        int count = batch.rowCount();
        Vector[] columns = new Vector[texts.length];
        for (int i = 0; i < columns.length; i++) {
            GroupNumbers known = texts[i];
            columns[i] = batch.column(i);
            if (known != null) {
                long[] numbers = ((LongVector) columns[i]).values();
                int[] codes = scratch.column(i).codes(count);
                for (int row = 0; row < count; row++) {
                    codes[row] = (int) numbers[row];
                }
                columns[i] =
                        new DictionaryVector(codes, (FlatVector) known.keys().column(0), count);
            }
        }
        return Batch.of(count, columns);
    }
}
