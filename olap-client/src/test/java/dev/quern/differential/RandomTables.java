package dev.quern.differential;

import dev.quern.differential.Scope.Named;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tiny tables full of NULLs and duplicates, one with unique keys and one with no rows, and a view of them. */
final class RandomTables {
    private static final List<Type> EVERY_TYPE =
            List.of(Type.INTEGER, Type.INTEGER, Type.TEXT, Type.DECIMAL, Type.DATE, Type.BOOLEAN, Type.FLOATING);

    /** Its first column is unique. */
    static final Named KEYED = new Named("tc", EVERY_TYPE.subList(0, 3));

    final List<String> statements = new ArrayList<>();
    private final List<Named> relations = new ArrayList<>();
    private final Dice dice;

    RandomTables(Dice dice) {
        this.dice = dice;
        add("ta", EVERY_TYPE, dice.between(5, 9), false);
        add("tb", EVERY_TYPE.subList(0, 4), dice.between(3, 7), false);
        add(KEYED.name(), KEYED.types(), dice.between(1, 5), true);
        relations.addAll(List.copyOf(relations));
        add("te", EVERY_TYPE.subList(0, 3), 0, false);
        statements.add("CREATE VIEW va (i1, i2, t3) AS "
                + dice.oneOf(
                        "SELECT ta.i1, tc.i2, tc.t3 FROM ta LEFT JOIN tc ON ta.i1 = tc.i1",
                        "SELECT i1, count(*), min(t3) FROM ta GROUP BY i1",
                        "SELECT i1, i2, t3 FROM tb UNION SELECT i2, i1, t3 FROM tc"));
        relations.add(new Named("va", EVERY_TYPE.subList(0, 3)));
    }

    /** The plainest query with columns of these types. */
    static String simplest(List<Type> types) {
        return types.stream()
                .map(type -> Type.names(EVERY_TYPE).get(EVERY_TYPE.indexOf(type)))
                .collect(Collectors.joining(", ", "SELECT ", " FROM ta"));
    }

    Scope scope() {
        return new Scope(List.of(), List.of(), relations);
    }

    private void add(String name, List<Type> types, int rowCount, boolean keyed) {
        relations.add(new Named(name, types));
        List<String> names = Type.names(types);
        statements.add(IntStream.range(0, types.size())
                .mapToObj(
                        i -> names.get(i) + (i > 0 ? " " + types.get(i).sql : keyed ? " INTEGER NOT NULL" : " INTEGER"))
                .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (", ")")));
        double nullShare = dice.oneOf(0.0, 0.2, 0.2, 0.3);
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < rowCount; row++) {
            List<String> cells = new ArrayList<>();
            for (Type type : types) {
                cells.add(keyed && cells.isEmpty() ? "" + row : type.literal(dice, nullShare));
            }
            rows.add(!keyed && row > 0 && dice.chance(0.15) ? dice.pick(rows) : "(" + String.join(", ", cells) + ")");
        }
        if (rowCount > 0) {
            statements.add("INSERT INTO " + name + " VALUES " + String.join(", ", rows));
        }
    }
}
