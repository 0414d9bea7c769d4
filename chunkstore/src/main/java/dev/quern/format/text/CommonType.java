package dev.quern.format.text;

import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.PhysicalType;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The type that holds several sets of values, with no digit lost. */
public final class CommonType {
    private CommonType() {}

    /** Where the type of some values comes from. */
    public enum Basis {
        /** A file states it. Finding the digits means reading the column. */
        STATED,
        /** It was inferred from text, with room to spare. */
        TEXT,
        /** It is that of the rows that the table has. */
        TABLE
    }

    /**
     * Some of the values of one column.
     *
     * @param origin for messages
     * @param digits of the values themselves, which may be far fewer than the type allows
     */
    public record Part(DataType type, Basis basis, String origin, Supplier<Digits> digits) {
        boolean isFloating() {
            return type.physical() == PhysicalType.DOUBLE;
        }
    }

    /** Null if there is none. */
    static @Nullable DataType of(List<Part> parts) {
        Set<DataType> types = parts.stream().map(Part::type).collect(Collectors.toSet());
        if (types.size() == 1) {
            return parts.get(0).type;
        } else if (types.stream().allMatch(DataType::isInteger)) {
            return DataType.BIGINT;
        } else if (types.stream().allMatch(DataType::isNumeric)) {
            return ofNumbers(parts);
        } else if (types.equals(Set.of(DataType.DATE, DataType.TIMESTAMP))) {
            return DataType.TIMESTAMP;
        }
        boolean allText =
                parts.stream().allMatch(part -> part.basis == Basis.TEXT || part.type.equals(DataType.VARCHAR));
        return allText ? DataType.VARCHAR : null;
    }

    private static @Nullable DataType ofNumbers(List<Part> parts) {
        List<Part> exact = parts.stream().filter(part -> !part.isFloating()).toList();
        boolean stored = exact.stream().anyMatch(part -> part.basis == Basis.TABLE);
        if (exact.size() == parts.size()) {
            DataType stated = stored ? null : decimal(parts, CommonType::stated);
            return stated != null ? stated : decimal(parts, CommonType::actual);
        } else if (exact.stream().allMatch(part -> part.type.equals(DataType.INTEGER))) {
            // Programs write doubles for whole numbers of which some are missing.
            return stored && DataType.INTEGER.equals(decimal(parts, CommonType::actual))
                    ? DataType.INTEGER
                    : DataType.DOUBLE;
        }
        boolean fitsDouble = exact.stream()
                .allMatch(part ->
                        !part.type.equals(DataType.BIGINT) && actual(part).precision() <= Decimals.DOUBLE_DIGITS);
        // Amounts that a table holds exactly stay exact if they can, since their sums would change otherwise.
        DataType decimal = fitsDouble && !stored ? null : decimal(parts, CommonType::actual);
        return decimal == null && fitsDouble ? DataType.DOUBLE : decimal;
    }

    private static Digits stated(Part part) {
        return part.basis == Basis.STATED ? Digits.of(part.type) : actual(part);
    }

    /** A decimal keeps its scale, even if no value needs it. */
    private static Digits actual(Part part) {
        return part.digits.get().and(new Digits(0, part.type.scale()));
    }

    private static @Nullable DataType decimal(List<Part> parts, Function<Part, Digits> digitsOf) {
        Digits digits = parts.stream().map(digitsOf).reduce(Digits.NONE, Digits::and);
        if (digits.precision() > DataType.MAX_PRECISION) {
            return null;
        }
        int precision = digits.precision();
        boolean roomy = false;
        for (Part part : parts) {
            if (part.basis == Basis.TABLE && holds(part.type, digits)) {
                return part.type;
            }
            precision = Math.max(precision, part.type.precision());
            roomy |= part.basis != Basis.STATED || part.isFloating();
        }
        if (roomy) {
            precision =
                    precision <= DataType.MAX_SHORT_PRECISION ? DataType.MAX_SHORT_PRECISION : DataType.MAX_PRECISION;
        }
        return DataType.decimal(Math.max(1, precision), digits.scale());
    }

    private static boolean holds(DataType type, Digits digits) {
        Digits room = Digits.of(type);
        // An integer type holds only some of the numbers that have as many digits as its largest.
        return digits.scale() <= room.scale() && digits.whole() <= room.whole() - (type.isInteger() ? 1 : 0);
    }
}
