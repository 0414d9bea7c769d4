package dev.quern.catalog;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made when first asked for. Thread-safe, as a scan's workers may be the first to ask. */
final class Lazy<T> implements Supplier<T> {
    private final Object lock;
    private final Supplier<T> maker;
    private @Nullable T value;

    /** Values that are made from each other share one lock. */
    Lazy(Object lock, Supplier<T> maker) {
        this.lock = lock;
        this.maker = maker;
    }

    @Override
    public T get() {
        synchronized (lock) {
            if (value == null) {
                value = maker.get();
            }
            return value;
        }
    }
}
