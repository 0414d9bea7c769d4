package dev.quern.sql;

import dev.quern.sql.Statement.Located;
import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Parses what follows SET, RESET and SHOW. Whether a setting exists is for the session to say. */
final class SettingParser {
    private static final Set<String> OTHER_FORMS = Keywords.words("transaction characteristics constraints");

    /** The standard's words for some settings, which need no TO. */
    private static final Map<String, String> PHRASES =
            Map.of("names", "client_encoding", "role", "role", "schema", "search_path");

    private final Cursor cursor;

    SettingParser(Cursor cursor) {
        this.cursor = cursor;
    }

    Parsed set() throws ParseException {
        boolean local = cursor.accept("local");
        boolean global = !local && global();
        boolean zone = cursor.sees("time", "zone");
        boolean phrase = zone
                || cursor.sees("session", "authorization")
                || (PHRASES.containsKey(cursor.peek(1).keyword)
                        && !cursor.peek(2).keyword.equals("."));
        Located<String> name = name("SET");
        if (phrase) {
            cursor.acceptAny("=", "to");
        } else {
            cursor.expectAny("=", "to");
        }
        String value = cursor.accept("default") || (zone && cursor.accept("local"))
                ? null
                : zone ? zone() : values(name.name());
        // The modes of a transaction end with it anyway.
        return binder -> local && !name.name().startsWith("transaction_")
                ? new Statement.Session(new SessionCommand.SetLocal(name, value))
                : new Statement.SetSetting(name, value, global);
    }

    Parsed reset() throws ParseException {
        if (cursor.accept("all")) {
            return binder -> new Statement.ResetSettings();
        }
        boolean global = global();
        Located<String> name = name("RESET");
        return binder -> new Statement.SetSetting(name, null, global);
    }

    Parsed show() throws ParseException {
        if (cursor.accept("all")) {
            return binder -> new Statement.ShowSettings();
        }
        boolean global = global();
        Located<String> name = name("SHOW");
        return binder -> new Statement.ShowSetting(name, global);
    }

    private boolean global() {
        return !cursor.sees("session", "authorization") && !cursor.accept("session") && cursor.accept("global");
    }

    private Located<String> name(String verb) throws ParseException {
        Lexeme first = cursor.peek(1);
        if (cursor.accept("time", "zone")) {
            return new Located<>("timezone", first.position());
        } else if (cursor.accept("transaction", "isolation", "level")) {
            return new Located<>(TransactionCommand.ISOLATION, first.position());
        } else if (cursor.accept("session", "authorization")) {
            return new Located<>("session_authorization", first.position());
        } else if (OTHER_FORMS.contains(first.keyword)) {
            throw Errors.unsupported(first.position(), verb + " " + first.keyword.toUpperCase(Locale.ROOT));
        }
        StringBuilder name = new StringBuilder(cursor.label().getSimple());
        while (cursor.acceptAny(".", "-")) {
            name.append(cursor.peek(0).keyword).append(cursor.label().getSimple());
        }
        String written = Names.ofSetting(name.toString());
        return new Located<>(PHRASES.getOrDefault(written, written), first.position());
    }

    /** A number counts hours east of Greenwich, which the name of a zone writes with a sign. */
    private String zone() throws ParseException {
        if (cursor.accept("interval")) {
            return offset();
        }
        return cursor.peek(1).kind == QueryParserConstants.NUMBER ? "+" + value() : value();
    }

    /** An interval counts east too, but hours with minutes are read as POSIX reads them, west. */
    private String offset() throws ParseException {
        String east = cursor.peek(1).image;
        if (cursor.peek(1).kind != QueryParserConstants.STRING || !east.matches("[+-]?\\d{1,2}:\\d\\d")) {
            throw new Cursor.Mismatch("hours and minutes, such as '+05:30'");
        }
        cursor.take();
        cursor.accept("hour", "to", "minute");
        return (east.startsWith("-") ? "+" : "-") + east.replaceFirst("[+-]", "");
    }

    /** Each value of search_path is one name, even if it has a comma. */
    private String values(String setting) throws ParseException {
        List<String> values = new ArrayList<>();
        do {
            values.add(value());
        } while (cursor.accept(","));
        return setting.equals("search_path") ? NameLists.print(values) : String.join(", ", values);
    }

    private String value() throws ParseException {
        String sign = cursor.acceptAny("+", "-") ? cursor.peek(0).keyword : "";
        Lexeme value = cursor.peek(1);
        boolean text = value.isName() || value.isWord() || value.kind == QueryParserConstants.STRING;
        if (value.source.matches("\\$\\d+")) {
            throw new Cursor.Mismatch("a value. SET takes no parameters, but set_config does");
        } else if (value.kind != QueryParserConstants.NUMBER && !(text && sign.isEmpty())) {
            throw new Cursor.Mismatch("a value");
        }
        return sign + cursor.take().image;
    }
}
