package dev.quern.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** The clock is the test's own, and moves only when a thread naps. */
class RightOfWayTest {
    private static final long NAP = 250_000;

    private final AtomicLong clock = new AtomicLong();
    private final AtomicInteger naps = new AtomicInteger();
    private boolean blocked;
    private Runnable meanwhile = () -> {};

    private RightOfWay onCores(int cores) {
        return new RightOfWay(
                cores,
                clock::get,
                () -> {
                    naps.incrementAndGet();
                    clock.addAndGet(NAP);
                    meanwhile.run();
                },
                thread -> !blocked);
    }

    private RightOfWay.Pass old(RightOfWay way) {
        RightOfWay.Pass pass = way.begin();
        clock.addAndGet(2 * RightOfWay.YOUTH_NANOS);
        pass.step();
        return pass;
    }

    /** How long a further thread of the statement is held up. */
    private long pauseOfNewThread(RightOfWay.Pass pass) {
        naps.set(0);
        CompletableFuture.runAsync(pass::step, work -> new Thread(work).start()).join();
        return naps.get() * NAP;
    }

    @Test
    void aStatementNeverGivesWayToItselfOrToOtherOldOnes() {
        RightOfWay way = onCores(2);
        RightOfWay.Pass first = old(way);
        RightOfWay.Pass second = old(way);
        for (int thread = 0; thread < 3; thread++) {
            assertThat(pauseOfNewThread(first) + pauseOfNewThread(second)).isZero();
        }
    }

    @Test
    void oldThreadsLeaveAsManyCoresAsYoungOnesUseButKeepHalf() {
        for (int[] youngAndLeft : new int[][] {{1, 7}, {3, 5}, {8, 4}}) {
            RightOfWay way = onCores(8);
            RightOfWay.Pass old = old(way);
            way.begin().start(youngAndLeft[0]);
            for (int thread = 0; thread < youngAndLeft[1]; thread++) {
                assertThat(pauseOfNewThread(old)).isZero();
            }
            assertThat(pauseOfNewThread(old)).isPositive();
        }
    }

    @Test
    void aStreamOfYoungStatementsHoldsAThreadUpForOneTurnAtMost() {
        RightOfWay way = onCores(2);
        RightOfWay.Pass old = old(way);
        meanwhile = () -> way.begin().close();
        meanwhile.run();
        old.step();

        assertThat(pauseOfNewThread(old)).isEqualTo(RightOfWay.TURN_NANOS);
        blocked = true;
        assertThat(pauseOfNewThread(old))
                .as("the core's thread is not using it")
                .isZero();
    }

    @Test
    void aYoungStatementThatIsBlockedLosesItsClaim() {
        RightOfWay way = onCores(8);
        RightOfWay.Pass old = old(way);
        way.begin().start(8);
        clock.addAndGet(2 * RightOfWay.YOUTH_NANOS);
        way.begin();
        for (int thread = 0; thread < 7; thread++) {
            assertThat(pauseOfNewThread(old)).isZero();
        }
    }
}
