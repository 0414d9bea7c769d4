package dev.quern.catalog;

import dev.quern.type.Field;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A row of {@code pg_attribute}, whose position counts from 1. */
record PgColumn(PgRelation relation, int position, Field field) {
    static Stream<PgColumn> of(PgRelation relation) {
        List<Field> fields = relation.fields();
        return IntStream.range(0, fields.size()).mapToObj(i -> new PgColumn(relation, i + 1, fields.get(i)));
    }

    PgTypeRow type() {
        return PgTypeRow.of(field.type());
    }

    boolean isRequired() {
        return !field.nullable() && relation.kind() == 'r';
    }
}
