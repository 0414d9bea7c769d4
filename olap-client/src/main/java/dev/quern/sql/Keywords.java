package dev.quern.sql;

import dev.quern.type.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Which words and symbols mean something to the grammar. Every other word is a name. */
final class Keywords {
    /** The kind of a token that no production takes. Hand-written parsers go by its text. */
    static final int OTHER = QueryParserConstants.tokenImage.length;

    /** PostgreSQL's, less those that make good column names or that stand for a function, and with QUALIFY. */
    static final Set<String> RESERVED = words("""
            all and any array as asc asymmetric both case cast check collate constraint create cross default desc
            distinct else end except false fetch for foreign from full group having ilike in inner intersect into is
            isnull join lateral leading left like limit natural not notnull null offset on only or order outer overlaps
            primary qualify references returning right select similar some symmetric table tablesample then to trailing
            true union unique using when where window with""");

    private static final Map<String, Integer> KINDS = kinds();

    private Keywords() {}

    static Set<String> words(String text) {
        return Set.of(text.replace('\n', ' ').split(" ", -1));
    }

    private static Map<String, Integer> kinds() {
        Map<String, Integer> kinds = new HashMap<>();
        for (int kind = 0; kind < OTHER; kind++) {
            String image = QueryParserConstants.tokenImage[kind];
            kinds.put(Names.fold(image.substring(1, image.length() - 1)), kind);
        }
        kinds.put("default", QueryParserConstants.DEFAULT_);
        return kinds;
    }

    /** The kind of a word, which may depend on its neighbours. All three are {@link Lexeme#keyword}s. */
    static int wordKind(String previous, String word, String next) {
        boolean keyword = switch (word) {
            case "by" -> previous.equals("order") || previous.equals("group");
            case "nulls" -> next.equals("first") || next.equals("last");
            case "first", "last" -> previous.equals("nulls");
            case "recursive" -> previous.equals("with") && !next.equals("as") && !next.equals("(");
            case "values", "rollup", "cube" -> next.equals("(");
            case "array" -> !next.equals("[") && !next.equals("(");
            case "grouping" -> next.equals("sets");
            case "sets" -> previous.equals("grouping");
            default -> RESERVED.contains(word);
        };
        return keyword && !previous.equals(".") ? KINDS.getOrDefault(word, OTHER) : QueryParserConstants.IDENTIFIER;
    }

    static int symbolKind(String symbol) {
        return switch (symbol) {
            case "(" -> QueryParserConstants.LPAREN;
            case ")" -> QueryParserConstants.RPAREN;
            case "," -> QueryParserConstants.COMMA;
            case "." -> QueryParserConstants.DOT;
            case "*" -> QueryParserConstants.STAR;
            // To the grammar, both are only prefix operators.
            case "+", "~" -> QueryParserConstants.PLUS;
            case "-" -> QueryParserConstants.MINUS;
            default -> OTHER;
        };
    }
}
