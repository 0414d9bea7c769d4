package dev.quern.cost;

import dev.quern.hadoop.JobSize;
import dev.quern.output.Units;
import dev.quern.sql.ParallelHint;
import dev.quern.type.Plural;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a job runs as it does. Only EXPLAIN puts it into words.
 *
 * @param wanted the degree before any cap
 * @param placement null if the cluster was not considered
 */
public record Grounds(
        Parallelism policy,
        int wanted,
        long coldNanos,
        @Nullable Placement placement) {
    /** The cluster's time is infinite if it has no room, or did not answer. */
    public record Placement(double localNanos, double clusterNanos, JobSize size) {}

    List<String> lines(Decision decision) {
        String cold = coldNanos * 10 > decision.serialNanos()
                ? ", of which %s to warm up".formatted(time((double) coldNanos))
                : "";
        return List.of(
                "estimated serial time: " + time((double) decision.serialNanos()) + cold,
                "runner: " + decision.runner() + runner(decision),
                degree(decision.degree()));
    }

    private String runner(Decision decision) {
        if (placement == null) {
            return "";
        } else if (Double.isInfinite(placement.clusterNanos())) {
            return ", because YARN offers no room";
        } else if (!decision.onHadoop()) {
            return ", about %s against %s on the cluster"
                    .formatted(time(placement.localNanos()), time(placement.clusterNanos()));
        }
        return " with %s and %s, about %s against %s here"
                .formatted(
                        Plural.count(decision.size().maps(), "map"),
                        Plural.count(decision.size().reducers(), "reducer"),
                        time(placement.clusterNanos()),
                        time(placement.localNanos()));
    }

    private String degree(int degree) {
        boolean hinted =
                policy.hint().kind() != ParallelHint.Kind.NONE && policy.hint().kind() != ParallelHint.Kind.AUTO;
        String reason = "";
        if (degree < wanted && degree == policy.limit()) {
            reason = " because of degree limit";
        } else if (degree < wanted && degree == policy.maxServers()) {
            reason = " because of parallel_max_servers";
        } else if (hinted) {
            reason = " because of hint";
        } else if (policy.asked() > 0) {
            reason = " because of parallel_degree";
        } else if (wanted == 1) {
            reason = " because of parallel threshold";
        }
        return (policy.asked() > 0
                        ? "manual DOP: degree of parallelism is "
                        : "automatic DOP: computed degree of parallelism is ")
                + degree
                + reason;
    }

    private static String time(double nanos) {
        return Units.time(Math.round(nanos));
    }
}
