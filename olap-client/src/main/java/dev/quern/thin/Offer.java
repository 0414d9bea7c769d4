package dev.quern.thin;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * A command, and all that the server must know of the process that was asked to run it.
 *
 * @param folder the absolute working folder
 * @param properties what the launcher told the process
 * @param traits as {@link Traits} gives them
 */
public record Offer(
        List<String> arguments,
        String folder,
        long pid,
        Map<String, String> environment,
        Map<String, String> properties,
        Map<String, String> traits) {

    /** The offer of this process. */
    public static Offer of(Map<String, String> environment, Properties all, String... arguments) {
        Map<String, String> properties = new HashMap<>();
        for (String name : all.stringPropertyNames()) {
            if (name.startsWith("quern.")) {
                properties.put(name, all.getProperty(name));
            }
        }
        return new Offer(
                List.of(arguments),
                System.getProperty("user.dir"),
                // The launcher knows it, and ProcessHandle is slow to start.
                Long.getLong("quern.pid", 0),
                environment,
                properties,
                Traits.ofProcess());
    }

    byte[] encode() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(arguments.size());
        for (String argument : arguments) {
            write(argument, out);
        }
        write(folder, out);
        out.writeLong(pid);
        for (Map<String, String> map : List.of(environment, properties, traits)) {
            out.writeInt(map.size());
            for (Map.Entry<String, String> entry : map.entrySet()) {
                write(entry.getKey(), out);
                write(entry.getValue(), out);
            }
        }
        return bytes.toByteArray();
    }

    private static void write(String text, DataOutputStream out) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static Offer decode(byte[] bytes) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            List<String> arguments = new ArrayList<>();
            for (int left = in.getInt(); left > 0; left--) {
                arguments.add(text(in));
            }
            return new Offer(arguments, text(in), in.getLong(), map(in), map(in), map(in));
        } catch (RuntimeException malformed) {
            throw new IOException("an offer is malformed", malformed);
        }
    }

    private static Map<String, String> map(ByteBuffer in) {
        Map<String, String> map = new HashMap<>();
        for (int left = in.getInt(); left > 0; left--) {
            map.put(text(in), text(in));
        }
        return map;
    }

    private static String text(ByteBuffer in) {
        int length = in.getInt();
        return StandardCharsets.UTF_8
                .decode(in.position(in.position() + length).slice(in.position() - length, length))
                .toString();
    }
}
