package dev.quern.sql;

import dev.quern.catalog.PgCatalog;
import dev.quern.function.FunctionEntry;
import dev.quern.function.Functions;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Every function and operator that SQL can name, for {@code sys.functions} and the manual. */
public final class FunctionList {
    /** Those that the binder turns into something other than a call. */
    private static final List<FunctionEntry> SPECIAL = List.of(
            new FunctionEntry(
                    "coalesce",
                    "coalesce(ANY, ...): ANY",
                    "scalar",
                    "The first argument that is not NULL. Those after it are not evaluated."),
            new FunctionEntry(
                    "nullif",
                    "nullif(ANY, ANY): ANY",
                    "scalar",
                    "The first argument, or NULL if it equals the second."),
            new FunctionEntry(
                    "random", "random(): DOUBLE", "scalar", "A random number from 0 up to 1, drawn for each row."),
            new FunctionEntry(
                    "grouping",
                    "grouping(key, ...): INTEGER",
                    "aggregate",
                    "A bit for each key that the row's grouping set leaves out; the last key is the lowest bit."));

    private FunctionList() {}

    /** By name. It loads every family of functions. */
    public static List<FunctionEntry> all() {
        return Stream.of(
                        Functions.entries(),
                        PgCatalog.functions(),
                        SPECIAL,
                        SessionCalls.entries(),
                        TableFunctions.ENTRIES,
                        AggregateBinder.entries(),
                        WindowBinder.entries())
                .flatMap(List::stream)
                .sorted(Comparator.comparing(FunctionEntry::name))
                .toList();
    }
}
