package dev.quern.bench.race;

import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** What the timings ran on, and what this JVM holds. */
public final class Machine {
    private Machine() {}

    public static int threads() {
        return Runtime.getRuntime().availableProcessors();
    }

    public static String describe() throws IOException {
        return String.format(
                Locale.ROOT,
                "%s, %d threads; JDK %s (%s), with a heap of at most %.1f GB",
                processor(),
                threads(),
                Runtime.version(),
                System.getProperty("java.vendor"),
                Runtime.getRuntime().maxMemory() / 1e9);
    }

    public static long heapAfterCollection() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** Direct and mapped buffers. DuckDB's memory is native, and is in neither these nor the heap. */
    public static long bufferBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }

    /** The processor time of the live threads whose names start so. */
    public static long processorNanos(String prefix) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(prefix))
                .mapToLong(thread ->
                        Math.max(0, ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId())))
                .sum();
    }

    /** The most memory that a running process has had resident. Only Linux tells. */
    public static OptionalLong peakBytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .findFirst();
        } catch (IOException endedOrNotLinux) {
            return OptionalLong.empty();
        }
    }

    private static String processor() throws IOException {
        Path details = Path.of("/proc/cpuinfo");
        List<String> lines = Files.exists(details) ? Files.readAllLines(details) : List.of();
        return lines.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    }
}
