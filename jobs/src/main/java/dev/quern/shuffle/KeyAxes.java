package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The axes of a grouping's dense array: one for each key column, or for several that have always shared their codes. */
final class KeyAxes {
    /** Joint dictionaries are not reserved from the memory budget, so they must stay small. */
    static final int MAX_JOINT_ENTRIES = 1 << 16;

    private final List<DataType> keyTypes;
    private final int maxCells;
    private final MemoryAccount memory;
    private final List<Axis> axes = new ArrayList<>();
    private boolean moved;

    private record Axis(
            KeyAxis positions, int column, @Nullable JointCodes joint) {}

    KeyAxes(List<DataType> keyTypes, int maxCells, MemoryAccount memory) {
        this.keyTypes = keyTypes;
        this.maxCells = maxCells;
        this.memory = memory;
    }

    /** Writes each row's index into the array, which holds only if the result is INSIDE. It is never MOVED. */
    KeyAxis.Fit locate(Batch keys, int[] indexes) {
        if (axes.isEmpty()) {
            arrange(JointCodes.bundles(keys, entries -> entries <= MAX_JOINT_ENTRIES));
        }
        if (!jointsHoldFor(keys)) {
            arrange(IntStream.range(0, keyTypes.size()).mapToObj(List::of).toList());
        }
        Vector[] columns = new Vector[axes.size()];
        boolean ready = true;
        for (int i = 0; i < columns.length; i++) {
            Axis axis = axes.get(i);
            Vector column = axis.joint() == null
                    ? keys.column(axis.column())
                    : axis.joint().column(keys);
            if (column == null) {
                ready = false;
            } else {
                columns[i] = column;
            }
        }
        KeyAxis.Fit fit = ready ? KeyAxis.Fit.MOVED : KeyAxis.Fit.NOT_NOW;
        while (fit == KeyAxis.Fit.MOVED) {
            Arrays.fill(indexes, 0, keys.rowCount(), 0);
            fit = extend(columns, indexes);
        }
        return fit;
    }

    private boolean jointsHoldFor(Batch keys) {
        for (Axis axis : axes) {
            if (axis.joint() != null && !axis.joint().holdsFor(keys)) {
                return false;
            }
        }
        return true;
    }

    private void arrange(List<List<Integer>> bundles) {
        moved = true;
        axes.clear();
        for (List<Integer> columns : bundles) {
            JointCodes joint = columns.size() == 1 ? null : jointOf(columns);
            DataType type = joint == null ? keyTypes.get(columns.get(0)) : DataType.BIGINT;
            axes.add(new Axis(new KeyAxis(type, maxCells, memory), columns.get(0), joint));
        }
    }

    private JointCodes jointOf(List<Integer> columns) {
        KeyTable combinations = new KeyTable(columns.stream().map(keyTypes::get).toList(), memory);
        return new JointCodes(columns, MAX_JOINT_ENTRIES, combinations.cursor()::findOrAdd);
    }

    private KeyAxis.Fit extend(Vector[] columns, int[] indexes) {
        KeyAxis.Fit all = KeyAxis.Fit.INSIDE;
        for (int i = 0; i < columns.length; i++) {
            KeyAxis.Fit fit = axes.get(i).positions().extend(columns[i], indexes);
            if (fit == KeyAxis.Fit.MOVED) {
                moved = true;
                all = fit;
            } else if (fit != KeyAxis.Fit.INSIDE) {
                return fit;
            }
        }
        return all;
    }

    /** Whether any index has changed its meaning since this was last asked. */
    boolean takeMoved() {
        boolean result = moved;
        moved = false;
        return result;
    }

    /** The length of the array, or one more than the most that it may have. */
    long cells() {
        long cells = 1;
        for (Axis axis : axes) {
            cells = Math.min(cells * axis.positions().length(), maxCells + 1L);
        }
        return cells;
    }
}
