package dev.quern.plan;

import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/** A typed scalar expression. Every implicit conversion has been made explicit. */
public sealed interface Expr {
    DataType type();

    List<Expr> children();

    /** The same expression over other children, given in the order of {@link #children}. */
    Expr withChildren(List<Expr> children);

    /** Rebuilds the tree from the leaves up, passing each node through {@code rule}. */
    default Expr rewrite(UnaryOperator<Expr> rule) {
        List<Expr> children = children();
        if (children.isEmpty()) {
            return rule.apply(this);
        }
        List<Expr> rewritten = new ArrayList<>(children.size());
        for (Expr child : children) {
            rewritten.add(child.rewrite(rule));
        }
        return rule.apply(withChildren(rewritten));
    }

    /** The same expression with each column's index mapped. */
    default Expr mapColumns(IntUnaryOperator mapping) {
        return rewrite(node -> node instanceof Column c ? new Column(mapping.applyAsInt(c.index), c.type) : node);
    }

    /** The indexes of the columns that it reads. */
    default BitSet columns() {
        BitSet found = new BitSet();
        collectColumns(this, found);
        return found;
    }

    private static void collectColumns(Expr expr, BitSet found) {
        if (expr instanceof Column column) {
            found.set(column.index);
        }
        for (Expr child : expr.children()) {
            collectColumns(child, found);
        }
    }

    /** An expression with no children. */
    sealed interface Leaf extends Expr {
        @Override
        default List<Expr> children() {
            return List.of();
        }

        @Override
        default Expr withChildren(List<Expr> children) {
            return this;
        }
    }

    /** An expression that is true, false or NULL. */
    sealed interface Condition extends Expr {
        @Override
        default DataType type() {
            return DataType.BOOLEAN;
        }
    }

    /** In a job plan, a position in the input batch. Before planning, a column id that is unique in its statement. */
    record Column(int index, DataType type) implements Leaf {}

    record Literal(Value value, DataType type) implements Leaf {
        public static final Literal TRUE = new Literal(Value.of(1L), DataType.BOOLEAN);
        public static final Literal FALSE = new Literal(Value.of(0L), DataType.BOOLEAN);
    }

    /** A value of the one row that a stage broadcasts. It becomes a literal before the stage that has it runs. */
    record Scalar(int stage, int column, DataType type) implements Leaf {}

    /** A scalar function or operator, found again by its name and its arguments' types. */
    record Call(String function, List<Expr> children, DataType type) implements Expr {
        @Override
        public Expr withChildren(List<Expr> children) {
            return new Call(function, children, type);
        }
    }

    record Cast(Expr operand, DataType type) implements Expr {
        @Override
        public List<Expr> children() {
            return List.of(operand);
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Cast(children.get(0), type);
        }
    }

    /** Children are condition, result, condition, result and so on, and last the ELSE. Only what is reached runs. */
    record Case(List<Expr> children, DataType type) implements Expr {
        @Override
        public Expr withChildren(List<Expr> children) {
            return new Case(children, type);
        }
    }

    /** The first child that is not NULL. Only what is reached runs. */
    record Coalesce(List<Expr> children, DataType type) implements Expr {
        @Override
        public Expr withChildren(List<Expr> children) {
            return new Coalesce(children, type);
        }
    }

    /** Both sides have the same physical type and scale. Greater-than is written with the sides swapped. */
    record Compare(Operator operator, Expr left, Expr right) implements Condition {
        public enum Operator {
            EQUAL,
            NOT_EQUAL,
            LESS,
            LESS_OR_EQUAL,
            /** Equal, with NULL equal to NULL; never NULL itself. */
            NOT_DISTINCT
        }

        @Override
        public List<Expr> children() {
            return List.of(left, right);
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Compare(operator, children.get(0), children.get(1));
        }
    }

    /** Membership in a list of constants of the operand's type, which may include NULL. */
    record In(Expr operand, List<Value> values) implements Condition {
        @Override
        public List<Expr> children() {
            return List.of(operand);
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new In(children.get(0), values);
        }
    }

    record IsNull(Expr operand) implements Condition {
        @Override
        public List<Expr> children() {
            return List.of(operand);
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new IsNull(children.get(0));
        }
    }

    record Not(Expr operand) implements Condition {
        @Override
        public List<Expr> children() {
            return List.of(operand);
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Not(children.get(0));
        }
    }

    /** True where the operand is true or fails, and false elsewhere. It never fails itself. */
    record TrueOrFails(Expr operand) implements Condition {
        @Override
        public List<Expr> children() {
            return List.of(operand);
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new TrueOrFails(children.get(0));
        }
    }

    /** A child that can fail runs only for rows that no earlier child has made false. */
    record And(List<Expr> children) implements Condition {
        @Override
        public Expr withChildren(List<Expr> children) {
            return new And(children);
        }
    }

    /** A child that can fail runs only for rows that no earlier child has made true. */
    record Or(List<Expr> children) implements Condition {
        @Override
        public Expr withChildren(List<Expr> children) {
            return new Or(children);
        }
    }
}
