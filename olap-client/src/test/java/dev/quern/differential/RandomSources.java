package dev.quern.differential;

import dev.quern.differential.Scope.Named;
import dev.quern.differential.Scope.Term;
import java.util.List;

/** Random FROM clauses. */
final class RandomSources {
    private final Dice dice;
    private final RandomRelations relations;
    private final RandomTerms terms;
    private int aliases;

    record Source(String sql, List<Term> columns) {}

    RandomSources(Dice dice, RandomRelations relations, RandomTerms terms) {
        this.dice = dice;
        this.relations = relations;
        this.terms = terms;
    }

    Source from(Scope scope) {
        Source source = item(scope);
        while (dice.chance(0.4) && relations.spend()) {
            source = join(source, scope);
        }
        if (dice.chance(0.1) && relations.spend()) {
            Source other = item(scope);
            return new Source(
                    source.sql() + Shrinker.optional(", " + other.sql()),
                    Scope.concat(source.columns(), other.columns()));
        }
        return source;
    }

    /** A join on columns of the same name, which can then be read without a table's name. */
    Source using(Scope scope) {
        List<Type> keys = Type.some(dice, 2);
        List<Type> types = Scope.concat(keys, Type.some(dice, 1));
        Source left = derived("", types, scope);
        Source right = derived("", types, scope);
        boolean natural = dice.chance(0.2);
        List<Term> merged = columns("", natural ? types : keys).stream()
                .map(term -> new Term(term.sql(), term.type(), false))
                .toList();
        return new Source(
                left.sql()
                        + (natural ? " NATURAL" : "")
                        + kind()
                        + right.sql()
                        + (natural ? "" : " USING (" + String.join(", ", Type.names(keys)) + ")"),
                Scope.concat(Scope.concat(merged, merged), Scope.concat(left.columns(), right.columns())));
    }

    String newName(String prefix) {
        return prefix + ++aliases;
    }

    private Source join(Source left, Scope scope) {
        boolean lateral = dice.chance(0.2);
        Source right = lateral
                ? derived(
                        "LATERAL ",
                        Type.some(dice, 3),
                        scope.with(left.columns()).inside())
                : item(scope);
        if (!lateral && dice.chance(0.2) && relations.spend()) {
            Source nested = join(right, scope);
            right = new Source(Shrinker.or("(" + nested.sql() + ")", Shrinker.sql(right.sql())), nested.columns());
        }
        List<Term> both = Scope.concat(left.columns(), right.columns());
        String on =
                dice.chance(0.85) ? terms.link(left.columns(), right.columns()) : terms.condition(scope.with(both), 1);
        if (dice.chance(0.35)) {
            on += Shrinker.optional(dice.oneOf(" AND ", " AND ", " OR ")
                    + (dice.chance(0.4)
                            ? terms.link(left.columns(), right.columns())
                            : terms.condition(scope.with(both), 1)));
        }
        String joined = dice.chance(lateral ? 0.4 : 0.05)
                ? " CROSS JOIN " + right.sql()
                : Shrinker.or(lateral ? dice.oneOf(" JOIN ", " LEFT JOIN ") : kind(), " JOIN ") + right.sql() + " ON "
                        + on;
        return new Source(left.sql() + Shrinker.optional(joined), both);
    }

    private String kind() {
        return dice.oneOf(" JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN ");
    }

    private Source item(Scope scope) {
        if (dice.chance(0.3) && relations.spend()) {
            return derived("", Type.some(dice, 4), scope);
        }
        if (dice.chance(0.05)) {
            String alias = newName("r");
            String series = dice.oneOf("1, 3", "0, 5, 2", "3, -1, -2", "2, 1");
            return new Source(
                    "generate_series(" + series + ") AS " + alias + " (i1)",
                    columns(alias + ".", List.of(Type.INTEGER)));
        }
        return dice.chance(0.1) ? guarded() : table(dice.pick(scope.relations()));
    }

    /** Rows without zeros, and a quotient that fails if it is computed before they have gone. */
    private Source guarded() {
        String guard = dice.oneOf(
                "WHERE i1 <> 0",
                "WHERE i1 IN (SELECT i1 + 1 FROM tc)",
                "JOIN (SELECT i1 + 1 AS i1 FROM tc) AS kept USING (i1)",
                "WHERE NOT EXISTS (SELECT 1 FROM tc WHERE tc.i1 * 9 = ta.i1)",
                "GROUP BY i1 HAVING min(i1) <> 0");
        String alias = newName("r");
        return new Source(
                "(SELECT i1 FROM ta " + guard + ") AS " + alias,
                List.of(
                        new Term(alias + ".i1", Type.INTEGER, true),
                        new Term("(6 / " + alias + ".i1)", Type.INTEGER, false)));
    }

    Source table(Named table) {
        String alias = newName("r");
        return new Source(table.name() + " AS " + alias, columns(alias + ".", table.types()));
    }

    private Source derived(String keyword, List<Type> types, Scope scope) {
        String alias = newName("r");
        return new Source(
                keyword + "(" + relations.query(types, scope) + ") AS " + alias + " ("
                        + String.join(", ", Type.names(types)) + ")",
                columns(alias + ".", types));
    }

    private static List<Term> columns(String prefix, List<Type> types) {
        return Type.names(types).stream()
                .map(name -> new Term(prefix + name, Type.of(name.charAt(0)), true))
                .toList();
    }
}
