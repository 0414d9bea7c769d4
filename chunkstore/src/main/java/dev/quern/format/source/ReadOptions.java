package dev.quern.format.source;

import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the user wants input to be read, as plain data. What is null is left to be found from the input.
 *
 * @param encoding the name of a character set
 * @param quote the character around a quoted field, or empty if no field is quoted
 * @param nullText the one text that means NULL
 * @param skipRows lines above the header
 * @param header whether the first row names the columns
 * @param unitsRow whether the row below the header holds units, and not data
 * @param footerRows rows at the end of each file that are not data
 * @param types by the name of the column, in any letter case
 * @param maxErrors how many bad rows may be left out
 * @param rejectsPath the local file that takes those rows, if the user named one
 */
public record ReadOptions(
        @Nullable Format format,
        @Nullable String encoding,
        @Nullable String separator,
        @Nullable String quote,
        @Nullable String nullText,
        @Nullable Integer skipRows,
        @Nullable Boolean header,
        @Nullable Boolean unitsRow,
        @Nullable String decimalMark,
        @Nullable DateOrder dateOrder,
        @Nullable Integer footerRows,
        Map<String, DataType> types,
        long maxErrors,
        @Nullable String rejectsPath) {
    public static final ReadOptions DEFAULT = new Builder().build();

    /** JSON stands for both JSON Lines and one array of objects. */
    public enum Format {
        CSV,
        TSV,
        JSON,
        PARQUET,
        AVRO;

        /** As an option spells it. */
        @Override
        public String toString() {
            return Names.fold(name());
        }
    }

    /** Which of day and month comes first in a date that ends with its year. */
    public enum DateOrder {
        DMY,
        MDY;

        /** As an option spells it. */
        @Override
        public String toString() {
            return Names.fold(name());
        }
    }

    /** Collects options by name. Those that it is not given are as in {@link #DEFAULT}. */
    public static final class Builder {
        private @Nullable Format format;
        private @Nullable String encoding;
        private @Nullable String separator;
        private @Nullable String quote;
        private @Nullable String nullText;
        private @Nullable Integer skipRows;
        private @Nullable Boolean header;
        private @Nullable Boolean unitsRow;
        private @Nullable String decimalMark;
        private @Nullable DateOrder dateOrder;
        private @Nullable Integer footerRows;
        private Map<String, DataType> types = Map.of();
        private long maxErrors;
        private @Nullable String rejectsPath;

        public Builder format(@Nullable Format value) {
            format = value;
            return this;
        }

        public Builder encoding(@Nullable String value) {
            encoding = value;
            return this;
        }

        public Builder separator(@Nullable String value) {
            separator = value;
            return this;
        }

        public Builder quote(@Nullable String value) {
            quote = value;
            return this;
        }

        public Builder nullText(@Nullable String value) {
            nullText = value;
            return this;
        }

        public Builder skipRows(@Nullable Integer value) {
            skipRows = value;
            return this;
        }

        public Builder header(@Nullable Boolean value) {
            header = value;
            return this;
        }

        public Builder unitsRow(@Nullable Boolean value) {
            unitsRow = value;
            return this;
        }

        public Builder decimalMark(@Nullable String value) {
            decimalMark = value;
            return this;
        }

        public Builder dateOrder(@Nullable DateOrder value) {
            dateOrder = value;
            return this;
        }

        public Builder footerRows(@Nullable Integer value) {
            footerRows = value;
            return this;
        }

        public Builder types(Map<String, DataType> value) {
            types = new LinkedHashMap<>(value);
            return this;
        }

        public Builder maxErrors(long value) {
            maxErrors = value;
            return this;
        }

        public Builder rejectsPath(@Nullable String value) {
            rejectsPath = value;
            return this;
        }

        public ReadOptions build() {
            return new ReadOptions(
                    format,
                    encoding,
                    separator,
                    quote,
                    nullText,
                    skipRows,
                    header,
                    unitsRow,
                    decimalMark,
                    dateOrder,
                    footerRows,
                    types,
                    maxErrors,
                    rejectsPath);
        }
    }

    /** Fails with INVALID_PARAMETER for a value that means nothing. */
    public ReadOptions {
        check(maxErrors >= 0, "--max-errors cannot be negative");
        check(skipRows == null || skipRows >= 0, "--skip cannot be negative");
        check(footerRows == null || footerRows >= 0, "--footer cannot be negative");
        check(decimalMark == null || decimalMark.matches("[.,]"), "--decimal takes a point or a comma");
    }

    private static void check(boolean condition, String otherwise) {
        if (!condition) {
            throw new QuernException(ErrorCode.INVALID_PARAMETER, otherwise);
        }
    }

    /** The type that the user chose for a column, if any. */
    public @Nullable DataType typeOf(String column) {
        for (Map.Entry<String, DataType> chosen : types.entrySet()) {
            if (Names.same(chosen.getKey(), column)) {
                return chosen.getValue();
            }
        }
        return null;
    }
}
