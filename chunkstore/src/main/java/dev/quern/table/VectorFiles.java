package dev.quern.table;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.iceberg.exceptions.NotFoundException;

/**
 * The Puffin files that hold deletion vectors. Each vector has a checksum, which is all that a scan needs. Other engines
 * may read the file's footer too, so its name ends with a checksum of the whole.
 */
public final class VectorFiles {
    private static final Pattern NAME = Pattern.compile(".*-crc([0-9a-f]{8})\\.puffin");

    private VectorFiles() {}

    /** A new name for a file with these bytes. */
    public static String name(byte[] file) {
        CRC32 checksum = new CRC32();
        checksum.update(file);
        return UUID.randomUUID() + "-crc" + text(checksum) + ".puffin";
    }

    /** Reads the whole file, if its name has a checksum, and fails unless that matches. */
    public static void verify(Ghosts.Stored vector, ChunkStore store) {
        Matcher name = NAME.matcher(vector.location());
        if (!name.matches()) {
            return;
        }
        CRC32 checksum = new CRC32();
        try (InputStream in = store.io().newInputFile(vector.location()).newStream()) {
            new CheckedInputStream(in, checksum).transferTo(OutputStream.nullOutputStream());
        } catch (NotFoundException e) {
            throw GhostRows.damaged(vector, "the file is missing");
        } catch (IOException e) {
            throw GhostRows.unreadable(vector, e);
        }
        if (!text(checksum).equals(name.group(1))) {
            throw GhostRows.damaged(vector, "the file does not match its checksum");
        }
    }

    private static String text(CRC32 checksum) {
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }
}
