package dev.quern.bench.data;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.quern.demo.Scale;
import io.trino.tpch.Distribution;
import io.trino.tpch.Distributions;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One of TPC-H's queries, numbered from 1, with parameters drawn from the ranges that the specification gives. */
public record TpchQuery(int number, Scale scale) {
    private static final String TABLE = "\\b(?:lineitem|orders|partsupp|part|customer|supplier|nation|region)\\b";

    /** Elsewhere {@code nation} is a column. */
    private static final Pattern TABLES = Pattern.compile("(?:FROM|JOIN) (?:" + TABLE + "(?: \\w\\d)?(?:, )?)+");

    /** For each query, the columns that ORDER BY names. */
    private static final List<String> ORDERS =
            List.of("01 0213 12 0 1 - 012 0 01 2 1 0 10 - 0 3012 - 43 - 0 10 0".split(" ", -1));

    /** Q15's view becomes a WITH query, so that every query is one statement. */
    public String published() {
        return String.join(") ", Tpch.statements(number))
                .replaceAll("\\s+", " ")
                .replace("CREATE OR REPLACE VIEW revenue AS", "WITH revenue AS (")
                .strip();
    }

    public String sql(String schema, int variant) {
        Map<String, String> changes = new Parameters(new SplittableRandom(variant * 100L + number)).of(number, scale);
        String text = Pattern.compile(
                        changes.keySet().stream().map(Pattern::quote).collect(joining("|")))
                .matcher(published())
                .replaceAll(found -> requireNonNull(changes.get(found.group())));
        return inSchema(schema, text);
    }

    public static String inSchema(String schema, String sql) {
        return TABLES.matcher(sql).replaceAll(list -> list.group().replaceAll(TABLE, schema + ".$0"));
    }

    public List<Integer> orderedBy() {
        return ORDERS.get(number - 1)
                .chars()
                .filter(Character::isDigit)
                .mapToObj(digit -> digit - '0')
                .toList();
    }

    private record Parameters(SplittableRandom random) {
        private static final Distributions WORDS = Distributions.getDefaultDistributions();

        /** From pieces of the published text to what replaces them. */
        Map<String, String> of(int query, Scale scale) {
            Distribution nations = WORDS.getNations();
            return switch (query) {
                case 1 -> Map.of("'90'", "'" + between(60, 120) + "'");
                case 2 ->
                    Map.of(
                            "p_size = 15",
                            "p_size = " + between(1, 50),
                            "BRASS",
                            any(WORDS.getPartTypes()).replaceFirst(".* ", ""),
                            "EUROPE",
                            any(WORDS.getRegions()));
                case 3 ->
                    Map.of(
                            "BUILDING",
                            any(WORDS.getMarketSegments()),
                            "1995-03-15",
                            LocalDate.of(1995, 3, between(1, 31)).toString());
                case 4 -> Map.of("1993-07-01", month(0, 57));
                case 5 -> Map.of("ASIA", any(WORDS.getRegions()), "1994-01-01", year());
                case 6 ->
                    Map.of(
                            "1994-01-01",
                            year(),
                            "decimal '0.06'",
                            "0.0" + between(2, 9),
                            "decimal '0.01'",
                            "0.01",
                            "< 24",
                            "< " + between(24, 25));
                case 7 -> two("FRANCE", "GERMANY", nations);
                case 8 -> {
                    int nation = random.nextInt(nations.size());
                    // The library keeps a nation's region as its weight.
                    yield Map.of(
                            "BRAZIL",
                            nations.getValue(nation),
                            "AMERICA",
                            WORDS.getRegions().getValue(nations.getWeight(nation)),
                            "ECONOMY ANODIZED STEEL",
                            any(WORDS.getPartTypes()));
                }
                case 9 -> Map.of("green", any(WORDS.getPartColors()));
                case 10 -> Map.of("1993-10-01", month(1, 24));
                case 11 ->
                    Map.of(
                            "GERMANY",
                            any(nations),
                            "0.0001",
                            String.format(Locale.ROOT, "%.10f", 0.0001 / scale.factor()));
                case 12 -> {
                    Map<String, String> changes = new HashMap<>(two("MAIL", "SHIP", WORDS.getShipModes()));
                    changes.put("1994-01-01", year());
                    yield changes;
                }
                case 13 ->
                    Map.of(
                            "special",
                            any(List.of("special", "pending", "unusual", "express")),
                            "requests",
                            any(List.of("packages", "requests", "accounts", "deposits")));
                case 14 -> Map.of("1995-09-01", month(0, 59));
                case 15 -> Map.of("1996-01-01", month(0, 57));
                case 16 ->
                    Map.of(
                            "Brand#45",
                            brand(),
                            "MEDIUM POLISHED",
                            any(WORDS.getPartTypes()).replaceFirst(" \\w+$", ""),
                            "49, 14, 23, 45, 19, 3, 36, 9",
                            different(8, 1, 50).mapToObj(String::valueOf).collect(joining(", ")));
                case 17 -> Map.of("Brand#23", brand(), "MED BOX", any(WORDS.getPartContainers()));
                case 18 -> Map.of("> 300", "> " + between(312, 315));
                case 19 ->
                    Map.of(
                            "Brand#12",
                            brand(),
                            "Brand#23",
                            brand(),
                            "Brand#34",
                            brand(),
                            quantities(1),
                            quantities(between(1, 10)),
                            quantities(10),
                            quantities(between(10, 20)),
                            quantities(20),
                            quantities(between(20, 30)));
                case 20 ->
                    Map.of(
                            "forest",
                            any(WORDS.getPartColors()),
                            "date('1994-01-01')",
                            "DATE '" + year() + "'",
                            "CANADA",
                            any(nations));
                case 21 -> Map.of("SAUDI ARABIA", any(nations));
                case 22 ->
                    Map.of(
                            "'13', '31', '23', '29', '30', '18', '17'",
                            different(7, 10, 34)
                                    .mapToObj(code -> "'" + code + "'")
                                    .collect(joining(", ")));
                default -> throw new IllegalArgumentException("TPC-H has no query " + query);
            };
        }

        private int between(int least, int most) {
            return random.nextInt(least, most + 1);
        }

        private IntStream different(int count, int least, int most) {
            return IntStream.generate(() -> between(least, most)).distinct().limit(count);
        }

        private String any(Distribution choices) {
            return any(choices.getValues());
        }

        private String any(List<String> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        private Map<String, String> two(String first, String second, Distribution choices) {
            int[] chosen = different(2, 0, choices.size() - 1).toArray();
            return Map.of(first, choices.getValue(chosen[0]), second, choices.getValue(chosen[1]));
        }

        /** Counted from January 1993. */
        private String month(int first, int last) {
            return LocalDate.of(1993, 1, 1).plusMonths(between(first, last)).toString();
        }

        private String year() {
            return between(1993, 1997) + "-01-01";
        }

        private String brand() {
            return "Brand#" + between(1, 5) + between(1, 5);
        }

        private static String quantities(int least) {
            return ">= " + least + " AND l_quantity <= " + least + " + 10";
        }
    }
}
