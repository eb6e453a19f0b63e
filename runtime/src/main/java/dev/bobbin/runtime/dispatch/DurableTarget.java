package dev.bobbin.runtime.dispatch;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.durable.AttemptResult;
import dev.bobbin.runtime.durable.DurableMethod;
import dev.bobbin.runtime.method.LimitSpec;
import dev.bobbin.runtime.method.MethodId;
import dev.bobbin.runtime.method.MethodShape;
import dev.bobbin.runtime.method.MethodSpec;
import dev.bobbin.runtime.method.RetrySpec;
import dev.bobbin.runtime.resilience.Guards;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the attempts of a durable method, and says what follows each. Its dispatcher takes all arguments in slot {@code c}. */
final class DurableTarget implements DurableMethod {
    /** For a call without {@code @Retry}. The nine waits add up to 27 hours. */
    private static final RetrySpec ABOUT_A_DAY = RetrySpec.DEFAULT
            .withAttempts(10)
            .withMaxDelay(Duration.ofDays(1))
            .withDelay(Duration.ofSeconds(10))
            .withMultiplier(3);

    /** How many calls to have under way where they need no thread: while they wait for a stage, or for their key's limit. */
    private static final int WITHOUT_THREADS = 256;

    private final Route route;
    private final Dispatcher dispatcher;
    private final int number;
    private final String storedName;
    private final List<Parameter> parameters;
    private final int limitKey;
    private final @Nullable DurableJob job;

    DurableTarget(Route route, Dispatcher dispatcher, int number, DurableOptions options, @Nullable DurableJob job) {
        MethodId id = route.method().id();
        this.route = route;
        this.job = job;
        this.dispatcher = dispatcher;
        this.number = number;
        this.storedName = options.name.isEmpty() ? id.type() + "." + id.name() : options.name;
        this.parameters = List.copyOf(options.parameters);
        this.limitKey = options.limitKey;
    }

    @Override
    public String storedName() {
        return storedName;
    }

    @Override
    public String displayName() {
        return route.method().id().displayName();
    }

    @Override
    public String signature() {
        return route.method().id().toString();
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public ThreadPool pool() {
        return route.pool().events().pool();
    }

    @Override
    public int priority() {
        return route.method().spec().priority();
    }

    @Override
    public int concurrency() {
        PoolSpec pool = pool().spec();
        LimitSpec limit = route.method().spec().limit();
        boolean perKey = limit != null && limit.perKey();
        int most = perKey || route.shape().returnsStage()
                ? Math.max(pool.maxThreads(), Math.min(WITHOUT_THREADS, pool.queueCapacity() / 4))
                : pool.maxThreads();
        return limit == null || perKey ? most : Math.min(most, limit.concurrent());
    }

    @Override
    public Attempt attempt(@Nullable Object[] arguments, int attempt, Consumer<AttemptResult> store) {
        Consumer<AttemptResult> listener = job == null ? store : job.follow(store);
        DurableAttempt body =
                new DurableAttempt(route, () -> dispatcher.run(number, 0, 0, null, null, arguments), result -> {
                    if (result instanceof AttemptResult.Failed failed) {
                        afterFailure(failed.failure(), arguments, attempt, listener);
                    } else {
                        listener.accept(result);
                    }
                });
        Guards guards = route.guards();
        body.submit(
                route.shape().returnsStage(),
                guards == null ? null : guards::prepareDurable,
                limitKey < 0 ? null : arguments[limitKey]);
        return body;
    }

    private void afterFailure(
            Throwable failure, @Nullable Object[] arguments, int attempt, Consumer<AttemptResult> listener) {
        MethodSpec spec = route.method().spec();
        // A job without @Retry has its next tick.
        RetrySpec retry = spec.retry() != null ? spec.retry() : spec.job() == null ? ABOUT_A_DAY : null;
        MethodShape.Recovery recovery = route.shape().recovery();
        if (retry != null && attempt < retry.attempts() && retry.retries(failure)) {
            long delay = retry.backoffNanos(attempt, ThreadLocalRandom.current().nextDouble());
            Guards guards = route.guards();
            if (guards != null) {
                guards.retryingDurable(attempt, delay, failure);
            }
            route.pool().environment().failures().noteIfWatched(displayName(), failure);
            listener.accept(new AttemptResult.Retry(failure, Duration.ofNanos(delay)));
        } else if (recovery == MethodShape.Recovery.NONE || failure instanceof VirtualMachineError) {
            listener.accept(new AttemptResult.Failed(failure));
        } else {
            new DurableAttempt(route, () -> dispatcher.recover(number, 0, 0, null, null, arguments, failure), listener)
                    .submit(recovery == MethodShape.Recovery.STAGE, null, null);
        }
    }

    @Override
    public void report(Throwable failure) {
        route.pool().environment().failures().report(displayName(), failure, null);
    }
}
