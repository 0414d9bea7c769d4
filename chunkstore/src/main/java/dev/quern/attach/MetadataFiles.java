package dev.quern.attach;

import dev.quern.file.Folders;
import dev.quern.table.ForeignFiles;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Finds the current metadata of an Iceberg table from its folder alone, with no catalog to ask. */
final class MetadataFiles {
    private static final String FOLDER = "/metadata";

    /** {@code v7.metadata.json} where the file system is the catalog, and {@code 00007-UUID.metadata.json} elsewhere. */
    private static final Pattern NAME = Pattern.compile("v?(\\d{1,18})(-[^/]*|\\.gz)?\\.metadata\\.json(\\.gz)?");

    private MetadataFiles() {}

    static boolean isTable(String location, Folders folders) throws IOException {
        Folders.Status status = folders.status(location);
        if (status != null && !status.folder()) {
            return location.endsWith(".metadata.json") || location.endsWith(".metadata.json.gz");
        }
        return folders.list(location + FOLDER).stream().anyMatch(NAME.asMatchPredicate());
    }

    /** The highest number comes first. */
    static List<ForeignFiles.Version> list(String table, Folders folders) throws IOException {
        List<ForeignFiles.Version> files = new ArrayList<>();
        folders.entries(table + FOLDER).forEach((name, status) -> {
            if (NAME.matcher(name).matches()) {
                files.add(new ForeignFiles.Version(table + FOLDER + "/" + name, status.bytes(), status.modified()));
            }
        });
        if (files.isEmpty()) {
            throw new QuernException(
                    ErrorCode.FILE_NOT_FOUND, "there is no Iceberg metadata file in " + table + FOLDER);
        }
        files.sort(Comparator.comparingLong(MetadataFiles::number)
                .thenComparing(ForeignFiles.Version::location)
                .reversed());
        return files;
    }

    /** Refuses to choose between racing commits, or between a dropped table and one that took over its folder. */
    static TableMetadata current(List<ForeignFiles.Version> listed, Function<String, TableMetadata> reader) {
        ForeignFiles.Version highest = listed.get(0);
        TableMetadata metadata = reader.apply(highest.location());
        ForeignFiles.Version youngest =
                Collections.max(listed, Comparator.comparingLong(ForeignFiles.Version::modified));
        for (ForeignFiles.Version rival : listed.subList(1, listed.size())) {
            if (number(rival) == number(highest)
                    || (rival.equals(youngest)
                            && !Objects.equals(reader.apply(rival.location()).uuid(), metadata.uuid()))) {
                throw new QuernException(
                        ErrorCode.AMBIGUOUS_NAME,
                        "only the table's catalog knows whether %s or %s is current; attach the file that it names"
                                .formatted(highest.location(), rival.location()));
            }
        }
        return metadata;
    }

    /** The folder of the table that a metadata file belongs to, or null if the file is not where it usually lies. */
    static @Nullable String tableOf(String file) {
        String folder = file.substring(0, file.lastIndexOf('/'));
        return folder.endsWith(FOLDER) ? folder.substring(0, folder.length() - FOLDER.length()) : null;
    }

    private static long number(ForeignFiles.Version file) {
        Matcher name = NAME.matcher(file.location().substring(file.location().lastIndexOf('/') + 1));
        return name.matches() ? Long.parseLong(name.group(1)) : -1;
    }
}
