package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchEngineTest {
    private static final String QUERY = "SELECT sum(n * n % 7) FROM generate_series(1, 10000000) AS g(n)";
    private static final Pattern STAGE_MILLIS = Pattern.compile("\"ms\"\\s*:\\s*[0-9.E]+");

    @TempDir
    Path folder;

    @Test
    void aJobThatOverlapsOneOfItsJobsTeachesNothingOfTheRates() {
        // The client has a scratch engine too, so that no other test has moved its rates.
        try (Engine first = Engine.open(folder.resolve("first").toString(), Map.of());
                TestConnection client = scratch(first, "client");
                TestConnection other = scratch(client.engine(), "other")) {
            // A process that has run less than this is cold, and learns nothing anyway.
            client.run("SELECT pg_sleep(1)");
            List<String> builtIn = estimates(client);

            duringAJob(other, () -> client.run(QUERY));
            assertThat(estimates(client)).isEqualTo(builtIn);

            client.run(QUERY);
            assertThat(estimates(client)).isNotEqualTo(builtIn);
        }
    }

    private TestConnection scratch(Engine beside, String name) {
        return new TestConnection(beside.openScratch(folder.resolve(name), 64 << 20));
    }

    private static List<String> estimates(TestConnection session) {
        String plan = String.join("\n", session.column("EXPLAIN (FORMAT JSON) " + QUERY));
        return STAGE_MILLIS.matcher(plan).results().map(MatchResult::group).toList();
    }

    private static void duringAJob(TestConnection session, Runnable work) {
        session.connection().execute("SELECT * FROM generate_series(1, 2)", new ResultHandler() {
            @Override
            public void columns(List<String> names, List<DataType> types) {}

            @Override
            public void batch(Batch batch) {
                CompletableFuture.runAsync(work).join();
            }

            @Override
            public void notice(String message) {}
        });
    }
}
