package dev.quern.sql;

import static java.util.Objects.requireNonNull;

import dev.quern.output.CsvStyle;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.QuernException.Position;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the values of the options that a COPY was given. */
final class GivenOptions {
    private final Map<String, Option> options = new HashMap<>();

    /** The name is in lower case. */
    record Option(String name, Position position, List<Lexeme> values) {
        String text() {
            if (values.size() != 1) {
                throw wrong("takes one value.");
            }
            return values.get(0).image;
        }

        QuernException wrong(String complaint) {
            return new QuernException(ErrorCode.INVALID_PARAMETER, name.toUpperCase(Locale.ROOT) + " " + complaint)
                    .at(position);
        }
    }

    /** @param statement the form of COPY, as errors call it */
    GivenOptions(List<Option> given, List<String> known, String statement) {
        for (Option option : given) {
            if (!known.contains(option.name())) {
                throw option.wrong("is not an option of " + statement + "." + Names.suggestion(option.name(), known));
            } else if (options.put(option.name(), option) != null) {
                throw option.wrong("is given twice.");
            }
        }
    }

    @Nullable
    Option get(String name) {
        return options.get(name);
    }

    boolean isOn(String name, boolean usual) {
        Option option = options.get(name);
        if (option == null) {
            return usual;
        }
        return option.values().isEmpty()
                || switch (Names.fold(option.text())) {
                    case "true", "on", "1" -> true;
                    case "false", "off", "0" -> false;
                    default -> throw option.wrong("must be true or false, not \"%s\".".formatted(option.text()));
                };
    }

    CsvStyle style(char usualDelimiter, String usualNull, List<String> columns) {
        char delimiter = character("delimiter", usualDelimiter);
        char quote = character("quote", CsvStyle.DEFAULT.quote());
        if (delimiter == quote) {
            throw requireNonNull(options.getOrDefault("quote", options.get("delimiter")))
                    .wrong("makes the delimiter and the quote the same character.");
        }
        Option nulls = options.get("null");
        if (nulls != null
                && nulls.text().chars().anyMatch(c -> c == delimiter || c == quote || c == '\n' || c == '\r')) {
            throw nulls.wrong("cannot hold the delimiter, the quote or a line break.");
        }
        return new CsvStyle(
                delimiter,
                quote,
                nulls == null ? usualNull : nulls.text(),
                positions("force_quote", columns),
                encoding());
    }

    char character(String name, char usual) {
        Option option = options.get(name);
        if (option == null) {
            return usual;
        } else if (option.text().length() != 1 || "\r\n\0".contains(option.text())) {
            throw option.wrong("must be one character, and no line break. A tab is written E'\\t'.");
        }
        return option.text().charAt(0);
    }

    /** Of the columns that an option lists. */
    Set<Integer> positions(String listing, List<String> columns) {
        Option option = options.get(listing);
        Set<Integer> positions = new HashSet<>();
        if (option != null && option.values().isEmpty()) {
            throw option.wrong("takes * or a list of columns.");
        }
        for (Lexeme name : option == null ? List.<Lexeme>of() : option.values()) {
            List<Integer> found = IntStream.range(0, columns.size())
                    .filter(column -> name.keyword.equals("*") || Names.same(columns.get(column), name.image))
                    .boxed()
                    .toList();
            if (found.isEmpty()) {
                throw new QuernException(
                                ErrorCode.UNKNOWN_COLUMN,
                                "there is no column \"%s\".%s"
                                        .formatted(name.image, Names.suggestion(name.image, columns)))
                        .at(name.position());
            }
            positions.addAll(found);
        }
        return positions;
    }

    /** By Java's names, and by PostgreSQL's for the code pages of Windows. */
    private Charset encoding() {
        Option option = options.get("encoding");
        if (option == null) {
            return CsvStyle.DEFAULT.encoding();
        }
        try {
            Charset charset = Charset.forName(option.text().replaceFirst("(?i)^win(?=\\d)", "windows-"));
            if (charset.canEncode()) {
                return charset;
            }
        } catch (IllegalArgumentException unknown) {
            // It is refused as one that can only be read is.
        }
        throw option.wrong("must be a name such as UTF8, LATIN1 or WIN1252, not \"%s\".".formatted(option.text()));
    }
}
