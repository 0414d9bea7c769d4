package dev.quern.bench.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class RaceTest {
    private static final Query QUERY = new Query("Q1.1", (schema, variant) -> schema + variant, List.of(0));

    @Test
    void contendersTakeTurnsOnOtherLiteralsEachRound() throws SQLException {
        List<String> calls = new ArrayList<>();
        Contender.Client client = sql -> {
            calls.add(sql);
            return answer();
        };

        new Race(List.of(QUERY), 1, 2, line -> {})
                .run(new Contender("A", "a", client), new Contender("B", "b", client));

        assertThat(calls).containsExactly("a0", "b0", "b1", "a1", "a2", "b2");
    }

    @Test
    void aWrongAnswerInAnyRunStopsTheRace() {
        Contender right = new Contender("A", "a", sql -> answer("1,x"));
        Contender lapsing = new Contender("B", "b", sql -> answer(sql.equals("b2") ? "1,y" : "1,x"));

        assertThatThrownBy(() -> new Race(List.of(QUERY), 1, 2, line -> {}).run(right, lapsing))
                .hasMessage("WRONG ANSWER to Q1.1 from B, against A: row 1 is [1, y] instead of [1, x]\nb2");
    }

    @Test
    void onlyRowsThatTieMaySwap() {
        Answer expected = answer("1,x", "1,y", "2,z");

        assertThat(answer("1,y", "1,x", "2,z").differenceFrom(expected, List.of(0)))
                .isEmpty();
        assertThat(answer("2,z", "1,x", "1,y").differenceFrom(expected, List.of(0)))
                .isPresent();
        assertThat(answer("1,x", "1,x", "2,z").differenceFrom(expected, List.of(0)))
                .isPresent();
        assertThat(answer("1,x", "1,y").differenceFrom(expected, List.of(0))).contains("2 rows instead of 3");
    }

    @Test
    void onlyFloatingColumnsMayDifferInTheirLastDigits() {
        Answer expected = answer("x,0.3333333333333333");
        BitSet second = BitSet.valueOf(new long[] {0b10});

        assertThat(new Answer(answer("x,3.33333333333334E-1").rows(), second).differenceFrom(expected, List.of(1)))
                .isEmpty();
        assertThat(new Answer(answer("x,0.333333").rows(), second).differenceFrom(expected, List.of()))
                .isPresent();
        assertThat(answer("x,0.333333333333334").differenceFrom(expected, List.of()))
                .isPresent();
    }

    @Test
    void theVerdictRestsOnTheGeometricMeanAndOnTheWorstQuery() {
        Report.Target target = new Report.Target(2, 3, 1);
        Times peer = new Times("peer", new double[] {16, 16});

        assertThat(Times.median(new double[] {9, 1, 100, 3, 2})).isEqualTo(3);
        assertThat(target.verdict(new Times("", new double[] {2, 8}).speedUpOver(peer)))
                .isEqualTo("aim reached");
        assertThat(target.verdict(new Times("", new double[] {4, 9}).speedUpOver(peer)))
                .isEqualTo("reached");
        assertThat(target.verdict(new Times("", new double[] {9, 9}).speedUpOver(peer)))
                .isEqualTo("**missed**");
        assertThat(target.verdict(new Times("", new double[] {0.1, 17}).speedUpOver(peer)))
                .isEqualTo("**missed**");
    }

    private static Answer answer(String... rows) {
        return Answer.of(
                Arrays.stream(rows).map(row -> List.of(row.split(",", -1))).toList());
    }
}
