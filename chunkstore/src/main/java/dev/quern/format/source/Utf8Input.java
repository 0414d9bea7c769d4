package dev.quern.format.source;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A text file as UTF-8, without its byte-order mark. A file in UTF-8 is passed on unchecked. In any other, bytes that
 * mean nothing come out as {@link #UNDECODED}, so that the reader can name their line.
 */
public record Utf8Input(InputBytes bytes, Charset charset, int markLength) {
    /** Unicode sets this aside as no character at all. */
    public static final String UNDECODED = "\uffff";

    private static final int LONGEST_MARK = 4;

    /** The character set is that of the byte-order mark, else the one named, else UTF-8. */
    public static Utf8Input of(InputBytes bytes, @Nullable String encoding) {
        Charset named = charset(encoding);
        try (BOMInputStream start = BOMInputStream.builder()
                .setByteArray(bytes.head(LONGEST_MARK))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            ByteOrderMark mark = start.getBOM();
            return mark == null
                    ? new Utf8Input(bytes, named, 0)
                    : new Utf8Input(bytes, Charset.forName(mark.getCharsetName()), mark.length());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Charset charset(@Nullable String encoding) {
        try {
            return encoding == null ? StandardCharsets.UTF_8 : Charset.forName(encoding);
        } catch (IllegalArgumentException unknown) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "--encoding: there is no encoding \"%s\"; usual ones are windows-1252, latin1, UTF-16LE and Shift_JIS"
                            .formatted(encoding));
        }
    }

    public boolean isTranscoded() {
        return !charset.equals(StandardCharsets.UTF_8);
    }

    /** Whether it can be opened at any offset. If so, {@link #size} is exact. */
    public boolean splittable() {
        return bytes.splittable() && !isTranscoded();
    }

    public long size() {
        return bytes.size() - markLength;
    }

    /** The offset is 0 unless the text is {@link #splittable}. */
    public InputStream open(long offset) throws IOException {
        if (splittable()) {
            return bytes.open(markLength + offset);
        }
        InputStream in = bytes.open(offset);
        try {
            in.skipNBytes(markLength);
            return isTranscoded() ? transcoded(in) : in;
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    private InputStream transcoded(InputStream in) throws IOException {
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(
                        in,
                        charset.newDecoder()
                                .onMalformedInput(CodingErrorAction.REPLACE)
                                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                                .replaceWith(UNDECODED)))
                .setCharset(StandardCharsets.UTF_8)
                .get();
    }

    public QuernException unreadable(IOException cause) {
        return new QuernException(
                ErrorCode.IO_ERROR, "cannot read %s: %s".formatted(bytes.location(), Reasons.of(cause)), cause);
    }
}
