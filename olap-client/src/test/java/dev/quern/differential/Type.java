package dev.quern.differential;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The types of random relations. Each has few values, so that rows often match, and its sums are exact in any order. */
enum Type {
    INTEGER('i', "BIGINT", "1", "0", "2", "3", "1", "2", "(-1)", "5"),
    DECIMAL('n', "DECIMAL(9,2)", "1.00", "0.25", "2.00", "(-1.50)", "3.75"),
    TEXT('t', "VARCHAR", "'a'", "'b'", "'ab'", "''", "'B a'", "'é1'"),
    DATE('d', "DATE", "DATE '2024-02-29'", "DATE '2024-03-01'", "DATE '2023-12-31'", "DATE '1969-07-20'"),
    BOOLEAN('b', "BOOLEAN", "TRUE", "FALSE"),
    FLOATING('f', "FLOAT8", "1::FLOAT8", "0::FLOAT8", "0.25::FLOAT8", "(-2.5)::FLOAT8", "2::FLOAT8");

    /** Begins the name of each column of this type, and stands for the type in templates. */
    final char letter;

    final String sql;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> literals;

    Type(char letter, String sql, String... literals) {
        this.letter = letter;
        this.sql = sql;
        this.literals = List.of(literals);
    }

    static Type any(Dice dice) {
        return dice.chance(0.5) ? INTEGER : dice.oneOf(values());
    }

    static List<Type> some(Dice dice, int most) {
        return Stream.generate(() -> any(dice)).limit(dice.between(1, most)).toList();
    }

    static Type of(char letter) {
        return Stream.of(values())
                .filter(type -> type.letter == letter)
                .findFirst()
                .orElseThrow();
    }

    /** The names of a relation's columns. Columns of the same name have the same type, as USING needs. */
    static List<String> names(List<Type> types) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> "" + types.get(i).letter + (i + 1))
                .toList();
    }

    /** Now and then a wider or narrower type of number. */
    Type orComparable(Dice dice) {
        List<Type> numbers = List.of(INTEGER, DECIMAL, FLOATING);
        return numbers.contains(this) && dice.chance(0.15) ? dice.pick(numbers) : this;
    }

    String simplest() {
        return literals.get(0);
    }

    String literal(Dice dice, double nullShare) {
        return dice.chance(nullShare) ? "NULL::" + sql : dice.pick(literals);
    }
}
