package dev.quern.iceberg;

import dev.quern.table.SourceRecord;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.InputFile;

/**
 * One file of a {@link SourceLedger}, in the table's metadata folder. Gzip's checksum guards it.
 *
 * @param previous the name of the segment before it, or empty
 */
record SourceSegment(String name, String previous, List<SourceRecord> records) {
    private static final int BUFFER_BYTES = 1 << 16;

    /** Writes a segment among the draft's files, and returns its name. */
    static String write(String previous, Collection<SourceRecord> records, Draft draft) throws IOException {
        String name = UUID.randomUUID() + ".sources";
        try (OutputStream file = draft.io()
                        .newOutputFile(draft.metadataFileLocation(name))
                        .create();
                DataOutputStream out = new DataOutputStream(
                        new BufferedOutputStream(new GZIPOutputStream(file, BUFFER_BYTES), BUFFER_BYTES))) {
            out.writeUTF(previous);
            out.writeInt(records.size());
            for (SourceRecord source : records) {
                out.writeUTF(source.name());
                out.writeInt(source.revision());
                out.writeLong(source.bytes());
                out.writeLong(source.modified());
                out.writeLong(source.statusChanged());
                out.writeUTF(source.digest());
            }
        }
        return name;
    }

    /** A segment that is missing or damaged is an error, since to take it for empty would load its files again. */
    static SourceSegment read(InputFile file) {
        byte[] packed;
        try (InputStream in = file.newStream()) {
            packed = in.readAllBytes();
        } catch (NotFoundException e) {
            throw Version.damaged(file.location(), e);
        } catch (IOException e) {
            throw Storage.failure("read " + file.location(), e);
        }
        try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(packed), BUFFER_BYTES)) {
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(unpacked.readAllBytes()));
            String previous = in.readUTF();
            List<SourceRecord> records = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                records.add(new SourceRecord(
                        in.readUTF(), in.readInt(), in.readLong(), in.readLong(), in.readLong(), in.readUTF()));
            }
            return new SourceSegment(TableFileIO.nameOf(file.location()), previous, records);
        } catch (IOException e) {
            throw Version.damaged(file.location(), e);
        }
    }
}
