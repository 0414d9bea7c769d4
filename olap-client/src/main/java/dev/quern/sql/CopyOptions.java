package dev.quern.sql;

import static java.util.Objects.requireNonNull;

import dev.quern.output.CsvStyle;
import dev.quern.output.FileCompression;
import dev.quern.output.FileFormat;
import dev.quern.output.ResultFile;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.QuernException.Position;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the options of COPY against each other, and against what the path's suffix says. */
final class CopyOptions {
    private static final List<String> CSV_OPTIONS =
            List.of("delimiter", "null", "quote", "escape", "force_quote", "encoding");
    private static final List<String> KNOWN = Stream.concat(
                    Stream.of("format", "header", "compression", "sheet"), CSV_OPTIONS.stream())
            .toList();
    private static final String FORMATS = "csv, tsv, jsonl, json, parquet, avro or xlsx";
    private static final Pattern SHEET_NAME = Pattern.compile("(?!')[^\\[\\]:*?/\\\\\\p{Cntrl}]+(?<!')");
    private static final int MAX_SHEET_NAME = 31;

    private final Lexeme path;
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

    CopyOptions(Lexeme path, List<Option> given) {
        this.path = path;
        for (Option option : given) {
            if (!KNOWN.contains(option.name())) {
                throw option.wrong("is not an option of COPY ... TO." + Names.suggestion(option.name(), KNOWN));
            } else if (options.put(option.name(), option) != null) {
                throw option.wrong("is given twice.");
            }
        }
    }

    ResultFile file(List<String> columns) {
        FileCompression bySuffix = FileCompression.of(path.image);
        String name =
                path.image.substring(0, path.image.length() - bySuffix.suffix().length());
        FileFormat named = name.contains(".")
                ? FileFormat.named(name.substring(name.lastIndexOf('.') + 1)).orElse(null)
                : null;
        FileFormat format = format(named);
        CSV_OPTIONS.forEach(option -> allowIf(option, format, FileFormat::isDelimited));
        allowIf("header", format, which -> which.isDelimited() || which == FileFormat.XLSX);
        allowIf("compression", format, which -> which.isText() || which == FileFormat.AVRO);
        allowIf("sheet", format, which -> which == FileFormat.XLSX);
        char delimiter = format == FileFormat.TSV || named == FileFormat.TSV ? '\t' : ',';
        return new ResultFile(
                path.image, format, compression(format, bySuffix), header(), csv(delimiter, columns), sheet());
    }

    private FileFormat format(@Nullable FileFormat named) {
        Option option = options.get("format");
        if (option == null) {
            if (named == null) {
                throw wrongPath("does not end in the name of a format. Add (FORMAT f), with " + FORMATS + ".");
            }
            return named;
        } else if (Names.same(option.text(), "text") || Names.same(option.text(), "binary")) {
            throw new QuernException(
                            ErrorCode.NOT_SUPPORTED,
                            "PostgreSQL's own %s format is not supported. Use %s."
                                    .formatted(Names.fold(option.text()), FORMATS))
                    .at(option.position());
        }
        return FileFormat.named(option.text())
                .orElseThrow(() -> option.wrong("must be %s, not \"%s\".".formatted(FORMATS, option.text())));
    }

    private QuernException wrongPath(String complaint) {
        return new QuernException(ErrorCode.INVALID_PARAMETER, "'" + path.image + "' " + complaint).at(path.position());
    }

    private void allowIf(String name, FileFormat format, Predicate<FileFormat> applies) {
        Option option = options.get(name);
        if (option != null && !applies.test(format)) {
            throw option.wrong("does not apply to the format " + format + ".");
        }
    }

    private FileCompression compression(FileFormat format, FileCompression bySuffix) {
        Option option = options.get("compression");
        if (!format.isText() && bySuffix != FileCompression.NONE) {
            throw wrongPath("ends in %s, but %s is compressed inside the file. Leave that suffix out."
                    .formatted(bySuffix.suffix(), format));
        } else if (option == null) {
            return format == FileFormat.AVRO ? FileCompression.SNAPPY : bySuffix;
        }
        List<FileCompression> choices = Arrays.stream(FileCompression.values())
                .filter(choice -> choice != FileCompression.SNAPPY || format == FileFormat.AVRO)
                .toList();
        String wanted = format == FileFormat.AVRO && Names.same(option.text(), "deflate") ? "gzip" : option.text();
        FileCompression chosen = choices.stream()
                .filter(choice -> Names.same(choice.name(), wanted))
                .findFirst()
                .orElseThrow(() -> option.wrong("must be one of %s, not \"%s\".".formatted(choices, wanted)));
        if (bySuffix != FileCompression.NONE && chosen != bySuffix) {
            throw option.wrong("is %s, but the path ends in %s.".formatted(chosen, bySuffix.suffix()));
        }
        return chosen;
    }

    private boolean header() {
        Option option = options.get("header");
        return option == null
                || option.values().isEmpty()
                || switch (Names.fold(option.text())) {
                    case "true", "on", "1" -> true;
                    case "false", "off", "0" -> false;
                    default -> throw option.wrong("must be true or false, not \"%s\".".formatted(option.text()));
                };
    }

    private String sheet() {
        Option option = options.get("sheet");
        if (option != null
                && (option.text().length() > MAX_SHEET_NAME
                        || !SHEET_NAME.matcher(option.text()).matches())) {
            throw option.wrong("must have 1 to 31 characters, none of []:*?/\\, and no apostrophe at either end.");
        }
        return option == null ? "Sheet1" : option.text();
    }

    private CsvStyle csv(char usualDelimiter, List<String> columns) {
        char delimiter = character("delimiter", usualDelimiter);
        char quote = character("quote", CsvStyle.DEFAULT.quote());
        if (delimiter == quote) {
            throw requireNonNull(options.getOrDefault("quote", options.get("delimiter")))
                    .wrong("makes the delimiter and the quote the same character.");
        } else if (character("escape", quote) != quote) {
            throw Errors.unsupported(
                    requireNonNull(options.get("escape")).position(), "an ESCAPE other than the quote");
        }
        Option nulls = options.get("null");
        if (nulls != null
                && nulls.text().chars().anyMatch(c -> c == delimiter || c == quote || c == '\n' || c == '\r')) {
            throw nulls.wrong("cannot hold the delimiter, the quote or a line break.");
        }
        return new CsvStyle(delimiter, quote, nulls == null ? "" : nulls.text(), forceQuote(columns), encoding());
    }

    private char character(String name, char usual) {
        Option option = options.get(name);
        if (option == null) {
            return usual;
        } else if (option.text().length() != 1 || "\r\n\0".contains(option.text())) {
            throw option.wrong("must be one character, and no line break. A tab is written E'\\t'.");
        }
        return option.text().charAt(0);
    }

    private Set<Integer> forceQuote(List<String> columns) {
        Option option = options.get("force_quote");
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
                                "the result has no column \"%s\".%s"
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
