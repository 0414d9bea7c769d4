package dev.quern.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RerunsTest {
    private final QuernException conflict = new QuernException(ErrorCode.WRITE_CONFLICT, "table \"t\" was changed");

    @Test
    void slowWorkGivesUpAfterTenRuns() {
        Reruns reruns = new Reruns(Duration.ZERO);
        for (int run = 1; run < 10; run++) {
            reruns.await(conflict);
        }

        assertThat(QuernException.from(catchThrowable(() -> reruns.await(conflict)))
                        .describe())
                .startsWith("WRITE_CONFLICT: gave up after 10 runs")
                .endsWith("table \"t\" was changed");
    }

    @Test
    void aCommitOfUnknownOutcomeNeverRunsAgain() {
        QuernException unknown = new QuernException(ErrorCode.COMMIT_UNKNOWN, "no answer");

        assertThatThrownBy(() -> new Reruns().await(unknown)).isSameAs(unknown);
    }
}
