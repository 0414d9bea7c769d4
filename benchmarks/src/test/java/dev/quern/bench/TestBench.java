package dev.quern.bench;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;

public final class TestBench {
    private TestBench() {}

    /** With its data in the folder. Its progress is dropped. */
    public static Bench in(Path folder, OutputStream report) {
        return new Bench(
                folder,
                Map.of(),
                new PrintStream(report, true, StandardCharsets.UTF_8),
                new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
    }
}
