package dev.quern.sql;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;

/** Estimates the heap that parsing and planning take, which is about a hundred times that of a long list's text. */
public final class Footprint {
    /** Measured on long IN lists, VALUES lists and arrays. */
    private static final long ITEM_BYTES = 256;

    /** An ordinary statement is planned even while others hold the whole budget. */
    private static final long UNCOUNTED_BYTES = 1 << 20;

    private Footprint() {}

    /** For a server, whose other clients a full heap would stop. Fails if the budget has no room. */
    public static void reserve(long bytes, MemoryAccount memory) {
        if (bytes > UNCOUNTED_BYTES && !memory.tryReserve(bytes)) {
            throw new QuernException(
                    ErrorCode.OUT_OF_MEMORY,
                    "the statement is too long for the server's memory, of which planning it takes about %d MB; split it, or load its rows from a file"
                            .formatted(bytes >> 20));
        }
    }

    /** Of a script, whose statements are listed together and then planned one at a time. Keeps nothing of it. */
    public static long of(String script) {
        Lexer lexer = new Lexer(SqlText.of(script));
        long statements = 0;
        long items = 0;
        long most = 0;
        for (Lexer.Kind kind = lexer.advance(); kind != Lexer.Kind.END; kind = lexer.advance()) {
            if (kind == Lexer.Kind.SEMICOLON) {
                statements++;
                items = 0;
            } else if (script.startsWith("'{", lexer.start())) {
                items += elements(script, lexer.start(), lexer.end());
            } else {
                items++;
            }
            most = Math.max(most, items);
        }
        return ofItems(statements + most);
    }

    /** Of an array in text. */
    public static long ofArray(String text) {
        return ofItems(elements(text, 0, text.length()));
    }

    /** Of so many tokens, or elements of an array. */
    public static long ofItems(long count) {
        return count * ITEM_BYTES;
    }

    private static long elements(String text, int start, int end) {
        long count = 1;
        for (int at = start; at < end; at++) {
            count += text.charAt(at) == ',' ? 1 : 0;
        }
        return count;
    }
}
