package dev.quern.window;

import dev.quern.plan.WindowFrame;
import dev.quern.plan.WindowFrame.Bound;
import dev.quern.plan.WindowFrame.Exclusion;
import dev.quern.plan.WindowFrame.Side;
import dev.quern.plan.WindowFrame.Unit;
import dev.quern.type.Value;
import java.util.Arrays;

/** Finds the frame of each row. It is one range or, around what it excludes, up to three, and none of them ever moves back. */
final class Frames {
    private final WindowFrame frame;
    private final Edge start;
    private final Edge end;
    private final Spans[] parts;

    /** Finds one end of each frame in a slice, within its partition. */
    interface Edge {
        void find(Slice slice, long[] rows);
    }

    Frames(WindowFrame frame, CallInput input) {
        this.frame = frame;
        start = edge(frame.start(), false, input);
        end = edge(frame.end(), true, input);
        parts = new Spans
                [switch (frame.exclusion()) {
                    case NO_OTHERS -> 1;
                    case CURRENT_ROW, GROUP -> 2;
                    case TIES -> 3;
                }];
        Arrays.setAll(parts, unused -> new Spans(input.context().batchRows()));
        if (frame.readsPeers()) {
            input.slice().needPeers();
        }
    }

    private Edge edge(Bound bound, boolean isEnd, CallInput input) {
        if (bound.side() == Side.UNBOUNDED_PRECEDING || bound.side() == Side.UNBOUNDED_FOLLOWING) {
            return (slice, rows) -> copy(slice.partitions, isEnd, rows, slice.count);
        } else if (bound.side() == Side.CURRENT_ROW && frame.unit() != Unit.ROWS) {
            return (slice, rows) -> copy(slice.peers, isEnd, rows, slice.count);
        } else if (frame.unit() == Unit.RANGE) {
            return new RangeEdge(bound, isEnd, input);
        }
        // No partition is this long, and sums with it cannot overflow.
        long offset = Math.min(((Value.OfLong) bound.offset().value()).value(), 1L << 62);
        long distance = (bound.side() == Side.PRECEDING ? -offset : offset) + (isEnd ? 1 : 0);
        return frame.unit() == Unit.ROWS
                ? (slice, rows) -> rowsAway(slice, distance, rows)
                : (slice, rows) -> groupsAway(slice, distance, rows);
    }

    private static void copy(Runs runs, boolean isEnd, long[] rows, int count) {
        System.arraycopy(isEnd ? runs.ends : runs.starts, 0, rows, 0, count);
    }

    private static void rowsAway(Slice slice, long distance, long[] rows) {
        for (int i = 0; i < slice.count; i++) {
            rows[i] = Math.max(
                    slice.partitions.starts[i], Math.min(slice.partitions.ends[i], slice.first + i + distance));
        }
    }

    private static void groupsAway(Slice slice, long distance, long[] rows) {
        for (int i = 0; i < slice.count; i++) {
            long group = Math.max(slice.firstGroups[i], slice.peers.numbers[i] + distance);
            rows[i] = Math.min(slice.partitions.ends[i], slice.peers.start(group));
        }
    }

    /** The parts of the frames, in the order of their rows. The caller may overwrite them. */
    Spans[] find(Slice slice) {
        long[] starts = parts[0].starts;
        long[] ends = parts[0].ends;
        start.find(slice, starts);
        end.find(slice, ends);
        for (int i = 0; i < slice.count; i++) {
            ends[i] = Math.max(starts[i], ends[i]);
        }
        if (parts.length > 1) {
            exclude(slice);
        }
        return parts;
    }

    private void exclude(Slice slice) {
        boolean alone = frame.exclusion() == Exclusion.CURRENT_ROW;
        for (int i = 0; i < slice.count; i++) {
            long row = slice.first + i;
            long from = parts[0].starts[i];
            long to = parts[0].ends[i];
            parts[0].set(i, from, Math.min(to, alone ? row : slice.peers.starts[i]));
            parts[parts.length - 1].set(i, Math.max(from, alone ? row + 1 : slice.peers.ends[i]), to);
            if (frame.exclusion() == Exclusion.TIES) {
                parts[1].set(i, Math.max(from, row), Math.min(to, row + 1));
            }
        }
    }
}
