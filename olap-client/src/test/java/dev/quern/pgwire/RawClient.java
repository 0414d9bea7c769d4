package dev.quern.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.StringPreparation;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A client that sends whatever it is told to, and shows the server's messages as short lines. */
final class RawClient implements AutoCloseable {
    static final int VERSION = 3 << 16;

    private final Socket socket;
    private final DataInputStream in;
    private final int port;
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

    final Map<String, String> settings = new HashMap<>();
    int processId;
    int secret;

    record Reply(char type, ByteBuffer body) {
        String string() {
            int start = body.position();
            while (body.get() != 0) {}
            return UTF_8.decode(body.slice(start, body.position() - start - 1)).toString();
        }

        /** Of an error or a notice. */
        Map<Character, String> fields() {
            body.rewind();
            Map<Character, String> fields = new HashMap<>();
            for (byte field = body.get(); field != 0; field = body.get()) {
                fields.put((char) field, string());
            }
            return fields;
        }

        /** Of a row. */
        List<byte[]> values() {
            List<byte[]> values = new ArrayList<>();
            for (int left = body.rewind().getShort(); left > 0; left--) {
                int length = body.getInt();
                byte[] value = length < 0 ? null : new byte[length];
                values.add(value);
                if (value != null) {
                    body.get(value);
                }
            }
            return values;
        }

        String line() {
            return switch (type) {
                case 'E' -> fields().get('S') + " " + fields().get('C');
                case 'C' -> string();
                case 'Z' -> "ready " + (char) body.get();
                case 'S' -> string() + "=" + string();
                case 'D' ->
                    values().stream()
                            .map(value -> value == null ? "NULL" : new String(value, UTF_8))
                            .collect(Collectors.joining("|"));
                case 't' ->
                    "parameters "
                            + IntStream.range(0, body.getShort())
                                    .mapToObj(i -> body.getInt())
                                    .toList();
                case 'T' -> "columns";
                case 'N' -> "notice";
                case 'I' -> "empty";
                case 'n' -> "no data";
                case 's' -> "suspended";
                case '1' -> "parsed";
                case '2' -> "bound";
                case '3' -> "closed";
                default -> String.valueOf(type);
            };
        }
    }

    /** Has sent nothing yet. */
    RawClient(TestServer server) throws IOException {
        this(server.port());
    }

    private RawClient(int port) throws IOException {
        this.port = port;
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    /** @param parameters names and values in turn */
    static RawClient loggedIn(TestServer server, String... parameters) throws IOException {
        RawClient client = new RawClient(server);
        client.start(VERSION, TestServer.USER, parameters);
        assertThat(client.logIn(TestServer.PASSWORD)).isEqualTo("ready I");
        return client;
    }

    RawClient start(int version, String user, String... parameters) {
        return send('\0', version, "user", user, parameters, "");
    }

    /** Returns the server's last word. */
    String logIn(String password) throws IOException {
        Reply reply = read();
        if (reply.type() == 'R') {
            String challenge = challenge();
            String[] parts = challenge.split(",", -1);
            String last = "c=biws," + parts[0];
            ScramMechanism scram = ScramMechanism.SCRAM_SHA_256;
            byte[] key = ScramFunctions.clientKey(
                    scram,
                    ScramFunctions.saltedPassword(
                            scram,
                            StringPreparation.POSTGRESQL_PREPARATION,
                            password.toCharArray(),
                            Base64.getDecoder().decode(parts[1].substring(2)),
                            Integer.parseInt(parts[2].substring(2))));
            byte[] signature = ScramFunctions.clientSignature(
                    scram, ScramFunctions.storedKey(scram, key), "n=,r=nonce," + challenge + "," + last);
            String proof = Base64.getEncoder().encodeToString(ScramFunctions.clientProof(key, signature));
            send('p', (last + ",p=" + proof).getBytes(UTF_8));
        }
        for (; reply.type() != 'Z' && reply.type() != 'E'; reply = read()) {
            if (reply.type() == 'S') {
                settings.put(reply.string(), reply.string());
            } else if (reply.type() == 'K') {
                processId = reply.body().getInt();
                secret = reply.body().getInt();
            }
        }
        return reply.line();
    }

    /** Answers the offer of SCRAM. */
    String challenge() throws IOException {
        send('p', "SCRAM-SHA-256", sized("n,,n=,r=nonce".getBytes(UTF_8)));
        return UTF_8.decode(read().body().position(Integer.BYTES)).toString();
    }

    /** Goes out with the next read. A string gets its zero, and the type zero is left out. */
    RawClient send(char type, Object... fields) {
        byte[] body = encode(fields);
        return raw(type == 0 ? new byte[0] : new byte[] {(byte) type}, body.length + Integer.BYTES, body);
    }

    RawClient raw(Object... fields) {
        pending.writeBytes(encode(fields));
        return this;
    }

    static byte[] sized(byte[] value) {
        return value == null ? encode(-1) : encode(value.length, value);
    }

    private static byte[] encode(Object... fields) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (Object field : fields) {
            if (field instanceof Integer number) {
                bytes.writeBytes(ByteBuffer.allocate(4).putInt(number).array());
            } else if (field instanceof Short number) {
                bytes.writeBytes(ByteBuffer.allocate(2).putShort(number).array());
            } else if (field instanceof Character character) {
                bytes.write(character);
            } else if (field instanceof String text) {
                bytes.writeBytes((text + "\0").getBytes(UTF_8));
            } else {
                bytes.writeBytes(field instanceof Object[] several ? encode(several) : (byte[]) field);
            }
        }
        return bytes.toByteArray();
    }

    RawClient parse(String name, String sql, Integer... oids) {
        return send('P', name, sql, (short) oids.length, oids);
    }

    /** With parameters and results in text. */
    RawClient bind(String portal, String statement, String... values) {
        Object[] sized = Arrays.stream(values)
                .map(value -> sized(value == null ? null : value.getBytes(UTF_8)))
                .toArray();
        return send('B', portal, statement, (short) 0, (short) values.length, sized, (short) 0);
    }

    RawClient execute(String portal, int maxRows) {
        return send('E', portal, maxRows);
    }

    /** Parse, Bind and Execute. */
    RawClient run(String sql, String... values) {
        return parse("", sql).bind("", "", values).execute("", 0);
    }

    List<String> sync() throws IOException {
        return send('S').untilReady();
    }

    List<String> query(String sql) throws IOException {
        return send('Q', sql).untilReady();
    }

    /** Or until the server hangs up. */
    List<String> untilReady() throws IOException {
        return replies().stream().map(Reply::line).toList();
    }

    List<Reply> replies() throws IOException {
        List<Reply> replies = new ArrayList<>();
        for (Reply reply = read(); reply != null; reply = reply.type() == 'Z' ? null : read()) {
            replies.add(reply);
        }
        return replies;
    }

    void flush() throws IOException {
        pending.writeTo(socket.getOutputStream());
        pending.reset();
    }

    int readByte() throws IOException {
        flush();
        return in.read();
    }

    /** Null once the server has hung up. */
    Reply read() throws IOException {
        int type = readByte();
        return type < 0 ? null : new Reply((char) type, ByteBuffer.wrap(in.readNBytes(in.readInt() - Integer.BYTES)));
    }

    /** Returns once the server has dealt with it. */
    void cancel(int withSecret) throws IOException {
        try (RawClient other = new RawClient(port)) {
            assertThat(other.send('\0', 80877102, processId, withSecret).read()).isNull();
        }
    }

    void hangUp() throws IOException {
        socket.close();
    }

    @Override
    public void close() throws IOException {
        hangUp();
    }
}
