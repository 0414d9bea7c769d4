package dev.quern.explain;

import dev.quern.output.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Draws a funnel. Each bar is solid for the bytes that are left, and shaded for those that its line removed. */
final class FunnelBars {
    private static final int LONGEST_BAR = 30;
    private static final int SHORTEST_BAR = 8;
    private static final int LABEL_WIDTH = 27;

    /** The percentage, and the gaps between the columns. */
    private static final int OTHER_WIDTH = 15;

    private record Bar(String label, long bytes, long before, long left) {}

    private final List<Bar> bars = new ArrayList<>();
    private final long eligible;
    private long left;

    FunnelBars(Funnel funnel) {
        eligible = funnel.eligible();
        left = eligible;
        level("Bytes eligible");
        funnel.beforeReading().forEach(this::part);
        level(funnel.cached() == 0 ? "= read" : funnel.read() == 0 ? "= cached" : "= read and cached");
        funnel.afterReading().forEach(this::part);
        level("= returned");
    }

    private void level(String label) {
        bars.add(new Bar(label, left, left, left));
    }

    private void part(Funnel.Part part) {
        String label = (part.bytes() < 0 ? "+ " : "- ") + part.cause().label;
        bars.add(new Bar(label, Math.abs(part.bytes()), left, left - part.bytes()));
        left -= part.bytes();
    }

    List<String> lines(int width) {
        long most = bars.stream().mapToLong(Bar::left).max().orElseThrow();
        int digits = String.format(Locale.ROOT, "%,d", most).length();
        int length = Math.max(SHORTEST_BAR, Math.min(LONGEST_BAR, width - LABEL_WIDTH - digits - OTHER_WIDTH));
        String format = "%-" + LABEL_WIDTH + "s%," + digits + "d  %-" + length + "s%s";
        return bars.stream()
                .map(bar -> String.format(
                                Locale.ROOT,
                                format,
                                bar.label,
                                bar.bytes,
                                draw(bar, (double) length / most),
                                share(bar))
                        .stripTrailing())
                .toList();
    }

    private static String draw(Bar bar, double scale) {
        int solid = (int) Math.round(bar.left * scale);
        String kept = solid == 0 && bar.left > 0 ? "▏" : "█".repeat(Math.max(0, solid));
        return kept + "░".repeat(Math.max(0, (int) Math.round(bar.before * scale) - kept.length()));
    }

    private String share(Bar bar) {
        return eligible == 0
                ? ""
                : "%8s".formatted(Units.percent(bar.left, eligible)) + (bar.left < bar.before ? " left" : "");
    }
}
