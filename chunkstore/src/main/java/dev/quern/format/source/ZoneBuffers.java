package dev.quern.format.source;

import dev.quern.memory.MemoryAccount;
import dev.quern.table.ReadContext;
import dev.quern.type.Field;
import dev.quern.vector.VectorBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** What each thread of one scan reuses from zone to zone and from file to file. Thread-safe. */
public final class ZoneBuffers {
    private final MemoryAccount memory;
    private final Map<ReadContext, OfThread> threads = new ConcurrentHashMap<>();

    private record OfThread(Map<Field, VectorBuilder> builders, Map<Class<?>, Object> states) {}

    public ZoneBuffers(MemoryAccount memory) {
        this.memory = memory;
    }

    /** An empty builder. It ends the life of the column that this context last built for the field. */
    public VectorBuilder builder(ReadContext context, Field field) {
        VectorBuilder builder = of(context)
                .builders
                .computeIfAbsent(field, unused -> VectorBuilder.of(field.type().physical(), memory));
        builder.clear();
        return builder;
    }

    /** What a format keeps for this context, which is made on first use. */
    public <T> T state(ReadContext context, Class<T> kind, Function<MemoryAccount, T> create) {
        return kind.cast(of(context).states.computeIfAbsent(kind, unused -> create.apply(memory)));
    }

    private OfThread of(ReadContext context) {
        return threads.computeIfAbsent(context, unused -> new OfThread(new HashMap<>(), new HashMap<>()));
    }
}
