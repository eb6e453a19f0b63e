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
 * ExecutorServiceMetrics}, so dashboards made for those work. The {@code bobbin} meters add each outcome, the alarms, and
 * waiting and running time per method.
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
        /** A count and a total, per pool and per method. */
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

    /** Creates a binder that also gives each meter these tags, which two Bobbins need to share a registry. */
    public BobbinMetrics(Bobbin bobbin, Iterable<Tag> tags) {
        this(bobbin, tags, Timing.STANDARD);
    }

    /** Creates a binder with extra tags, and more or less timing than the default. */
    public BobbinMetrics(Bobbin bobbin, Iterable<Tag> tags, Timing timing) {
        this.bobbin = requireNonNull(bobbin, "bobbin");
        this.tags = Tags.of(tags);
        this.timing = requireNonNull(timing, "timing");
    }

    /** Registers the meters, unless this binder has already done so there. Tasks submitted from now on are timed. */
    @Override
    public synchronized void bindTo(MeterRegistry registry) {
        if (!bindings.containsKey(requireNonNull(registry, "registry"))) {
            Binding binding = new Binding(bobbin, registry, tags, timing);
            bindings.put(registry, binding);
            bobbin.addListener(binding);
        }
    }

    /** Stops timing tasks and removes the meters, so that another Bobbin can take their names. */
    @Override
    public synchronized void close() {
        for (Binding binding : bindings.values()) {
            bobbin.removeListener(binding);
            binding.removeMeters();
        }
        bindings.clear();
    }
}
