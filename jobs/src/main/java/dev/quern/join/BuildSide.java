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
        if (rows.rows() > Integer.MAX_VALUE / 4) {
            return new SpilledBuild(step, rows, context.withMemory(holder));
        }
        MemoryAccount memory = allowance.child();
        try {
            return new JoinTable(step, rows, rows.rows(), rows.types(), context.withMemory(memory), crew);
        } catch (QuernException failure) {
            if (failure.code() != ErrorCode.OUT_OF_MEMORY) {
                throw failure;
            }
            memory.close();
            return new SpilledBuild(step, rows, context.withMemory(holder));
        }
    }

    /** Whether its operators keep their rows until the input ends. */
    default boolean isSpilled() {
        return this instanceof SpilledBuild;
    }

    /** An operator for one thread, whose input has these types. */
    Operator probe(List<DataType> types, OperatorContext context, Operator next);
}
