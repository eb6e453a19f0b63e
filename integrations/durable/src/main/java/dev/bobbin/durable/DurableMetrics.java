package dev.bobbin.durable;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Micrometer's meters for durable calls, under {@code bobbin.durable}: {@code backlog}, {@code age} and {@code dead} for
 * all nodes together, and this node's {@code attempts} by {@code outcome}.
 */
public final class DurableMetrics implements MeterBinder {
    private static final long FRESH_NANOS = 1_000_000_000;

    private final DurableCalls durable;
    private @Nullable Backlog latest;
    private long readAt;
    private boolean read;

    /** Creates the meters of these calls. */
    public DurableMetrics(DurableCalls durable) {
        this.durable = requireNonNull(durable, "durable");
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        gauge("backlog", "Durable calls that wait or run", Backlog::size).register(registry);
        gauge("dead", "Dead calls", Backlog::dead).register(registry);
        gauge(
                        "age",
                        "How long the oldest unclaimed call has been due",
                        backlog -> backlog.age().toMillis() / 1000.0)
                .baseUnit("seconds")
                .register(registry);
        attempts("succeeded", durable.counts().succeeded).register(registry);
        attempts("failed", durable.counts().failed).register(registry);
    }

    private Gauge.Builder<DurableMetrics> gauge(String name, String description, ToDoubleFunction<Backlog> figure) {
        return Gauge.builder("bobbin.durable." + name, this, metrics -> metrics.read(figure))
                .description(description)
                .strongReference(true);
    }

    private static FunctionCounter.Builder<LongAdder> attempts(String outcome, LongAdder count) {
        return FunctionCounter.builder("bobbin.durable.attempts", count, LongAdder::doubleValue)
                .description("Attempts of durable calls and jobs that have ended on this node")
                .tag("outcome", outcome);
    }

    /** The gauges of one scrape share a reading. They are NaN while the database is down. */
    private synchronized double read(ToDoubleFunction<Backlog> figure) {
        if (!read || System.nanoTime() - readAt > FRESH_NANOS) {
            try {
                latest = durable.backlog();
            } catch (DurableCallException down) {
                latest = null;
            }
            read = true;
            readAt = System.nanoTime();
        }
        return latest == null ? Double.NaN : figure.applyAsDouble(latest);
    }
}
