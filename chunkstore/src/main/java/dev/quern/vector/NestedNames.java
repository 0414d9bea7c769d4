package dev.quern.vector;

import dev.quern.type.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Names the flat columns that the fields of nested structs become, in the same way for every format. */
public final class NestedNames {
    private NestedNames() {}

    /** The name of a path's column, unless another path has the same: {@code address_city}. */
    public static String of(List<String> path) {
        return String.join("_", path);
    }

    /** A name for each path. Where two would have the same, the nested ones are joined by dots instead. */
    public static List<String> ofAll(List<List<String>> paths) {
        Map<String, Integer> uses = new HashMap<>();
        paths.forEach(path -> uses.merge(Names.fold(of(path)), 1, Integer::sum));
        return paths.stream()
                .map(path -> uses.getOrDefault(Names.fold(of(path)), 0) > 1 ? String.join(".", path) : of(path))
                .toList();
    }

    /** The name that a nested column has among others, which is the dotted one if another file had to give it that. */
    public static String among(String name, List<String> others) {
        return others.stream()
                .filter(other -> other.contains(".") && Names.same(other.replace('.', '_'), name))
                .findFirst()
                .orElse(name);
    }

    public static List<String> child(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
}
