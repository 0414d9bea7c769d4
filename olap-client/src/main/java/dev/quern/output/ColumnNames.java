package dev.quern.output;

import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The names of a result's columns, for formats in which a name must tell its column from the others. */
final class ColumnNames {
    private ColumnNames() {}

    /** A name whose key is that of an earlier one gets the first free suffix of _2, _3 and so on. */
    static List<String> distinct(List<String> names, UnaryOperator<String> key) {
        Set<String> taken = names.stream().map(key).collect(Collectors.toCollection(HashSet::new));
        Set<String> seen = new HashSet<>();
        List<String> result = new ArrayList<>();
        for (String name : names) {
            String free = name;
            if (!seen.add(key.apply(name))) {
                for (int suffix = 2; !taken.add(key.apply(free)); suffix++) {
                    free = name + "_" + suffix;
                }
            }
            result.add(free);
        }
        return result;
    }

    /** The names in a file's schema, which differ in more than case, with a notice for each that is not the column's own. */
    static List<String> inSchema(List<String> names, UnaryOperator<String> spelling, Consumer<String> notices) {
        List<String> written = distinct(names.stream().map(spelling).toList(), Names::fold);
        for (int column = 0; column < names.size(); column++) {
            if (!written.get(column).equals(names.get(column))) {
                notices.accept("column %d, \"%s\", is named \"%s\" in the file"
                        .formatted(column + 1, names.get(column), written.get(column)));
            }
        }
        return written;
    }
}
