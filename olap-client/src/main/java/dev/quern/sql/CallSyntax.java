package dev.quern.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * A call of a function, with the clauses that only aggregates and window functions take.
 *
 * @param order the items of ORDER BY, among the arguments or in WITHIN GROUP
 */
record CallSyntax(
        SqlCall call,
        List<SqlNode> order,
        boolean withinGroup,
        @Nullable SqlNode filter,
        boolean ignoreNulls,
        @Nullable WindowSyntax over) {
    /** Carries the clauses in the syntax tree. Its one operand is the call. */
    private static final class Clauses extends SqlSpecialOperator {
        final CallSyntax syntax;

        Clauses(CallSyntax syntax) {
            super("CLAUSES", SqlKind.FILTER);
            this.syntax = syntax;
        }
    }

    static CallSyntax of(SqlCall node) {
        return node.getOperator() instanceof Clauses clauses
                ? clauses.syntax
                : new CallSyntax(node, List.of(), false, null, false, null);
    }

    SqlNode node() {
        return hasClauses() ? new SqlBasicCall(new Clauses(this), List.of(call), call.getParserPosition()) : call;
    }

    String name() {
        return ScalarCalls.nameOf(call);
    }

    boolean hasClauses() {
        return !order.isEmpty() || filter != null || ignoreNulls || over != null;
    }

    boolean isDistinct() {
        return call.getFunctionQuantifier() != null
                && call.getFunctionQuantifier().getValue() == SqlSelectKeyword.DISTINCT;
    }

    boolean takesStar() {
        return call.operandCount() == 1
                && call.getOperandList().get(0) instanceof SqlIdentifier all
                && all.isStar()
                && all.names.size() == 1;
    }

    /** The names in its arguments, its order and its filter, or none if a subquery is among them. */
    List<SqlIdentifier> names() {
        List<SqlIdentifier> names = new ArrayList<>();
        Deque<SqlNode> unseen = new ArrayDeque<>(call.getOperandList());
        unseen.addAll(order);
        Stream.ofNullable(filter).forEach(unseen::add);
        for (SqlNode node = unseen.poll(); node != null; node = unseen.poll()) {
            if (node.isA(SqlKind.QUERY)) {
                return List.of();
            } else if (node instanceof SqlIdentifier name && !name.isStar() && !ScalarCalls.needsNoParentheses(name)) {
                names.add(name);
            } else if (node instanceof SqlNodeList list) {
                unseen.addAll(list);
            } else if (node instanceof SqlCall inner) {
                inner.getOperandList().stream().filter(Objects::nonNull).forEach(unseen::add);
            }
        }
        return names;
    }
}
