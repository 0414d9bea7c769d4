package dev.quern.thin;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What belongs to a whole process and can change what a command does, by the names under which users know it. */
final class Traits {
    private static final List<String> JVM_OPTIONS =
            List.of("QUERN_JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
    private static final List<String> HADOOP_PREFIXES = List.of("HADOOP_", "YARN_", "KRB5");

    private Traits() {}

    static Map<String, String> ofProcess() {
        Map<String, String> traits = new TreeMap<>();
        traits.put("the JDK", System.getProperty("java.home") + " " + System.getProperty("java.runtime.version"));
        traits.put("the locale's encoding", System.getProperty("sun.jnu.encoding", ""));
        traits.put("the build, class path or Hadoop's site files", classPath(System.getProperty("java.class.path")));
        for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
            if (matters(variable.getKey()) && !variable.getValue().isBlank()) {
                traits.put(variable.getKey(), variable.getValue());
            }
        }
        addRights(traits);
        return traits;
    }

    /** Why a server cannot stand in for a caller, if it cannot. A caller that names no JVM options takes any. */
    static Optional<String> difference(Map<String, String> server, Map<String, String> caller) {
        Set<String> names = new TreeSet<>(server.keySet());
        JVM_OPTIONS.forEach(names::remove);
        names.addAll(caller.keySet());
        return names.stream()
                .filter(name -> !server.getOrDefault(name, "").equals(caller.getOrDefault(name, "")))
                .findFirst()
                .map(name -> "the server differs in " + name);
    }

    private static boolean matters(String variable) {
        for (String prefix : HADOOP_PREFIXES) {
            if (variable.startsWith(prefix)) {
                return true;
            }
        }
        return JVM_OPTIONS.contains(variable);
    }

    /** Every build makes its jar anew. Of a folder, only site files count: settings are read for each command. */
    static String classPath(String path) {
        StringBuilder stamps = new StringBuilder();
        for (String entry : path.split(File.pathSeparator, -1)) {
            File file = new File(entry).getAbsoluteFile();
            String[] names = file.list();
            if (names == null) {
                stamp(file, stamps);
                continue;
            }
            stamps.append(file).append('\n');
            Arrays.sort(names);
            for (String name : names) {
                if (name.endsWith(".xml")) {
                    stamp(new File(file, name), stamps);
                }
            }
        }
        return stamps.toString();
    }

    private static void stamp(File file, StringBuilder stamps) {
        stamps.append(file + " " + file.length() + " " + file.lastModified() + "\n");
    }

    /** Which files a process sees and may use, and who may read those that it makes. */
    private static void addRights(Map<String, String> traits) {
        traits.put("the umask", System.getProperty("quern.umask", ""));
        try (InputStream status = new FileInputStream("/proc/self/status")) {
            for (String line : new String(status.readAllBytes(), StandardCharsets.ISO_8859_1).split("\n", -1)) {
                if (line.startsWith("Gid:")) {
                    traits.put("the group", line);
                } else if (line.startsWith("Groups:")) {
                    traits.put("the groups", line);
                }
            }
            for (String kind : List.of("mnt", "net", "pid", "user")) {
                traits.put(
                        "the namespace " + kind,
                        Files.readSymbolicLink(Path.of("/proc/self/ns", kind)).toString());
            }
        } catch (IOException notLinux) {
            // Then the server cannot say either.
        }
    }
}
