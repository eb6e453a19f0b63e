package dev.bobbin.runtime.dispatch;

import static java.util.Objects.requireNonNull;

import dev.bobbin.Policy;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.MethodRules;
import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.executor.BobbinThreadPool;
import dev.bobbin.runtime.executor.CallServices;
import dev.bobbin.runtime.method.JobSpec;
import dev.bobbin.runtime.method.MethodId;
import dev.bobbin.runtime.method.MethodShape;
import dev.bobbin.runtime.method.MethodSpec;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Declares one async or scheduled method, as its annotations and its signature describe it, and makes its {@link Route}.
 * Values are checked by {@link #to}, or by the options that hold them.
 */
public final class RouteBuilder {
    private final ThreadPool pool;
    private final CallServices services;
    private MethodId id;
    private boolean overloaded;
    private Policy policy = Policy.POOL_DEFAULT;
    private int priority;
    private @Nullable Duration timeout;
    private @Nullable RetryOptions retry;
    private @Nullable LimitOptions limit;
    private @Nullable BreakerOptions breaker;
    private @Nullable BatchOptions batch;
    private @Nullable JobSpec job;
    private boolean returnsStage;
    private boolean hasOrderKey;
    private boolean hasLimitKey;

    /**
     * Begins with the method's pool and its name.
     *
     * @param packageName empty for the unnamed package
     * @param type the type's name within its package: {@code Invoices}, or {@code Billing.Invoices} if it is nested
     */
    public RouteBuilder(ThreadPool pool, String packageName, String type, String method) {
        this.services = BobbinThreadPool.servicesOf(pool);
        this.pool = pool;
        this.id = MethodId.of(packageName, type, method);
    }

    /**
     * Returns the pool of this name, given the one that was injected for it. They differ if Dagger read a generated
     * class from an earlier build, whose annotations named another pool.
     *
     * @throws IllegalArgumentException if they differ and the injected pool's Bobbin has none of this name
     */
    public static ThreadPool poolNamed(String name, ThreadPool injected) {
        CallServices services = BobbinThreadPool.servicesOf(injected);
        if (injected.name().equals(name)) {
            return injected;
        }
        String mismatch = "The pool " + Spelling.quote(injected.name()) + " was injected as " + Spelling.quote(name);
        String advice = " Either Dagger's output is stale, so clean the build, or a @Provides @PoolName method returns"
                + " the wrong pool.";
        ThreadPool named = services.owner().find(name);
        if (named == null) {
            throw new IllegalArgumentException(mismatch + ", and its Bobbin has no pool of that name." + advice);
        }
        services.shared().log().accept(mismatch + ", which is used instead." + advice);
        return named;
    }

    /** Says that another route of the type has the same name, and tells them apart by the erased parameter types. */
    public RouteBuilder overload(String... parameterTypes) {
        this.id = new MethodId(id.type(), id.name(), List.of(parameterTypes), id.displayName());
        this.overloaded = true;
        return this;
    }

    /** Sets what happens when the pool is full. */
    public RouteBuilder policy(Policy policy) {
        this.policy = requireNonNull(policy, "policy");
        return this;
    }

    /** Sets the priority. */
    public RouteBuilder priority(int priority) {
        this.priority = priority;
        return this;
    }

    /** Sets the timeout of each call, or of each run of a job. */
    public RouteBuilder timeout(Duration timeout) {
        this.timeout = timeout;
        return this;
    }

    /** Makes the method a job that is due every {@code period}. Any number of missed runs are made up by one. */
    public RouteBuilder fixedRate(Duration period) {
        this.job = JobSpec.fixedRate(period);
        return this;
    }

    /** Makes the method a job that is due {@code delay} after each run has ended. */
    public RouteBuilder fixedDelay(Duration delay) {
        this.job = JobSpec.fixedDelay(delay);
        return this;
    }

    /** Makes the method a job that is due at the times of a cron expression. */
    public RouteBuilder cron(String expression) {
        this.job = JobSpec.cron(expression);
        return this;
    }

    /** Sets the zone of the {@link #cron} expression, which must have been given. */
    public RouteBuilder zone(String zone) {
        this.job = requireNonNull(job, "timing").withZone(zone);
        return this;
    }

    /** Sets the time before which a job does not run. Its timing must have been given. */
    public RouteBuilder initialDelay(Duration delay) {
        this.job = requireNonNull(job, "timing").withInitialDelay(delay);
        return this;
    }

    /** Gives the method a {@code @Retry}. */
    public RouteBuilder retry(RetryOptions retry) {
        this.retry = retry;
        return this;
    }

    /** Gives the method a {@code @Limit}. */
    public RouteBuilder limit(LimitOptions limit) {
        this.limit = limit;
        return this;
    }

    /** Gives the method a {@code @CircuitBreaker}. */
    public RouteBuilder circuitBreaker(BreakerOptions breaker) {
        this.breaker = breaker;
        return this;
    }

    /** Makes the method {@code @Batched}. */
    public RouteBuilder batched(BatchOptions batch) {
        this.batch = batch;
        return this;
    }

    /** Says that a parameter is {@code @OrderedBy}. */
    public RouteBuilder orderedByKey() {
        this.hasOrderKey = true;
        return this;
    }

    /** Says that a parameter is {@code @LimitedBy}. */
    public RouteBuilder limitedByKey() {
        this.hasLimitKey = true;
        return this;
    }

    /** Says that the dispatcher returns a stage, with which the call completes. A null stage is a null result. */
    public RouteBuilder returnsStage() {
        this.returnsStage = true;
        return this;
    }

    /**
     * Registers the method with the pool's Bobbin, and returns the route to the dispatcher's method with this number.
     *
     * @throws IllegalArgumentException if the pool would ignore the priority, or another method has a different limit or
     *     breaker of the same name
     */
    public Route to(Dispatcher dispatcher, int number) {
        requireNonNull(dispatcher, "dispatcher");
        MethodShape shape = new MethodShape(
                returnsStage,
                hasOrderKey,
                hasLimitKey,
                retry == null ? MethodShape.Recovery.NONE : retry.recovery,
                batch == null ? null : batch.shape());
        Object service = batch == null || batch.service == null ? dispatcher : batch.service;
        return new Route(services, services.methods().register(spec()), shape, dispatcher, number, service);
    }

    /**
     * As {@link #to}, for a {@code @Durable} method.
     *
     * @throws IllegalStateException if the Bobbin has nowhere to store calls
     */
    public DurableRoute toDurable(Dispatcher dispatcher, int number, DurableOptions options) {
        return new DurableRoute(to(dispatcher, number), dispatcher, number, options);
    }

    private MethodSpec spec() {
        MethodSpec spec = MethodSpec.of(id, pool.name()).withPolicy(policy).withPriority(priority);
        try {
            MethodRules.priority(priority, pool.name(), pool.spec().queueOrder());
            spec = spec.withTimeout(timeout);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(id.displayName() + ": " + e.getMessage(), e);
        }
        spec = overloaded ? spec.withOverloads() : spec;
        spec = retry == null ? spec : spec.withRetry(retry.spec);
        spec = limit == null ? spec : spec.withLimit(limit.spec.withPerKey(hasLimitKey));
        spec = breaker == null ? spec : spec.withBreaker(breaker.spec.withPerKey(hasLimitKey));
        spec = batch == null ? spec : spec.withBatch(batch.spec);
        return job == null ? spec : spec.withJob(job);
    }
}
