package dev.quern.format.avro;

import dev.quern.format.source.InputBytes;
import dev.quern.format.source.InputFile;
import dev.quern.format.source.InputOptions;
import dev.quern.format.source.SplitList;
import dev.quern.format.source.StreamSplit;
import dev.quern.format.source.ZoneBuffers;
import dev.quern.format.text.ColumnType;
import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.ValueChecks;
import dev.quern.table.ReadContext;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import dev.quern.vector.FlatVector;
import dev.quern.vector.NestedText;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** An Avro container as one split. Threads take turns to read a few blocks, and decompress and decode them side by side. */
public final class AvroInput implements InputFile {
    private static final List<String> CODECS = List.of("null", "deflate", "snappy", "zstandard", "bzip2", "xz");

    private final InputBytes bytes;
    private final Schema schema;
    private final String codec;
    private final List<Field> fields;
    private final Set<String> nested;
    private final long estimatedRows;

    /** What a thread keeps from zone to zone. Its decoder serves the next file too if that has the same schema. */
    private static final class Buffers {
        final AvroBlocks.Piece piece;
        final MemoryAccount columns;

        @Nullable
        Schema schema;

        @Nullable
        AvroRows rows;

        Buffers(MemoryAccount memory) {
            piece = new AvroBlocks.Piece(memory);
            columns = memory.child();
        }

        AvroRows emptyRows(Schema wanted) {
            if (rows == null || !wanted.equals(schema)) {
                columns.close();
                schema = wanted;
                rows = new AvroRows(wanted, columns);
            }
            rows.clear();
            return rows;
        }
    }

    private AvroInput(InputBytes bytes, InputOptions options) {
        this.bytes = bytes;
        try (AvroBlocks blocks = new AvroBlocks(bytes.open(0));
                MemoryAccount memory = options.memory().child()) {
            codec = blocks.metadata(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
            if (!CODECS.contains(codec)) {
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED,
                        "%s is compressed with \"%s\"; write it with one of Avro's standard codecs: %s"
                                .formatted(location(), codec, String.join(", ", CODECS)));
            }
            schema = new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(blocks.metadata(DataFileConstants.SCHEMA, ""));
            AvroRows rows = new AvroRows(schema, memory);
            fields = rows.fields();
            nested = fields.stream().filter(rows::isNested).map(Field::name).collect(Collectors.toSet());
            AvroBlocks.Piece first = new AvroBlocks.Piece(memory);
            estimatedRows = blocks.next(first)
                    ? Math.max(first.rows, (long) ((double) bytes.size() / (double) first.storedBytes * first.rows))
                    : 0;
        } catch (IOException | RuntimeException e) {
            throw failure(bytes, "its start", e);
        }
    }

    /** Reads the header. */
    public static InputFile open(InputBytes bytes, InputOptions options) {
        return new AvroInput(bytes, options);
    }

    /** Libraries throw all kinds of exceptions at malformed bytes. */
    private static QuernException failure(InputBytes bytes, String place, Exception cause) {
        if (cause instanceof QuernException known) {
            return known;
        } else if (cause instanceof NestedText.TooLongException) {
            return new QuernException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%s, %s: %s".formatted(bytes.location(), place, cause.getMessage()),
                    cause);
        }
        String reason = cause instanceof EOFException
                ? "it is cut short"
                : cause instanceof AvroFault
                        ? cause.getMessage()
                        : "its bytes cannot be decoded (%s)".formatted(Reasons.of(cause));
        return new QuernException(
                ErrorCode.BAD_INPUT_FILE,
                "%s is not valid Avro at %s: %s; export it again".formatted(bytes.location(), place, reason),
                cause);
    }

    @Override
    public String location() {
        return bytes.location();
    }

    @Override
    public long bytes() {
        return bytes.size();
    }

    @Override
    public boolean isUntyped() {
        return false;
    }

    @Override
    public void profile(Function<String, ColumnType> typeOf, LongConsumer bytesRead) {
        fields.forEach(field -> typeOf.apply(field.name()).add(field.type(), location()));
    }

    @Override
    public List<String> columns() {
        return fields.stream().map(Field::name).toList();
    }

    @Override
    public boolean isNested(String column) {
        return nested.contains(column);
    }

    @Override
    public String describe() {
        return codec.equals(DataFileConstants.NULL_CODEC) ? "Avro" : "Avro, compressed with " + codec;
    }

    @Override
    public TableSource rows(List<Field> wanted, Set<Field> inferred, ZoneBuffers buffers) {
        return new SplitList(fields, List.of(new StreamSplit(estimatedRows, bytes(), asked -> new Zones(buffers))));
    }

    private final class Zones implements ZoneStream {
        private final ZoneBuffers buffers;
        private final AvroBlocks blocks;
        private long position;

        Zones(ZoneBuffers buffers) throws IOException {
            this.buffers = buffers;
            this.blocks = new AvroBlocks(bytes.open(0));
        }

        @Override
        public @Nullable Zone next(ReadContext context) {
            Buffers own = buffers.state(context, Buffers.class, Buffers::new);
            try {
                if (!blocks.next(own.piece)) {
                    return null;
                }
            } catch (IOException | RuntimeException e) {
                throw failure(bytes, "a block after record " + position, e);
            }
            context.reads().countRead(own.piece.storedBytes, own.piece.storedBytes);
            position += own.piece.rows;
            return new Blocks(own, position - own.piece.rows);
        }

        @Override
        public void close() {
            try {
                blocks.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private final class Blocks implements Zone {
        private final Buffers own;
        private final long firstPosition;
        private @Nullable AvroRows rows;

        Blocks(Buffers own, long firstPosition) {
            this.own = own;
            this.firstPosition = firstPosition;
        }

        @Override
        public int rowCount() {
            return own.piece.rows;
        }

        @Override
        public long firstPosition() {
            return firstPosition;
        }

        @Override
        public long storedBytes() {
            return own.piece.storedBytes;
        }

        @Override
        public StoredColumn column(Field field, Selection needed, ReadContext context) {
            rows = rows == null ? decode() : rows;
            FlatVector values = rows.column(field);
            String fault = ValueChecks.fault(field.type(), values);
            if (fault != null) {
                String place = "column \"%s\" of records %d to %d"
                        .formatted(field.name(), firstPosition + 1, firstPosition + rowCount());
                throw failure(bytes, place, new AvroFault(fault));
            }
            return new StoredColumn.Plain(values);
        }

        private AvroRows decode() {
            AvroRows decoded = own.emptyRows(schema);
            int row = 0;
            try (DataFileStream<Object> container =
                    new DataFileStream<>(own.piece.open(), new GenericDatumReader<>())) {
                BinaryDecoder in = null;
                while (row < rowCount()) {
                    ByteBuffer block = container.nextBlock();
                    in = DecoderFactory.get()
                            .binaryDecoder(
                                    block.array(), block.arrayOffset() + block.position(), block.remaining(), in);
                    for (long end = row + container.getBlockCount(); row < end; row++) {
                        decoded.read(in);
                    }
                    if (!in.isEnd()) {
                        throw new AvroFault("a block holds more than its records");
                    }
                }
                return decoded;
            } catch (IOException | RuntimeException e) {
                throw failure(bytes, "record " + (firstPosition + row + 1), e);
            }
        }
    }
}
