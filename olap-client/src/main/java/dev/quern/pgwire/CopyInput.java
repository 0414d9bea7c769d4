package dev.quern.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quern.catalog.PgType;
import dev.quern.memory.MemoryAccount;
import dev.quern.sql.CopyFormat;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import dev.quern.type.TextParser;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.Utf8Check;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Turns the data of one COPY ... FROM STDIN into batches. Unlike a load it guesses nothing: a value is read as a cast reads it. */
final class CopyInput {
    private static final int BATCH_BYTES = 1 << 20;

    private final CopyFormat format;
    private final List<Field> columns;
    private final MemoryAccount memory;
    private final TextParser[] parsers;
    private final VectorBuilder[] builders;
    private final Utf8Check utf8 = new Utf8Check();

    /** Where a failure is. The header counts as a row. */
    private long row = 1;

    private @Nullable Field column;

    CopyInput(CopyFormat format, List<Field> columns, ZoneId zone, MemoryAccount memory) {
        this.format = format;
        this.columns = columns;
        this.memory = memory;
        this.parsers = columns.stream()
                .map(field -> new TextParser(field.type(), zone))
                .toArray(TextParser[]::new);
        this.builders = columns.stream()
                .map(field -> VectorBuilder.of(field.type().physical(), memory))
                .toArray(VectorBuilder[]::new);
    }

    void read(InputStream in, Consumer<Batch> batches) throws IOException {
        try {
            CopyRecords records = format.kind() == CopyFormat.Kind.BINARY
                    ? new CopyTuples(in, columns.size(), memory)
                    : new CopyLines(asUtf8(in), format, columns.size(), memory);
            if (format.header() != CopyFormat.Header.NONE && records.next()) {
                checkHeader(records);
                row++;
            }
            for (long bytes = 0; records.next(); row++) {
                append(records);
                bytes += records.size() + Long.BYTES * (long) builders.length;
                if (bytes >= BATCH_BYTES) {
                    flush(batches);
                    bytes = 0;
                }
            }
            flush(batches);
        } catch (CharacterCodingException failure) {
            throw new QuernException(
                    ErrorCode.INVALID_ENCODING,
                    "the data of COPY is not in " + format.style().encoding(),
                    failure);
        } catch (QuernException failure) {
            String where = column == null ? "" : ", column \"" + column.name() + "\"";
            throw new QuernException(
                    failure.code(), "COPY, line " + row + where + ": " + failure.getMessage(), failure);
        }
    }

    private InputStream asUtf8(InputStream in) throws IOException {
        Charset encoding = format.style().encoding();
        return encoding.equals(UTF_8)
                ? in
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(in, encoding.newDecoder()))
                        .setCharset(UTF_8)
                        .get();
    }

    private void checkHeader(CopyRecords header) {
        if (format.header() == CopyFormat.Header.MATCH) {
            checkCount(header);
            for (int i = 0; i < builders.length; i++) {
                String name = new String(header.bytes(), header.start(i), header.length(i), UTF_8);
                if (!Names.same(name, columns.get(i).name())) {
                    throw CopyRecords.malformed("the header has \"%s\" in place of \"%s\""
                            .formatted(name, columns.get(i).name()));
                }
            }
        }
    }

    private void checkCount(CopyRecords record) {
        if (record.fields() == builders.length) {
            return;
        }
        String cause = "";
        if (record.fields() == 1 && format.kind() != CopyFormat.Kind.BINARY) {
            cause = record.size() == 0 ? ", since the line is empty" : "; check FORMAT and DELIMITER";
        }
        throw CopyRecords.malformed("the row has %s for %s%s"
                .formatted(Plural.count(record.fields(), "field"), Plural.count(builders.length, "column"), cause));
    }

    private void append(CopyRecords record) {
        checkCount(record);
        for (int i = 0; i < builders.length; i++) {
            Field field = columns.get(i);
            column = field;
            if (!record.isNull(i)) {
                appendValue(i, record.bytes(), record.start(i), record.length(i));
            } else if (field.nullable()) {
                builders[i].appendNull();
            } else {
                throw new QuernException(ErrorCode.NOT_NULL_VIOLATION, "the column is NOT NULL, but has no value");
            }
        }
        column = null;
    }

    private void appendValue(int index, byte[] bytes, int start, int length) {
        DataType type = columns.get(index).type();
        TextParser parser = parsers[index];
        if (format.kind() != CopyFormat.Kind.BINARY) {
            if (type.kind() == DataType.Kind.VARCHAR || type.kind() == DataType.Kind.BYTEA) {
                Message.checkText(bytes, start, length, utf8);
            }
            parser.cast(bytes, start, length);
            builders[index].appendParsed(parser);
            return;
        }
        ParameterType wire = new ParameterType(PgType.of(type), false);
        Value value = BinaryInput.read(wire, Arrays.copyOfRange(bytes, start, start + length), "the value")
                .value();
        if (type.kind() == DataType.Kind.DECIMAL && value instanceof Value.OfBytes digits) {
            parser.parse(digits.value(), 0, digits.value().length);
            value = parser.value();
        }
        builders[index].appendValue(value);
    }

    private void flush(Consumer<Batch> batches) {
        int rows = builders[0].size();
        if (rows > 0) {
            batches.accept(Batch.of(
                    rows, Arrays.stream(builders).map(VectorBuilder::build).toArray(Vector[]::new)));
            Arrays.stream(builders).forEach(VectorBuilder::clear);
        }
    }
}
