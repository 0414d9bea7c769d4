package dev.quern.file;

import java.io.IOException;
import java.time.Duration;

/**
 * Lets a process tell all others that it is using a folder, from some number upwards. A lease ends with its process.
 * Thread-safe.
 */
public interface Leases {
    /** Closing it twice does no harm. */
    interface Lease extends AutoCloseable {
        @Override
        void close();
    }

    /** Those of the file system that holds a location. */
    static Leases at(String location, Folders folders) {
        return Locations.isLocal(location) ? new FileLocks() : new RenewedLeases(folders, Duration.ofMinutes(1));
    }

    /** Lets those who cannot write to a new folder take leases on it, where the file system has a way. */
    void prepare(String folder) throws IOException;

    /** Others see it when this returns. Where it cannot be recorded, as in a folder that has gone, it holds nothing. */
    Lease take(String folder, long number);

    /** As {@link #take}, but perhaps cheaper, because others need see it only once the {@link #delay} has passed. */
    Lease takeSoon(String folder, long number);

    Duration delay();

    /** The lowest number that is leased, or the limit if none below it is. It may err on the low side. */
    long lowest(String folder, long limit) throws IOException;
}
