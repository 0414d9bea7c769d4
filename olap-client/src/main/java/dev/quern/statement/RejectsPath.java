package dev.quern.statement;

import dev.quern.file.Folders;
import dev.quern.file.Locations;
import dev.quern.format.FoundFile;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the file for the rejected rows of a load. */
final class RejectsPath {
    private RejectsPath() {}

    /** The user's, or else one in the working folder that is not there yet. Null if no row is to be kept. */
    static @Nullable String choose(LoadRequest request, List<FoundFile> inputs) {
        String given = request.options().rejectsPath();
        if (request.dryRun() || request.options().maxErrors() == 0) {
            return null;
        } else if (given != null) {
            return check(given, inputs);
        }
        String stem = request.table().toString().replaceAll("[^\\p{L}\\p{N}_.-]", "_") + ".rejects";
        Path path = Path.of(stem + ".csv");
        for (int number = 2; Files.exists(path); number++) {
            path = Path.of(stem + "-" + number + ".csv");
        }
        return path.toAbsolutePath().toString();
    }

    private static String check(String given, List<FoundFile> inputs) {
        String location = Folders.locate(given);
        if (!Locations.isLocal(location)) {
            throw refusal(given, "is not on the local disk");
        }
        Path path = Path.of(location);
        if (!Files.exists(path)) {
            return location;
        } else if (!Files.isRegularFile(path)) {
            throw refusal(given, "is not an ordinary file");
        }
        for (FoundFile input : inputs) {
            String source = input.bytes().storedAt();
            try {
                if (Locations.isLocal(source) && Files.isSameFile(path, Path.of(source))) {
                    throw refusal(given, "is one of the files to load");
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return location;
    }

    private static QuernException refusal(String path, String reason) {
        return new QuernException(ErrorCode.INVALID_PARAMETER, "--rejects %s %s".formatted(path, reason));
    }
}
