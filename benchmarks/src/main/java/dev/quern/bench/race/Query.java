package dev.quern.bench.race;

import dev.quern.bench.data.Template;
import dev.quern.type.Names;
import java.util.List;

/**
 * A query that both engines can run.
 *
 * @param orderedBy the result's columns that ORDER BY names
 */
public record Query(String label, Text text, List<Integer> orderedBy) {
    /** The SQL over one schema's tables. Each variant has other literals. */
    public interface Text {
        String sql(String schema, int variant);
    }

    public static List<Query> all(List<Template> templates) {
        return templates.stream()
                .map(query -> new Query(query.label(), query::sql, query.orderedBy()))
                .toList();
    }

    /** With only so many variants, which come round again. */
    public Query cycling(int variants) {
        return new Query(label, (schema, variant) -> text.sql(schema, variant % variants), orderedBy);
    }

    /** By its own label, or by that of its flight. */
    public boolean isCalled(String name) {
        return Names.fold(label + ".").startsWith(Names.fold(name + "."));
    }
}
