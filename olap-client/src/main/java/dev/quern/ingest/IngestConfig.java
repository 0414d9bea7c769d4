package dev.quern.ingest;

import dev.quern.session.Durations;
import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A configuration file: lines of {@code name = value}, first for the whole folder and then under each {@code [table]}. */
final class IngestConfig {
    static final String FILE = "ingest.conf";

    private static final Pattern HEADING = Pattern.compile("\\[(.*)]");
    private static final Pattern ASSIGNMENT = Pattern.compile("([a-zA-Z][a-zA-Z_-]*)\\s*(?:=\\s*(.*))?");
    private static final List<String> FOLDER_OPTIONS = List.of("quiet-period", "ignore", "others");

    Duration quietPeriod = Duration.ofMinutes(1);

    /** Whether what no section takes goes to the table of its name. */
    boolean loadsOthers = true;

    final List<FilePattern> ignored = new ArrayList<>();
    final List<String> rejectsFolders = new ArrayList<>();
    final Map<TableName, Section> sections = new LinkedHashMap<>();

    private @Nullable Section current;

    /** What is said of one table. With no pattern it takes the file or subfolder of its name. */
    static final class Section {
        final TableName table;
        final List<FilePattern> patterns = new ArrayList<>();
        final List<String> loadOptions = new ArrayList<>();
        LoadRequest.Mode mode = LoadRequest.Mode.APPEND;

        Section(TableName table) {
            this.table = table;
        }
    }

    /**
     * Fails with INVALID_PARAMETER, which names the line.
     *
     * @param check fails if a load option, in the form of the command line, is not valid
     */
    static IngestConfig parse(String location, String text, Consumer<String> check) {
        IngestConfig config = new IngestConfig();
        List<String> lines =
                text.replaceFirst("^\uFEFF", "").lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            try {
                config.add(lines.get(i), check);
            } catch (QuernException e) {
                throw new QuernException(
                        ErrorCode.INVALID_PARAMETER, "%s, line %d: %s".formatted(location, i + 1, e.getMessage()), e);
            }
        }
        return config;
    }

    private void add(String line, Consumer<String> check) {
        Matcher heading = HEADING.matcher(line);
        Matcher assignment = ASSIGNMENT.matcher(line);
        if (heading.matches()) {
            current = new Section(TableName.parse(heading.group(1).strip()));
            if (sections.putIfAbsent(current.table.folded(), current) != null) {
                throw mistake("table \"%s\" has a section already; a section may have several patterns"
                        .formatted(current.table));
            }
        } else if (assignment.matches()) {
            String name = Names.fold(assignment.group(1)).replace('_', '-');
            String value =
                    assignment.group(2) == null ? null : assignment.group(2).replaceFirst("^\"([^\"]*)\"$", "$1");
            if (current == null) {
                setForFolder(name, Objects.requireNonNullElse(value, ""));
            } else {
                set(current, name, value, check);
            }
        } else if (!line.isEmpty() && !line.startsWith("#")) {
            throw mistake("write [TABLE], NAME = VALUE or # and a comment, not '%s'".formatted(line));
        }
    }

    private void setForFolder(String name, String value) {
        switch (name) {
            case "quiet-period" -> quietPeriod = Durations.parse(name, value);
            case "ignore" -> ignored.add(FilePattern.of(value));
            case "others" ->
                loadsOthers = switch (Names.fold(value)) {
                    case "load" -> true;
                    case "ignore" -> false;
                    default -> throw mistake("others is load or ignore, not '%s'".formatted(value));
                };
            default ->
                throw mistake("'%s' needs a [TABLE] line above it; before the first come only %s"
                        .formatted(name, String.join(", ", FOLDER_OPTIONS)));
        }
    }

    private void set(Section section, String name, @Nullable String value, Consumer<String> check) {
        if (FOLDER_OPTIONS.contains(name)) {
            throw mistake("%s holds for the whole folder; put it above the first [TABLE]".formatted(name));
        }
        switch (name) {
            case "pattern" -> section.patterns.add(FilePattern.of(Objects.requireNonNullElse(value, "")));
            case "mode" -> section.mode = mode(Objects.requireNonNullElse(value, ""));
            default -> {
                String option = "--" + name + (value == null ? "" : "=" + value);
                check.accept(option);
                section.loadOptions.add(option);
                if (name.equals("rejects") && value != null) {
                    rejectsFolders.add(value);
                }
            }
        }
    }

    private static LoadRequest.Mode mode(String value) {
        return switch (Names.fold(value).replace('_', '-')) {
            case "append" -> LoadRequest.Mode.APPEND;
            case "replace" -> LoadRequest.Mode.REPLACE;
            case "replace-partitions" -> LoadRequest.Mode.REPLACE_PARTITIONS;
            case "upsert" -> LoadRequest.Mode.UPSERT;
            default ->
                throw mistake("mode is append, upsert, replace or replace-partitions, not '%s'".formatted(value));
        };
    }

    private static QuernException mistake(String message) {
        return new QuernException(ErrorCode.INVALID_PARAMETER, message);
    }
}
