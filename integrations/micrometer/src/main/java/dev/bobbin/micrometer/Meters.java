package dev.bobbin.micrometer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.micrometer.SharedMeters.Entry;
import dev.bobbin.micrometer.SharedMeters.Use;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Registers the meters of one pool or method as {@link SharedMeters}, and gives them up together. Not thread-safe. */
final class Meters {
    private final SharedMeters shared;
    private final MeterRegistry registry;
    private final List<Runnable> removals = new ArrayList<>();

    /** The sums hold these weakly. */
    private final List<DoubleSupplier> figures = new ArrayList<>();

    Meters(SharedMeters shared) {
        this.shared = shared;
        this.registry = shared.registry();
    }

    void gauge(String name, @Nullable String unit, String meaning, Tags tags, DoubleSupplier figure) {
        Sum sum = new Sum(false);
        Gauge.Builder<Sum> gauge = Gauge.builder(name, sum, Sum::value);
        gauge.baseUnit(unit).description(meaning).tags(tags);
        register(() -> gauge.register(registry), List.of(sum), figure);
    }

    void functionCounter(String name, @Nullable String unit, String meaning, Tags tags, DoubleSupplier figure) {
        Sum sum = new Sum(true);
        FunctionCounter.Builder<Sum> counter = FunctionCounter.builder(name, sum, Sum::value);
        counter.baseUnit(unit).description(meaning).tags(tags);
        register(() -> counter.register(registry), List.of(sum), figure);
    }

    void functionTimer(String name, String meaning, Tags tags, DoubleSupplier count, DoubleSupplier nanos) {
        List<Sum> sums = List.of(new Sum(true), new Sum(true));
        FunctionTimer.Builder<List<Sum>> timer = FunctionTimer.builder(
                name, sums, it -> (long) it.get(0).value(), it -> it.get(1).value(), NANOSECONDS);
        timer.description(meaning).tags(tags);
        register(() -> timer.register(registry), sums, count, nanos);
    }

    Counter counter(String name, String meaning, Tags tags) {
        return register(
                () -> Counter.builder(name).description(meaning).tags(tags).register(registry), List.of());
    }

    Timer timer(String name, String meaning, Tags tags) {
        return register(() -> lastingTimer(name, meaning, tags), List.of());
    }

    /** Returns a timer that {@link #remove} leaves in the registry. */
    Timer lastingTimer(String name, String meaning, Tags tags) {
        return Timer.builder(name).description(meaning).tags(tags).register(registry);
    }

    void remove() {
        removals.forEach(Runnable::run);
        removals.clear();
        figures.clear();
    }

    private <M extends Meter> M register(Supplier<M> registration, List<Sum> sums, DoubleSupplier... parts) {
        Use<M> use = shared.acquire(sums, registration);
        Entry entry = use.entry();
        if (entry != null) {
            removals.add(() -> shared.release(entry));
            for (int i = 0; i < parts.length; i++) {
                figures.add(parts[i]);
                removals.add(entry.sums().get(i).add(parts[i]));
            }
        }
        return use.meter();
    }
}
