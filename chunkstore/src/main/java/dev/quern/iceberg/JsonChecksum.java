package dev.quern.iceberg;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.zip.CRC32;

/**
 * The checksum of a JSON object, as its first member: a brace, {@code "quern-crc32":"89abcdef",} and then the text that it
 * covers. Other readers ignore the member, and other writers drop it.
 */
final class JsonChecksum {
    private static final String START = "{\"quern-crc32\":\"";
    private static final int LENGTH = member("").length();

    private JsonChecksum() {}

    /** The object must have a member. */
    static String add(String object) {
        String rest = object.substring(1);
        return member(rest) + rest;
    }

    /** Fails with DAMAGED_DATA if the text has a checksum that does not match. */
    static void verify(String location, String json) {
        if (json.startsWith(START) && !(json.length() > LENGTH && json.startsWith(member(json.substring(LENGTH))))) {
            throw Version.damaged(location, new IOException("its checksum does not match"));
        }
    }

    private static String member(String rest) {
        CRC32 checksum = new CRC32();
        checksum.update(rest.getBytes(StandardCharsets.UTF_8));
        return START + HexFormat.of().toHexDigits((int) checksum.getValue()) + "\",";
    }
}
