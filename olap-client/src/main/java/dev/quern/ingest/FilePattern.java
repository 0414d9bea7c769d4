package dev.quern.ingest;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A glob over paths below the drop folder. To match a folder is to match all that it holds. */
record FilePattern(PathMatcher matcher) {
    /** Fails with INVALID_PARAMETER. */
    static FilePattern of(String glob) {
        if (glob.isEmpty() || glob.startsWith("/") || glob.startsWith("../")) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "a pattern is a path inside the folder, which '%s' is not".formatted(glob));
        }
        if (glob.contains(" #")) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER, "a comment needs a line of its own; for a # in a pattern write [#]");
        }
        try {
            return new FilePattern(FileSystems.getDefault().getPathMatcher("glob:" + glob.replaceAll("^\\./|/$", "")));
        } catch (PatternSyntaxException e) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER, "'%s' is not a pattern: %s".formatted(glob, e.getDescription()), e);
        }
    }

    /** The outermost folder on the way to a file that matches, or else the file if it does, or else null. */
    @Nullable
    String match(String name) {
        for (int end = name.indexOf('/'); ; end = name.indexOf('/', end + 1)) {
            String start = end < 0 ? name : name.substring(0, end);
            if (matcher.matches(Path.of(start))) {
                return start;
            } else if (end < 0) {
                return null;
            }
        }
    }
}
