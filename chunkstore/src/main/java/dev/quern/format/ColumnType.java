package dev.quern.format;

import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds one type for a column of a new table, from the types that files state and from the text of the others. */
final class ColumnType {
    private final String name;
    private final @Nullable DataType declared;
    private final @Nullable DataType current;
    private final TextProfile texts;
    private @Nullable DataType type;
    private String origin = "";

    ColumnType(String name) {
        this(name, null, null);
    }

    ColumnType(String name, @Nullable DataType declared, @Nullable DataType current) {
        this.name = name;
        this.declared = declared;
        this.current = current;
        this.texts = new TextProfile(name);
    }

    /** The type that the table or the user has fixed. Values must fit it, and the profile is not asked for one. */
    @Nullable
    DataType declared() {
        return declared;
    }

    /** The type that earlier loads inferred for the table's column, which may widen. Null if it holds no value yet. */
    @Nullable
    DataType current() {
        return current;
    }

    TextProfile texts() {
        return texts;
    }

    /** Takes a type that a file states, or that its values other than texts need. */
    synchronized void add(DataType other, String location) {
        DataType common = type == null ? other : common(type, other);
        if (common == null) {
            throw new QuernException(
                    ErrorCode.TYPE_MISMATCH,
                    "column \"%s\" is %s in %s but %s in %s; create the table first, with the type that you want"
                            .formatted(name, type, origin, other, location));
        } else if (!common.equals(type)) {
            type = common;
            origin = location;
        }
    }

    DataType decide(Consumer<String> notices) {
        DataType inferred = texts.type(notices);
        if (inferred != null) {
            add(inferred, "the CSV input");
        }
        return type == null ? DataType.VARCHAR : type;
    }

    private static @Nullable DataType common(DataType left, DataType right) {
        if (left.equals(right)) {
            return left;
        } else if (left.isInteger() && right.isInteger()) {
            return DataType.BIGINT;
        } else if (left.isNumeric() && right.isNumeric()) {
            if (left.physical() == PhysicalType.DOUBLE || right.physical() == PhysicalType.DOUBLE) {
                return DataType.DOUBLE;
            }
            int scale = Math.max(left.scale(), right.scale());
            int precision = Math.max(wholeDigits(left), wholeDigits(right)) + scale;
            return DataType.decimal(Math.min(precision, DataType.MAX_PRECISION), scale);
        }
        return Set.of(left, right).equals(Set.of(DataType.DATE, DataType.TIMESTAMP)) ? DataType.TIMESTAMP : null;
    }

    private static int wholeDigits(DataType type) {
        return switch (type.kind()) {
            case INTEGER -> 10;
            case BIGINT -> 19;
            default -> type.precision() - type.scale();
        };
    }
}
