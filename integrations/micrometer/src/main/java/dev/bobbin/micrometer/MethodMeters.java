package dev.bobbin.micrometer;

import dev.bobbin.pool.MethodStats;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * The meters of the retries, limit, breaker and batches of one method. Overloads share a name, and so do types of one name
 * in different packages, so each meter is the sum over all that have it.
 */
final class MethodMeters {
    private final Supplier<List<MethodStats>> methods;
    private final Meters meters;
    private final Tags tags;

    MethodMeters(Supplier<List<MethodStats>> methods, SharedMeters shared, Tags tags) {
        this.methods = methods;
        this.meters = new Meters(shared);
        this.tags = tags;
        counter("attempts", "Times that the body was started", MethodStats::attempts);
        counter("retries", "Failed attempts after which another was scheduled", MethodStats::retries);
        counter("recovered", "Calls whose result came from the recover method", MethodStats::recovered);
        gauge("retry.waiting", "Calls between two attempts", MethodStats::waitingForRetry);
        gauge("limit.waiting", "Calls that the limit holds back", MethodStats::waitingForLimit);
        meters.functionTimer(
                "bobbin.method.limit.wait",
                "Time that attempts waited for the limit",
                tags,
                sum(MethodStats::limitWaits),
                sum(MethodStats::limitWaitNanos));
        counter("limit.rejections", "Calls that found the limit's queue full", MethodStats::limitRejections);
        gauge("breaker.open", "Breakers that are open or half open", MethodStats::openBreakers);
        counter("breaker.openings", "Times that a breaker opened", MethodStats::breakerOpenings);
        counter("breaker.rejections", "Attempts that an open breaker failed", MethodStats::breakerRejections);
        counter("batches", "Batches formed", MethodStats::batches);
        counter("batched.calls", "Calls in those batches", MethodStats::batchedCalls);
    }

    void remove() {
        meters.remove();
    }

    private void counter(String name, String meaning, ToLongFunction<MethodStats> figure) {
        meters.functionCounter("bobbin.method." + name, null, meaning, tags, sum(figure));
    }

    private void gauge(String name, String meaning, ToLongFunction<MethodStats> figure) {
        meters.gauge("bobbin.method." + name, null, meaning, tags, sum(figure));
    }

    private DoubleSupplier sum(ToLongFunction<MethodStats> figure) {
        return () -> (double) methods.get().stream().mapToLong(figure).sum();
    }
}
