package dev.quern.bench.server;

import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Query;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Queries in a few variants each, whose answers are known before the clock starts. Thread-safe. */
final class Mix {
    private static final int VARIANTS = 4;

    private final List<Query> queries;
    private final List<Answer> answers = new ArrayList<>();

    Mix(List<Query> queries, Contender referee) throws SQLException {
        this.queries = queries;
        for (int number = 0; number < queries.size() * VARIANTS; number++) {
            answers.add(referee.client().run(sql(number, referee)));
        }
    }

    /** The queries, not counting their variants. */
    int size() {
        return queries.size();
    }

    /** Runs the query that any number stands for, and checks its answer. Returns the milliseconds. */
    double run(int number, Contender who) throws SQLException {
        Query query = queries.get(number % queries.size());
        String sql = sql(number, who);
        long start = System.nanoTime();
        Answer answer = who.client().run(sql);
        double millis = (System.nanoTime() - start) / 1e6;
        answer.differenceFrom(answers.get(number % answers.size()), query.orderedBy())
                .ifPresent(difference -> {
                    throw new IllegalStateException("WRONG ANSWER to %s from %s, against DuckDB: %s\n%s"
                            .formatted(query.label(), who.name(), difference, sql));
                });
        return millis;
    }

    private String sql(int number, Contender who) {
        return queries.get(number % queries.size()).text().sql(who.schema(), number / queries.size() % VARIANTS);
    }
}
