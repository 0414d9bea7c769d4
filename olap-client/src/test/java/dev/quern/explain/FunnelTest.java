package dev.quern.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.explain.Funnel.Cause;
import dev.quern.explain.Funnel.Part;
import dev.quern.operator.Counts;
import dev.quern.operator.Metric;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FunnelTest {
    private static Counts counts(Map<Metric, Integer> values) {
        Counts counts = new Counts();
        values.forEach(counts::add);
        return counts;
    }

    /** Of 100 rows in 200 bytes, 10 are ghosts, 40 fail the filters and 30 a join filter. */
    private static Counts selective() {
        return counts(Map.of(
                Metric.BYTES_ELIGIBLE,
                3000,
                Metric.SKIPPED_CHUNKS,
                2000,
                Metric.BYTES_OTHER_COLUMNS,
                700,
                Metric.BYTES_READ,
                150,
                Metric.BYTES_CACHED,
                50,
                Metric.REMOVED_GHOSTS,
                10,
                Metric.REMOVED_BY_FILTERS,
                40,
                Metric.REMOVED_BY_JOIN_FILTERS,
                30,
                Metric.ROWS_RETURNED,
                20,
                Metric.BYTES_RETURNED,
                100));
    }

    @Test
    void drawsWhatEachPartRemovedAndLeft() {
        assertThat(String.join("\n", Funnel.of(List.of(selective())).lines(80))).isEqualTo("""
                Bytes eligible             3,000  ██████████████████████████████  100.0%
                - chunk bounds, partitions 2,000  ██████████░░░░░░░░░░░░░░░░░░░░   33.3% left
                - column projection          700  ███░░░░░░░                       10.0% left
                - footers, or not reached    100  ██░                               6.7% left
                = read and cached            200  ██                                6.7%
                - ghost rows                  20  ██                                6.0% left
                - filters                     80  █░                                3.3% left
                - join filters                60  ▏                                 1.3% left
                + stored size to memory       60  █                                 3.3%
                = returned                   100  █                                 3.3%""");
    }

    @Test
    void severalScansAreSharedOutEachByItsOwnRows() {
        Counts whole = counts(Map.of(
                Metric.BYTES_ELIGIBLE, 1000,
                Metric.BYTES_READ, 1010,
                Metric.ROWS_RETURNED, 5,
                Metric.BYTES_RETURNED, 1010));

        Funnel funnel = Funnel.of(List.of(selective(), whole));

        assertThat(funnel.beforeReading()).endsWith(new Part(Cause.NOT_NEEDED, 100), new Part(Cause.OVERHEAD, -10));
        assertThat(funnel.afterReading()).contains(new Part(Cause.FILTERS, 80));
    }

    @Test
    void withoutSmartScanNothingIsEligible() {
        Funnel funnel = Funnel.of(List.of(counts(Map.of(Metric.BYTES_READ, 10, Metric.BYTES_RETURNED, 10))));

        assertThat(funnel.beforeReading()).containsExactly(new Part(Cause.NOT_ELIGIBLE, -10));
        assertThat(funnel.lines(80)).hasSize(4).noneMatch(line -> line.contains("%"));
    }
}
