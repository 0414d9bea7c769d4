package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesBuilder;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DoubleBuilder;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Builder;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LongBuilder;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one group as one binary value, which is how a state holds them. Each value follows a byte that is 0 for NULL. */
final class PackedRows {
    private final MemoryAccount memory;
    private final VectorBuilder[] unpacked;
    private final VectorScratch scratch = new VectorScratch();
    private final LongBuilder unpackedGroups = new LongBuilder(MemoryAccount.UNTRACKED);
    private ByteBuffer packed = ByteBuffer.allocate(0);

    PackedRows(List<DataType> types, MemoryAccount memory) {
        this.memory = memory;
        this.unpacked = new VectorBuilder[types.size()];
        Arrays.setAll(unpacked, i -> VectorBuilder.of(types.get(i).physical(), MemoryAccount.UNTRACKED));
    }

    /** One value for each of these groups. */
    Vector pack(GroupedRows rows, int first, int count) {
        int[] starts = scratch.starts(count);
        int[] lengths = scratch.lengths(count);
        packed.clear();
        for (int i = 0; i < count; i++) {
            starts[i] = packed.position();
            for (int place = rows.start(first + i); place < rows.start(first + i + 1); place++) {
                for (int column = 0; column < unpacked.length; column++) {
                    put(rows.column(place, column), rows.offset(place));
                }
            }
            lengths[i] = packed.position() - starts[i];
        }
        return new BytesVector(packed.array(), starts, lengths, null, count);
    }

    private void put(FlatVector column, int row) {
        boolean isNull = column.isNull(row);
        makeRoom(1L + 2 * Long.BYTES + (!isNull && column instanceof BytesVector text ? text.lengths()[row] : 0));
        packed.put((byte) (isNull ? 0 : 1));
        if (isNull) {
            return;
        }
        if (column instanceof LongVector longs) {
            packed.putLong(longs.values()[row]);
        } else if (column instanceof DoubleVector doubles) {
            packed.putDouble(doubles.values()[row]);
        } else if (column instanceof Int128Vector wide) {
            packed.putLong(wide.highAt(row)).putLong(wide.low()[row]);
        } else if (column instanceof BytesVector bytes) {
            packed.putInt(bytes.lengths()[row]).put(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
        }
    }

    private void makeRoom(long bytes) {
        if (packed.remaining() < bytes) {
            int used = packed.position();
            packed = ByteBuffer.wrap(memory.grow(packed.array(), Sizes.array(used + bytes + used / 2)))
                    .position(used);
        }
    }

    /** Hands on the rows of these states, in batches whose last column is the group. */
    void unpack(int @Nullable [] groups, BytesVector states, int count, Consumer<Batch> target) {
        ByteBuffer in = ByteBuffer.wrap(states.data());
        for (int state = 0; state < count; state++) {
            in.position(states.starts()[state]);
            while (in.position() < states.end(state)) {
                for (VectorBuilder column : unpacked) {
                    take(in, states.data(), column);
                }
                unpackedGroups.appendLong(Accumulator.group(groups, state));
                if (unpackedGroups.size() == Batch.DEFAULT_ROWS) {
                    flush(target);
                }
            }
        }
        if (unpackedGroups.size() > 0) {
            flush(target);
        }
    }

    private static void take(ByteBuffer in, byte[] data, VectorBuilder column) {
        if (in.get() == 0) {
            column.appendNull();
        } else if (column instanceof LongBuilder longs) {
            longs.appendLong(in.getLong());
        } else if (column instanceof DoubleBuilder doubles) {
            doubles.appendDouble(in.getDouble());
        } else if (column instanceof Int128Builder wide) {
            wide.appendInt128(in.getLong(), in.getLong());
        } else if (column instanceof BytesBuilder bytes) {
            int length = in.getInt();
            bytes.appendBytes(data, in.position(), length);
            in.position(in.position() + length);
        }
    }

    private void flush(Consumer<Batch> target) {
        List<Vector> columns = new ArrayList<>();
        for (VectorBuilder column : unpacked) {
            columns.add(column.build());
        }
        columns.add(unpackedGroups.build());
        target.accept(new Batch(columns, unpackedGroups.size()));
        Stream.of(unpacked).forEach(VectorBuilder::clear);
        unpackedGroups.clear();
    }
}
