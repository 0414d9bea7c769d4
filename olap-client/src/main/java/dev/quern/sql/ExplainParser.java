package dev.quern.sql;

import dev.quern.type.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Parses the options of EXPLAIN, in both of PostgreSQL's forms. */
final class ExplainParser {
    /** The last three have nothing to change in Quern's plans. */
    private static final Set<String> SWITCHES =
            Keywords.words("analyze analyse verbose costs timing summary buffers settings wal");

    private final Cursor cursor;
    private final Map<String, Boolean> switches = new HashMap<>();
    private boolean json;

    ExplainParser(Cursor cursor) {
        this.cursor = cursor;
    }

    ExplainOptions options() throws ParseException {
        if (cursor.sees("(") && (cursor.peek(2).isName() || SWITCHES.contains(cursor.peek(2).keyword))) {
            cursor.take();
            do {
                option();
            } while (cursor.accept(","));
            cursor.expect(")");
        } else {
            switches.put("analyze", cursor.acceptAny("analyze", "analyse"));
            switches.put("verbose", cursor.accept("verbose"));
        }
        return new ExplainOptions(
                switches.getOrDefault("analyze", false),
                switches.getOrDefault("verbose", false),
                switches.getOrDefault("costs", true),
                switches.getOrDefault("timing", true),
                switches.getOrDefault("summary", true),
                json);
    }

    private void option() throws ParseException {
        String name = cursor.peek(1).keyword;
        if (cursor.accept("format")) {
            json = formatIsJson();
        } else if (SWITCHES.contains(name)) {
            cursor.take();
            switches.put(name.equals("analyse") ? "analyze" : name, isOn());
        } else if (Set.of("generic_plan", "memory", "serialize").contains(name)) {
            throw Errors.unsupported(cursor.peek(1).position(), "EXPLAIN (" + Cursor.spell(name) + ")");
        } else {
            throw new Cursor.Mismatch("ANALYZE, VERBOSE, COSTS, TIMING, SUMMARY or FORMAT");
        }
    }

    private boolean formatIsJson() throws ParseException {
        Lexeme format = cursor.peek(1);
        boolean isJson = switch (Names.fold(format.image)) {
            case "json" -> true;
            case "text" -> false;
            case "xml", "yaml" -> throw Errors.unsupported(format.position(), "a FORMAT other than TEXT or JSON");
            default -> throw new Cursor.Mismatch("TEXT or JSON");
        };
        cursor.take();
        return isJson;
    }

    private boolean isOn() throws ParseException {
        if (cursor.sees(",") || cursor.sees(")")) {
            return true;
        }
        boolean on = switch (Names.fold(cursor.peek(1).image)) {
            case "true", "on", "1" -> true;
            case "false", "off", "0" -> false;
            default -> throw new Cursor.Mismatch("ON, OFF, \",\" or \")\"");
        };
        cursor.take();
        return on;
    }
}
