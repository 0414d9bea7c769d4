package dev.quern.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PermissionsTest {
    /** Without a rule a kind is safe, but probably stricter than its author meant. */
    @Test
    void everyKindOfStatementHasARule() {
        assertThat(Permissions.kinds()).containsAll(kinds(Statement.class).toList());
    }

    private static Stream<Class<?>> kinds(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(PermissionsTest::kinds)
                : Stream.of(type);
    }
}
