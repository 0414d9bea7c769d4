package dev.quern.account;

import dev.quern.type.Names;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the signs that a text holds a password or another secret. It errs on the side of finding one. */
public final class Secrets {
    public static final String MASK = "***";

    /** No sign lacks all of these. Few texts have any, and they are far quicker to look for. */
    private static final List<String> STEMS = List.of(
            "pass",
            "pwd",
            "secret",
            "token",
            "credential",
            "identified",
            "authorization",
            "_key",
            "-key",
            ".key",
            "apikey",
            "accesskey",
            "privatekey",
            "accountkey",
            ".sas",
            "://",
            "jdbc:",
            "@");

    private static final class Signs {
        /** A login or settings in a URL. A password may hold any character, so a colon with no port is enough. */
        private static final String IN_URL = String.join(
                "|",
                ":(?=[^\\s@']{1,300}@)",
                "://(?=[^\\s/:'\\[]{0,300}:(?!\\d{1,5}(?![\\w@'])|\\d{1,5}'(?!')))",
                "://(?=[^\\s']{0,2000}[?;]\\w{1,50}[\\w-]{0,50}=)",
                "jdbc:(?=[^\\s']{0,2000}[=@])");

        private static final String WORD = String.join(
                "|",
                "pass(?:word|wd|phrase)s?",
                "secrets?(?![a-z])",
                "credentials?",
                "(?<![a-z])(?:pwd|pass(?=\\s{0,9}[=:]))(?![a-z])",
                "token(?![a-z])",
                "identified(?=\\s+(?:by|with))",
                "authorization",
                "(?:api|access|private|secret|account|encryption)[_.-]?key",
                "\\.[\\w-]{1,50}\\.(?:key|sas)\\b");

        static final Pattern LOCATION = Pattern.compile(IN_URL, Pattern.CASE_INSENSITIVE);
        static final Pattern ANY = Pattern.compile(WORD + "|" + IN_URL, Pattern.CASE_INSENSITIVE);
    }

    private Secrets() {}

    /** Where the first sign ends, which is before the secret that it announces, or -1 if there is none. */
    public static int firstSign(String text) {
        String folded = Names.fold(text);
        for (String stem : STEMS) {
            if (folded.contains(stem)) {
                Matcher sign = Signs.ANY.matcher(text);
                return sign.find() ? sign.end() : -1;
            }
        }
        return -1;
    }

    public static boolean mayBeIn(String text) {
        return firstSign(text) >= 0;
    }

    /** The name of a table as it is, or a path up to any login or settings. */
    static String withoutLogin(String source) {
        if (source.indexOf(':') < 0) {
            return source;
        }
        Matcher sign = Signs.LOCATION.matcher(source);
        return sign.find() ? source.substring(0, sign.end()) + MASK : source;
    }
}
