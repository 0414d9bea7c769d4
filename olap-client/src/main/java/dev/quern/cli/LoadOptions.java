package dev.quern.cli;

import dev.quern.statement.LoadRequest;
import dev.quern.table.TableLayout;
import dev.quern.table.TableName;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how to read input and how to arrange its rows. */
final class LoadOptions {
    @Option(names = "--sort-by", paramLabel = "COLUMNS", description = "Cluster the rows, as in 'region, sold DESC'.")
    String sortBy = "";

    @Option(
            names = "--partition-by",
            paramLabel = "COLUMNS",
            description = "Columns, or year(), month(), day() or hour() of one.")
    String partitionBy = "";

    @Mixin
    ReadOptionsMixin reading = new ReadOptionsMixin();

    /** Fails for a value that means nothing. */
    LoadRequest request(TableName table, LoadRequest.Origin origin, LoadRequest.Mode mode) {
        return new LoadRequest(table, origin, mode)
                .withLayout(TableLayout.parse(sortBy, partitionBy))
                .withOptions(reading.options());
    }
}
