package dev.quern.planner;

import dev.quern.plan.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** Conditions that cannot fail and that follow from others, so that they may run earlier as well. */
final class Implications {
    private final BitSet ids;

    /** What may stand for a test that can fail: one condition or none. */
    private final Function<Expr, List<Expr>> substitute;

    private Implications(BitSet ids, Function<Expr, List<Expr>> substitute) {
        this.ids = ids;
        this.substitute = substitute;
    }

    /**
     * What follows for these columns alone from conjuncts that stay above a join, grouping or window. Rows on which a test fails are let
     * through, so that the conjunct itself reports them if they get that far.
     *
     * @param moved the conjuncts that these columns are tested by anyway
     */
    static List<Expr> forInput(List<Expr> kept, BitSet ids, List<Expr> moved) {
        return new Implications(ids, test -> List.of(trueOrFails(test, moved))).of(kept);
    }

    /** What bounds can make use of, among a scan's filters that can fail. */
    static List<Expr> forPruning(List<Expr> filters, BitSet ids) {
        return new Implications(ids, test -> List.of())
                .of(filters.stream().filter(Conditions::canFail).toList());
    }

    /** A scan may run the test before its guards, and each failure is slow, so it takes the likely ones along. */
    private static Expr trueOrFails(Expr test, List<Expr> moved) {
        List<Expr> guarded = new ArrayList<>(moved);
        guarded.removeIf(guard -> Conditions.canFail(guard) || !guard.columns().intersects(test.columns()));
        guarded.add(test);
        return new Expr.TrueOrFails(Conditions.and(guarded));
    }

    private List<Expr> of(List<Expr> conjuncts) {
        List<Expr> parts = new ArrayList<>();
        conjuncts.forEach(conjunct -> parts.addAll(implied(conjunct)));
        return parts;
    }

    private List<Expr> implied(Expr condition) {
        boolean within = Columns.within(condition, ids);
        if (!condition.columns().intersects(ids)) {
            return List.of();
        } else if (within && !Conditions.canFail(condition)) {
            return List.of(condition);
        } else if (condition instanceof Expr.And and) {
            return of(and.children());
        } else if (condition instanceof Expr.Or or) {
            List<Expr> branches = new ArrayList<>();
            for (Expr branch : or.children()) {
                List<Expr> implied = implied(branch);
                if (implied.isEmpty()) {
                    return List.of();
                }
                branches.add(Conditions.and(implied));
            }
            return List.of(new Expr.Or(branches));
        }
        return within ? substitute.apply(condition) : List.of();
    }
}
