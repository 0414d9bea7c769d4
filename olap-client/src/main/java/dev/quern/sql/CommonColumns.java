package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The columns that USING or NATURAL compares, each pair of which becomes one column of the join. */
final class CommonColumns {
    private final Scope left;
    private final Scope right;
    private final Map<String, Range.Column> merged = new LinkedHashMap<>();
    private final List<Expr> equalities = new ArrayList<>();

    CommonColumns(Scope left, Scope right) {
        this.left = left;
        this.right = right;
    }

    List<SqlNode> naturalNames(SqlNode join) {
        List<SqlNode> names = new ArrayList<>();
        for (Range.Column column : left.columns()) {
            SqlIdentifier name = new SqlIdentifier(column.name(), join.getParserPosition());
            if (right.find(name) != null) {
                names.add(name);
            }
        }
        return names;
    }

    void add(SqlIdentifier name, JoinType type) {
        Range.Column leftColumn = left.resolve(name);
        Expr rightValue = right.resolve(name).value();
        List<Expr> pair =
                Errors.locating(name, () -> Expressions.unify(List.of(leftColumn.value(), rightValue), "USING"));
        equalities.add(Errors.locating(name, () -> Expressions.compare("=", leftColumn.value(), rightValue)));
        // The side that an outer join keeps is never made NULL by it.
        Expr value = type == JoinType.FULL ? Expressions.coalesce(pair) : pair.get(type == JoinType.RIGHT ? 1 : 0);
        Range.Column column = new Range.Column(leftColumn.name(), value);
        if (merged.put(Names.fold(column.name()), column) != null) {
            throw Errors.at(name, ErrorCode.DUPLICATE_COLUMN, "USING names \"%s\" twice.".formatted(name.getSimple()));
        }
    }

    Expr condition() {
        return Expressions.and(equalities);
    }

    /** The merged columns, then the others of the left side, then those of the right. */
    Range columns() {
        List<Range.Column> columns = new ArrayList<>(merged.values());
        for (Scope side : List.of(left, right)) {
            for (Range.Column column : side.columns()) {
                if (!merged.containsKey(Names.fold(column.name()))) {
                    columns.add(column);
                }
            }
        }
        return new Range(null, null, columns);
    }
}
