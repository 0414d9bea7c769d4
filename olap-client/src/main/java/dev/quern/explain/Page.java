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
    private static final int LEAST_ROOM = 50;

    private static final String HANGING = "    ";

    /** A word, with any quoted text in it. */
    private static final Pattern WORD = Pattern.compile("(?:'[^']*+'|[^ ])++");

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
        int room = room(firstMargin);
        String lead = firstMargin;
        int start = 0;
        int end = 0;
        for (Matcher word = WORD.matcher(printable); word.find(); end = word.end()) {
            if (end > start && Printable.width(printable.substring(start, word.end())) > room) {
                lines.add(lead + printable.substring(start, end));
                lead = margin + HANGING;
                room = room(margin) - HANGING.length();
                start = word.start();
            }
        }
        String last = printable.substring(start);
        int gap = room - Printable.width(last) - figures.length();
        if (figures.isEmpty()) {
            lines.add(lead + last);
        } else if (gap >= 2) {
            lines.add(lead + last + leader(gap) + figures);
        } else {
            lines.add(lead + last);
            lines.add(margin + HANGING + leader(room(margin) - HANGING.length() - figures.length()) + figures);
        }
    }

    private static String leader(int width) {
        return " " + "·".repeat(Math.max(0, width - 2)) + " ";
    }
}
