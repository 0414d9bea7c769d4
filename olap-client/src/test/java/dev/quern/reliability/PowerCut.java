package dev.quern.reliability;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows a trace of system calls, and knows what a loss of power could still take. By POSIX a file's bytes are safe
 * after it is synced, and its name after its folder is.
 */
final class PowerCut {
    static final String CALLS = "/^(open|openat|write|pwrite64|f(data)?sync|(mkdir|link|unlink|rename)(at2?)?|rmdir)$";

    private static final Pattern CALL = Pattern.compile("(\\w+)\\((.*)\\) += \\d.*");
    private static final Pattern DESCRIPTOR = Pattern.compile("\\d+<([^>]*)>.*");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");

    private final Path root;
    private final Set<Path> unsafeBytes = new TreeSet<>();
    private final Set<Path> unsafeNames = new TreeSet<>();

    PowerCut(Path root) {
        this.root = root;
    }

    /** One system call that succeeded, with the files that it names. */
    record Call(String name, String arguments, List<Path> paths) {
        /** From a line of {@code strace -y}. */
        static Optional<Call> parse(String line) {
            Matcher call = CALL.matcher(line);
            if (!call.matches()) {
                return Optional.empty();
            }
            Matcher descriptor = DESCRIPTOR.matcher(call.group(2));
            Stream<String> paths = descriptor.matches()
                    ? Stream.of(descriptor.group(1))
                    : QUOTED.matcher(call.group(2)).results().map(path -> path.group(1));
            return Optional.of(new Call(
                    call.group(1).replaceFirst("at2?$", ""),
                    call.group(2),
                    paths.map(Path::of).toList()));
        }

        Path target() {
            return paths.get(paths.size() - 1);
        }
    }

    void follow(Call call) {
        Path path = call.paths.get(0);
        if (!path.startsWith(root)) {
            return;
        }
        switch (call.name) {
            case "open" -> {
                if (call.arguments.contains("O_CREAT")) {
                    unsafeNames.add(path);
                }
            }
            case "mkdir" -> unsafeNames.add(path);
            case "write", "pwrite64" -> unsafeBytes.add(path);
            case "fsync", "fdatasync" -> {
                unsafeBytes.remove(path);
                unsafeNames.removeIf(name -> path.equals(name.getParent()));
            }
            case "link", "rename" -> {
                for (Set<Path> unsafe : List.of(unsafeBytes, unsafeNames)) {
                    unsafe.addAll(under(path, unsafe)
                            .map(old -> call.target().resolve(path.relativize(old)))
                            .toList());
                }
                unsafeNames.add(call.target());
                if (call.name.equals("rename")) {
                    forget(path);
                }
            }
            default -> forget(path);
        }
    }

    private void forget(Path path) {
        unsafeBytes.removeIf(unsafe -> unsafe.startsWith(path));
        unsafeNames.removeIf(unsafe -> unsafe.startsWith(path));
    }

    private static Stream<Path> under(Path folder, Set<Path> paths) {
        return paths.stream().filter(path -> path.startsWith(folder));
    }

    boolean hasUnsafeBytes(Path file) {
        return unsafeBytes.contains(file);
    }

    /** The files and folders in a folder that could be lost or torn. */
    List<Path> atRiskIn(Path folder) {
        return Stream.concat(under(folder, unsafeBytes), under(folder, unsafeNames))
                .distinct()
                .toList();
    }
}
