package dev.quern.cli;

import dev.quern.format.source.ReadOptions;
import dev.quern.sql.Sql;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read input. */
final class InputOptions {
    @Option(names = "--format", paramLabel = "NAME", description = "csv, tsv, json, parquet or avro.")
    ReadOptions.@Nullable Format format;

    @Option(
            names = "--type",
            paramLabel = "COLUMN=TYPE",
            description = "The type of a column, in place of the inferred one. May be repeated.")
    List<String> types = new ArrayList<>();

    @Option(names = "--null", paramLabel = "TEXT", description = "The text that means NULL.")
    @Nullable
    String nullText;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Of text that is not UTF-8, such as windows-1252.")
    @Nullable
    String encoding;

    @Option(names = "--separator", paramLabel = "TEXT", description = "Between fields, such as ';', '||' or tab.")
    @Nullable
    String separator;

    @Option(names = "--quote", paramLabel = "CHAR", description = "Around fields; a character, or none.")
    @Nullable
    String quote;

    @Option(names = "--skip", paramLabel = "N", description = "Lines above the header.")
    @Nullable
    Integer skipRows;

    @Option(names = "--footer", paramLabel = "N", description = "Rows at the end that are not data, such as totals.")
    @Nullable
    Integer footerRows;

    @Option(names = "--header", negatable = true, description = "Whether the first row names the columns.")
    @Nullable
    Boolean header;

    @Option(names = "--units-row", negatable = true, description = "Whether to leave out the row below the header.")
    @Nullable
    Boolean unitsRow;

    @Option(names = "--decimal", paramLabel = "MARK", description = "The decimal mark: . or ,")
    @Nullable
    String decimalMark;

    @Option(names = "--date-order", paramLabel = "ORDER", description = "dmy or mdy, for dates such as 01/02/2024.")
    ReadOptions.@Nullable DateOrder dateOrder;

    @Option(names = "--max-errors", paramLabel = "N", description = "Leave out up to N bad rows, and load the rest.")
    long maxErrors;

    @Option(
            names = "--rejects",
            paramLabel = "FILE",
            description = "Takes the bad rows, with reasons. Default: TABLE.rejects.csv.")
    @Nullable
    String rejectsPath;

    /** Fails with INVALID_PARAMETER for a value that means nothing. */
    ReadOptions options() {
        check(rejectsPath == null || maxErrors > 0, "--rejects needs --max-errors");
        check(
                encoding == null || (encoding.matches("\\p{Alnum}[\\w+.:-]*") && Charset.isSupported(encoding)),
                "there is no encoding \"%s\"; common ones are windows-1252, ISO-8859-1, UTF-16LE and Shift_JIS"
                        .formatted(encoding));
        return new ReadOptions.Builder()
                .format(format)
                .encoding(encoding)
                .separator("tab".equals(separator) || "\\t".equals(separator) ? "\t" : separator)
                .quote("none".equals(quote) ? "" : quote)
                .nullText(nullText)
                .skipRows(skipRows)
                .header(header)
                .unitsRow(unitsRow)
                .decimalMark(decimalMark)
                .dateOrder(dateOrder)
                .footerRows(footerRows)
                .types(chosenTypes())
                .maxErrors(maxErrors)
                .rejectsPath(rejectsPath)
                .build();
    }

    private Map<String, DataType> chosenTypes() {
        Map<String, DataType> chosen = new LinkedHashMap<>();
        for (String choice : types) {
            int equals = choice.lastIndexOf('=');
            check(equals > 0, "--type takes COLUMN=TYPE, not '%s'".formatted(choice));
            String column = choice.substring(0, equals).strip();
            check(
                    chosen.keySet().stream().noneMatch(earlier -> Names.same(earlier, column)),
                    "--type names column \"%s\" twice".formatted(column));
            chosen.put(column, Sql.type(choice.substring(equals + 1)));
        }
        return chosen;
    }

    private static void check(boolean condition, String otherwise) {
        if (!condition) {
            throw new QuernException(ErrorCode.INVALID_PARAMETER, otherwise);
        }
    }
}
