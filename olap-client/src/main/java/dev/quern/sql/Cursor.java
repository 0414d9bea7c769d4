package dev.quern.sql;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;

/** Lets Java code read the parser's tokens between productions. Words are given in lower case. */
final class Cursor {
    /** A syntax error at which only a few things could have come next. */
    static final class Mismatch extends ParseException {
        private static final long serialVersionUID = 1L;

        Mismatch(String expected) {
            super(expected);
        }
    }

    private final QueryParser parser;
    private int depth;

    Cursor(QueryParser parser) {
        this.parser = parser;
    }

    /** 1 is the next token, and 0 the one last taken. */
    Lexeme peek(int distance) {
        return (Lexeme) parser.getToken(distance);
    }

    Lexeme take() {
        return (Lexeme) parser.getNextToken();
    }

    /** Looks no further than the first difference, which is where an error will be reported. */
    boolean sees(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (!peek(i + 1).keyword.equals(words[i])) {
                return false;
            }
        }
        return true;
    }

    boolean accept(String... words) {
        if (!sees(words)) {
            return false;
        }
        for (int i = 0; i < words.length; i++) {
            take();
        }
        return true;
    }

    boolean acceptAny(String... choices) {
        for (String choice : choices) {
            if (accept(choice)) {
                return true;
            }
        }
        return false;
    }

    void expect(String word) throws ParseException {
        expectAny(word);
    }

    void expectAny(String... choices) throws ParseException {
        if (!acceptAny(choices)) {
            throw new Mismatch(Arrays.stream(choices).map(Cursor::spell).collect(Collectors.joining(" or ")));
        }
    }

    /** A keyword or symbol as messages write it. */
    static String spell(String word) {
        return Character.isLetter(word.charAt(0)) ? word.toUpperCase(Locale.ROOT) : '"' + word + '"';
    }

    /** Takes a name, which here may even be a reserved word. */
    SqlIdentifier label() throws ParseException {
        if (!peek(1).isName() && !peek(1).isWord()) {
            throw new Mismatch("a name");
        }
        Lexeme name = take();
        return new SqlIdentifier(name.image, name.place());
    }

    /** Fails with NOT_SUPPORTED if the word comes next. */
    void refuse(String word, String feature) {
        if (sees(word)) {
            throw Errors.unsupported(peek(1).position(), feature);
        }
    }

    /** Every cycle of productions calls this, and {@link #ascend} on the way back. */
    void descend() {
        Limit.NESTING.check(++depth, peek(1));
    }

    void ascend() {
        depth--;
    }
}
