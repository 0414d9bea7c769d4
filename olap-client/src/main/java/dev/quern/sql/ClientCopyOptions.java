package dev.quern.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quern.output.CsvStyle;
import dev.quern.sql.CopyFormat.Header;
import dev.quern.sql.CopyFormat.Kind;
import dev.quern.sql.GivenOptions.Option;
import dev.quern.type.Names;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Checks the options of COPY from or to a client, whose defaults are all PostgreSQL's. */
final class ClientCopyOptions {
    private static final List<String> OF_LINES = List.of("header", "delimiter", "null", "encoding");
    private static final List<String> CHARACTERS = List.of("delimiter", "quote", "escape");

    /** After a backslash these mean something else. */
    private static final String ESCAPE_LETTERS = "\\.abcdefghijklmnopqrstuvwxyz0123456789";

    private ClientCopyOptions() {}

    static CopyFormat ofInput(List<Option> given, List<String> columns) {
        return format(
                given, List.of("quote", "escape", "force_null", "force_not_null"), "COPY ... FROM STDIN", columns);
    }

    static CopyFormat ofOutput(List<Option> given, List<String> columns) {
        CopyFormat format = format(given, List.of("quote", "escape", "force_quote"), "COPY ... TO STDOUT", columns);
        for (Option option : given) {
            if (option.name().equals("header") && format.header() == Header.MATCH) {
                throw option.wrong("MATCH is only for COPY ... FROM.");
            }
        }
        return format;
    }

    private static CopyFormat format(List<Option> given, List<String> ofCsv, String statement, List<String> columns) {
        List<String> known = Stream.of(List.of("format", "freeze"), OF_LINES, ofCsv)
                .flatMap(List::stream)
                .toList();
        GivenOptions options = new GivenOptions(given, known, statement);
        Kind kind = kind(options);
        for (Option option : given) {
            if ((kind != Kind.CSV && ofCsv.contains(option.name()))
                    || (kind == Kind.BINARY && OF_LINES.contains(option.name()))) {
                throw option.wrong("does not apply to the format %s.".formatted(Names.fold(kind.name())));
            }
            check(option, kind);
        }
        CsvStyle style = kind == Kind.CSV ? options.style(',', "", columns) : options.style('\t', "\\N", columns);
        Option encoding = options.get("encoding");
        if (encoding != null && !Arrays.equals("\n".getBytes(style.encoding()), "\n".getBytes(UTF_8))) {
            throw encoding.wrong("must be one that extends ASCII, not \"%s\".".formatted(encoding.text()));
        }
        return new CopyFormat(
                kind,
                header(options),
                style,
                options.character("escape", style.quote()),
                options.positions("force_null", columns),
                options.positions("force_not_null", columns));
    }

    private static void check(Option option, Kind kind) {
        if (CHARACTERS.contains(option.name()) && option.text().chars().anyMatch(c -> c > Byte.MAX_VALUE)) {
            throw option.wrong("must be an ASCII character.");
        } else if (kind == Kind.TEXT
                && option.name().equals("delimiter")
                && option.text().chars().anyMatch(c -> ESCAPE_LETTERS.indexOf(c) >= 0)) {
            throw option.wrong(
                    "cannot be \"%s\" in the format text. A tab is written E'\\t'.".formatted(option.text()));
        }
    }

    private static Kind kind(GivenOptions options) {
        Option option = options.get("format");
        return option == null
                ? Kind.TEXT
                : Arrays.stream(Kind.values())
                        .filter(kind -> Names.same(kind.name(), option.text()))
                        .findFirst()
                        .orElseThrow(() -> option.wrong(
                                "must be text, csv or binary for a client, not \"%s\".".formatted(option.text())));
    }

    private static Header header(GivenOptions options) {
        Option option = options.get("header");
        if (option != null && !option.values().isEmpty() && Names.same(option.text(), "match")) {
            return Header.MATCH;
        }
        return options.isOn("header", false) ? Header.PRESENT : Header.NONE;
    }
}
