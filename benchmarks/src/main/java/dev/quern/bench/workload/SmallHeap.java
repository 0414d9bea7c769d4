package dev.quern.bench.workload;

import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Machine;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Quern in a child JVM that has this one's flags but a heap of 1 GB. SQL goes down its input, and answers come back. */
final class SmallHeap implements Contender.Client, AutoCloseable {
    private final Process child;
    private final DataOutputStream requests;
    private final DataInputStream answers;

    SmallHeap(Path warehouse) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> !flag.matches("-Xm[sn].*"))
                .forEach(command::add);
        command.addAll(List.of(
                "-Xmx1g",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName(),
                warehouse.toString()));
        child = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        requests = new DataOutputStream(child.getOutputStream());
        answers = new DataInputStream(new BufferedInputStream(child.getInputStream()));
    }

    /** The child, which ends with its input. */
    public static void main(String[] arguments) throws IOException {
        DataInputStream in = new DataInputStream(System.in);
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out));
        System.setOut(System.err);
        try (Engine engine = Engine.open(arguments[0], Map.of());
                Connection connection = engine.connect()) {
            while (in.read() >= 0) {
                write(Contender.ask(connection, in.readUTF()).answer(), out);
                out.flush();
            }
        }
    }

    @Override
    public Answer run(String sql) {
        try {
            requests.write(0);
            requests.writeUTF(sql);
            requests.flush();
            return read(answers);
        } catch (IOException failure) {
            throw new UncheckedIOException("the JVM with a small heap ended, as it says above, on: " + sql, failure);
        }
    }

    OptionalLong peakBytes() {
        return Machine.peakBytes(child);
    }

    @Override
    public void close() throws IOException {
        requests.close();
        child.onExit().join();
    }

    private static void write(Answer answer, DataOutput out) throws IOException {
        out.writeInt(answer.rows().size());
        out.writeInt(answer.rows().isEmpty() ? 0 : answer.rows().get(0).size());
        for (List<@Nullable String> row : answer.rows()) {
            for (String value : row) {
                out.writeBoolean(value != null);
                if (value != null) {
                    out.writeUTF(value);
                }
            }
        }
        byte[] floating = answer.floating().toByteArray();
        out.writeInt(floating.length);
        out.write(floating);
    }

    private static Answer read(DataInputStream in) throws IOException {
        int count = in.readInt();
        int columns = in.readInt();
        List<List<@Nullable String>> rows = new ArrayList<>(count);
        while (rows.size() < count) {
            List<@Nullable String> row = new ArrayList<>(columns);
            while (row.size() < columns) {
                row.add(in.readBoolean() ? in.readUTF() : null);
            }
            rows.add(row);
        }
        return new Answer(rows, BitSet.valueOf(in.readNBytes(in.readInt())));
    }
}
