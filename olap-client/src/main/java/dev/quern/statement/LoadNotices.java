package dev.quern.statement;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** What reading input has to tell, each thing once. Many notices of one kind never hide those of another. Thread-safe. */
final class LoadNotices implements Consumer<String> {
    private static final int MAX_OF_A_KIND = 20;

    /** Names, values, paths and numbers, without which notices of one kind are the same. */
    private static final Pattern PARTICULARS = Pattern.compile("\"[^\"]*\"|\\S*[/\\d]\\S*");

    private final Set<String> seen = new HashSet<>();
    private final Map<String, Integer> countsByKind = new HashMap<>();
    private final List<String> kept = new ArrayList<>();

    LoadNotices(Collection<String> first) {
        first.forEach(this::keep);
    }

    @Override
    public void accept(String notice) {
        keep(notice);
    }

    /** Returns whether the notice is one to show. */
    synchronized boolean keep(String notice) {
        return seen.add(notice)
                && countsByKind.merge(PARTICULARS.matcher(notice).replaceAll(""), 1, Integer::sum) <= MAX_OF_A_KIND
                && kept.add(notice);
    }

    synchronized List<String> list() {
        List<String> shown = new ArrayList<>(kept);
        if (seen.size() > kept.size()) {
            shown.add("And %d more notices like these.".formatted(seen.size() - kept.size()));
        }
        return shown;
    }
}
