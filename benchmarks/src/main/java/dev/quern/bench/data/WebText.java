package dev.quern.bench.data;

import static dev.quern.bench.data.Draws.below;
import static dev.quern.bench.data.Draws.pick;
import static dev.quern.bench.data.Draws.zipf;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The addresses, titles and search phrases of an invented web, in an invented language with some common words. */
final class WebText {
    private static final int SITES = 5_000;
    private static final List<String> SYLLABLES = List.of(
            "ba bel cor da den el fa fin gar go hal in jo ka kel lo lum ma mir na nor os pe pra qui ra ros sa sten ta tur ul va vin wo xe yar zu"
                    .split(" ", -1));
    private static final List<String> ZONES = List.of(".example", ".shop.example", ".news.example", ".test");
    private static final List<String> WORDS =
            IntStream.range(0, 50_000).mapToObj(WebText::spell).toList();
    private static final List<String> HOSTS =
            IntStream.range(0, SITES).mapToObj(WebText::host).toList();

    private WebText() {}

    /** By rank, the commonest first. */
    static String word(int rank) {
        return WORDS.get(rank);
    }

    static int site(int page) {
        return zipf(SITES, 2, "site", page);
    }

    static String url(int page) {
        StringBuilder url = new StringBuilder(128).append(HOSTS.get(site(page)));
        words(url, 2 + below(4, "depth", page), '/', "path", page).append('/').append(Integer.toString(page, 36));
        if (below(3, "has parameters", page) == 0) {
            words(url.append("?from="), 1 + below(6, "parameters", page), '+', "parameter", page)
                    .append("&token=")
                    .append(Long.toHexString(Draws.bits("token", page)));
        }
        return url.toString();
    }

    /** Neighbouring pages share a title, and some titles are not ASCII. */
    static String title(int page) {
        int title = page / 2;
        return words(new StringBuilder(96), 2 + below(7, "title length", title), ' ', "title", title)
                .append(below(5, "language", title) == 0 ? " — новости" : "")
                .toString();
    }

    static String phrase(int rank) {
        return words(new StringBuilder(64), 2 + below(6, "phrase length", rank), ' ', "phrase", rank)
                .toString();
    }

    private static StringBuilder words(StringBuilder text, int count, char between, String name, int id) {
        for (int place = 0; place < count; place++) {
            if (place > 0) {
                text.append(between);
            }
            text.append(word(zipf(WORDS.size(), 3, name, id * 8L + place)));
        }
        return text;
    }

    private static String spell(int rank) {
        return IntStream.range(0, 2 + below(3, "syllables", rank))
                .mapToObj(place -> pick(SYLLABLES, "syllable", rank * 4L + place))
                .collect(Collectors.joining());
    }

    private static String host(int site) {
        return pick(List.of("http://", "https://", "https://www."), "scheme", site) + word(10_000 + site)
                + pick(ZONES, "zone", site) + "/";
    }
}
