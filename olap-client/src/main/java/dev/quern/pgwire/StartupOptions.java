package dev.quern.pgwire;

import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The start-up parameter {@code options}: {@code -c name=value} and {@code --name=value}, as on a command line. */
final class StartupOptions {
    private StartupOptions() {}

    static Map<String, String> parse(String options) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (Iterator<String> words = words(options).iterator(); words.hasNext(); ) {
            String word = words.next();
            String setting = "";
            if (word.equals("-c") && words.hasNext()) {
                setting = words.next();
            } else if (word.startsWith("-c") || word.startsWith("--")) {
                setting = word.substring(2);
            }
            int equals = setting.indexOf('=');
            if (equals < 1) {
                throw new Hangup(ErrorCode.SYNTAX_ERROR, "the parameter \"options\" takes only -c name=value");
            }
            settings.put(Names.fold(setting.substring(0, equals)).replace('-', '_'), setting.substring(equals + 1));
        }
        return settings;
    }

    /** A backslash makes the next character, even a space, part of the word. */
    private static List<String> words(String options) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        for (int i = 0; i <= options.length(); i++) {
            char next = i < options.length() ? options.charAt(i) : ' ';
            if (next == '\\' && i + 1 < options.length()) {
                word.append(options.charAt(++i));
            } else if (!Character.isWhitespace(next)) {
                word.append(next);
            } else if (!word.isEmpty()) {
                words.add(word.toString());
                word.setLength(0);
            }
        }
        return words;
    }
}
