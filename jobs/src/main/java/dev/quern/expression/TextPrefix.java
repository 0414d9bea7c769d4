package dev.quern.expression;

import dev.quern.plan.Expr;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a text must start with to match a constant pattern. */
final class TextPrefix {
    private static final String SIMILAR_START = "^(?:";
    private static final String SIMILAR_END = ")$";

    private final byte[] prefix;

    /** Whether every text that starts with it matches. */
    private final boolean suffices;

    private TextPrefix(String prefix, boolean suffices) {
        this.prefix = prefix.getBytes(StandardCharsets.UTF_8);
        this.suffices = suffices;
    }

    /** Of a call that cannot fail; null unless it is such a match of its first argument. */
    static @Nullable TextPrefix of(Expr.Call call) {
        List<String> texts = new ArrayList<>();
        for (int i = 1; i < call.children().size(); i++) {
            if (!(call.children().get(i) instanceof Expr.Literal literal
                    && literal.value() instanceof Value.OfBytes bytes)) {
                return null;
            }
            texts.add(bytes.text());
        }
        return switch (call.function()) {
            case "starts_with" -> new TextPrefix(texts.get(0), true);
            case "like", "ilike" ->
                ofLike(
                        texts.get(0),
                        texts.size() > 1 ? texts.get(1) : "\\",
                        call.function().equals("ilike"));
            case "regexp_like" -> texts.size() == 1 ? ofRegex(texts.get(0)) : null;
            default -> null;
        };
    }

    private static TextPrefix ofLike(String pattern, String escape, boolean anyCase) {
        StringBuilder prefix = new StringBuilder();
        int at = 0;
        while (at < pattern.length()) {
            boolean escaped = !escape.isEmpty() && pattern.startsWith(escape, at);
            int start = escaped ? at + escape.length() : at;
            int character = pattern.codePointAt(start);
            if ((!escaped && (character == '%' || character == '_'))
                    || (anyCase && (character > 127 || Character.isLetter(character)))) {
                break;
            }
            prefix.appendCodePoint(character);
            at = start + Character.charCount(character);
        }
        return new TextPrefix(prefix.toString(), pattern.substring(at).equals("%") && !escape.equals("%"));
    }

    private static @Nullable TextPrefix ofRegex(String pattern) {
        if (!pattern.startsWith("^") || pattern.contains("|")) {
            return null;
        }
        boolean similar = pattern.startsWith(SIMILAR_START)
                && pattern.endsWith(SIMILAR_END)
                && pattern.indexOf(')') == pattern.length() - SIMILAR_END.length();
        int start = similar ? SIMILAR_START.length() : 1;
        int end = start;
        while (end < pattern.length() && "\\.[](){}*+?^$".indexOf(pattern.charAt(end)) < 0) {
            end++;
        }
        // The last character may be optional, and a comment may stand between it and what says so.
        if (end > start && end < pattern.length() && "*?{(".indexOf(pattern.charAt(end)) >= 0) {
            end = pattern.offsetByCodePoints(end, -1);
        }
        return new TextPrefix(pattern.substring(start, end), end == pattern.length());
    }

    /** Bounds that are truncated are still bounds, and nothing more is asked of them. */
    Reach test(ColumnBounds text) {
        int lower = text.lower() instanceof Value.OfBytes bytes ? compareStart(bytes.value()) : -1;
        int upper = text.upper() instanceof Value.OfBytes bytes ? compareStart(bytes.value()) : 1;
        return Reach.ofCondition(
                lower <= 0 && upper >= 0, !suffices || lower != 0 || upper != 0, text.mayHaveNulls(), false);
    }

    private int compareStart(byte[] bound) {
        return Arrays.compareUnsigned(bound, 0, Math.min(bound.length, prefix.length), prefix, 0, prefix.length);
    }
}
