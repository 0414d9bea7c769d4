package dev.quern.format.csv;

import dev.quern.format.source.Utf8Input;
import dev.quern.format.text.ExactParser;
import dev.quern.format.text.Lines;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.vector.LittleEndian;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * What the start of a CSV file says about the rest.
 *
 * @param hasNames whether the names are the file's own
 * @param quotesNames whether the header is quoted throughout, as R writes it
 * @param quotesNumbers whether even the numbers of the first row are
 * @param rowFields how many fields a row has, which is more than the names if it ends with a separator
 * @param above the bytes before the first row
 * @param firstLine that of the first row
 */
record CsvLayout(
        String location,
        CsvDialect dialect,
        List<String> names,
        boolean hasNames,
        boolean quotesNames,
        boolean quotesNumbers,
        int rowFields,
        ByteBuffer above,
        long firstLine,
        int footerRows) {
    private static final long HIGH_BITS = 0x8080808080808080L;

    String place(long line) {
        return location + ", line " + line;
    }

    /** All of the rows. */
    CsvRange body() {
        return new CsvRange(above.remaining(), -1, firstLine, List.of());
    }

    /** The text from the start of a row on. */
    InputStream open(Utf8Input text, long offset) {
        try {
            if (offset > above.remaining()) {
                return text.open(offset);
            }
            InputStream in = text.open(0);
            boolean same = false;
            try {
                same = ByteBuffer.wrap(in.readNBytes(above.remaining())).equals(above);
            } finally {
                if (!same) {
                    in.close();
                }
            }
            if (!same) {
                throw new QuernException(ErrorCode.BAD_INPUT_FILE, location + " changed while it was being loaded");
            }
            return in;
        } catch (IOException e) {
            throw text.unreadable(e);
        }
    }

    /** Fails unless the bytes, which start on that line and are padded, were text in the file's encoding. */
    static void checkEncoding(Utf8Input text, byte[] bytes, int size, long firstLine) {
        int bad = isAscii(bytes, size)
                ? -1
                : text.isTranscoded() ? firstUndecoded(bytes, size) : firstMalformed(bytes, size);
        if (bad >= 0) {
            int start = Math.max(Lines.previous(bytes, bad + 1), bad - 30);
            throw new QuernException(
                    ErrorCode.BAD_INPUT_FILE,
                    "%s, line %d: \"%s\" is not %s%s; name the file's encoding with --encoding, such as windows-1252"
                            .formatted(
                                    text.bytes().location(),
                                    firstLine + Lines.count(bytes, bad),
                                    ExactParser.excerpt(bytes, start, Lines.next(bytes, bad, size) - start)
                                            .strip()
                                            .replace(Utf8Input.UNDECODED, "\ufffd"),
                                    text.charset().name(),
                                    text.isTranscoded() ? "" : " (byte 0x%02x)".formatted(bytes[bad])));
        }
    }

    /** May say no because of the bytes that follow. */
    private static boolean isAscii(byte[] bytes, int size) {
        long bits = 0;
        for (int at = 0; at < size; at += Long.BYTES) {
            bits |= LittleEndian.longAt(bytes, at);
        }
        return (bits & HIGH_BITS) == 0;
    }

    private static int firstUndecoded(byte[] bytes, int size) {
        String marker = new String(Utf8Input.UNDECODED.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        return new String(bytes, 0, size, StandardCharsets.ISO_8859_1).indexOf(marker);
    }

    private static int firstMalformed(byte[] bytes, int size) {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer source = ByteBuffer.wrap(bytes, 0, size);
        CharBuffer characters = CharBuffer.allocate(1 << 13);
        CoderResult result;
        do {
            result = decoder.decode(source, characters.clear(), true);
        } while (result.isOverflow());
        return result.isError() ? source.position() : -1;
    }
}
