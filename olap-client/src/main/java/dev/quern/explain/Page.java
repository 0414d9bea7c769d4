package dev.quern.explain;

import dev.quern.output.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lines of a set width. Longer text is wrapped, never cut, and what could drive a terminal is spelled out. */
final class Page {
    private static final int WIDTH = 100;

    /** However deep a line is indented, it has this much room. */
    private static final int LEAST_ROOM = 60;

    private static final String HANGING = "    ";

    /** A word, with any quoted text or short parenthesis in it. */
    private static final Pattern WORD = Pattern.compile("(?:'[^']*+'|\\([^()']{0,32}+\\)|[^ ])++");

    private final List<String> lines = new ArrayList<>();

    List<String> lines() {
        return lines;
    }

    static int room(String margin) {
        return Math.max(LEAST_ROOM, WIDTH - margin.length());
    }

    /** Adds a line as it is. */
    void put(String line) {
        lines.add(line);
    }

    void wrap(String margin, String text) {
        wrap(margin, margin, text, "");
    }

    /** The first line has a margin of its own. The figures go at the right edge. */
    void wrap(String firstMargin, String margin, String text, String figures) {
        String printable = Printable.escape(text);
        int reserved = figures.isEmpty() ? 0 : figures.length() + 2;
        String lead = firstMargin;
        int start = 0;
        int end = 0;
        for (Matcher word = WORD.matcher(printable); word.find(); end = word.end()) {
            if (end > start && Printable.width(printable.substring(start, word.end())) > room(lead) - reserved) {
                lines.add(lead + printable.substring(start, end));
                lead = margin + HANGING;
                start = word.start();
            }
        }
        String last = printable.substring(start);
        lines.add(lead
                + last
                + (figures.isEmpty() ? "" : leader(room(lead) - Printable.width(last) - figures.length()))
                + figures);
    }

    private static String leader(int width) {
        return " " + "·".repeat(Math.max(0, width - 2)) + " ";
    }
}
