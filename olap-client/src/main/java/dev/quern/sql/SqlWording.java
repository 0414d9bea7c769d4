package dev.quern.sql;

import dev.quern.account.Wording;
import dev.quern.type.Names;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.MurmurHash2;

/** How statements are put into the query log. Thread-safe. */
public final class SqlWording implements Wording {
    private static final int LONGEST_TEXT = 8000;
    private static final int LONGEST_SHAPE = 2000;
    private static final int MAX_REMEMBERED = 256;

    /** Dashboards send the same texts again and again. None with a secret is held here. */
    private final Map<String, Kept> remembered = new ConcurrentHashMap<>();

    @Override
    public Kept keep(String statement, boolean understood) {
        boolean small = statement.length() <= LONGEST_TEXT;
        Kept kept = small ? remembered.get(statement) : null;
        if (kept == null) {
            Optional<String> redacted = Redaction.of(statement, understood);
            String text = redacted.orElse(statement);
            kept = new Kept(cut(text, LONGEST_TEXT), MurmurHash2.hash64(StatementShape.of(text)), redacted.isPresent());
            if (small && redacted.isEmpty()) {
                if (remembered.size() >= MAX_REMEMBERED) {
                    remembered.clear();
                }
                remembered.put(statement, kept);
            }
        }
        return kept;
    }

    @Override
    public String shape(String keptText) {
        return cut(StatementShape.of(keptText), LONGEST_SHAPE);
    }

    /** Whether any text, valid or not, has a CREATE or ALTER USER in it. */
    public static boolean definesUser(String script) {
        Lexer lexer = new Lexer(SqlText.of(script));
        String previous = "";
        while (lexer.advance() != Lexer.Kind.END) {
            String word = Names.fold(lexer.image());
            if ((previous.equals("create") || previous.equals("alter")) && UserParser.NOUNS.contains(word)) {
                return true;
            }
            previous = word;
        }
        return false;
    }

    private static String cut(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + " ...";
    }
}
