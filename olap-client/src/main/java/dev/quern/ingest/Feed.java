package dev.quern.ingest;

import static java.util.Objects.requireNonNull;

import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files that are meant for one table.
 *
 * @param deliveries each file or folder that matched as a whole, with its files; both in the order of their names. In
 *     upserts each file is a delivery of its own
 */
record Feed(IngestConfig.Section section, Map<String, List<DropFile>> deliveries) {
    /** A file whose name says that it holds rows. The group is its table. */
    private static final Pattern DATA_FILE = Pattern.compile(
            "(?is)(.+)\\.(?:csv|tsv|tab|psv|txt|json|jsonl|ndjson|parquet|avro)(?:\\.(?:gz|gzip|zst|zstd|bz2))?");

    private static final Pattern README = Pattern.compile("(?is)(.*/)?readme(\\.(txt|md))?");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,19}");

    /** Deals the files out to their tables. One that several sections match goes to each. */
    static List<Feed> of(List<DropFile> files, IngestConfig config, Consumer<String> notices) {
        Map<TableName, Feed> feeds = new LinkedHashMap<>();
        config.sections.forEach((table, section) -> feeds.put(table, new Feed(section, new LinkedHashMap<>())));
        for (DropFile file : inOrder(files)) {
            if (README.matcher(file.name()).matches() || match(config.ignored, file.name()) != null) {
                continue;
            }
            String top = file.name().split("/", 2)[0];
            Matcher data = DATA_FILE.matcher(top);
            boolean named = data.matches();
            TableName own = TableName.of(named ? data.group(1) : top);
            boolean holdsRows = named || !top.equals(file.name()) || file.trouble() != null;
            boolean taken = false;
            for (IngestConfig.Section section : config.sections.values()) {
                String delivery =
                        section.patterns.isEmpty() && holdsRows && Names.same(section.table.table(), own.table())
                                ? top
                                : match(section.patterns, file.name());
                if (delivery != null) {
                    requireNonNull(feeds.get(section.table.folded())).add(delivery, file);
                    taken = true;
                }
            }
            // What cannot be read may be a folder with files that a pattern would match.
            if (taken || (!config.loadsOthers && file.trouble() == null)) {
                continue;
            }
            if (!holdsRows) {
                notices.accept("Skipped %s, whose name does not end as a data file's does. A pattern in %s can take it."
                        .formatted(file.name(), IngestConfig.FILE));
            } else if (config.sections.containsKey(own.folded()) && file.trouble() == null) {
                notices.accept("Skipped %s, which matches no pattern of table \"%s\".".formatted(file.name(), own));
            } else {
                feeds.computeIfAbsent(
                                own.folded(), unused -> new Feed(new IngestConfig.Section(own), new LinkedHashMap<>()))
                        .add(top, file);
            }
        }
        return feeds.values().stream()
                .filter(feed -> !feed.deliveries.isEmpty())
                .toList();
    }

    private static @Nullable String match(List<FilePattern> patterns, String name) {
        return patterns.stream()
                .map(pattern -> pattern.match(name))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static List<DropFile> inOrder(List<DropFile> files) {
        Map<String, DropFile> sorted = new TreeMap<>();
        files.forEach(file -> sorted.put(orderOf(file.name()), file));
        return List.copyOf(sorted.values());
    }

    /** Numbers count by their value, so that day 9 comes before day 10. */
    static String orderOf(String name) {
        return NUMBER.matcher(name)
                        .replaceAll(number -> "0".repeat(19 - number.group().length()) + number.group())
                + '\0'
                + name;
    }

    /** The delivery of the last of these files that a pattern takes, whether or not it is still there. */
    Optional<String> lastDelivery(Collection<String> names) {
        return names.stream()
                .map(name -> upserts() ? name : match(section.patterns, name))
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .distinct()
                .max(Comparator.comparing(Feed::orderOf));
    }

    private void add(String delivery, DropFile file) {
        deliveries
                .computeIfAbsent(upserts() ? file.name() : delivery, unused -> new ArrayList<>())
                .add(file);
    }

    private boolean upserts() {
        return section.mode == LoadRequest.Mode.UPSERT;
    }

    List<DropFile> files() {
        return deliveries.values().stream().flatMap(List::stream).toList();
    }
}
