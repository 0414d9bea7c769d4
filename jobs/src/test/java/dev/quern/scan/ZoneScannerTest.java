package dev.quern.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.expression.Expressions;
import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.operator.Cancellation;
import dev.quern.operator.Cutoff;
import dev.quern.operator.Metric;
import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.SpillFile;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.QueryContext;
import dev.quern.table.ChunkStore;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.Codes;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ZoneScannerTest {
    private static final Field ID = new Field(1, "id", DataType.BIGINT, false);

    /** Three ids from {@code first + 1} on, of which id 8 is deleted. */
    private record Ids(long firstPosition) implements Zone {
        @Override
        public int rowCount() {
            return 3;
        }

        @Override
        public long storedBytes() {
            return 3;
        }

        @Override
        public ColumnBounds bounds(Field field) {
            return new ColumnBounds(Value.of(firstPosition + 1), Value.of(firstPosition + 3), false, true);
        }

        @Override
        public long[] deleted() {
            return firstPosition == 6 ? new long[] {0b010} : null;
        }

        @Override
        public StoredColumn column(Field field, Selection needed, ReadContext context) {
            return new StoredColumn.Offsets(new Codes.Of8(new byte[] {0, 1, 2}), firstPosition + 1, 2, null);
        }
    }

    private record NineIds() implements Split {
        @Override
        public long rowCount() {
            return 9;
        }

        @Override
        public long storedBytes() {
            return 9;
        }

        @Override
        public Optional<String> location() {
            return Optional.of("chunk");
        }

        @Override
        public ZoneStream open(List<Field> fields, ReadContext context) {
            Deque<Zone> zones = new ArrayDeque<>(List.of(new Ids(0), new Ids(3), new Ids(6)));
            return unused -> zones.poll();
        }
    }

    private final StageMetrics metrics = new StageMetrics();

    @Test
    void deletesAndPositionsHoldAfterPruning() {
        assertThat(idsAndPositionsFromSeven(false)).containsExactly("7@6", "9@8");
        assertThat(metrics.get(Metric.ZONES_SKIPPED)).isEqualTo(2);
    }

    @Test
    void aFastScanShowsGhostRows() {
        assertThat(idsAndPositionsFromSeven(true)).containsExactly("7@6", "8@7", "9@8");
    }

    private List<String> idsAndPositionsFromSeven(boolean fastScan) {
        Expr filter = new Expr.Compare(
                Expr.Compare.Operator.LESS_OR_EQUAL, Expressions.integer(7), new Expr.Column(0, ID.type()));
        Input.Scan scan = new Input.Scan(
                0, "t", 0, List.of(ID, Input.Scan.POSITION), List.of(filter), List.of(), List.of(), List.of(0, 1));
        OperatorContext context = new OperatorContext(
                new QueryContext("UTC", 0, 0),
                new ExecutionOptions(1, 2, false, true, true, true, fastScan, Long.MAX_VALUE, ""),
                MemoryAccount.UNTRACKED,
                new Cancellation(Duration.ZERO),
                new SpillFile(""),
                metrics);
        ScanWork work = new ScanWork(
                List.of(new NineIds()), List.of(ColumnBounds.UNKNOWN, ColumnBounds.UNKNOWN), ReadContext.CacheUse.OFF);
        List<String> rows = new ArrayList<>();
        Operator collector = new Operator() {
            @Override
            public boolean push(Batch batch) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    rows.add(((LongVector) batch.column(0)).values()[row] + "@"
                            + ((LongVector) batch.column(1)).values()[row]);
                }
                return true;
            }

            @Override
            public void finish() {}
        };
        try (SharedScan shared = new SharedScan(
                        scan,
                        List.of(),
                        work,
                        new Cutoff(),
                        new ChunkStore(new MemoryBudget(1 << 20), () -> null),
                        context);
                ZoneScanner scanner = new ZoneScanner(shared, 0)) {
            for (SharedScan.Claim claim = scanner.claim(); claim != null; claim = scanner.claim()) {
                scanner.scan(claim, collector);
            }
        }
        return rows;
    }
}
