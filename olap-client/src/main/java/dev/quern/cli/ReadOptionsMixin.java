package dev.quern.cli;

import dev.quern.format.ReadOptions;
import dev.quern.output.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read input. */
final class ReadOptionsMixin {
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

    @Option(names = "--separator", paramLabel = "CHAR", description = "Between fields; a character, or tab.")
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
        return new ReadOptions(
                format,
                encoding,
                "tab".equals(separator) || "\\t".equals(separator) ? "\t" : separator,
                "none".equals(quote) ? "" : quote,
                nullText,
                skipRows,
                header,
                unitsRow,
                decimalMark,
                dateOrder,
                footerRows,
                Map.of(),
                maxErrors,
                rejectsPath);
    }
}
