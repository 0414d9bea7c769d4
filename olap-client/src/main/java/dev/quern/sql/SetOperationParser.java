package dev.quern.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Parses UNION, INTERSECT and EXCEPT. A chain of one operator is one call. */
final class SetOperationParser {
    private static final String ALL = "ALL";

    private SetOperationParser() {}

    /** The operator that the parser has come to, as a call with no operands yet. */
    static SqlNode operator(Cursor cursor) {
        Lexeme word = cursor.peek(0);
        boolean all = cursor.accept("all");
        if (!all) {
            cursor.accept("distinct");
        }
        return Calls.named(
                SqlKind.valueOf(word.keyword.toUpperCase(Locale.ROOT)),
                all ? ALL : "DISTINCT",
                word.place(),
                List.of());
    }

    /** The tree of queries that have an operator between each two. INTERSECT binds more tightly than the others. */
    static SqlNode tree(List<Object> items) {
        List<SqlNode> nodes = items.stream().map(SqlNode.class::cast).toList();
        return combine(combine(nodes, kind -> kind == SqlKind.INTERSECT), kind -> true)
                .get(0);
    }

    private static List<SqlNode> combine(List<SqlNode> nodes, Predicate<SqlKind> taken) {
        List<SqlNode> left = new ArrayList<>(List.of(nodes.get(0)));
        int next = 1;
        while (next < nodes.size()) {
            SqlCall operator = (SqlCall) nodes.get(next);
            if (!taken.test(operator.getKind())) {
                left.addAll(nodes.subList(next, next + 2));
                next += 2;
                continue;
            }
            List<SqlNode> operands = new ArrayList<>(List.of(left.remove(left.size() - 1)));
            for (;
                    next < nodes.size()
                            && nodes.get(next).getKind() == operator.getKind()
                            && keepsDuplicates((SqlCall) nodes.get(next)) == keepsDuplicates(operator);
                    next += 2) {
                operands.add(nodes.get(next + 1));
            }
            left.add(Calls.named(
                    operator.getKind(), operator.getOperator().getName(), operator.getParserPosition(), operands));
        }
        return left;
    }

    static boolean keepsDuplicates(SqlCall operation) {
        return operation.getOperator().getName().equals(ALL);
    }
}
