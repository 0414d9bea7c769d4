package dev.quern.differential;

import dev.quern.differential.RandomStar.Column;
import dev.quern.differential.RandomStar.Link;
import dev.quern.differential.RandomStar.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random query over a star. If {@code ordered}, it sorts by every column, so that its row order is determined.
 *
 * @param forDuckDb the same, with JOIN in place of commas. Without its optimiser DuckDB would build the whole cross product.
 */
record RandomQuery(String sql, String forDuckDb, boolean ordered) {
    private record From(String sql, String forDuckDb) {}

    static RandomQuery of(Dice dice, RandomStar star) {
        List<Column> columns = new ArrayList<>(star.fact.columns());
        List<String> conditions = new ArrayList<>();
        From from = dice.chance(0.4) ? commaJoins(dice, star, columns, conditions) : explicitJoins(dice, star, columns);
        RandomExpressions expressions = new RandomExpressions(dice, columns);
        conditions.addAll(some(dice.oneOf(0, 1, 1, 2, 3), () -> expressions.condition(2)));
        String rest = clause(" WHERE ", " AND ", dice.shuffled(conditions));

        List<String> outputs = new ArrayList<>();
        String select;
        if (dice.chance(0.25)) {
            outputs.addAll(some(dice.between(1, 4), expressions::value));
            select = dice.oneOf("SELECT ", "SELECT DISTINCT ") + String.join(", ", outputs);
        } else {
            int keys = dice.below(4);
            outputs.addAll(some(keys, expressions::value));
            outputs.addAll(some(dice.between(1, 4), expressions::aggregate));
            List<String> ordinals =
                    IntStream.rangeClosed(1, keys).mapToObj(String::valueOf).toList();
            select = "SELECT " + String.join(", ", outputs);
            rest += clause(" GROUP BY ", ", ", ordinals)
                    + (dice.chance(0.2) ? " HAVING count(*) > " + dice.below(4) : "");
        }
        // Two averages that differ only in their last digit could sort either way.
        boolean ordered = dice.chance(0.5) && !select.contains("avg(");
        rest += ordered ? orderByAll(dice, outputs.size()) : "";
        return new RandomQuery(
                select + " FROM " + from.sql() + rest, select + " FROM " + from.forDuckDb() + rest, ordered);
    }

    private static From commaJoins(Dice dice, RandomStar star, List<Column> columns, List<String> conditions) {
        List<String> names = new ArrayList<>(List.of(star.fact.name()));
        StringBuilder joins = new StringBuilder(star.fact.name());
        for (Link link : someLinks(dice, star)) {
            names.add(link.dimension().name());
            columns.addAll(link.dimension().columns());
            String match = keysMatch(dice, link);
            conditions.add(match);
            joins.append(" JOIN ")
                    .append(link.dimension().name())
                    .append(" ON ")
                    .append(match);
        }
        return new From(String.join(", ", dice.shuffled(names)), joins.toString());
    }

    private static From explicitJoins(Dice dice, RandomStar star, List<Column> columns) {
        StringBuilder from = new StringBuilder(relation(dice, star.fact));
        for (Link link : someLinks(dice, star)) {
            columns.addAll(link.dimension().columns());
            from.append(dice.oneOf(" JOIN ", " JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN "))
                    .append(relation(dice, link.dimension()))
                    .append(" ON ")
                    .append(keysMatch(dice, link));
            if (dice.chance(0.3)) {
                from.append(" AND ").append(new RandomExpressions(dice, columns).condition(1));
            }
        }
        return new From(from.toString(), from.toString());
    }

    private static String relation(Dice dice, Table table) {
        if (dice.chance(0.85)) {
            return table.name();
        }
        String filter = new RandomExpressions(dice, table.columns()).condition(1);
        return "(SELECT " + dice.oneOf("", "DISTINCT ") + "* FROM " + table.name() + " WHERE " + filter + ") AS "
                + table.name();
    }

    private static List<Link> someLinks(Dice dice, RandomStar star) {
        Set<Table> joined = new HashSet<>(Set.of(star.fact));
        List<Link> links = new ArrayList<>();
        for (Link link : star.links) {
            if (joined.contains(link.parent()) && dice.chance(0.55)) {
                joined.add(link.dimension());
                links.add(link);
            }
        }
        return links;
    }

    private static String keysMatch(Dice dice, Link link) {
        String operator = dice.chance(0.1) ? " IS NOT DISTINCT FROM " : " = ";
        return "(" + link.reference().name() + operator
                + link.dimension().columns().get(0).name() + ")";
    }

    private static String orderByAll(Dice dice, int width) {
        List<String> keys = IntStream.rangeClosed(1, width)
                .mapToObj(i -> i + dice.oneOf("", " DESC") + dice.oneOf(" NULLS FIRST", " NULLS LAST"))
                .toList();
        return clause(" ORDER BY ", ", ", dice.shuffled(keys))
                + dice.oneOf("", "", " LIMIT 1", " LIMIT 7", " LIMIT 40 OFFSET 3", " OFFSET 5");
    }

    private static List<String> some(int count, Supplier<String> maker) {
        return Stream.generate(maker).limit(count).toList();
    }

    private static String clause(String keyword, String separator, List<String> items) {
        return items.isEmpty() ? "" : keyword + String.join(separator, items);
    }
}
