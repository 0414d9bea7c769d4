package dev.quern.bench.race;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Runs queries on several contenders in turn, so that they share the machine's moods. Each round has its own literals,
 * and every answer must equal that of the first contender.
 */
public record Race(List<Query> queries, int warmup, int runs, Consumer<String> log) {
    /** The same without a line of progress for each round. */
    public Race quiet() {
        return new Race(queries, warmup, runs, line -> {});
    }

    /** The median times of each contender, in the order given. */
    public List<Times> run(Contender... contenders) throws SQLException {
        return runInGroups(contenders.length, contenders);
    }

    /** For contenders that hold different rows: each answer must equal that of the first in its group of this size. */
    public List<Times> runInGroups(int size, Contender... contenders) throws SQLException {
        double[][][] millis = new double[contenders.length][queries.size()][runs];
        for (int round = 0; round < warmup + runs; round++) {
            log.accept(round < warmup ? "  warm-up " + (round + 1) : "  run " + (round - warmup + 1));
            for (int index = 0; index < queries.size(); index++) {
                double[] times = runOnce(queries.get(index), round, size, contenders);
                for (int who = 0; round >= warmup && who < contenders.length; who++) {
                    millis[who][index][round - warmup] = times[who];
                }
            }
        }
        return IntStream.range(0, contenders.length)
                .mapToObj(who -> new Times(
                        contenders[who].name(),
                        Arrays.stream(millis[who]).mapToDouble(Times::median).toArray()))
                .toList();
    }

    private static double[] runOnce(Query query, int round, int groupSize, Contender[] contenders) throws SQLException {
        double[] millis = new double[contenders.length];
        Answer[] answers = new Answer[contenders.length];
        for (int turn = 0; turn < contenders.length; turn++) {
            // Another goes first each round.
            int who = (turn + round) % contenders.length;
            String sql = contenders[who].wording().of(query, round);
            long start = System.nanoTime();
            answers[who] = contenders[who].client().run(sql);
            millis[who] = (System.nanoTime() - start) / 1e6;
            answers[who] = contenders[who].client().readBack(query, answers[who]);
        }
        for (int who = 1; who < contenders.length; who++) {
            int referee = who - who % groupSize;
            Optional<String> difference = answers[who].differenceFrom(answers[referee], query.orderedBy());
            if (difference.isPresent()) {
                throw new IllegalStateException("WRONG ANSWER to %s from %s, against %s: %s\n%s"
                        .formatted(
                                query.label(),
                                contenders[who].name(),
                                contenders[referee].name(),
                                difference.get(),
                                contenders[who].wording().of(query, round)));
            }
        }
        return millis;
    }
}
