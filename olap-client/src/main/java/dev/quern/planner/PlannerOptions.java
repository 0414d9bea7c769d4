package dev.quern.planner;

import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.QueryContext;

/**
 * What a plan depends on besides its query.
 *
 * @param joinFilters whether scans are told which keys their joins can match
 * @param broadcastBytes the largest estimate of a join side that is broadcast rather than partitioned
 * @param groupBytes the most that the values of one group may take
 */
public record PlannerOptions(
        QueryContext context,
        ExecutionOptions execution,
        boolean joinFilters,
        long broadcastBytes,
        long groupBytes) {}
