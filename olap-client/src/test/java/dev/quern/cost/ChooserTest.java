package dev.quern.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.hadoop.ClusterCapacity;
import dev.quern.hadoop.JobSize;
import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.operator.Cancellation;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.QueryContext;
import dev.quern.plan.Stage;
import dev.quern.sql.ParallelHint;
import dev.quern.table.ChunkStore;
import dev.quern.type.DataType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Decisions on made-up estimates, of a scan of 1,000 chunks that is grouped by a few keys. */
class ChooserTest {
    private static final long CHUNKS = 1000;
    private static final List<DataType> TYPES = List.of(DataType.BIGINT);
    private static final JobPlan PLAN = new JobPlan(
            List.of(
                    new Stage(0, new Input.Rows(TYPES, List.of()), List.of(), new Output.Hash(List.of(0))),
                    new Stage(1, new Input.FromStages(List.of(0), TYPES), List.of(), new Output.Gather())),
            1,
            new QueryContext("UTC", 0, 0),
            new ExecutionOptions(1, 4096, true, true, true, true, false, Long.MAX_VALUE, ""));
    private static final Surroundings.Cluster NEVER_ASKED = threads -> {
        throw new AssertionError("YARN was asked");
    };

    private static Decision decide(double seconds, JobEstimate.Home home, int limit, Surroundings.Cluster cluster) {
        long nanos = Math.round(seconds * 1e9);
        JobEstimate estimate = new JobEstimate(
                List.of(new StageEstimate(100, List.of(), nanos, 0), new StageEstimate(100, List.of(), 1000, 0)),
                new Work(),
                (double) nanos,
                0,
                0,
                Map.of(0, new JobEstimate.Scan(home, CHUNKS, CHUNKS * 64_000_000, 1e9, 0)));
        Parallelism policy = new Parallelism(
                Parallelism.Place.AUTO, false, 1, Duration.ofMillis(10), limit, limit, 64, 64, ParallelHint.NONE);
        ChunkStore store = new ChunkStore(new MemoryBudget(1 << 20), () -> {
            throw new AssertionError("Hadoop was loaded");
        });
        return new Chooser(
                        policy,
                        new Surroundings(
                                store,
                                new Rates(null),
                                cluster,
                                MemoryAccount.UNTRACKED,
                                new Cancellation(Duration.ZERO)))
                .choose(PLAN, estimate);
    }

    @Test
    void theDegreeGrowsWithTheWorkUpToTheLimit() {
        assertThat(Stream.of(0.0099, 0.01, 0.02, 0.05, 0.08, 9.0)
                        .map(seconds -> decide(seconds, JobEstimate.Home.DISK, 16, NEVER_ASKED)
                                .degree()))
                .containsExactly(1, 2, 4, 10, 16, 16);
    }

    @Test
    void yarnIsNotAskedAboutShortOrLocalWork() {
        assertThat(decide(5, JobEstimate.Home.CLUSTER, 2, NEVER_ASKED).onHadoop())
                .isFalse();
        assertThat(decide(5000, JobEstimate.Home.DISK, 2, NEVER_ASKED).onHadoop())
                .isFalse();
        assertThat(decide(5000, JobEstimate.Home.MEMORY, 2, NEVER_ASKED).onHadoop())
                .isFalse();
    }

    @Test
    void longWorkGoesToALargeClusterInTasksThatFitIt() {
        Decision decision = decide(600, JobEstimate.Home.CLUSTER, 2, threads -> new ClusterCapacity(50, 100));
        assertThat(decision.onHadoop()).isTrue();
        assertThat(decision.size()).isEqualTo(new JobSize(50, 1_280_000_001, 1));
        assertThat(decision.lines().get(1)).startsWith("runner: hadoop with 50 maps and 1 reducer, about ");
    }

    @Test
    void itStaysHereIfTheClusterIsNoLargerOrHasNoRoom() {
        Decision small = decide(600, JobEstimate.Home.CLUSTER, 2, threads -> new ClusterCapacity(1, 1));
        assertThat(small.onHadoop()).isFalse();
        assertThat(small.lines().get(1)).startsWith("runner: local, about ").endsWith(" on the cluster");
        assertThat(decide(600, JobEstimate.Home.CLUSTER, 2, threads -> ClusterCapacity.NONE)
                        .lines())
                .contains("runner: local, because YARN offers no room");
    }
}
