package dev.quern.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names with commas between them, as in the value of {@code search_path}. */
public final class NameLists {
    /** Unquoted, a name is anything without spaces or commas, such as {@code $user}. */
    private static final Pattern ITEM = Pattern.compile("\\s*+(?:\"((?:[^\"]++|\"\")*+)\"|([^\\s,\"]++))\\s*+(,|\\z)");

    private static final int MOST_CHARACTERS = 10_000;

    private NameLists() {}

    /** Empty names are left out. */
    public static Optional<List<String>> parse(String text) {
        List<String> names = new ArrayList<>();
        Matcher item = ITEM.matcher(text);
        boolean more = !text.isBlank();
        while (more) {
            if (text.length() > MOST_CHARACTERS || !item.lookingAt()) {
                return Optional.empty();
            }
            names.add(item.group(1) == null ? item.group(2) : item.group(1).replace("\"\"", "\""));
            more = !item.group(3).isEmpty();
            item.region(item.end(), text.length());
        }
        return Optional.of(names.stream().filter(name -> !name.isEmpty()).toList());
    }

    public static String print(List<String> names) {
        return names.isEmpty() ? "\"\"" : names.stream().map(Views::spell).collect(Collectors.joining(", "));
    }
}
