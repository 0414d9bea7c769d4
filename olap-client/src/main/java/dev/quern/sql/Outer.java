package dev.quern.sql;

import dev.quern.plan.Expr;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The queries around a subquery, as it sees them. */
interface Outer {
    Outer NONE = new Outer() {
        @Override
        public boolean knows(SqlIdentifier name) {
            return false;
        }

        @Override
        public Expr value(SqlNode node) {
            throw new IllegalStateException("no query is around " + node.getKind());
        }
    };

    boolean knows(SqlIdentifier name);

    /** Binds a name that they know, or an aggregate of such names. */
    Expr value(SqlNode node);

    /** For LATERAL, which reads the columns to its left as they are. */
    static Outer lateral(ExpressionBinder left) {
        return new Outer() {
            @Override
            public boolean knows(SqlIdentifier name) {
                return left.knows(name);
            }

            @Override
            public Expr value(SqlNode node) {
                return left.bind(node);
            }
        };
    }
}
