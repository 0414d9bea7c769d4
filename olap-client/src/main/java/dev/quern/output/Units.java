package dev.quern.output;

import dev.quern.type.Plural;
import java.util.List;
import java.util.Locale;

/** Quantities for people to read. */
public final class Units {
    private static final List<String> BYTE_UNITS = List.of("kB", "MB", "GB", "TB", "PB", "EB");

    private Units() {}

    public static String bytes(long bytes) {
        if (bytes < 1000) {
            return Plural.count(bytes, "byte");
        }
        double scaled = bytes / 1000.0;
        int unit = 0;
        for (; scaled >= 999.95; unit++) {
            scaled /= 1000;
        }
        return String.format(Locale.ROOT, "%.1f %s", scaled, BYTE_UNITS.get(unit));
    }

    public static String time(long nanos) {
        if (nanos >= 999_500_000) {
            return String.format(Locale.ROOT, "%.1f s", nanos / 1e9);
        }
        String format = nanos < 995_000 ? "%.2f ms" : nanos < 9_950_000 ? "%.1f ms" : "%.0f ms";
        return String.format(Locale.ROOT, format, nanos / 1e6);
    }

    /** A part that is not nothing never reads as 0%. */
    public static String percent(long part, long whole) {
        double percent = 100.0 * part / whole;
        if (part > 0 && percent < 0.005) {
            return "<0.01%";
        }
        return String.format(Locale.ROOT, part > 0 && percent < 1 ? "%.2f%%" : "%.1f%%", percent);
    }
}
