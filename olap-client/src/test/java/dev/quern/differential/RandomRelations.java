package dev.quern.differential;

import dev.quern.differential.RandomSources.Source;
import dev.quern.differential.Scope.Named;
import dev.quern.differential.Scope.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One random query, in which any feature may nest in any other. Its answer is determined, and its text has a {@link Shrinker}'s marks. */
final class RandomRelations {
    private final Dice dice;
    private final RandomTerms terms;
    private final RandomSummaries summaries;
    private final RandomSources sources;
    private int size;

    /** The size caps the number of joins and nested queries. */
    RandomRelations(Dice dice, int size) {
        this.dice = dice;
        this.size = size;
        this.terms = new RandomTerms(dice, this);
        this.summaries = new RandomSummaries(dice, terms);
        this.sources = new RandomSources(dice, this, terms);
    }

    /** Whether there is room for another relation. */
    boolean spend() {
        return size-- > 0;
    }

    String query(List<Type> types, Scope scope) {
        String query;
        if (dice.chance(0.12) && spend()) {
            query = with(types, scope);
        } else if (dice.chance(0.14) && spend()) {
            query = "(" + query(types, scope) + ")"
                    + Shrinker.optional(dice.oneOf(" UNION", " UNION", " INTERSECT", " EXCEPT")
                            + dice.oneOf(" (", " ALL (") + query(narrower(types), scope) + ")");
        } else if (dice.chance(0.06)) {
            query = values(types, scope);
        } else if (dice.chance(0.06) && spend()) {
            Source join = sources.using(scope);
            query = "SELECT " + outputs(types, scope.with(join.columns())) + " FROM " + join.sql();
        } else if (dice.chance(0.08)) {
            query = groupedByOutputs(types, scope);
        } else {
            query = select(types, scope);
        }
        if (dice.chance(0.15) && !query.startsWith("WITH")) {
            query = (query.contains(" ORDER BY ") ? "SELECT * FROM (" + query + ") AS " + sources.newName("r") : query)
                    + Shrinker.optional(orderByAll(types)
                            + dice.oneOf(
                                    " LIMIT 1",
                                    " LIMIT 3",
                                    " LIMIT 0",
                                    " LIMIT 2 OFFSET 1",
                                    " OFFSET 2",
                                    " OFFSET 1 ROW FETCH NEXT 4 ROWS ONLY"));
        }
        return Shrinker.or(query, RandomTables.simplest(types));
    }

    /** A query of one column and at most one row. */
    String oneRow(Type type, Scope scope) {
        if (dice.chance(0.3)) {
            String alias = sources.newName("r");
            return "SELECT * FROM (" + query(List.of(type), scope) + ") AS " + alias + orderByAll(List.of(type))
                    + dice.oneOf(" LIMIT 1", " LIMIT 1 OFFSET 1");
        }
        if (dice.chance(0.2)) {
            Source keyed = sources.table(RandomTables.KEYED);
            return "SELECT " + terms.value(type, scope.with(keyed.columns()), 2) + " FROM " + keyed.sql() + " WHERE "
                    + keyed.columns().get(0).sql() + " = " + terms.value(Type.INTEGER, scope.with(scope.outer()), 1);
        }
        Source from = sources.from(scope);
        Scope rows = scope.with(from.columns());
        Scope total = scope.with(List.of(new Term(summaries.aggregate(type, rows), type, false)));
        return "SELECT "
                + (dice.chance(0.7)
                        ? total.own().get(0).sql()
                        : "COALESCE(" + total.own().get(0).sql() + ", " + terms.value(type, total, 1) + ")")
                + " FROM " + from.sql() + where(rows)
                + (dice.chance(0.15) ? Shrinker.optional(" HAVING count(*) <> " + dice.below(3)) : "");
    }

    String orderByAll(List<Type> types) {
        return " ORDER BY " + summaries.directed(dice.shuffled(ordinals(types)));
    }

    private static List<String> ordinals(List<Type> types) {
        return IntStream.rangeClosed(1, types.size()).mapToObj(String::valueOf).toList();
    }

    private String with(List<Type> types, Scope scope) {
        boolean recursive = dice.chance(0.15);
        Named named =
                new Named(sources.newName("w"), recursive ? List.of(Type.INTEGER, Type.INTEGER) : Type.some(dice, 4));
        return (recursive ? "WITH RECURSIVE " : "WITH ") + named.name() + " ("
                + String.join(", ", Type.names(named.types())) + ") AS ("
                + (recursive ? recursion(named, scope) : query(named.types(), scope)) + ") SELECT * FROM ("
                + query(types, scope.with(named)) + ") AS "
                + sources.newName("r");
    }

    /** The first column counts the steps. */
    private String recursion(Named self, Scope scope) {
        Source before = sources.table(self);
        Source edges = sources.table(RandomTables.KEYED);
        String step = before.columns().get(0).sql();
        List<Term> both = Scope.concat(before.columns(), edges.columns());
        return "SELECT 0::BIGINT, i::BIGINT FROM (" + query(List.of(Type.INTEGER), scope.withoutOuter())
                + ") AS seed (i)" + dice.oneOf(" UNION ", " UNION ALL ")
                + "SELECT " + step + " + 1, "
                + terms.value(Type.INTEGER, scope.withoutOuter().with(both), 0) + "::BIGINT FROM " + before.sql()
                + dice.oneOf(" JOIN ", " LEFT JOIN ") + edges.sql()
                + " ON " + terms.link(before.columns().subList(1, 2), edges.columns()) + " WHERE " + step + " < 2";
    }

    private String values(List<Type> types, Scope scope) {
        return Stream.generate(() -> types.stream()
                        .map(type -> terms.value(type, scope, dice.oneOf(0, 0, 1)))
                        .collect(Collectors.joining(", ", "(", ")")))
                .limit(dice.between(1, 4))
                .collect(Collectors.joining(", ", "VALUES ", ""));
    }

    private String select(List<Type> types, Scope around) {
        Source from = sources.from(around);
        Scope scope = around.with(from.columns());
        StringBuilder clauses = new StringBuilder(" FROM " + from.sql() + where(scope));
        if (dice.chance(0.3)) {
            scope = group(types, scope, clauses);
        }
        if (dice.chance(0.2)) {
            scope = windows(types, scope, clauses);
        }
        if (dice.chance(0.06)) {
            List<String> order = dice.shuffled(ordinals(types));
            return "SELECT DISTINCT ON (" + order.get(0) + ") " + outputs(types, scope) + clauses + " ORDER BY "
                    + summaries.directed(order);
        }
        if (dice.chance(0.08)) {
            // COALESCE, since a bare constant would be taken for an ordinal.
            String key = "COALESCE(" + terms.value(Type.any(dice), scope, 2) + ")";
            return "SELECT " + outputs(types, scope) + clauses
                    + Shrinker.optional(" ORDER BY " + summaries.directed(Scope.concat(List.of(key), ordinals(types)))
                            + " LIMIT 2");
        }
        return "SELECT " + (dice.chance(0.15) ? Shrinker.optional("DISTINCT ") : "") + outputs(types, scope) + clauses;
    }

    /** Groups by the ordinals or aliases of any expressions, subqueries included. */
    private String groupedByOutputs(List<Type> types, Scope around) {
        Source from = sources.from(around);
        Scope rows = around.with(from.columns());
        int keys = dice.between(1, types.size());
        String prefix = dice.oneOf("", "o");
        return "SELECT " + outputs(types.subList(0, keys), rows)
                + types.stream()
                        .skip(keys)
                        .map(type -> ", " + summaries.aggregate(type, rows))
                        .collect(Collectors.joining())
                + " FROM " + from.sql() + where(rows) + " GROUP BY " + prefix
                + String.join(", " + prefix, ordinals(types.subList(0, keys)));
    }

    private List<Type> narrower(List<Type> types) {
        return types.stream()
                .map(type -> type == Type.DECIMAL || type == Type.FLOATING ? dice.oneOf(type, Type.INTEGER) : type)
                .toList();
    }

    private String outputs(List<Type> types, Scope scope) {
        List<String> outputs = new ArrayList<>();
        for (Type type : types) {
            outputs.add(terms.value(type, scope, 2) + " AS o" + (outputs.size() + 1));
        }
        return String.join(", ", outputs);
    }

    private String where(Scope scope) {
        List<String> conditions = new ArrayList<>();
        for (double chance = 0.75; !scope.outer().isEmpty() && dice.chance(chance); chance = 0.25) {
            conditions.add(terms.link(scope.own(), scope.outer()));
        }
        for (double chance = conditions.isEmpty() ? 0.5 : 0.3; dice.chance(chance); chance = 0.15) {
            conditions.add(terms.condition(scope, 2));
        }
        return conditions.isEmpty()
                ? ""
                : Shrinker.optional(
                        " WHERE " + String.join(dice.chance(0.9) ? " AND " : " OR ", dice.shuffled(conditions)));
    }

    /** Adds GROUP BY and HAVING, and gives what can be read after them. */
    private Scope group(List<Type> types, Scope rows, StringBuilder clauses) {
        List<Term> values = new ArrayList<>();
        for (Term column :
                dice.shuffled(rows.own()).stream().limit(dice.below(4)).toList()) {
            values.add(
                    dice.chance(0.85)
                            ? column
                            : new Term(
                                    "NULLIF(" + column.sql() + ", "
                                            + column.type().simplest() + ")",
                                    column.type(),
                                    false));
        }
        List<String> keys = values.stream().map(Term::sql).toList();
        boolean sets = !keys.isEmpty() && dice.chance(0.4);
        // Where a correlated query has no rows, DuckDB gives one grand total at most, and NULL for its GROUPING.
        boolean correlated = !rows.outer().isEmpty();
        String list = String.join(", ", keys);
        clauses.append(" GROUP BY ")
                .append(
                        sets
                                ? Shrinker.or(groupingSets(keys, correlated ? 1 : 0), list)
                                : keys.isEmpty() ? "()" : list);
        if (sets && !correlated) {
            values.add(new Term("GROUPING(" + String.join(", ", someOf(keys, 1)) + ")", Type.INTEGER, false));
        }
        for (Type type : Scope.concat(types, List.of(Type.INTEGER))) {
            values.add(new Term(summaries.aggregate(type, rows), type, false));
        }
        // An aggregate of this query's columns belongs to it even inside a subquery.
        values.add(new Term("count(" + dice.pick(rows.own()).sql() + ")", Type.INTEGER, dice.chance(0.3)));
        Scope groups = rows.with(values);
        clauses.append(dice.chance(0.3) ? Shrinker.optional(" HAVING " + terms.condition(groups, 1)) : "");
        return groups;
    }

    private String groupingSets(List<String> keys, int leastInLast) {
        String list = String.join(", ", keys);
        return switch (dice.below(4)) {
            case 0 -> "ROLLUP (" + list + ")";
            case 1 -> "CUBE (" + list + ")";
            case 2 -> keys.get(0) + ", ROLLUP (" + String.join(", ", dice.shuffled(keys)) + ")";
            default ->
                "GROUPING SETS ((" + String.join(", ", someOf(keys, 0)) + "), (" + list + "), ("
                        + String.join(", ", someOf(keys, leastInLast)) + "))";
        };
    }

    private List<String> someOf(List<String> keys, int least) {
        return dice.shuffled(keys).subList(0, dice.between(least, keys.size()));
    }

    /** Perhaps adds QUALIFY, and gives the values with some window functions among them. */
    private Scope windows(List<Type> types, Scope rows, StringBuilder clauses) {
        // A key that shrank in one place and not in another would no longer settle the order of rows.
        Scope fixed = rows.with(rows.own().stream()
                .map(term -> new Term(Shrinker.sql(term.sql()), term.type(), term.column()))
                .toList());
        List<Term> windows = new ArrayList<>();
        for (Type type : dice.shuffled(types)) {
            windows.add(new Term(summaries.window(type, fixed, windows.isEmpty() && dice.chance(0.6)), type, false));
        }
        if (dice.chance(0.25)) {
            Term tested = dice.pick(windows);
            clauses.append(Shrinker.optional(" QUALIFY " + tested.sql() + dice.oneOf(" <= ", " = ", " > ")
                    + tested.type().literal(dice, 0)));
        }
        return rows.with(Scope.concat(
                windows, dice.shuffled(fixed.own()).stream().limit(3).toList()));
    }
}
