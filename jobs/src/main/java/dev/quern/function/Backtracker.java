package dev.quern.function;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The JDK's matcher, which is some twenty times as fast as RE2/J on ordinary text but exponential at worst. It may read
 * each text only a few times over, and then gives up. One thread only.
 */
final class Backtracker {
    private static final int READS_PER_CHARACTER = 32;

    private final MeteredText text = new MeteredText();
    private final Matcher matcher;

    /** Beyond ASCII, the JDK's letters and cases are those of another edition of Unicode than RE2/J's. */
    private final boolean asciiOnly;

    enum Outcome {
        FOUND,
        NONE,
        GAVE_UP
    }

    Backtracker(String regex, boolean ignoreCase, boolean stopsAtNewline) {
        int flags = Pattern.UNIX_LINES
                | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                | (stopsAtNewline ? 0 : Pattern.DOTALL);
        matcher = Pattern.compile(regex, flags).matcher(text);
        asciiOnly = ignoreCase || regex.contains("\\p");
    }

    /** Returns false for a text that it cannot take. */
    boolean read(String next, boolean ascii) {
        text.characters = next;
        text.readsLeft = READS_PER_CHARACTER * (next.length() + 8L);
        return ascii || !asciiOnly;
    }

    Outcome find(int from) {
        try {
            return matcher.find(from) ? Outcome.FOUND : Outcome.NONE;
        } catch (OutOfReads exhausted) {
            return Outcome.GAVE_UP;
        }
    }

    MatchResult match() {
        return matcher;
    }

    private static final class OutOfReads extends RuntimeException {
        private static final long serialVersionUID = 1;

        OutOfReads() {
            super(null, null, false, false);
        }
    }

    private static final class MeteredText implements CharSequence {
        String characters = "";
        long readsLeft;

        @Override
        public char charAt(int index) {
            if (--readsLeft < 0) {
                throw new OutOfReads();
            }
            return characters.charAt(index);
        }

        @Override
        public int length() {
            return characters.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return characters.substring(start, end);
        }

        @Override
        public String toString() {
            return characters;
        }
    }
}
