package dev.quern.pgwire;

import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;

/** Which of a statement's parameters or columns travel in binary. With no code all are text, and one is for all. */
final class Formats {
    static final Formats TEXT = new Formats(new boolean[0]);

    private final boolean[] binary;

    private Formats(boolean[] binary) {
        this.binary = binary;
    }

    static Formats read(Message message) {
        boolean[] binary = new boolean[message.int16()];
        for (int i = 0; i < binary.length; i++) {
            int code = message.int16();
            if (code > 1) {
                throw new QuernException(ErrorCode.INVALID_PARAMETER, "unsupported format code: " + code);
            }
            binary[i] = code == 1;
        }
        return new Formats(binary);
    }

    /** @param noun what there are {@code count} of */
    void checkFor(int count, String noun) {
        if (binary.length > 1 && binary.length != count) {
            throw new QuernException(
                    ErrorCode.PROTOCOL_VIOLATION,
                    "the client gave %d formats for %s".formatted(binary.length, Plural.count(count, noun)));
        }
    }

    boolean isBinary(int index) {
        return binary.length > 0 && binary[binary.length == 1 ? 0 : index];
    }
}
