package dev.quern.function;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import dev.quern.vector.BytesVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled regular expression, and its place among the matches in one text. It matches on a String, because on UTF-8
 * RE2/J 1.8 takes the place after any character of several bytes for the start of the text. One thread only.
 */
final class Regex {
    private final RegexTranslator translation;
    private final Matcher matcher;
    private final boolean global;
    private final @Nullable Backtracker backtracker;
    private String text = "";

    /** The backtracker, for as long as it serves for this text. */
    private @Nullable Backtracker trying;

    /** Where the next search starts, which is past the end once there can be no more matches. */
    private int from;

    private int matchStart;
    private int matchEnd;
    private @Nullable Matcher groups;
    private @Nullable Pattern beforeLast;

    Regex(String pattern, String flags) {
        global = flags.contains("g");
        translation = new RegexTranslator(pattern, flags.replace("g", ""));
        String regex = translation.translate();
        try {
            matcher = Pattern.compile(regex, translation.options()).matcher(text);
        } catch (PatternSyntaxException invalid) {
            throw translation.invalid(invalid.getDescription());
        }
        backtracker = translation.backtracker(regex);
    }

    boolean isGlobal() {
        return global;
    }

    boolean hasWordBoundaries() {
        return translation.hasWordBoundaries();
    }

    int groupCount() {
        return matcher.groupCount();
    }

    /** Starts on the call's first argument. */
    Regex read(Invocation in, int row) {
        return read(in.textAt(0, row), in.bytes(0).lengths()[row]);
    }

    Regex read(String next, int bytes) {
        text = next;
        if (hasWordBoundaries() && text.codePoints().anyMatch(c -> c > 127 && Character.isLetterOrDigit(c))) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED,
                    "\\y, \\Y, \\m and \\M know only ASCII letters, and \"%.60s\" has others; write (^|\\W) or (\\W|$) instead"
                            .formatted(text));
        }
        matcher.reset(text);
        trying = backtracker != null && backtracker.read(text, text.length() == bytes) ? backtracker : null;
        from = 0;
        return this;
    }

    void skip(long characters) {
        boolean beyond = characters > 0 && characters > text.codePointCount(0, text.length());
        from = beyond ? text.length() + 1 : text.offsetByCodePoints(0, (int) characters);
    }

    /** Whether there is any match, which is quicker to tell than which. */
    boolean matches() {
        Backtracker.Outcome outcome = trying == null ? Backtracker.Outcome.GAVE_UP : trying.find(0);
        return outcome == Backtracker.Outcome.GAVE_UP ? matcher.find(0) : outcome == Backtracker.Outcome.FOUND;
    }

    boolean next() {
        if (from > text.length() || !search()) {
            return false;
        }
        matchStart = trying == null ? matcher.start() : trying.match().start();
        matchEnd = trying == null ? matcher.end() : trying.match().end();
        groups = null;
        from = matchEnd;
        if (matchStart == from) {
            from = from == text.length() ? from + 1 : text.offsetByCodePoints(from, 1);
        }
        return true;
    }

    /** The parts between matches. An empty match at either end, or right after another match, splits nothing. */
    List<String> split() {
        List<String> parts = new ArrayList<>();
        int start = 0;
        while (next()) {
            if (matchStart < text.length() && matchEnd > start) {
                parts.add(text.substring(start, matchStart));
                start = matchEnd;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    private boolean search() {
        if (trying != null) {
            Backtracker.Outcome outcome = trying.find(from);
            if (outcome == Backtracker.Outcome.NONE) {
                return false;
            } else if (outcome == Backtracker.Outcome.FOUND
                    && (translation.wantsFirstFound() || trying.match().end() == text.length())) {
                return true;
            }
            trying = null;
        }
        return matcher.find(from);
    }

    /** Where a group starts or ends in the text, or -1 if it took no part in the match. */
    private int edge(int group, boolean end) {
        if (group == 0) {
            return end ? matchEnd : matchStart;
        } else if (trying != null) {
            return end ? trying.match().end(group) : trying.match().start(group);
        }
        return end ? holder(group).end(group) : holder(group).start(group);
    }

    /**
     * RE2/J finds groups by matching again on the text cut one character after the match, where {@code $} can make a longer,
     * false match. They are then found with a pattern that leaves the last character out.
     */
    private Matcher holder(int group) {
        if (groups == null) {
            boolean intact = matcher.end(group) <= matchEnd && matcher.end() == matchEnd;
            groups = intact ? matcher : exactGroups();
        }
        return groups;
    }

    private Matcher exactGroups() {
        if (beforeLast == null) {
            beforeLast = Pattern.compile("(?:" + matcher.pattern().pattern() + ")(?s:.)\\z", translation.options());
        }
        Matcher exact = beforeLast.matcher(text.substring(0, text.offsetByCodePoints(matchEnd, 1)));
        exact.find(matchStart);
        return exact;
    }

    /** False if the group took no part in the match. */
    boolean appendGroup(int group, TextBuffer out) {
        int start = group > groupCount() ? -1 : edge(group, false);
        if (start >= 0) {
            out.append(text.substring(start, edge(group, true)));
        }
        return start >= 0;
    }

    /** Of a group's first character, or of the one after it; 0 if it took no part in the match. */
    long position(int group, boolean after) {
        int offset = edge(group, after);
        return offset < 0 ? 0 : text.codePointCount(0, offset) + 1L;
    }

    /** Appends the text with one match replaced, counted from 1, or all for 0. */
    void replace(long which, BytesVector replacement, int row, TextBuffer out) {
        int copied = 0;
        for (long count = 1; (which == 0 || count <= which) && next(); count++) {
            if (count >= which) {
                out.append(text.substring(copied, matchStart));
                copied = matchEnd;
                expand(replacement.data(), replacement.starts()[row], replacement.end(row), out);
            }
        }
        out.append(text.substring(copied));
    }

    private void expand(byte[] template, int start, int end, TextBuffer out) {
        int at = start;
        while (at < end) {
            int escaped = template[at] == '\\' && at + 1 < end ? template[at + 1] : 0;
            if (escaped == '&' || (escaped >= '1' && escaped <= '9')) {
                appendGroup(escaped == '&' ? 0 : escaped - '0', out);
                at += 2;
            } else {
                out.appendByte(template[at]);
                at += escaped == '\\' ? 2 : 1;
            }
        }
    }
}
