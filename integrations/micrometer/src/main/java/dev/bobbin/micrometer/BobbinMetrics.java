package dev.bobbin.micrometer;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.Bobbin;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.IdentityHashMap;

/**
 * Publishes every pool of a Bobbin. The {@code executor} meters have the names, tags and units of Micrometer's {@code
 * ExecutorServiceMetrics}, so dashboards made for those work. The {@code bobbin} meters add each outcome, the alarms,
 * waiting and running time per method, and the figures of retries, limits, breakers and batches. Pools and facades that
 * are added later get their meters then.
 */
public final class BobbinMetrics implements MeterBinder, AutoCloseable {
    private final Bobbin bobbin;
    private final Tags tags;
    private final Timing timing;
    private final IdentityHashMap<MeterRegistry, Binding> bindings = new IdentityHashMap<>();

    /** How closely tasks are timed. Gauges and counters are read from the pools' own figures, and cost tasks nothing. */
    public enum Timing {
        /** No timers, and so no cost per task. */
        NONE,
        /** The same as {@link #STANDARD}: a pool's timers have to be full ones to share their names with other executors'. */
        TOTALS,
        /** Full timers per pool, as {@code ExecutorServiceMetrics} has, and totals per method. The default. */
        STANDARD,
        /** Full timers per method too. They also have a maximum, and to them a {@code MeterFilter} can add percentiles. */
        DISTRIBUTIONS
    }

    /** Creates a binder that tags each meter with its pool's {@code name}. */
    public BobbinMetrics(Bobbin bobbin) {
        this(bobbin, Tags.empty());
    }

    /** Creates a binder that also gives each meter these tags, which tell two Bobbins in one registry apart. */
    public BobbinMetrics(Bobbin bobbin, Iterable<Tag> tags) {
        this(bobbin, tags, Timing.STANDARD);
    }

    /** Creates a binder with extra tags, and more or less timing than the default. */
    public BobbinMetrics(Bobbin bobbin, Iterable<Tag> tags, Timing timing) {
        this.bobbin = requireNonNull(bobbin, "bobbin");
        this.tags = Tags.of(tags);
        this.timing = requireNonNull(timing, "timing") == Timing.TOTALS ? Timing.STANDARD : timing;
    }

    /**
     * Registers the meters, unless they are there already. Tasks submitted from now on are timed.
     *
     * @throws IllegalStateException if another binder has put this Bobbin there with the same tags and another timing
     */
    @Override
    public synchronized void bindTo(MeterRegistry registry) {
        if (!bindings.containsKey(requireNonNull(registry, "registry"))) {
            bindings.put(registry, Binding.open(bobbin, registry, tags, timing));
        }
    }

    /**
     * Stops timing tasks, and removes the meters that nothing else uses. The timers {@code executor} and {@code
     * executor.idle} stay, since a monitored executor of the same name may be recording in them.
     */
    @Override
    public synchronized void close() {
        bindings.values().forEach(Binding::close);
        bindings.clear();
    }
}
