package dev.quern.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RatesTest {
    @TempDir
    Path folder;

    private static Work work(Work.Kind kind) {
        Work work = new Work();
        work.add(kind, 1000);
        return work;
    }

    @Test
    void eachKindOfWorkIsLearnedApartAndKept() {
        Path file = folder.resolve("state/rates");
        Rates rates = new Rates(file);
        for (int i = 0; i < 200; i++) {
            rates.learn(work(Work.Kind.READ), 2000);
        }
        rates.save();
        assertThat(new Rates(file).nanos(work(Work.Kind.READ))).isBetween(1950.0, 2000.0);
        assertThat(new Rates(file).nanos(work(Work.Kind.COMPUTE))).isEqualTo(1000);
    }

    @Test
    void oneWildJobMovesThemLittle() {
        Rates rates = new Rates(null);
        rates.learn(work(Work.Kind.COMPUTE), 1e12);
        assertThat(rates.nanos(work(Work.Kind.COMPUTE))).isBetween(1001.0, 1300.0);
    }

    @Test
    void aDamagedOrUnwritableFileIsNoFailure() throws IOException {
        Path file = Files.writeString(folder.resolve("rates"), "COMPUTE=NaN\nREAD=-1\nFETCH=soon\n");
        for (Work.Kind kind : Work.Kind.values()) {
            assertThat(new Rates(file).nanos(work(kind))).isEqualTo(1000);
        }
        Rates homeless = new Rates(file.resolve("rates"));
        homeless.learn(work(Work.Kind.READ), 2000);
        homeless.save();
        assertThat(homeless.nanos(work(Work.Kind.READ))).isGreaterThan(1000);
    }
}
