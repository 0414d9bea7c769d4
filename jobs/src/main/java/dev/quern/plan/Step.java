package dev.quern.plan;

import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One operator of a stage. Column numbers and expressions refer to the batches that reach it. */
public sealed interface Step {
    /** The types of the columns that it emits. */
    List<DataType> types();

    /** What it evaluates. */
    default List<Expr> expressions() {
        return List.of();
    }

    /** Whether what it emits for a row depends on no other row of its input. */
    default boolean worksRowByRow() {
        return this instanceof Filter
                || this instanceof Project
                || this instanceof Generate
                || (this instanceof Join join && join.kind() != Join.Kind.FULL);
    }

    /** The same step, with each of its expressions passed through the mapping. */
    default Step map(UnaryOperator<Expr> mapping) {
        return this;
    }

    /** Keeps the rows for which the condition is true. */
    record Filter(Expr condition, List<DataType> types) implements Step {
        @Override
        public List<Expr> expressions() {
            return List.of(condition);
        }

        @Override
        public Filter map(UnaryOperator<Expr> mapping) {
            return new Filter(mapping.apply(condition), types);
        }
    }

    record Project(List<Expr> columns) implements Step {
        @Override
        public List<Expr> expressions() {
            return columns;
        }

        @Override
        public Project map(UnaryOperator<Expr> mapping) {
            return new Project(columns.stream().map(mapping).toList());
        }

        @Override
        public List<DataType> types() {
            return columns.stream().map(Expr::type).toList();
        }
    }

    /** Emits each row once for each projection. All of them have the same types. */
    record Expand(List<Project> projections) implements Step {
        @Override
        public List<Expr> expressions() {
            return projections.stream()
                    .flatMap(projection -> projection.columns().stream())
                    .toList();
        }

        @Override
        public Step map(UnaryOperator<Expr> mapping) {
            return new Expand(projections.stream()
                    .map(projection -> projection.map(mapping))
                    .toList());
        }

        @Override
        public List<DataType> types() {
            return projections.get(0).types();
        }
    }

    /**
     * Looks each row up in a broadcast or, as a reduce stage's first step, in the same partition of a hash output. Whether its keys are unique or narrow is found out when the lookup is built.
     * With no keys, every row matches every row.
     *
     * <p>{@code residual} and {@code outputs} index into the input's columns, followed by the payload and any mark.
     *
     * @param alternatives if there are any, further keys, on at least one list of which a match agrees. They only narrow
     *     the search
     * @param payload the columns of the broadcast that are needed after the match
     * @param unmatched what a row without a match has in each of those: NULL, unless the column stands for an expression
     *     of the joined row
     * @param residual a further condition for a match; the literal TRUE if there is none
     * @param estimatedProbeRows how many rows the probing table has before any filter
     */
    record Join(
            Kind kind,
            int buildStage,
            List<Key> keys,
            List<List<Key>> alternatives,
            Band band,
            List<Integer> payload,
            List<Value> unmatched,
            Expr residual,
            List<Integer> outputs,
            long estimatedProbeRows,
            List<DataType> types)
            implements Step {
        @Override
        public List<Expr> expressions() {
            return List.of(residual);
        }

        @Override
        public Step map(UnaryOperator<Expr> mapping) {
            return new Join(
                    kind,
                    buildStage,
                    keys,
                    alternatives,
                    band,
                    payload,
                    unmatched,
                    mapping.apply(residual),
                    outputs,
                    estimatedProbeRows,
                    types);
        }

        /** Whether nothing narrows the search for a row's matches. */
        public boolean testsEveryPair() {
            return keys.isEmpty() && alternatives.isEmpty() && band.equals(Band.NONE);
        }

        /** The keys of each lookup that a row makes. */
        public List<List<Key>> lookups() {
            return alternatives.isEmpty()
                    ? List.of(keys)
                    : alternatives.stream()
                            .map(own ->
                                    Stream.concat(keys.stream(), own.stream()).toList())
                            .toList();
        }

        public enum Kind {
            INNER,
            /** Also keeps the input rows that match nothing. */
            LEFT,
            /** Also keeps the built rows that match nothing, so its build side must be partitioned. */
            FULL,
            /** Keeps each input row once, with a mark that says whether it has a match. */
            MARK,
            /** Keeps only the rows whose mark is true. */
            SEMI,
            /** Keeps only the rows whose mark is false. */
            ANTI;

            public boolean marks() {
                return this == MARK || this == SEMI || this == ANTI;
            }
        }

        /**
         * Columns of which a match has {@code builtLow <= probeHigh} and {@code probeLow <= builtHigh}, wherever neither is
         * NULL. It only narrows the search. Either pair may be absent, as -1.
         */
        public record Band(int builtLow, int probeHigh, int probeLow, int builtHigh) {
            public static final Band NONE = new Band(-1, -1, -1, -1);
        }

        /** Two columns of the same physical type and scale. */
        public record Key(int probeColumn, int buildColumn, boolean nullsMatch) {}
    }

    /**
     * Groups by the first {@code keyTypes.size()} columns. It emits them, and then each call's result or state columns.
     * With no keys it emits exactly one row, even for no input.
     */
    record Aggregate(List<DataType> keyTypes, List<AggregateCall> calls, Phase phase) implements Step {
        public enum Phase {
            /** Emits states, and may emit a group many times, so that its table stays small. */
            PARTIAL,
            /** Emits states, once for each group. */
            INTERMEDIATE,
            /** Emits results, once for each group. */
            FINAL
        }

        /** The step that merges the states which this one emits. */
        public Aggregate merging(Phase next) {
            return new Aggregate(keyTypes, AggregateCall.merging(calls, keyTypes.size()), next);
        }

        @Override
        public List<DataType> types() {
            List<DataType> types = new ArrayList<>(keyTypes);
            for (int call = 0; call < calls.size(); call++) {
                types.addAll(typesOf(call));
            }
            return types;
        }

        /** The columns that it emits for the call at this position. */
        public List<DataType> typesOf(int call) {
            if (phase == Phase.FINAL) {
                return List.of(calls.get(call).resultType());
            }
            return AggregateCall.stateOwner(calls, call) == call
                    ? calls.get(call).stateTypes()
                    : List.of();
        }
    }

    /** Adds columns, last, that are no function of the others. The arguments are columns of the input. */
    record Generate(Generator kind, List<Integer> arguments, List<DataType> types) implements Step {}

    enum Generator {
        /** A DOUBLE from 0 up to 1. */
        RANDOM,
        /** Empty text, after a wait of as many seconds as its argument says. */
        SLEEP,
        /** Repeats each row for each value from a start to a stop, by a step. A second new column numbers them. */
        SERIES,
        /** Repeats each row for each element of its arrays, side by side. A further new column numbers them. */
        UNNEST;

        public boolean repeatsRows() {
            return this == SERIES || this == UNNEST;
        }
    }

    /** Adds a column for each call, and keeps the order. The rows of a partition arrive together, sorted by {@code order}. */
    record Window(List<Integer> partition, List<SortKey> order, List<Call> calls, List<DataType> types)
            implements Step {
        /** The arguments are columns of the input. */
        public record Call(WindowFunction function, List<Integer> arguments) {}
    }

    /** May leave out any row that so many others of its partition come before, by the first key of their order. */
    record Contenders(List<Integer> partition, SortKey key, int places, List<DataType> types) implements Step {}

    /** May leave out a row that equals an earlier one, and every row after so many different ones. */
    record FirstKeys(long count, List<DataType> types) implements Step {}

    /** Emits the first {@code limit} rows in order; {@link Long#MAX_VALUE} means all. */
    record Sort(List<SortKey> keys, long limit, List<DataType> types) implements Step {}

    /** Skips {@code offset} rows, passes {@code count}, and then ends its input early. */
    record Limit(long offset, long count, List<DataType> types) implements Step {}
}
