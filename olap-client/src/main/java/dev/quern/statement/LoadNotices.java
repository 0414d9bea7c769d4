package dev.quern.statement;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What a load has to tell, each thing once, and no more than someone would read. Thread-safe. */
final class LoadNotices implements Consumer<String> {
    private static final int MAX_NOTICES = 20;

    private final Set<String> notices;

    LoadNotices(Collection<String> first) {
        notices = new LinkedHashSet<>(first);
    }

    @Override
    public synchronized void accept(String notice) {
        notices.add(notice);
    }

    synchronized List<String> list() {
        List<String> first = new ArrayList<>(notices.stream().limit(MAX_NOTICES).toList());
        if (notices.size() > MAX_NOTICES) {
            first.add("And %d more notices.".formatted(notices.size() - MAX_NOTICES));
        }
        return first;
    }
}
