package dev.quern.differential;

import java.util.function.Predicate;

/**
 * Cuts a failing query down. The generator marks each part that could be simpler, as {@code «part¦simpler»}, and
 * marks nest. No such change may make an answer depend on the order of rows.
 */
final class Shrinker {
    private Shrinker() {}

    /** The simpler text has no marks. */
    static String or(String part, String simpler) {
        return part.equals(simpler) ? part : "«" + part + "¦" + simpler + "»";
    }

    static String optional(String part) {
        return or(part, "");
    }

    /** The SQL, with no part simplified. */
    static String sql(String marked) {
        return marked.replaceAll("«|¦[^»]*»", "");
    }

    static String shrink(String marked, Predicate<String> fails) {
        String smallest = marked;
        for (String before = ""; !before.equals(smallest); ) {
            before = smallest;
            for (int start = smallest.indexOf('«'); start >= 0; start = smallest.indexOf('«', start + 1)) {
                int end = end(smallest, start);
                int bar = smallest.lastIndexOf('¦', end);
                String part = smallest.substring(start + 1, bar);
                String simpler =
                        smallest.substring(0, start) + smallest.substring(bar + 1, end) + smallest.substring(end + 1);
                if (sql(part).matches("\\(*(SELECT|WITH) .*") && fails.test(sql(part))) {
                    smallest = part;
                    break;
                } else if (fails.test(sql(simpler))) {
                    smallest = simpler;
                    start--;
                }
            }
        }
        return sql(smallest);
    }

    private static int end(String marked, int start) {
        int at = start;
        for (int depth = 1; depth > 0; ) {
            char next = marked.charAt(++at);
            depth += next == '«' ? 1 : next == '»' ? -1 : 0;
        }
        return at;
    }
}
