package dev.quern.cli;

import dev.quern.file.WorkingFolder;
import dev.quern.sql.SqlScript;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Reads SQL, which must be UTF-8, from files and streams. */
final class ScriptReader {
    private static final int BUFFER_CHARACTERS = 1 << 16;

    private ScriptReader() {}

    static Source file(String name) {
        try {
            return new Source(name, Files.readString(WorkingFolder.resolve(Path.of(name))), 1);
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    /**
     * Passes on what has arrived whenever the stream pauses after a whole statement, so that another program can hold a
     * conversation through a pipe.
     *
     * @return false as soon as the consumer does
     */
    static boolean stream(InputStream in, Predicate<Source> consumer) {
        Reader reader = new InputStreamReader(in, StandardCharsets.UTF_8.newDecoder());
        StringBuilder pending = new StringBuilder();
        char[] buffer = new char[BUFFER_CHARACTERS];
        int line = 1;
        try {
            for (int count; (count = reader.read(buffer)) >= 0; ) {
                pending.append(buffer, 0, count);
                if (buffer[count - 1] == '\n' && !reader.ready()) {
                    String text = pending.toString();
                    if (!SqlScript.split(text).unfinished()) {
                        if (!consumer.test(new Source("", text, line))) {
                            return false;
                        }
                        line += (int) text.lines().count();
                        pending.setLength(0);
                    }
                }
            }
        } catch (IOException failure) {
            throw unreadable("standard input", failure);
        }
        return consumer.test(new Source("", pending.toString(), line));
    }

    private static QuernException unreadable(String name, IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return new QuernException(ErrorCode.FILE_NOT_FOUND, "there is no file " + name, failure);
        } else if (failure instanceof CharacterCodingException) {
            return new QuernException(ErrorCode.BAD_INPUT_FILE, name + " is not UTF-8 text; save it as UTF-8", failure);
        }
        String reason = failure instanceof AccessDeniedException ? "permission denied" : failure.getMessage();
        return new QuernException(ErrorCode.IO_ERROR, "cannot read " + name + ": " + reason, failure);
    }
}
