package dev.quern.bench.data;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the queries in {@code dashboard.sql}, such as {@code windows.3}: the third under that heading. */
public record ShopQuery(String label, String template) {
    private static final Pattern TABLE =
            Pattern.compile("\\b(sales|products|stores|customers|calendar|promotions|targets)\\b");
    private static final Pattern LITERAL = Pattern.compile("\\{(\\w+)}");
    private static final Pattern LAST_ORDER = Pattern.compile("ORDER BY (\\d(?:[\\d, ]|DESC)*)(?:LIMIT [^()]*)?$");

    public static List<ShopQuery> all() {
        List<ShopQuery> queries = new ArrayList<>();
        String flight = "";
        int number = 0;
        for (String line :
                Resources.text(ShopQuery.class, "dashboard.sql").lines().toList()) {
            if (line.startsWith("-- # ")) {
                flight = line.substring("-- # ".length());
                number = 0;
            } else if (!line.isEmpty() && !line.startsWith("--")) {
                queries.add(new ShopQuery(flight + "." + ++number, line));
            }
        }
        return queries;
    }

    /** Each variant has other literals than the one before. */
    public String sql(String schema, int variant) {
        return LITERAL.matcher(TABLE.matcher(template).replaceAll(Matcher.quoteReplacement(schema) + ".$1"))
                .replaceAll(name -> literal(name.group(1), variant + Math.floorMod(label.hashCode(), 60)));
    }

    /** The columns of the last ORDER BY, from 0. */
    public List<Integer> orderedBy() {
        Matcher order = LAST_ORDER.matcher(template);
        return order.find()
                ? Pattern.compile("\\D+")
                        .splitAsStream(order.group(1))
                        .map(ordinal -> Integer.parseInt(ordinal) - 1)
                        .toList()
                : List.of();
    }

    private static String literal(String name, int turn) {
        return switch (name) {
            case "year" -> String.valueOf(2021 + turn % 4);
            case "month" -> "DATE '" + Shop.FIRST_DAY.plusMonths(13 + turn * 7L % 44) + "'";
            case "day" -> "DATE '" + Shop.FIRST_DAY.plusDays(400 + turn * 97L % 1_300) + "'";
            case "region" -> text(Shop.REGIONS, turn);
            case "category" -> text(Shop.CATEGORIES, turn);
            case "channel" -> text(Shop.CHANNELS, turn);
            case "segment" -> text(Shop.SEGMENTS, turn);
            case "country" -> text(Shop.COUNTRIES, turn);
            case "id" -> String.valueOf(1 + turn * 7 % Shop.STORES);
            case "n" -> String.valueOf(5 + turn % 11);
            case "few" -> String.valueOf(2 + turn % 5);
            case "amount" -> String.valueOf(200 + turn * 37 % 400);
            default -> throw new IllegalArgumentException("there is no literal called " + name);
        };
    }

    private static String text(List<String> choices, int turn) {
        return "'" + choices.get(turn % choices.size()) + "'";
    }
}
