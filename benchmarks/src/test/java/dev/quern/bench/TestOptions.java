package dev.quern.bench;

import dev.quern.bench.race.Options;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine;

/** Options for tests that call a part of a suite. */
public final class TestOptions {
    private TestOptions() {}

    public static Options in(Path folder, String... arguments) {
        Options options = new Options(folder, Map.of(), new PrintStream(OutputStream.nullOutputStream()));
        return CommandLine.populateCommand(options, arguments);
    }
}
