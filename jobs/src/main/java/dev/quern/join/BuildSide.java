package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Step;
import dev.quern.shuffle.Spool;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join's build side, ready to probe, and shared by a task's threads. */
public sealed interface BuildSide permits JoinTable, SpilledBuild {
    /** A table, if it fits what the account has left, and otherwise partitions that are joined one at a time. */
    static BuildSide of(
            Step.Join step,
            Spool rows,
            MemoryAccount allowance,
            MemoryAccount holder,
            OperatorContext context,
            Crew crew) {
        BuildSide table = inMemory(step, rows, allowance, context, crew);
        return table != null ? table : new SpilledBuild(step, rows, context.withMemory(holder));
    }

    /** A table, or null if it does not fit what the account has left. */
    static @Nullable BuildSide inMemory(
            Step.Join step, Spool rows, MemoryAccount allowance, OperatorContext context, Crew crew) {
        if (rows.rows() > Integer.MAX_VALUE / 4) {
            return null;
        }
        MemoryAccount memory = allowance.child();
        try {
            return new JoinTable(step, rows, rows.rows(), rows.types(), context.withMemory(memory), crew);
        } catch (QuernException failure) {
            if (failure.code() != ErrorCode.OUT_OF_MEMORY) {
                throw failure;
            }
            memory.close();
            return null;
        }
    }

    /** Whether its operators keep their rows until the input ends. */
    default boolean isSpilled() {
        return this instanceof SpilledBuild;
    }

    /** An operator for one thread, whose input has these types. */
    Operator probe(List<DataType> types, OperatorContext context, Operator next);
}
