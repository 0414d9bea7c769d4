package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.statement.LoadProgress.Phase;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LoadMeterTest {
    private final Commands quern = new Commands(Path.of("unused"));
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final AtomicLong seconds = new AtomicLong();

    @Test
    void aTerminalGetsOneLineThatIsRedrawnAndErased() {
        quern.properties.setProperty(Console.TERMINALS, "2");
        quern.properties.setProperty(Console.COLUMNS, "60");
        String first = "███░░░░░░░░░  25%  t: 1,000 rows";
        String second = "██████░░░░░░  50%  t: 2,000 rows, 500 rows/s, 4 s left";

        try (LoadMeter meter = meter()) {
            meter.report(Phase.WRITING, 1_000, 4_000);
            meter.report(Phase.WRITING, 1_001, 4_000);
            seconds.set(4);
            meter.report(Phase.WRITING, 2_000, 4_000);
        }

        assertThat(err.toString(StandardCharsets.UTF_8))
                .isEqualTo("\r" + first + "\r" + second + "\r" + " ".repeat(second.length()) + "\r");
    }

    @Test
    void aLogGetsALineNowAndThenWithTheRateOfEachPass() {
        try (LoadMeter meter = meter()) {
            meter.report(Phase.INFERRING, 0, 2_000_000_000);
            seconds.set(4);
            meter.report(Phase.INFERRING, 400_000_000, 2_000_000_000);
            seconds.set(5);
            meter.report(Phase.INFERRING, 500_000_000, 2_000_000_000);
            seconds.set(20);
            meter.report(Phase.INFERRING, 2_000_000_000, 2_000_000_000);
            meter.report(Phase.WRITING, 0, 0);
            seconds.set(30);
            meter.report(Phase.WRITING, 20_000_000, 500_000_000);
        }

        assertThat(err.toString(StandardCharsets.UTF_8).lines())
                .containsExactly(
                        "t: 25%, finding the types, 100.0 MB/s, 15 s left",
                        "t: 4%, 20,000,000 rows, 2.0M rows/s, 4 min left");
    }

    private LoadMeter meter() {
        return new LoadMeter(
                quern.console(InputStream.nullInputStream(), err, err),
                "t",
                () -> TimeUnit.SECONDS.toNanos(seconds.get()));
    }
}
