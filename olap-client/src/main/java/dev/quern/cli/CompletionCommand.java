package dev.quern.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = {
            "Print a script that completes quern and ingest in bash and zsh.",
            "Tab then completes commands, options, formats and files."
        },
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  eval \"$(quern completion)\"",
            "  quern completion > ~/.quern-completion",
            "  echo 'source ~/.quern-completion' >> ~/.bashrc"
        })
final class CompletionCommand implements Subcommand {
    @Override
    public int run(Invocation invocation) {
        CommandLine quern = Arguments.all();
        String script = AutoComplete.bash("quern", quern)
                + AutoComplete.bash("ingest", quern.getSubcommands().get("ingest"));
        // picocli turns bash's file names off except for a File, and our paths are text, since they may be URIs or
        // globs.
        invocation.console().print(script.replace("compopt +o default", "compopt -o default"));
        return Main.OK;
    }
}
