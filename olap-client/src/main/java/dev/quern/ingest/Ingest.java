package dev.quern.ingest;

import dev.quern.file.Folders;
import dev.quern.session.Engine;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run over a drop folder. */
public final class Ingest {
    final Warehouse warehouse;
    final IngestHost host;
    final DropFolder folder;
    final boolean dryRun;

    /** Just before the folder was listed, in nanoseconds since 1970. */
    final long started = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());

    final Duration quietPeriod;
    private final Set<String> accepted;
    private final Set<String> acceptedPaths = new HashSet<>();
    final Set<String> reloaded;
    private final List<Feed> feeds;

    /** Reads the configuration and lists the folder. A mistake in the request or in that file is INVALID_PARAMETER. */
    public Ingest(Engine engine, IngestRequest request, IngestHost host) {
        this.warehouse = engine.warehouse();
        this.host = host;
        this.dryRun = request.dryRun();
        this.folder = DropFolder.open(request.folder(), engine.store()::hadoopConfiguration);
        if ((warehouse.location() + "/").startsWith(folder.locationOf("")) && !isHidden(warehouse.location())) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "the warehouse %s lies in the folder, so its own files would be loaded"
                            .formatted(warehouse.location()));
        }
        IngestConfig config = readConfig(request.config());
        this.quietPeriod = Objects.requireNonNullElse(request.quietPeriod(), config.quietPeriod);
        this.feeds = Feed.of(list(request.config(), config), config, host::notice);
        this.accepted = named(request.accepted());
        request.accepted()
                .forEach(path ->
                        acceptedPaths.addAll(List.of(Folders.locate(folder.locationOf(path)), Folders.locate(path))));
        this.reloaded = named(request.reloaded());
        if (!Collections.disjoint(accepted, reloaded)) {
            throw new QuernException(ErrorCode.INVALID_PARAMETER, "a file cannot be both accepted and loaded again");
        }
    }

    /** Brings each table up to date, whatever becomes of the others. */
    public void run() {
        for (Feed feed : feeds) {
            try {
                new TableIngest(this, feed).run();
            } catch (QuernException failure) {
                host.failed(feed.section().table, failure);
            }
        }
    }

    /** A folder stands only for its changed files, since to accept a new one is never to load its rows. */
    boolean accepts(DropFile file, boolean changed) {
        return changed ? accepted.contains(file.name()) : acceptedPaths.contains(folder.locationOf(file.name()));
    }

    private boolean isHidden(String location) {
        return Stream.of(location.substring(folder.root.length()).split("/", -1))
                .anyMatch(DropFolder::isUnfinished);
    }

    private IngestConfig readConfig(@Nullable String given) {
        String location = given == null ? folder.locationOf(IngestConfig.FILE) : given;
        try {
            if (given == null && folder.look(IngestConfig.FILE) == null) {
                return new IngestConfig();
            }
            try (InputStream in =
                    given == null ? folder.read(IngestConfig.FILE) : Files.newInputStream(Path.of(given))) {
                CharSequence text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes()));
                return IngestConfig.parse(location, text.toString(), host::check);
            }
        } catch (CharacterCodingException e) {
            throw new QuernException(ErrorCode.INVALID_PARAMETER, location + " is not in UTF-8", e);
        } catch (IOException e) {
            throw DropFolder.cannotRead(location, e);
        }
    }

    private List<DropFile> list(@Nullable String configPath, IngestConfig config) {
        String configLocation = configPath == null ? "" : Folders.locate(configPath);
        List<String> rejects = config.rejectsFolders.stream()
                .map(path -> Folders.locate(path.startsWith("/") ? path : folder.locationOf(path)) + "/")
                .toList();
        try {
            return folder.list().stream()
                    .filter(file -> !file.name().equals(IngestConfig.FILE)
                            && !folder.locationOf(file.name()).equals(configLocation)
                            && rejects.stream().noneMatch(folder.locationOf(file.name())::startsWith))
                    .toList();
        } catch (IOException e) {
            throw DropFolder.cannotRead(folder.root, e);
        }
    }

    /** The files that paths stand for, each of which starts from the drop folder or else from the working folder. */
    private Set<String> named(List<String> paths) {
        Set<String> names = new HashSet<>();
        for (String path : paths) {
            List<String> found = under(Folders.locate(folder.locationOf(path)));
            found = found.isEmpty() ? under(Folders.locate(path)) : found;
            if (found.isEmpty() || path.isEmpty()) {
                throw new QuernException(
                        ErrorCode.INVALID_PARAMETER,
                        "'%s' is not among the files that %s loads".formatted(path, folder.root));
            }
            names.addAll(found);
        }
        return names;
    }

    private List<String> under(String location) {
        return feeds.stream()
                .flatMap(feed -> feed.files().stream())
                .map(DropFile::name)
                .filter(name -> (folder.locationOf(name) + "/").startsWith(location + "/"))
                .toList();
    }
}
