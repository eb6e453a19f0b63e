package dev.bobbin.micrometer;

import dev.bobbin.micrometer.BobbinMetrics.Timing;
import dev.bobbin.micrometer.MethodFigures.Name;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.MethodStats;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.TaskEvent;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One Bobbin in one registry: gives each pool and method its meters, whenever it appears, and passes events to them.
 * Binders with the same Bobbin, registry and tags share one binding, or each task would be counted for each of them.
 */
final class Binding implements PoolListener {
    /** Each is kept alive by its Bobbin, as a listener. Also guards every {@link #binders}. */
    private static final Set<Binding> OPEN = Collections.newSetFromMap(new WeakHashMap<>());

    private final Bobbin bobbin;
    private final SharedMeters shared;
    private final Tags tags;
    private final Timing timing;
    private final MethodFigures figures;
    private final Map<String, PoolMeters> pools = new ConcurrentHashMap<>();
    private final Map<Name, MethodMeters> methods = new HashMap<>();
    private int binders = 1;
    private boolean closed;

    private Binding(Bobbin bobbin, SharedMeters shared, Tags tags, Timing timing) {
        this.bobbin = bobbin;
        this.shared = shared;
        this.tags = tags;
        this.timing = timing;
        this.figures = new MethodFigures(bobbin);
    }

    static Binding open(Bobbin bobbin, MeterRegistry registry, Tags tags, Timing timing) {
        SharedMeters shared = SharedMeters.of(registry);
        synchronized (OPEN) {
            for (Binding open : OPEN) {
                if (open.bobbin == bobbin && open.shared == shared && open.tags.equals(tags)) {
                    open.join(timing);
                    return open;
                }
            }
            Binding binding = new Binding(bobbin, shared, tags, timing);
            binding.register();
            OPEN.add(binding);
            return binding;
        }
    }

    private void join(Timing wanted) {
        if (wanted != timing) {
            throw new IllegalStateException("This Bobbin is already bound to the registry with Timing." + timing
                    + ", so it cannot be with Timing." + wanted + ". Close the other BobbinMetrics first.");
        }
        binders++;
    }

    /** Listens before it looks, so that what is added meanwhile is seen at least once. */
    private void register() {
        bobbin.addListener(this);
        try {
            bobbin.pools().forEach(this::onPoolAdded);
            bobbin.methodStats().forEach(this::onMethodAdded);
        } catch (RuntimeException rejectedByRegistry) {
            remove();
            throw rejectedByRegistry;
        }
    }

    @Override
    public synchronized void onPoolAdded(ThreadPool pool) {
        if (!closed) {
            pools.computeIfAbsent(pool.name(), name -> new PoolMeters(pool, shared, tags.and("name", name), timing));
        }
    }

    @Override
    public synchronized void onMethodAdded(MethodStats method) {
        if (!closed) {
            Tags ofMethod = tags.and("name", method.pool(), "method", method.method());
            methods.computeIfAbsent(
                    Name.of(method), name -> new MethodMeters(() -> figures.of(name), shared, ofMethod));
        }
    }

    @Override
    public boolean wantsTasks() {
        return timing != Timing.NONE;
    }

    @Override
    public boolean wantsTimes() {
        return timing != Timing.NONE;
    }

    @Override
    public void afterTask(TaskEvent event) {
        // A task may end before its pool has been given meters.
        PoolMeters meters = pools.get(event.pool());
        if (meters != null) {
            meters.record(event.task(), event.waitNanos(), event.runNanos());
        }
    }

    @Override
    public void onAlarm(Alarm alarm) {
        PoolMeters meters = pools.get(alarm.pool());
        if (meters != null && !alarm.recovered()) {
            meters.count(alarm.kind());
        }
    }

    void close() {
        synchronized (OPEN) {
            if (--binders == 0) {
                OPEN.remove(this);
                remove();
            }
        }
    }

    private void remove() {
        bobbin.removeListener(this);
        synchronized (this) {
            closed = true;
            pools.values().forEach(PoolMeters::remove);
            methods.values().forEach(MethodMeters::remove);
        }
    }
}
