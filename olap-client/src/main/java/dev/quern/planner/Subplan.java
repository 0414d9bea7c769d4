package dev.quern.planner;

import dev.quern.plan.Expr.Column;
import java.util.BitSet;
import java.util.List;

/**
 * Rows that are computed once and held, for several readers or for a scalar subquery. Equal only to itself.
 *
 * <p>One that reads outer columns never runs: unnesting replaces it.
 */
final class Subplan {
    final int number;
    final Node body;
    final List<Column> outputs;
    final BitSet outerIds;

    Subplan(int number, Node body, List<Column> outputs, BitSet outerIds) {
        this.number = number;
        this.body = body;
        this.outputs = outputs;
        this.outerIds = outerIds;
    }
}
