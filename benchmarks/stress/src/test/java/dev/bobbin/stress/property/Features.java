package dev.bobbin.stress.property;

import static dev.bobbin.stress.property.Scenario.pick;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.dispatch.BatchOptions;
import dev.bobbin.runtime.dispatch.BreakerOptions;
import dev.bobbin.runtime.dispatch.LimitOptions;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * The annotations of the methods in a {@link ResilienceTrial}. The methods share one limit and one breaker. Live changes
 * never allow more than these values, so they stay bounds throughout.
 *
 * @param perSecond the limit's rate, or 0 for none
 */
record Features(Set<Kind> kinds, boolean perKey, int concurrent, int perSecond, int burst, int queued) {
    static final int ATTEMPTS = 3;
    static final int BATCH_SIZE = 5;

    enum Kind {
        RETRY,
        LIMIT,
        BREAKER,
        BATCHED
    }

    /** What a batched method gives. */
    enum Results {
        NONE,
        LIST,
        MAP
    }

    /** The ways in which one method differs from the others. */
    record Method(
            int number,
            boolean hasFuture,
            boolean returnsStage,
            boolean ordered,
            boolean timeout,
            boolean attemptTimeout,
            boolean recovers,
            Results results) {
        String name() {
            return "method" + number;
        }
    }

    static Features of(Set<Kind> kinds, SplittableRandom random) {
        boolean keyable = !kinds.contains(Kind.BATCHED) && (kinds.contains(Kind.LIMIT) || kinds.contains(Kind.BREAKER));
        int perSecond = pick(random, List.of(0, 0, 10_000, 50_000));
        return new Features(
                kinds,
                keyable && random.nextBoolean(),
                1 + random.nextInt(3),
                perSecond,
                perSecond == 0 ? 1 : 1 + random.nextInt(3),
                pick(random, List.of(0, 4, Integer.MAX_VALUE, Integer.MAX_VALUE)));
    }

    boolean has(Kind kind) {
        return kinds.contains(kind);
    }

    /** Returns a method that the processor would accept with these annotations. */
    Method method(int number, SplittableRandom random) {
        boolean hasFuture = random.nextInt(3) > 0;
        return new Method(
                number,
                hasFuture,
                hasFuture && random.nextBoolean(),
                !has(Kind.BATCHED) && random.nextBoolean(),
                random.nextInt(3) == 0,
                has(Kind.RETRY) && random.nextInt(3) == 0,
                has(Kind.RETRY) && random.nextInt(3) == 0,
                has(Kind.BATCHED) && hasFuture ? pick(random, List.of(Results.values())) : Results.NONE);
    }

    RouteBuilder declare(ThreadPool pool, Method method, SplittableRandom random) {
        RouteBuilder route = sharing(pool, method.name());
        if (method.returnsStage()) {
            route.returnsStage();
        }
        if (method.ordered()) {
            route.orderedByKey();
        }
        if (method.timeout()) {
            route.timeout(micros(100 + random.nextInt(3_000)));
        }
        if (has(Kind.RETRY)) {
            RetryOptions retry = new RetryOptions().attempts(ATTEMPTS).delay(micros(50L * random.nextInt(3)));
            if (method.attemptTimeout()) {
                retry.attemptTimeout(micros(1 + random.nextInt(300)));
            }
            route.retry(method.recovers() ? retry.recover("recover") : retry);
        }
        if (has(Kind.BATCHED)) {
            BatchOptions batch = new BatchOptions().maxSize(BATCH_SIZE).maxDelay(micros(200L * random.nextInt(2)));
            route.batched(
                    switch (method.results()) {
                        case NONE -> batch;
                        case LIST -> batch.givesList();
                        case MAP -> batch.givesMap();
                    });
        }
        return route;
    }

    /** Begins a method that has only the shared limit and breaker. */
    RouteBuilder sharing(ThreadPool pool, String name) {
        RouteBuilder route = new RouteBuilder(pool, "", "Service", name);
        if (has(Kind.LIMIT)) {
            LimitOptions limit =
                    new LimitOptions().name("shared").concurrent(concurrent).queued(queued);
            route.limit(perSecond == 0 ? limit : limit.rate(perSecond + "/s").burst(burst));
        }
        if (has(Kind.BREAKER)) {
            route.circuitBreaker(new BreakerOptions().name("shared").window(4).openFor(micros(200)));
        }
        return perKey ? route.limitedByKey() : route;
    }

    /** Returns a live change of the method's settings. */
    Map<String, String> change(Method method, SplittableRandom random) {
        Map<String, String> changes = new HashMap<>();
        String prefix = "bobbin.method.Service." + method.name() + ".";
        if (method.timeout()) {
            changes.put(prefix + "timeout", pick(random, List.of("off", "200us", "2ms")));
        }
        if (has(Kind.RETRY)) {
            changes.put(prefix + "retry.attempts", Integer.toString(1 + random.nextInt(ATTEMPTS)));
        }
        if (has(Kind.LIMIT)) {
            changes.put(prefix + "limit.concurrent", Integer.toString(1 + random.nextInt(concurrent)));
            changes.put(prefix + "limit.queued", pick(random, List.of("0", "4", "unbounded", "default")));
        }
        if (has(Kind.LIMIT) && perSecond > 0) {
            changes.put(prefix + "limit.rate", perSecond / (1 + random.nextInt(2)) + "/s");
        }
        if (has(Kind.BREAKER)) {
            changes.put(prefix + "circuit-breaker.window", Integer.toString(1 + random.nextInt(8)));
        }
        if (has(Kind.BATCHED)) {
            changes.put(prefix + "batched.max-size", Integer.toString(1 + random.nextInt(BATCH_SIZE)));
            changes.put(prefix + "batched.max-delay", pick(random, List.of("0", "300us")));
        }
        return changes;
    }

    private static Duration micros(long micros) {
        return Duration.ofNanos(micros * 1_000);
    }
}
