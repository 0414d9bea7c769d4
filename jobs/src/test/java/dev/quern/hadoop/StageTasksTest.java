package dev.quern.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.expression.Expressions;
import dev.quern.file.Replicas;
import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.plan.AggregateCall;
import dev.quern.plan.AggregateFunction;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.QueryContext;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.table.ChunkHandle;
import dev.quern.table.ChunkStore;
import dev.quern.table.TableWriter;
import dev.quern.table.WriteTarget;
import dev.quern.table.WrittenChunk;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchCodec;
import dev.quern.vector.LongVector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mrunit.mapreduce.MapDriver;
import org.apache.hadoop.mrunit.mapreduce.MapReduceDriver;
import org.apache.hadoop.mrunit.mapreduce.ReduceDriver;
import org.apache.hadoop.mrunit.types.Pair;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tasks of {@code SELECT k, count(*) FROM t WHERE k < 3 GROUP BY k}, under MRUnit. */
class StageTasksTest {
    private static final Field KEY = new Field(1, "k", DataType.BIGINT, false);
    private static final List<DataType> KEY_AND_COUNT = List.of(DataType.BIGINT, DataType.BIGINT);

    @TempDir
    Path folder;

    private final List<ChunkGroup.Chunk> chunks = new ArrayList<>();

    @BeforeEach
    void writeChunks() {
        ChunkStore store = new ChunkStore(new MemoryBudget(1 << 28), Configuration::new);
        WriteTarget target = new WriteTarget(
                folder.toString(),
                "t",
                List.of(KEY),
                1,
                4,
                Replicas.DEFAULT_COUNT,
                List.of(),
                WriteTarget.MAX_PARTITIONS,
                List.of(),
                "");
        try (TableWriter writer = new TableWriter(store, target, MemoryAccount.UNTRACKED, 1)) {
            writer.append(Batch.of(8, LongVector.of(1, 2, 1, 7, 2, 1, 0, 9)));
            for (WrittenChunk chunk : writer.finish()) {
                chunks.add(new ChunkGroup.Chunk(
                        new ChunkHandle(chunk.location(), chunk.bytes(), chunk.rowCount(), null, null), List.of()));
            }
        }
    }

    @Test
    void theMapperFiltersAndAggregatesAndCountsWhatItScanned() throws IOException {
        MapDriver<NullWritable, ChunkGroup, IntWritable, BytesWritable> driver =
                MapDriver.newMapDriver(new StageMapper());
        plan(driver.getConfiguration(), lessThanThree());

        List<Pair<IntWritable, BytesWritable>> output =
                driver.withInput(NullWritable.get(), group(chunks)).run();

        assertThat(rows(output)).containsExactlyInAnyOrder("0=1", "1=3", "2=2");
        assertThat(output).allMatch(pair -> pair.getFirst().get() < 2);
        assertThat(driver.getCounters()
                        .findCounter("Quern stage 0", "ROWS_SCANNED")
                        .getValue())
                .isEqualTo(8);
        assertThat(driver.getCounters()
                        .findCounter("Quern stage 0", "ROWS_RETURNED")
                        .getValue())
                .isEqualTo(6);
    }

    @Test
    void theCombinerMergesStatesAndKeepsTheirPartition() throws IOException {
        ReduceDriver<IntWritable, BytesWritable, IntWritable, BytesWritable> driver =
                ReduceDriver.newReduceDriver(new StageCombiner());
        plan(driver.getConfiguration(), lessThanThree());

        List<Pair<IntWritable, BytesWritable>> output =
                driver.withInput(new IntWritable(1), states()).run();

        assertThat(rows(output)).containsExactlyInAnyOrder("5=11", "6=2");
        assertThat(output).allMatch(pair -> pair.getFirst().get() == 1);
    }

    @Test
    void theReducerFinishesEachGroup() throws IOException {
        ReduceDriver<IntWritable, BytesWritable, IntWritable, BytesWritable> driver =
                ReduceDriver.newReduceDriver(new StageReducer());
        plan(driver.getConfiguration(), lessThanThree());

        assertThat(rows(driver.withInput(new IntWritable(0), states()).run())).containsExactlyInAnyOrder("5=11", "6=2");
    }

    @Test
    void theThreeTogetherAnswerTheQuery() throws IOException {
        MapReduceDriver<NullWritable, ChunkGroup, IntWritable, BytesWritable, IntWritable, BytesWritable> driver =
                MapReduceDriver.newMapReduceDriver(new StageMapper(), new StageReducer(), new StageCombiner());
        plan(driver.getConfiguration(), lessThanThree());
        chunks.forEach(chunk -> driver.addInput(NullWritable.get(), group(List.of(chunk))));

        assertThat(chunks).hasSize(2);
        assertThat(rows(driver.run())).containsExactlyInAnyOrder("0=1", "1=3", "2=2");
    }

    @Test
    void aTaskReportsItsErrorAsFinal() throws IOException {
        MapDriver<NullWritable, ChunkGroup, IntWritable, BytesWritable> driver =
                MapDriver.newMapDriver(new StageMapper());
        Expr quotient = Expressions.call("/", Expressions.integer(1), new Expr.Column(0, KEY.type()));
        JobFolder job = plan(
                driver.getConfiguration(),
                new Expr.Compare(Expr.Compare.Operator.LESS, quotient, Expressions.integer(3)));

        assertThatThrownBy(driver.withInput(NullWritable.get(), group(chunks))::run)
                .isInstanceOf(QuernException.class);

        assertThat(job.failures())
                .singleElement()
                .matches(failure -> failure.isFinal() && failure.code() == ErrorCode.DIVISION_BY_ZERO);
    }

    private static Expr lessThanThree() {
        return new Expr.Compare(Expr.Compare.Operator.LESS, new Expr.Column(0, KEY.type()), Expressions.integer(3));
    }

    private JobFolder plan(Configuration configuration, Expr filter) throws IOException {
        Input scan = new Input.Scan(0, "t", 0, List.of(KEY), List.of(filter), List.of(), List.of(), List.of(0));
        List<Stage> stages = List.of(
                new Stage(
                        0, scan, List.of(count(List.of(), Step.Aggregate.Phase.PARTIAL)), new Output.Hash(List.of(0))),
                new Stage(
                        1,
                        new Input.FromStages(List.of(0), KEY_AND_COUNT),
                        List.of(count(List.of(1), Step.Aggregate.Phase.FINAL)),
                        new Output.Gather()));
        JobPlan plan = new JobPlan(
                stages,
                1,
                new QueryContext("UTC", 0, 0),
                new ExecutionOptions(1, 4096, false, true, true, true, false, Long.MAX_VALUE, ""));
        JobFolder job = new JobFolder(
                configuration,
                new org.apache.hadoop.fs.Path(folder.resolve("job").toUri()));
        job.announce();
        new TaskInputs(configuration, job)
                .write(
                        new TaskPlan(
                                plan,
                                List.of(new TaskPlan.MapStage(0, List.of(ColumnBounds.UNKNOWN))),
                                1,
                                2,
                                new byte[0],
                                1 << 28,
                                List.of()),
                        Map.of());
        return job;
    }

    private static Step count(List<Integer> states, Step.Aggregate.Phase phase) {
        AggregateCall call =
                new AggregateCall(AggregateFunction.COUNT, List.of(), List.of(), states, !states.isEmpty());
        return new Step.Aggregate(List.of(KEY.type()), List.of(call), phase);
    }

    private static ChunkGroup group(List<ChunkGroup.Chunk> members) {
        return new ChunkGroup(new ChunkGroup.Contents(0, members));
    }

    private static List<BytesWritable> states() {
        return List.of(
                new BytesWritable(BatchCodec.encode(Batch.of(2, LongVector.of(5, 6), LongVector.of(1, 2)))),
                new BytesWritable(BatchCodec.encode(Batch.of(1, LongVector.of(5), LongVector.of(10)))));
    }

    private static List<String> rows(List<Pair<IntWritable, BytesWritable>> output) {
        List<String> rows = new ArrayList<>();
        for (Pair<IntWritable, BytesWritable> pair : output) {
            Batch batch = BatchCodec.decode(pair.getSecond().getBytes(), KEY_AND_COUNT);
            for (int row = 0; row < batch.rowCount(); row++) {
                rows.add(((LongVector) batch.column(0)).values()[row] + "="
                        + ((LongVector) batch.column(1)).values()[row]);
            }
        }
        return rows;
    }
}
