package dev.quern.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * The cluster that all tests of one JVM share, driven through the scripts as a user would. It has a network namespace of
 * its own where that is permitted, and so can run beside another JVM's. Its data and logs stay in target/test-cluster until
 * the next run.
 */
final class TestCluster implements AutoCloseable {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Path CLUSTERS = ROOT.resolve("cluster/target/test-cluster");
    private static final List<String> SEAL =
            List.of("unshare", "-n", "sh", "-c", "ip link set lo up && exec \"$@\"", "-");

    final Path folder = CLUSTERS.resolve(System.getProperty("quern.fork", "fork-1"));
    private final List<String> prefix = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>(Map.of(
            "QUERN_CLUSTER_DIR", folder.toString(),
            "QUERN_STATE_DIR", folder.resolve("state").toString()));
    private final List<Process> commands = new ArrayList<>();
    /** Locked for what two clusters cannot do at once: archive Hadoop's classes, or use the machine's own ports. */
    private final FileChannel turn;

    private final Process keeper;
    private String clientOptions = "";

    /** Gives the cluster to any parameter of its type. JUnit closes it after the JVM's last test. */
    static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == TestCluster.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getStore(ExtensionContext.StoreScope.LAUNCHER_SESSION, ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(TestCluster.class);
        }
    }

    TestCluster() throws IOException, InterruptedException {
        assertThat(succeeds(List.of("rm", "-rf", folder.toString()))).isTrue();
        Files.createDirectories(folder.resolve("commands"));
        // Any building must be done while there is a network.
        run("quern", "--help").result();
        // The launcher archives its classes for the first command, and can do so while the daemons start.
        Command first =
                run("quern", "sql", "--warehouse", folder.resolve("local").toString(), "SELECT 1");
        boolean sealed = succeeds(
                Stream.concat(SEAL.stream(), Stream.of("nsenter", "--version")).toList());
        keeper = startKeeper(sealed);
        if (sealed) {
            prefix.addAll(List.of("nsenter", "-n", "-t", Long.toString(keeper.pid())));
        }
        // A build that runs in the background ignores Ctrl-C, and its children would inherit that.
        if (succeeds(List.of("env", "--default-signal=INT", "true"))) {
            prefix.addAll(List.of("env", "--default-signal=INT"));
        }
        turn = FileChannel.open(CLUSTERS.resolve("turn"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        turn.lock();
        start();
        if (sealed) {
            turn.close();
        }
        first.result();
        Sales.load(this);
        archiveClientClasses();
    }

    /** The launcher's archive lacks Hadoop's client, whose loading is most of a command. From JDK 25 none can extend it. */
    private void archiveClientClasses() throws IOException, InterruptedException {
        if (Runtime.version().feature() < 25) {
            Path archive = folder.resolve("client.jsa");
            clientOptions = " -XX:ArchiveClassesAtExit=" + archive;
            sql("hadoop", "SELECT sum(store) FROM stores").result();
            clientOptions = Files.exists(archive) ? " -XX:SharedArchiveFile=" + archive : "";
        }
    }

    /** The keeper's input ends with this JVM, however that ends, and then it stops the cluster. */
    private Process startKeeper(boolean sealed) throws IOException {
        List<String> keep = new ArrayList<>(sealed ? SEAL : List.of());
        keep.addAll(List.of("sh", "-c", "trap '' INT HUP; echo; cat; exec \"$0\" stop", ROOT + "/scripts/cluster"));
        ProcessBuilder builder = new ProcessBuilder(keep)
                .redirectError(folder.resolve("commands/stop.err").toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        assertThat(process.getInputStream().read()).isEqualTo('\n');
        return process;
    }

    private static boolean succeeds(List<String> command) throws InterruptedException {
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException missing) {
            return false;
        }
    }

    /** Also revives whatever a test has killed. */
    void start() throws IOException, InterruptedException {
        for (String line : run("cluster", "start").result().lines().toList()) {
            assertThat(line).matches("export (HADOOP_CONF_DIR|QUERN_WAREHOUSE)=\\S+");
            environment.put(
                    line.substring("export ".length(), line.indexOf('=')), line.substring(line.indexOf('=') + 1));
        }
    }

    Command run(String script, String... arguments) throws IOException {
        return run(Map.of(), script, arguments);
    }

    Command run(Map<String, String> variables, String script, String... arguments) throws IOException {
        Map<String, String> all = new HashMap<>(variables);
        all.put("QUERN_JAVA_OPTS", "-XX:TieredStopAtLevel=1" + (script.equals("cluster") ? "" : clientOptions));
        return exec(
                all,
                Stream.concat(Stream.of(ROOT + "/scripts/" + script), Stream.of(arguments))
                        .toList());
    }

    /** Starts any program on the cluster's network. */
    Command exec(Map<String, String> variables, List<String> program) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        command.addAll(program);
        Path out = folder.resolve("commands/" + commands.size() + ".out");
        Path err = folder.resolve("commands/" + commands.size() + ".err");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().putAll(environment);
        builder.environment().putAll(variables);
        Process process = builder.start();
        process.getOutputStream().close();
        commands.add(process);
        return new Command(process, out, err);
    }

    Command sql(String runner, String statements) throws IOException {
        return run("quern", "sql", "--format", "csv", "--set", "runner=" + runner, statements);
    }

    List<Blade> blades() throws IOException {
        return new Cluster(ROOT, folder).blades();
    }

    Daemon nameNode() {
        return new Cluster(ROOT, folder).nameNode();
    }

    /** What jobs and writers have left in HDFS that belongs to no table. */
    List<String> temporaryFiles() throws IOException, InterruptedException {
        return run("cluster", "hadoop", "fs", "-ls", "-R", "-C", "/")
                .result()
                .lines()
                .filter(path -> path.matches(".*/(quern-job-|_temporary|\\.write-).*"))
                .toList();
    }

    @Override
    public void close() throws IOException {
        try (turn) {
            commands.forEach(Process::destroyForcibly);
            keeper.getOutputStream().close();
            assertThat(keeper.onExit().join().exitValue())
                    .as("exit status of stop")
                    .isZero();
        }
    }
}
