package dev.bobbin.micrometer;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The meters that Bobbin has created in one registry, and how many use each.
 *
 * <p>A registry answers a second registration of an id with the first one's meter, and ignores the new figure. That
 * happens when two pools have one name, or a filter drops the tag that told them apart. If the first meter is Bobbin's,
 * the new figure joins its {@link Sum}, and the meter stays until its last user leaves. If it is somebody else's, it is
 * never removed.
 */
final class SharedMeters {
    /** Each is kept alive by its registry, whose listeners cannot be removed: hence only one per registry. */
    private static final Set<SharedMeters> ALL = Collections.newSetFromMap(new WeakHashMap<>());

    private final MeterRegistry registry;
    private final Map<Meter.Id, Entry> entries = new ConcurrentHashMap<>();
    private final Set<Meter.Id> justCreated = new HashSet<>();

    /** One of Bobbin's meters. The registry holds its sums only weakly. */
    static final class Entry {
        private final Meter.Id id;
        private final List<Sum> sums;
        private int users;

        private Entry(Meter.Id id, List<Sum> sums) {
            this.id = id;
            this.sums = sums;
        }

        List<Sum> sums() {
            return sums;
        }
    }

    /** What a registration returned, with its entry unless the meter is somebody else's or a filter denied it. */
    record Use<M extends Meter>(M meter, @Nullable Entry entry) {}

    private SharedMeters(MeterRegistry registry) {
        this.registry = registry;
    }

    static synchronized SharedMeters of(MeterRegistry registry) {
        for (SharedMeters shared : ALL) {
            if (shared.registry == registry) {
                return shared;
            }
        }
        SharedMeters shared = new SharedMeters(registry);
        // Both run under the registry's lock, which acquire and release take after this object's. So neither may wait.
        registry.config()
                .onMeterAdded(shared::noteCreated)
                .onMeterRemoved(meter -> shared.entries.remove(meter.getId()));
        ALL.add(shared);
        return shared;
    }

    MeterRegistry registry() {
        return registry;
    }

    /** Runs a registration, whose meter would read {@code sums} if it is the first with its id. */
    synchronized <M extends Meter> Use<M> acquire(List<Sum> sums, Supplier<M> registration) {
        justCreated.clear();
        M meter = registration.get();
        if (justCreated.contains(meter.getId())) {
            entries.put(meter.getId(), new Entry(meter.getId(), sums));
        }
        Entry entry = entries.get(meter.getId());
        if (entry != null) {
            entry.users++;
        }
        return new Use<>(meter, entry);
    }

    synchronized void release(Entry entry) {
        if (--entry.users == 0 && entries.remove(entry.id, entry)) {
            registry.remove(entry.id);
        }
    }

    /** The registry tells of a new meter on the thread that registers it, so the lock shows whether it is Bobbin's. */
    private void noteCreated(Meter meter) {
        if (Thread.holdsLock(this)) {
            justCreated.add(meter.getId());
        }
    }
}
