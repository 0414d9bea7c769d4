package dev.quern.format.json;

import dev.quern.format.text.Lines;
import dev.quern.memory.MemoryAccount;
import java.nio.charset.StandardCharsets;

/** The bytes of some whole records of a JSON file, with nothing but white space between them. Reused. */
final class JsonBlock {
    static final int MAX_RECORD_BYTES = 32 << 20;

    private final MemoryAccount memory;
    byte[] data = {};
    int length;
    long firstLine;

    /** How many records came before, or -1 where lines tell records apart. */
    long recordsBefore;

    JsonBlock(MemoryAccount memory) {
        this.memory = memory;
    }

    /** The array, with its contents, and with room for so many bytes in all. */
    byte[] room(int bytes) {
        if (bytes > data.length) {
            data = memory.grow(data, bytes + bytes / 8);
        }
        return data;
    }

    void copy(byte[] source, int start, int count) {
        System.arraycopy(source, start, room(count), 0, count);
        length = count;
    }

    static boolean isSpace(byte character) {
        return character == ' ' || character == '\t' || Lines.isBreak(character);
    }

    /** The first position from this one on that is not white space, or the end. */
    int skipSpace(int from) {
        return skipSpace(data, from, length);
    }

    static int skipSpace(byte[] text, int from, int end) {
        int position = from;
        while (position < end && text[position] <= ' ' && isSpace(text[position])) {
            position++;
        }
        return position;
    }

    int lineStart(int position) {
        int start = position;
        while (start > 0 && !Lines.isBreak(data[start - 1])) {
            start--;
        }
        return start;
    }

    /**
     * Where to go on after a record that is not JSON: at the next line that cannot belong to it, because it is indented
     * no further and closes nothing.
     */
    int nextRecord(int broken) {
        int indent = skipSpace(lineStart(broken)) - lineStart(broken);
        int position = broken;
        while (true) {
            while (position < length && !Lines.isBreak(data[position])) {
                position++;
            }
            position = skipSpace(position);
            if (position == length
                    || (position - lineStart(position) <= indent && data[position] != '}' && data[position] != ']')) {
                return position;
            }
        }
    }

    /**
     * The start of the last record that follows another on a later line, or 0. JSON has no line break inside a string,
     * and a closing brace before an opening one only between two values at the top.
     */
    int lastBoundary() {
        for (int start = length - 1; start > 0; start--) {
            if (data[start] == '{') {
                int before = start - 1;
                boolean lineEnded = false;
                for (; before > 0 && isSpace(data[before]); before--) {
                    lineEnded |= Lines.isBreak(data[before]);
                }
                if (lineEnded && data[before] == '}') {
                    return lineStart(start);
                }
            }
        }
        return 0;
    }

    String text(int from, int to) {
        return new String(data, from, to - from, StandardCharsets.UTF_8).strip();
    }
}
