package dev.quern.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The backtracker may only ever change the speed. */
class RegexTest {
    private static final List<String> ATOMS = List.of(
            "a",
            "b",
            "c",
            "B",
            ".",
            "[ab]",
            "[^a]",
            "\\w",
            "\\s",
            "[^\\S]",
            "\\d",
            "é",
            "[[:blank:]]",
            "^",
            "$",
            "\\n");
    private static final List<String> QUANTIFIERS =
            List.of("", "", "", "", "?", "*", "+", "??", "*?", "{2}", "{1,2}", "{2,}");
    private static final List<String> CHARACTERS = List.of("a", "a", "b", "b", "c", "A", "1", " ", "\n", "é", "😀");

    @Test
    void findsTheMatchesAndGroupsThatRe2Does() {
        Random random = new Random(1);
        int backtracked = 0;
        for (int round = 0; round < 6000; round++) {
            String pattern = pattern(random, 0);
            String flags = List.of("", "", "", "i", "p", "n").get(random.nextInt(6));
            RegexTranslator translation = new RegexTranslator(pattern, flags);
            String translated = translation.translate();
            if (translation.backtracker(translated) == null) {
                continue;
            }
            backtracked++;
            Regex regex = new Regex(pattern, flags);
            // An empty alternative changes no match, and rules the backtracker out.
            Regex plain = new Regex("(?:" + pattern + ")(?:|){0}", flags);
            for (int trial = 0; trial < 12; trial++) {
                String text = Stream.generate(() -> CHARACTERS.get(random.nextInt(CHARACTERS.size())))
                        .limit(random.nextInt(9))
                        .collect(Collectors.joining());
                Matcher reference =
                        Pattern.compile(translated, translation.options()).matcher(text);
                assertThat(read(regex, text).matches())
                        .as("%s in %s", pattern, text)
                        .isEqualTo(reference.find());
                // The wrapping would hide a last anchor, which makes a lazy pattern take the longest match.
                if (!pattern.endsWith("$") || (!pattern.contains("??") && !pattern.contains("*?"))) {
                    assertThat(positions(read(regex, text)))
                            .as("%s with '%s' in %s", pattern, flags, text)
                            .isEqualTo(positions(read(plain, text)));
                }
            }
        }
        assertThat(backtracked).isGreaterThan(1000);
    }

    @Test
    void aPatternThatBacktracksWithoutEndStillAnswers() {
        Regex regex = new Regex("a?".repeat(60) + "a".repeat(60) + "$", "");
        assertThat(positions(read(regex, "a".repeat(60)))).containsExactly(1L, 61L);
        assertThat(read(new Regex(".*.*.*.*.*.*b", ""), "a".repeat(20_000)).matches())
                .isFalse();
    }

    private static Regex read(Regex regex, String text) {
        return regex.read(text, text.getBytes(StandardCharsets.UTF_8).length);
    }

    private static List<Long> positions(Regex regex) {
        List<Long> positions = new ArrayList<>();
        while (regex.next()) {
            for (int group = 0; group <= regex.groupCount(); group++) {
                positions.add(regex.position(group, false));
                positions.add(regex.position(group, true));
            }
        }
        return positions;
    }

    private static String pattern(Random random, int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int parts = 1 + random.nextInt(4); parts > 0; parts--) {
            String atom = depth < 2 && random.nextInt(4) == 0
                    ? "(" + pattern(random, depth + 1) + ")"
                    : ATOMS.get(random.nextInt(ATOMS.size()));
            pattern.append(atom);
            if (atom.startsWith("(")) {
                pattern.append(random.nextInt(3) == 0 ? "?" : "");
            } else if (!"^$".contains(atom)) {
                pattern.append(QUANTIFIERS.get(random.nextInt(QUANTIFIERS.size())));
            }
            pattern.append(parts > 1 && random.nextInt(8) == 0 ? "|" : "");
        }
        return pattern.toString();
    }
}
