package dev.quern.hadoop;

import dev.quern.operator.Operator;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.Output;
import dev.quern.plan.PlanCodec;
import dev.quern.plan.Stage;
import dev.quern.shuffle.Dealer;
import dev.quern.shuffle.HashPartitioner;
import dev.quern.shuffle.Partitioner;
import dev.quern.shuffle.RangePartitioner;
import dev.quern.shuffle.RowOrder;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchCodec;
import dev.quern.write.WriteOperator;
import java.util.List;

/** Turns a stage's rows into the records that its task emits, as the stage's output demands. */
interface TaskOutput extends Operator, AutoCloseable {
    static TaskOutput of(Stage stage, int place, TaskSetup task) {
        ExecutionOptions options = task.context.plan().options();
        if (stage.output() instanceof Output.Write write) {
            return new Chunks(
                    new WriteOperator(write, task.context.store(), task.context.memory(), options.threads()),
                    place,
                    task);
        } else if (stage.id() == task.plan.outputStage()) {
            Rows rows = new Rows(place, task);
            return task.plan.plan().filtersAheadOfShuffle(stage) ? new SummarizedRows(stage, rows, task) : rows;
        }
        boolean builds = task.plan
                .plan()
                .partitionedBuild(task.plan.output())
                .filter(built -> built.id() == stage.id())
                .isPresent();
        Partitioner partitioner = stage.output() instanceof Output.Range range && task.plan.reducers() > 1
                ? new RangePartitioner(
                        new RowOrder(range.keys()), BatchCodec.decode(task.plan.splitters(), stage.outputTypes()))
                : new HashPartitioner(
                        stage.output() instanceof Output.Hash hash ? hash.keys() : List.of(), task.plan.reducers(), 0);
        return new Dealt(new Dealer(
                partitioner,
                stage.outputTypes(),
                options.batchRows(),
                task.context.forOperators(stage).allowance(),
                task.context.memory(),
                (partition, rows) -> task.emit(StagePartitioner.key(partition, builds), rows)));
    }

    @Override
    default void finish() {}

    @Override
    default void close() {}

    record Rows(int key, TaskSetup task) implements TaskOutput {
        @Override
        public boolean push(Batch batch) {
            task.emit(key, batch);
            return true;
        }
    }

    record Dealt(Dealer dealer) implements TaskOutput {
        @Override
        public boolean push(Batch batch) {
            dealer.deal(batch);
            return true;
        }

        @Override
        public void finish() {
            dealer.flush();
        }
    }

    /** Only the attempt that Hadoop commits gets to name its chunks, so no row is doubled. */
    record Chunks(WriteOperator writer, int key, TaskSetup task) implements TaskOutput {
        @Override
        public boolean push(Batch batch) {
            return writer.push(batch);
        }

        @Override
        public void finish() {
            writer.finish();
            task.emit(key, PlanCodec.encode(writer.written()));
        }

        @Override
        public void close() {
            writer.close();
        }
    }
}
