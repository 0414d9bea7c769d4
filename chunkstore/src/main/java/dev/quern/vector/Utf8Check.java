package dev.quern.vector;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Finds bytes that are not UTF-8. Most text is mostly ASCII, which it passes by words without asking the decoder. One thread only. */
public final class Utf8Check {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    private final CharBuffer characters = CharBuffer.allocate(1 << 9);

    /** The position of the first such byte, or -1. */
    public int firstMalformed(byte[] text, int start, int end) {
        for (int at = skipAscii(text, start, end); at < end; at = skipAscii(text, at, end)) {
            int from = at;
            while (at < end && !isAscii(text, at, end)) {
                at = Math.min(end, at + Long.BYTES);
            }
            ByteBuffer run = ByteBuffer.wrap(text, from, at - from);
            CoderResult result;
            decoder.reset();
            do {
                result = decoder.decode(run, characters.clear(), true);
            } while (result.isOverflow());
            if (result.isError()) {
                return run.position();
            }
        }
        return -1;
    }

    /** The start of the first word that has another byte, or else the end. */
    public static int skipAscii(byte[] text, int start, int end) {
        int at = start;
        while (at <= end - Long.BYTES && (LittleEndian.longAt(text, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        return at == end || isAscii(text, at, end) ? end : at;
    }

    private static boolean isAscii(byte[] text, int at, int end) {
        return ((end - at < Long.BYTES ? LittleEndian.shortWord(text, at, end - at) : LittleEndian.longAt(text, at))
                        & HIGH_BITS)
                == 0;
    }
}
