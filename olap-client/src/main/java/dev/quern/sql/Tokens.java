package dev.quern.sql;

import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.QuernException.Position;
import java.util.ArrayList;
import java.util.List;

/** Hands the tokens of one statement to the parser. */
final class Tokens implements TokenManager {
    private final List<Lexeme> lexemes;
    private int taken;

    Tokens(List<Lexeme> lexemes) {
        this.lexemes = lexemes;
        for (int i = 0; i < lexemes.size(); i++) {
            Lexeme lexeme = lexemes.get(i);
            if (lexeme.isWord()) {
                String previous = i == 0 ? "" : lexemes.get(i - 1).keyword;
                lexeme.kind = Keywords.wordKind(previous, lexeme.keyword, lexemes.get(i + 1).keyword);
            }
        }
    }

    /** A copy, because the parser links its tokens, and a statement may be parsed again to explain an error. */
    @Override
    public Token getNextToken() {
        taken = Math.min(taken + 1, lexemes.size());
        Lexeme next = lexemes.get(taken - 1);
        return new Lexeme(next.kind, next.image, next.source, next.keyword, next.position());
    }

    /** The index of the last token that the parser has asked for. After a failure, that is the one it could not take. */
    int farthest() {
        return taken - 1;
    }

    /** The word after the queries of the WITH that comes next. Looking does not count towards {@link #farthest}. */
    String afterWith() {
        int depth = 0;
        for (int i = taken; i + 1 < lexemes.size(); i++) {
            String word = lexemes.get(i).keyword;
            String next = lexemes.get(i + 1).keyword;
            depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
            if (depth == 0 && word.equals(")") && !next.equals("as") && !next.equals(",")) {
                return next;
            }
        }
        return "";
    }

    /** The last of them marks the end. */
    static List<Lexeme> read(SqlText text) {
        List<Lexeme> lexemes = new ArrayList<>();
        Lexer lexer = new Lexer(text);
        for (Lexer.Kind kind = lexer.advance(); kind != Lexer.Kind.END; kind = lexer.advance()) {
            try {
                Lexeme lexeme = lexeme(kind, lexer.image(), lexer.position());
                if (kind == Lexer.Kind.STRING && !lexemes.isEmpty()) {
                    refuseContinuation(lexemes.get(lexemes.size() - 1), lexeme);
                }
                lexemes.add(lexeme);
                if (kind == Lexer.Kind.WORD) {
                    refuseUnicodeEscapes(text.text(), lexer);
                }
            } catch (QuernException failure) {
                throw failure.at(lexer.position());
            }
        }
        lexemes.add(new Lexeme(QueryParserConstants.EOF, "", "", "", lexer.position()));
        return lexemes;
    }

    /** PostgreSQL joins the two, but they are more often a list that has lost a comma. */
    private static void refuseContinuation(Lexeme previous, Lexeme string) {
        if (previous.kind == QueryParserConstants.STRING && previous.beginLine < string.beginLine) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED,
                    "a string cannot be continued on a new line. Put || or a comma between the two.");
        }
    }

    private static void refuseUnicodeEscapes(String text, Lexer lexer) {
        if (text.regionMatches(true, lexer.start(), "u&'", 0, 3)
                || text.regionMatches(true, lexer.start(), "u&\"", 0, 3)) {
            throw Errors.unsupported(lexer.position(), "quoting with U&");
        }
    }

    private static Lexeme lexeme(Lexer.Kind kind, String source, Position position) {
        return switch (kind) {
            case WORD -> new Lexeme(QueryParserConstants.IDENTIFIER, source, source, Names.fold(source), position);
            case QUOTED_NAME ->
                new Lexeme(QueryParserConstants.QUOTED_IDENTIFIER, Quotes.name(source), source, "", position);
            case STRING, ESCAPE_STRING, DOLLAR_STRING ->
                new Lexeme(QueryParserConstants.STRING, Quotes.string(source), source, "", position);
            // To the grammar a parameter is a number, which may stand wherever a value may.
            case NUMBER, PARAMETER -> new Lexeme(QueryParserConstants.NUMBER, source, source, "", position);
            case UNCLOSED ->
                throw new QuernException(ErrorCode.SYNTAX_ERROR, "this " + opened(source) + " is never closed.");
            case OPERATOR, PUNCTUATION, SEMICOLON, END ->
                new Lexeme(Keywords.symbolKind(source), source, source, source, position);
        };
    }

    private static String opened(String source) {
        return source.startsWith("/*") ? "comment" : source.startsWith("\"") ? "quoted name" : "string";
    }
}
