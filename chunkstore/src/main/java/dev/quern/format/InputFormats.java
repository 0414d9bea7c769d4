package dev.quern.format;

import dev.quern.format.avro.AvroInput;
import dev.quern.format.csv.CsvFile;
import dev.quern.format.json.JsonInput;
import dev.quern.format.source.InputBytes;
import dev.quern.format.source.InputFile;
import dev.quern.format.source.InputOptions;
import dev.quern.format.source.ReadOptions;
import dev.quern.format.source.TemporaryCopies;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the format of a file from the user's option, its first bytes or its name, in that order. */
final class InputFormats {
    private static final int HEAD_BYTES = 512;

    /** Over the first bytes as Latin-1, as are the others. */
    private static final Pattern JSON = Pattern.compile("(\357\273\277)?\\s*(\\[\\s*)?\\{\\s*\"");

    private static final Pattern JSON_NAME = Pattern.compile(".*\\.(json|jsonl|ndjson)");

    /** Files that are not CSV, although they may be named so. */
    private static final Map<Pattern, String> OTHERS = Map.of(
            Pattern.compile("\3757zXZ"), "is compressed with xz; unpack it first, or pipe it in",
            Pattern.compile("\004\"M\030"), "is compressed with LZ4; unpack it first, or pipe it in",
            Pattern.compile("\037\213|\\(\265/\375"), "is compressed twice; unpack it first",
            Pattern.compile("PK\003\004"), "is a zip archive or a spreadsheet; unpack it, or save it as CSV",
            Pattern.compile("(?s).{257}ustar[\0 ][0 ][0\0]"), "is a tar archive; unpack it first",
            Pattern.compile("\320\317\021\340"), "is a spreadsheet; save it as CSV",
            Pattern.compile("ARROW1\0"), "is an Arrow file; save it as Parquet",
            Pattern.compile("(?s)ORC.*\0"), "is an ORC file; save it as Parquet");

    private InputFormats() {}

    static FoundFile recognize(
            InputBytes bytes,
            List<PartitionFolders.Entry> keys,
            int outerKeys,
            ReadOptions options,
            @Nullable TemporaryCopies copies) {
        ReadOptions.Format format = options.format() != null ? options.format() : formatOf(bytes, options);
        boolean packed = format == ReadOptions.Format.PARQUET && !bytes.splittable();
        return new FoundFile(packed ? unpack(bytes, copies) : bytes, format, keys, outerKeys);
    }

    private static ReadOptions.Format formatOf(InputBytes bytes, ReadOptions options) {
        String head = new String(bytes.head(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        String name = bytes.name();
        if (head.startsWith("PAR1") && head.chars().anyMatch(character -> character == 0 || character == 0x15)) {
            return ReadOptions.Format.PARQUET;
        } else if (head.startsWith("Obj\001")) {
            return ReadOptions.Format.AVRO;
        }
        OTHERS.forEach((signature, reason) -> {
            if (options.encoding() == null && signature.matcher(head).lookingAt()) {
                throw new QuernException(ErrorCode.NOT_SUPPORTED, bytes.location() + " " + reason);
            }
        });
        if (name.endsWith(".parquet")) {
            return ReadOptions.Format.PARQUET;
        } else if (name.endsWith(".avro")) {
            return ReadOptions.Format.AVRO;
        } else if (JSON_NAME.matcher(name).matches() || JSON.matcher(head).lookingAt()) {
            return ReadOptions.Format.JSON;
        }
        return name.endsWith(".tsv") ? ReadOptions.Format.TSV : ReadOptions.Format.CSV;
    }

    /** Parquet is read from its end. */
    private static InputBytes unpack(InputBytes bytes, @Nullable TemporaryCopies copies) {
        if (copies == null) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED,
                    bytes.location() + " is a Parquet file that was compressed as a whole; unpack it, or load it");
        }
        try (InputStream in = bytes.open(0)) {
            return copies.copy(in, bytes.location(), bytes.store());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static InputFile open(FoundFile file, InputOptions options) {
        InputBytes bytes = file.bytes();
        return switch (file.format()) {
            case CSV, TSV -> CsvFile.open(bytes, options);
            case JSON -> JsonInput.open(bytes, options);
            case AVRO -> AvroInput.open(bytes, options);
            case PARQUET -> ParquetInput.open(bytes.store(), bytes.storedAt()).asInput(bytes);
        };
    }
}
