package dev.quern.bench.retail;

import dev.quern.bench.server.ServerProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** One {@code quern sql} process that is given statement after statement. The shell runs and prints them the same way. */
final class PipedShell implements AutoCloseable {
    /** Its output follows each result, and so tells where that ends. */
    private static final String MARK = "SELECT 'is here' AS the_end;\n";

    private static final byte[] END = "\nthe_end\nis here\n".getBytes(StandardCharsets.UTF_8);

    private final Process process;
    private final byte[] buffer = new byte[1 << 16];

    PipedShell(ServerProcess commands) throws IOException {
        ProcessBuilder command = commands.command("sql", "--format=csv");
        command.environment().put("QUERN_SERVER", "off");
        process = command.start();
    }

    void run(String sql, Path file) throws IOException {
        process.outputWriter(StandardCharsets.UTF_8).append(sql + "; " + MARK).flush();
        try (OutputStream out = Files.newOutputStream(file)) {
            int held = 0;
            while (held < END.length || !Arrays.equals(buffer, held - END.length, held, END, 0, END.length)) {
                int passed = Math.max(0, held - END.length);
                out.write(buffer, 0, passed);
                System.arraycopy(buffer, passed, buffer, 0, held - passed);
                held -= passed;
                int count = process.getInputStream().read(buffer, held, buffer.length - held);
                if (count < 0) {
                    throw new IOException("quern sql ended before it had answered " + sql);
                }
                held += count;
            }
            out.write(buffer, 0, held - END.length);
        }
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }
}
