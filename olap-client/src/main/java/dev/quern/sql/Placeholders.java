package dev.quern.sql;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Parameters that have no values yet. As in PostgreSQL, one without a declared type takes the type that a quoted
 * literal would take in its place. Text is only the last resort, so that {@code $1 IS NULL OR id = $1} works.
 */
final class Placeholders implements Parameters {
    /** The protocol counts them in 16 bits. */
    private static final int MOST = 65_535;

    private final List<DataType> declared;
    private final List<Value.Awaited> awaited = new ArrayList<>();
    private final DataType numeric;
    private boolean guessed;

    /**
     * @param declared UNKNOWN where the type is to be inferred
     * @param numeric stands in for a decimal, whose digits come with its value
     */
    Placeholders(List<DataType> declared, DataType numeric) {
        this.declared = declared;
        this.numeric = numeric;
    }

    @Override
    public Expr value(int number) {
        if (number < 1 || number > MOST) {
            throw Parameters.missing(String.valueOf(number));
        }
        while (awaited.size() < number) {
            awaited.add(new Value.Awaited());
        }
        DataType type = known(number - 1);
        if (type.kind() != DataType.Kind.UNKNOWN) {
            return new Expr.Literal(Value.NULL, type);
        }
        guessed = true;
        return new Expr.Literal(awaited.get(number - 1), type);
    }

    private DataType known(int index) {
        DataType type = index < declared.size() ? declared.get(index) : DataType.UNKNOWN;
        if (type.kind() == DataType.Kind.UNKNOWN && index < awaited.size()) {
            type = awaited.get(index).type();
        }
        return type.elementType().kind() != DataType.Kind.DECIMAL
                ? type
                : type.isArray() ? DataType.arrayOf(numeric) : numeric;
    }

    @Override
    public boolean arePlaceholders() {
        return true;
    }

    /** Whether some expression was typed before its parameter was. */
    boolean guessed() {
        return guessed;
    }

    List<DataType> types() {
        List<DataType> types = new ArrayList<>();
        for (int i = 0; i < Math.max(declared.size(), awaited.size()); i++) {
            types.add(known(i).kind() == DataType.Kind.UNKNOWN ? DataType.VARCHAR : known(i));
        }
        return List.copyOf(types);
    }
}
