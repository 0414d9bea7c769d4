package dev.quern.cli;

import dev.quern.output.Printable;
import dev.quern.output.Units;
import dev.quern.statement.CheckResult;
import dev.quern.statement.Checker;
import dev.quern.table.TableName;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = {
            "Verify tables against their checksums and their index.",
            "Reads every chunk and deletion vector, and changes nothing. The exit status is 1 if anything is damaged."
        },
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {"  quern check", "  quern check demo.lineorder"})
final class CheckCommand implements Subcommand {
    @Parameters(paramLabel = "TABLE", description = "TABLE or SCHEMA.TABLE. Default: all but the attached tables.")
    List<String> tables = new ArrayList<>();

    @Option(names = "--history", description = "Also verify the files that only earlier snapshots need.")
    boolean history;

    @Override
    public int run(Invocation invocation) {
        Console console = invocation.console();
        Warehouse warehouse = invocation.engine().warehouse();
        List<TableName> names = tables.isEmpty()
                ? stored(warehouse)
                : tables.stream().map(TableName::parse).toList();
        if (names.isEmpty()) {
            console.tell("There are no tables to check in " + warehouse.location());
        }
        int status = Main.OK;
        for (TableName name : names) {
            CheckResult result;
            try {
                result = invocation.work(
                        connection -> connection.check(name, history ? Checker.Reach.ALL_KEPT : Checker.Reach.CURRENT));
            } catch (QuernException failure) {
                if (tables.isEmpty() && failure.code() == ErrorCode.UNKNOWN_TABLE) {
                    // It was dropped after it was listed.
                    continue;
                }
                throw failure;
            }
            console.print(Printable.escape(name + ": " + verdict(result)) + "\n");
            for (QuernException fault : result.faults()) {
                console.print("  " + Printable.escape(fault.describe()) + "\n");
                status = Main.FAILED;
            }
        }
        return status;
    }

    private static List<TableName> stored(Warehouse warehouse) {
        return warehouse.schemas().stream()
                .flatMap(schema -> warehouse.tables(schema).stream())
                .filter(name -> !warehouse.isAttached(name))
                .toList();
    }

    private static String verdict(CheckResult result) {
        return result.faults().isEmpty()
                ? "ok, %s in %s, %s"
                        .formatted(
                                Plural.count(result.rows(), "row"),
                                Plural.count(result.chunks(), "chunk"),
                                Units.bytes(result.storedBytes()))
                : Plural.count(result.faults().size(), "fault");
    }
}
