package dev.quern.iceberg;

import static dev.quern.iceberg.Warehouses.FIELDS;
import static dev.quern.iceberg.Warehouses.SALES;
import static dev.quern.iceberg.Warehouses.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChecksumTest {
    /** Two blocks of one number each. */
    private static void writeAvro(OutputStream out) throws IOException {
        try (DataFileWriter<Long> writer = new DataFileWriter<>(new GenericDatumWriter<Long>())) {
            writer.create(Schema.create(Schema.Type.LONG), out);
            writer.append(7L);
            writer.sync();
            writer.append(8L);
        }
    }

    private static byte[] withChecksum() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        writeAvro(ManifestChecksum.adding(file));
        return file.toByteArray();
    }

    private static List<Long> read(byte[] file) throws IOException {
        List<Long> numbers = new ArrayList<>();
        try (DataFileStream<Long> stream = new DataFileStream<>(
                ManifestChecksum.verified(new InMemoryInputFile("m.avro", file)).newStream(),
                new GenericDatumReader<>())) {
            stream.forEach(numbers::add);
        }
        return numbers;
    }

    private static void assertRefused(byte[] file) {
        assertFails(
                ErrorCode.DAMAGED_DATA,
                "m.avro",
                () -> ManifestChecksum.verified(new InMemoryInputFile("m.avro", file)));
    }

    @Test
    void avroReadsAManifestWithOrWithoutAChecksum() throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        writeAvro(plain);

        assertThat(read(withChecksum())).containsExactly(7L, 8L);
        assertThat(read(plain.toByteArray())).containsExactly(7L, 8L);
    }

    @Test
    void everyFlippedBitAndEveryCutOfAManifestIsRefused() throws IOException {
        byte[] sound = withChecksum();
        for (int bit = 0; bit < sound.length * Byte.SIZE; bit++) {
            byte[] flipped = sound.clone();
            flipped[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
            assertRefused(flipped);
        }
        for (int length = 0; length < sound.length; length++) {
            assertRefused(Arrays.copyOf(sound, length));
        }
    }

    @Test
    void metadataThatStillParsesIsRefusedIfItChanged(@TempDir Path root) throws IOException {
        Warehouses.commit(Warehouses.open(root).create(SALES, FIELDS), 1);
        Path file = root.resolve("public/sales/metadata/v1.metadata.json");
        Files.writeString(file, Files.readString(file).replace("\"name\":\"id\"", "\"name\":\"ie\""));

        assertFails(
                ErrorCode.DAMAGED_DATA,
                file + ": its checksum does not match",
                () -> Warehouses.open(root).table(SALES));
    }
}
