package dev.quern.cli;

import java.util.Optional;

/** A command whose options have been parsed into its fields. */
interface Subcommand {
    /** Returns the exit status. */
    int run(Invocation invocation);

    /**
     * Why a server cannot run it for a thin client, if it cannot. One that it can must use only its {@link Console}, and
     * pass the user's paths through {@link dev.quern.file.WorkingFolder}.
     */
    default Optional<String> needsOwnProcess(Console console) {
        return Optional.of("no server runs this command");
    }
}
