package dev.quern.sql;

import dev.quern.type.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A statement without what varies between runs of the same query: literals, case, spacing, comments, and the lengths of
 * IN lists and VALUES. Any text has a shape, valid or not.
 */
final class StatementShape {
    private static final String LITERAL = "?";

    /** After any other word, a sign is an operator. */
    private static final Set<String> BEFORE_OPERANDS = Set.of(
            "select",
            "where",
            "and",
            "or",
            "not",
            "between",
            "case",
            "when",
            "then",
            "else",
            "on",
            "having",
            "by",
            "limit",
            "offset",
            "to",
            "from",
            "for",
            "distinct");

    private static final Set<String> NO_SPACE_BEFORE = Set.of(",", ")", "]", ".", "::");
    private static final Set<String> NO_SPACE_AFTER = Set.of("(", "[", ".", "::");
    private static final Set<String> SPACE_BEFORE_GROUP =
            Set.of("in", "values", "as", "join", "exists", "over", "using");

    private final List<String> tokens = new ArrayList<>();
    private final Deque<Integer> openGroups = new ArrayDeque<>();

    private StatementShape() {}

    static String of(String statement) {
        StatementShape shape = new StatementShape();
        Lexer lexer = new Lexer(SqlText.of(statement));
        for (Lexer.Kind kind = lexer.advance(); kind != Lexer.Kind.END; kind = lexer.advance()) {
            switch (kind) {
                case WORD -> shape.word(Names.fold(lexer.image()));
                case QUOTED_NAME -> shape.tokens.add(unquoted(Names.fold(lexer.image())));
                case NUMBER -> shape.number();
                case OPERATOR, PUNCTUATION -> shape.symbol(lexer.image());
                case SEMICOLON -> {}
                default -> shape.tokens.add(LITERAL);
            }
        }
        return shape.text();
    }

    private static String unquoted(String name) {
        String inner = name.substring(1, name.length() - 1);
        boolean plain = !inner.isEmpty()
                && !Character.isDigit(inner.charAt(0))
                && inner.chars().allMatch(letter -> letter == '_' || Character.isLetterOrDigit(letter));
        return plain ? inner : name;
    }

    /** Counted from 1. Empty before the first. */
    private String fromEnd(int count) {
        return count <= tokens.size() ? tokens.get(tokens.size() - count) : "";
    }

    private void word(String word) {
        boolean value = (word.equals("null") || word.equals("true") || word.equals("false"))
                && !fromEnd(1).equals("is")
                && !fromEnd(1).equals("not");
        tokens.add(value ? LITERAL : word);
    }

    private void number() {
        if ((fromEnd(1).equals("-") || fromEnd(1).equals("+")) && expectsOperand(fromEnd(2))) {
            tokens.remove(tokens.size() - 1);
        }
        tokens.add(LITERAL);
    }

    private static boolean expectsOperand(String token) {
        return token.isEmpty() || "([,=<>+-*/%|".indexOf(token.charAt(0)) >= 0 || BEFORE_OPERANDS.contains(token);
    }

    private void symbol(String symbol) {
        if (symbol.equals("(")) {
            openGroups.push(tokens.size());
        }
        tokens.add(symbol.equals("!=") ? "<>" : symbol);
        if (symbol.equals(")") && !openGroups.isEmpty()) {
            int open = openGroups.pop();
            if (open > 0 && tokens.get(open - 1).equals("in")) {
                dropRepeatedItems(open + 1);
            } else if (open > 0 && tokens.get(open - 1).equals(",")) {
                dropRepeatedRow(open);
            }
        }
    }

    /** Of the list that has just been closed. */
    private void dropRepeatedItems(int start) {
        List<String> list = tokens.subList(start, tokens.size() - 1);
        if (list.contains("select")) {
            return;
        }
        Set<List<String>> seen = new HashSet<>();
        List<String> kept = new ArrayList<>();
        int itemStart = 0;
        int depth = 0;
        for (int i = 0; i <= list.size(); i++) {
            String token = i < list.size() ? list.get(i) : ",";
            depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
            if (depth == 0 && token.equals(",")) {
                if (seen.add(list.subList(itemStart, i))) {
                    kept.addAll(list.subList(Math.max(0, itemStart - 1), i));
                }
                itemStart = i + 1;
            }
        }
        list.clear();
        list.addAll(kept);
    }

    /** Drops the row that has just been closed, if it repeats the first of its VALUES. */
    private void dropRepeatedRow(int open) {
        int first = open - 1 - (tokens.size() - open);
        if (first > 0
                && tokens.get(first - 1).equals("values")
                && tokens.subList(first, open - 1).equals(tokens.subList(open, tokens.size()))) {
            tokens.subList(open - 1, tokens.size()).clear();
        }
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        String previous = "(";
        for (String token : tokens) {
            boolean call = token.equals("(") && !expectsOperand(previous) && !SPACE_BEFORE_GROUP.contains(previous);
            if (!call && !NO_SPACE_BEFORE.contains(token) && !NO_SPACE_AFTER.contains(previous)) {
                text.append(' ');
            }
            text.append(token);
            previous = token;
        }
        return text.toString();
    }
}
