package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Rows that are computed once and held, for several readers or for a scalar subquery. Equal only to itself.
 *
 * <p>One that reads outer columns never runs: unnesting replaces it.
 */
final class Subplan {
    final int number;
    final Node body;

    /** The body before its conditions were pushed down. */
    final Node written;

    /** For each reader so far: a condition on the outputs that is true for all the rows that it wants. */
    final Set<Expr> wanted = new LinkedHashSet<>();

    final List<Column> outputs;
    final BitSet outerIds;

    /** Whether it starts a recursion, so that its readers get the rows of each round in turn. */
    boolean startsRounds;

    Subplan(int number, Node written, Node body, List<Column> outputs, BitSet outerIds) {
        this.number = number;
        this.written = written;
        this.body = body;
        this.outputs = outputs;
        this.outerIds = outerIds;
    }
}
