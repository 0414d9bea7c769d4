package dev.quern.file;

import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Leases where there are no locks: each is an empty folder whose name has its number and the time. The holder replaces
 * it every period, and one that is ten periods old is taken for that of a dead process.
 */
record RenewedLeases(Folders folders, Duration period) implements Leases {
    private static final String FOLDER = "/leases";
    private static final int LIFE_PERIODS = 10;
    private static final Pattern NAME = Pattern.compile("(\\d{1,18})-(\\d{1,18})-[0-9a-f-]+");
    private static final ScheduledThreadPoolExecutor RENEWER = renewer();

    private static ScheduledThreadPoolExecutor renewer() {
        ScheduledThreadPoolExecutor renewer = new ScheduledThreadPoolExecutor(1, new DaemonThreads("quern-leases"));
        renewer.setRemoveOnCancelPolicy(true);
        return renewer;
    }

    @Override
    public void prepare(String folder) throws IOException {
        // So it belongs to the owner of the table, and not to whoever first needs it.
        folders.create(folder + FOLDER);
    }

    @Override
    public Lease take(String folder, long number) {
        Mark mark = new Mark(folders, folder + FOLDER, number);
        mark.renew();
        return renewing(mark);
    }

    @Override
    public Lease takeSoon(String folder, long number) {
        return renewing(new Mark(folders, folder + FOLDER, number));
    }

    private Lease renewing(Mark mark) {
        Future<?> renewal = RENEWER.scheduleWithFixedDelay(
                mark::renew, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
        return () -> {
            renewal.cancel(false);
            mark.end();
        };
    }

    /** Far more than one period, since the clocks of machines differ. */
    @Override
    public Duration delay() {
        return period.multipliedBy(LIFE_PERIODS);
    }

    @Override
    public long lowest(String folder, long limit) throws IOException {
        long lowest = limit;
        for (String name : folders.list(folder + FOLDER)) {
            Matcher lease = NAME.matcher(name);
            if (!lease.matches()) {
                continue;
            }
            if (Long.parseLong(lease.group(2)) >= System.currentTimeMillis() - delay().toMillis()) {
                lowest = Math.min(lowest, Long.parseLong(lease.group(1)));
            } else {
                folders.delete(folder + FOLDER + "/" + name);
            }
        }
        return lowest;
    }

    private static final class Mark {
        private final Folders folders;
        private final String folder;
        private final long number;
        private @Nullable String current;
        private boolean ended;

        Mark(Folders folders, String folder, long number) {
            this.folders = folders;
            this.folder = folder;
            this.number = number;
        }

        synchronized void renew() {
            if (!ended) {
                replace("%s/%s-%s-%s".formatted(folder, number, System.currentTimeMillis(), UUID.randomUUID()));
            }
        }

        synchronized void end() {
            ended = true;
            replace(null);
        }

        private void replace(@Nullable String next) {
            String last = current;
            try {
                if (next != null) {
                    folders.create(folder);
                    folders.create(next);
                }
                current = next;
                if (last != null) {
                    folders.delete(last);
                }
            } catch (IOException | RuntimeException e) {
                LoggerFactory.getLogger(RenewedLeases.class).debug("Could not record a lease in {}", folder, e);
            }
        }
    }
}
