package dev.quern.format.csv;

import dev.quern.format.source.Utf8Input;
import dev.quern.format.text.ExactParser;
import dev.quern.format.text.Lines;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.vector.Utf8Check;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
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

    /** Fails unless the bytes, which start on that line , were text in the file's encoding. */
    static void checkEncoding(Utf8Input text, byte[] bytes, int size, long firstLine) {
        int bad = text.isTranscoded() ? firstUndecoded(bytes, size) : new Utf8Check().firstMalformed(bytes, 0, size);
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

    private static int firstUndecoded(byte[] bytes, int size) {
        if (Utf8Check.skipAscii(bytes, 0, size) == size) {
            return -1;
        }
        String marker = new String(Utf8Input.UNDECODED.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        return new String(bytes, 0, size, StandardCharsets.ISO_8859_1).indexOf(marker);
    }
}
