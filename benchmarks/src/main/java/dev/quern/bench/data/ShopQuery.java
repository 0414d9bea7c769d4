package dev.quern.bench.data;

import java.util.List;

/** The queries in {@code dashboard.sql}. */
public final class ShopQuery {
    private static final List<String> TABLES =
            List.of("sales", "products", "stores", "customers", "calendar", "promotions", "targets");

    private ShopQuery() {}

    public static List<Template> all() {
        return Template.read("dashboard.sql", new Template.Blanks(TABLES, ShopQuery::literal));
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
