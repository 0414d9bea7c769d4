package dev.quern.ask;

import dev.quern.star.Attribute;
import dev.quern.star.NameWords;
import dev.quern.star.Role;
import dev.quern.type.DataType;
import dev.quern.type.Names;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the names and bounds of columns tell of them. */
final class Columns {

    private static final double MOST_COLUMNS = 0.67;
    private static final Set<String> KEYS = Set.of("id", "key", "sk", "fk", "code", "number", "no");
    private static final Set<String> LABELS = Set.of("year", "month", "quarter", "zip", "zipcode");

    private static final Map<String, String> ABBREVIATIONS = Map.ofEntries(
            Map.entry("qty", "quantity"),
            Map.entry("amt", "amount"),
            Map.entry("num", "number"),
            Map.entry("avg", "average"),
            Map.entry("pct", "percent"),
            Map.entry("cust", "customer"),
            Map.entry("prod", "product"),
            Map.entry("dept", "department"),
            Map.entry("dest", "destination"),
            Map.entry("dep", "departure"),
            Map.entry("arr", "arrival"));

    private Columns() {}

    /** Those of {@link NameWords}, and two signs that people say. */
    static List<String> words(String name) {
        return NameWords.of(name.replace("%", " percent ").replace("#", " number "));
    }

    /** Without a prefix, such as {@code c_}, that most columns of its table have. */
    static List<String> words(Attribute column) {
        return words(NameWords.withoutPrefix(column, MOST_COLUMNS));
    }

    static List<String> spelledOut(List<String> words) {
        List<String> full = new ArrayList<>(words);
        full.replaceAll(word -> ABBREVIATIONS.getOrDefault(word, word));
        return full;
    }

    static boolean isKeyWord(String word) {
        return KEYS.contains(word);
    }

    /** A number that it makes sense to add, as a key or a year does not. */
    static boolean isAmount(Attribute column) {
        List<String> words = words(column);
        String last = words.isEmpty() ? "" : words.get(words.size() - 1);
        return column.type().isNumeric()
                && !column.isKey()
                && !(column.type().isInteger()
                        && (isKeyWord(last) || LABELS.contains(last) || last.endsWith("key") || isDate(column)));
    }

    /** A date, a timestamp, or a number such as 19970305. */
    static boolean isDate(Attribute column) {
        return column.type().hasDate() || TimePart.DAY_KEY.stemOf(column).isPresent();
    }

    /** A boolean, or an integer that is only ever 0 or 1. */
    static boolean isFlag(Attribute column) {
        if (!column.type().isInteger()) {
            return column.type().kind() == DataType.Kind.BOOLEAN;
        }
        return column.bounds().lower() instanceof Value.OfLong lower
                && column.bounds().upper() instanceof Value.OfLong upper
                && lower.value() == 0
                && upper.value() <= 1;
    }

    /** Whether it tells how something was sent or paid. */
    static boolean isMeans(Attribute column) {
        return column.column().matches("(?i).*(mode|method)");
    }

    static boolean isText(Attribute column) {
        return column.type().kind() == DataType.Kind.VARCHAR;
    }

    /** The column on the near side of the link that joins on this one, or else itself. */
    static Attribute nearest(Attribute column) {
        Role role = column.role();
        return role.referenced().size() == 1 && Names.same(role.referenced().get(0), column.column())
                ? nearest(named(role.parent().orElseThrow(), role.keys().get(0)))
                : column;
    }

    static Attribute named(Role role, String name) {
        return role.attribute(name).orElseThrow();
    }
}
