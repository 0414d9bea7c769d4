package dev.quern.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.operator.Cancellation;
import dev.quern.operator.JobMetrics;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.JobPlan;
import dev.quern.plan.QueryContext;
import dev.quern.table.ChunkStore;
import dev.quern.task.Job;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class JobSettingsTest {
    private static JobSettings settings(Map<String, String> chosen, JobSize size) {
        JobPlan plan = new JobPlan(
                List.of(),
                0,
                new QueryContext("UTC", 0, 0),
                new ExecutionOptions(2, 4096, true, true, true, true, false, Long.MAX_VALUE, ""));
        Job job = new Job(plan, List.of(), MemoryAccount.UNTRACKED, new Cancellation(Duration.ZERO), new JobMetrics());
        return new JobSettings(new ChunkStore(new MemoryBudget(1), Configuration::new), chosen, size, job);
    }

    @Test
    void aJobIsSizedAsDecidedUnlessAPropertySaysOtherwise() {
        JobSize size = new JobSize(40, 1000, 7);
        assertThat(settings(Map.of(), size).taskBytes()).isEqualTo(1000);
        assertThat(settings(Map.of(), size).partitions(40, 0)).isEqualTo(7);
        assertThat(settings(Map.of(), size).partitions(40, 20L << 30)).isEqualTo(20);

        JobSettings chosen = settings(Map.of("quern.task.max.bytes", "5", "mapreduce.job.reduces", "3"), size);
        assertThat(chosen.taskBytes()).isEqualTo(5);
        assertThat(chosen.partitions(40, 0)).isEqualTo(3);
    }

    @Test
    void usersOverrideTheDefaultsButCannotAllowAPartialAnswer() {
        Configuration used = settings(
                        Map.of("mapreduce.map.failures.maxpercent", "50", "mapreduce.map.memory.mb", "4096"),
                        JobSize.USUAL)
                .configuration;

        assertThat(used.get("mapreduce.map.failures.maxpercent")).isEqualTo("0");
        assertThat(used.get("mapreduce.map.memory.mb")).isEqualTo("4096");
        assertThat(used.get("mapreduce.reduce.memory.mb")).isEqualTo("2048");
    }
}
