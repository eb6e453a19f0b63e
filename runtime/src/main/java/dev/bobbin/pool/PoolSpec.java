package dev.bobbin.pool;

import static java.util.Objects.requireNonNull;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import dev.bobbin.rules.PoolRules;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a pool. A spec is immutable and always valid: each setter returns a copy, or throws an {@link
 * IllegalArgumentException} that names the value and what is allowed.
 *
 * <p>Start from the factory that fits the work. N is the number of available processors, and the queue holds 10,000
 * tasks unless the factory says otherwise.
 */
public final class PoolSpec {
    // Never changed once it is here, so the final field publishes it safely.
    private final PoolValues values;

    private PoolSpec(PoolValues values) {
        PoolRules.threads(values.name, values.coreThreads, values.maxThreads);
        PoolRules.growth(values.name, values.growth, values.queueCapacity, values.coreThreads, values.maxThreads);
        PoolRules.queueOrder(values.name, values.workload, values.queueOrder);
        this.values = values;
    }

    /** A pool for computing: N+1 threads. */
    public static PoolSpec cpu(String name) {
        int threads = processors() + 1;
        return sized(name, Workload.CPU, threads, threads);
    }

    /** A pool for waiting: 2N+1 core threads, growing to 64 if that is more. */
    public static PoolSpec io(String name) {
        int core = 2 * processors() + 1;
        return sized(name, Workload.IO, core, Math.max(64, core));
    }

    /** A pool that finds its own thread limit, between N+1 and the maximum of {@link #io}, by measuring throughput. */
    public static PoolSpec mixed(String name) {
        return sized(name, Workload.MIXED, processors() + 1, io(name).maxThreads());
    }

    /** A fresh virtual thread per task, 10,000 at most at once. Building the pool needs Java 21 or later. */
    public static PoolSpec virtual(String name) {
        return sized(name, Workload.VIRTUAL, 0, 10_000);
    }

    /** The same as {@link #cpu}, {@link #io}, {@link #mixed} or {@link #virtual}, by workload. */
    public static PoolSpec of(String name, Workload workload) {
        return switch (workload) {
            case CPU -> cpu(name);
            case IO -> io(name);
            case MIXED -> mixed(name);
            case VIRTUAL -> virtual(name);
        };
    }

    /** One thread, so tasks run one at a time. */
    public static PoolSpec single(String name) {
        return fixed(name, 1);
    }

    /** The given number of threads. */
    public static PoolSpec fixed(String name, int threads) {
        return sized(name, Workload.IO, threads, threads);
    }

    /** N threads in {@link QueueOrder#WORK_STEALING} order, for tasks that submit more tasks. */
    public static PoolSpec workStealing(String name) {
        int threads = processors();
        return sized(name, Workload.CPU, threads, threads).queueOrder(QueueOrder.WORK_STEALING);
    }

    /** No core threads and no queue: a task gets an idle thread or a new one, up to the maximum. */
    public static PoolSpec cached(String name, int maxThreads) {
        return sized(name, Workload.IO, 0, maxThreads).queueCapacity(0);
    }

    private static PoolSpec sized(String name, Workload workload, int core, int max) {
        return new PoolSpec(new PoolValues(PoolRules.name(name), workload, core, max));
    }

    private static int processors() {
        return Runtime.getRuntime().availableProcessors();
    }

    /** The pool's name. */
    public String name() {
        return values.name;
    }

    /** Sets the kind of work. If both sizes are still the old workload's, they become the new one's. */
    public PoolSpec workload(Workload workload) {
        PoolSpec usual = of(name(), workload());
        boolean derived = coreThreads() == usual.coreThreads() && maxThreads() == usual.maxThreads();
        PoolSpec sizes = derived ? of(name(), workload) : this;
        PoolValues next = values.copy();
        next.workload = requireNonNull(workload, "workload");
        next.coreThreads = sizes.coreThreads();
        next.maxThreads = sizes.maxThreads();
        return new PoolSpec(next);
    }

    /** The kind of work: {@code IO} for fixed, single and cached pools, and {@code CPU} for work-stealing ones. */
    public Workload workload() {
        return values.workload;
    }

    /** Sets both the number of threads that stay when idle and the most that there can be. */
    public PoolSpec threads(int core, int max) {
        PoolValues next = values.copy();
        next.coreThreads = core;
        next.maxThreads = max;
        return new PoolSpec(next);
    }

    /** Sets the number of threads that stay when idle, and raises the maximum to it if that is lower. */
    public PoolSpec coreThreads(int core) {
        return threads(core, Math.max(core, maxThreads()));
    }

    /** The number of threads that stay when idle. */
    public int coreThreads() {
        return values.coreThreads;
    }

    /** Sets the most threads that there can be, and lowers the core to it if that is higher. */
    public PoolSpec maxThreads(int max) {
        return threads(Math.min(coreThreads(), max), max);
    }

    /** The most threads that there can be. */
    public int maxThreads() {
        return values.maxThreads;
    }

    /**
     * Sets {@linkplain #maxThreads(int) the maximum} to N × (1 + ratio), rounded: enough threads to keep every processor
     * busy when a task waits that many times as long as it computes.
     */
    public PoolSpec waitRatio(double waitOverCompute) {
        double threads = processors() * (1 + PoolRules.waitRatio(name(), waitOverCompute));
        return maxThreads((int) Math.min(Math.round(threads), Integer.MAX_VALUE));
    }

    /** Sets how many tasks may wait: 0 hands off directly, and {@code Integer.MAX_VALUE} is unbounded. */
    public PoolSpec queueCapacity(int tasks) {
        PoolValues next = values.copy();
        next.queueCapacity = PoolRules.queueCapacity(name(), tasks);
        return new PoolSpec(next);
    }

    /** How many tasks may wait for a thread. */
    public int queueCapacity() {
        return values.queueCapacity;
    }

    /** Sets how many scheduled tasks may be not yet due. The default is 1,000,000. */
    public PoolSpec scheduleCapacity(int tasks) {
        PoolValues next = values.copy();
        next.scheduleCapacity = PoolRules.scheduleCapacity(name(), tasks);
        return new PoolSpec(next);
    }

    /** How many scheduled tasks may be not yet due. */
    public int scheduleCapacity() {
        return values.scheduleCapacity;
    }

    /** Sets the order in which waiting tasks start. The default is {@code FIFO}. */
    public PoolSpec queueOrder(QueueOrder order) {
        PoolValues next = values.copy();
        next.queueOrder = requireNonNull(order, "queueOrder");
        return new PoolSpec(next);
    }

    /** The order in which waiting tasks start. */
    public QueueOrder queueOrder() {
        return values.queueOrder;
    }

    /**
     * Sets when threads beyond the core start. The default is {@code EAGER}. {@code QUEUE_FIRST} is refused with an
     * unbounded queue and a maximum that it could never reach, so set the sizes first.
     */
    public PoolSpec growth(Growth growth) {
        PoolValues next = values.copy();
        next.growth = requireNonNull(growth, "growth");
        return new PoolSpec(next);
    }

    /** When threads beyond the core start. */
    public Growth growth() {
        return values.growth;
    }

    /** Sets how long a thread beyond the core stays idle before it ends. The default is 60 seconds. */
    public PoolSpec keepAlive(Duration idleTime) {
        PoolValues next = values.copy();
        next.keepAlive = PoolRules.duration(name(), "keepAlive", idleTime);
        return new PoolSpec(next);
    }

    /** How long a thread beyond the core stays idle before it ends. */
    public Duration keepAlive() {
        return values.keepAlive;
    }

    /** Sets whether core threads also end after the keep-alive time. By default they stay. */
    public PoolSpec coreThreadsTimeOut(boolean timeOut) {
        PoolValues next = values.copy();
        next.coreThreadsTimeOut = timeOut;
        return new PoolSpec(next);
    }

    /** Whether core threads also end after the keep-alive time. */
    public boolean coreThreadsTimeOut() {
        return values.coreThreadsTimeOut;
    }

    /** Sets whether the core threads start with the pool. By default they start on demand. */
    public PoolSpec prestart(boolean prestart) {
        PoolValues next = values.copy();
        next.prestart = prestart;
        return new PoolSpec(next);
    }

    /** Whether the core threads start with the pool. */
    public boolean prestart() {
        return values.prestart;
    }

    /** Sets what happens to a task when the pool is full. The default is {@code ABORT}. */
    public PoolSpec policy(Policy policy) {
        PoolValues next = values.copy();
        next.policy = PoolRules.policy(name(), policy);
        return new PoolSpec(next);
    }

    /** What happens to a task when the pool is full; never {@code POOL_DEFAULT}. */
    public Policy policy() {
        return values.policy;
    }

    /** Sets how long a caller waits for room under {@code BLOCK}. The default is 60 seconds. */
    public PoolSpec blockTimeout(Duration timeout) {
        PoolValues next = values.copy();
        next.blockTimeout = PoolRules.duration(name(), "blockTimeout", timeout);
        return new PoolSpec(next);
    }

    /** How long a caller waits for room under {@code BLOCK}. */
    public Duration blockTimeout() {
        return values.blockTimeout;
    }

    /** Sets whether a failure also shows its caller's stack. Off by default: it costs a stack trace per call. */
    public PoolSpec traceCallers(boolean trace) {
        PoolValues next = values.copy();
        next.traceCallers = trace;
        return new PoolSpec(next);
    }

    /** Whether a failure also shows its caller's stack. */
    public boolean traceCallers() {
        return values.traceCallers;
    }

    /** Sets the number of waiting tasks above which an alarm is raised. The default, 0, turns the alarm off. */
    public PoolSpec queueAlarm(int waitingTasks) {
        PoolValues next = values.copy();
        next.queueAlarm = PoolRules.queueAlarm(name(), waitingTasks);
        return new PoolSpec(next);
    }

    /** The number of waiting tasks above which an alarm is raised, or 0 for none. */
    public int queueAlarm() {
        return values.queueAlarm;
    }

    /** Sets how long a task may run before an alarm is raised. The default, zero, turns the alarm off. */
    public PoolSpec slowTaskAlarm(Duration runningTime) {
        PoolValues next = values.copy();
        next.slowTaskAlarm = PoolRules.duration(name(), "slowTaskAlarm", runningTime);
        return new PoolSpec(next);
    }

    /** How long a task may run before an alarm is raised, or zero for no alarm. */
    public Duration slowTaskAlarm() {
        return values.slowTaskAlarm;
    }

    /**
     * Sets how long tasks may wait, with none starting or ending, before a suspected stall is reported. The default is
     * 10 seconds; zero turns the alarm off.
     */
    public PoolSpec stallAlarm(Duration quietTime) {
        PoolValues next = values.copy();
        next.stallAlarm = PoolRules.duration(name(), "stallAlarm", quietTime);
        return new PoolSpec(next);
    }

    /** How long a pool may make no progress before a stall is reported, or zero for no alarm. */
    public Duration stallAlarm() {
        return values.stallAlarm;
    }

    /** Sets what makes the pool's threads. By default they are named {@code bobbin-<pool>-<n>}. */
    public PoolSpec threadFactory(ThreadFactory factory) {
        PoolValues next = values.copy();
        next.threadFactory = requireNonNull(factory, "threadFactory");
        return new PoolSpec(next);
    }

    /** What makes the pool's threads, if not Bobbin. */
    public Optional<ThreadFactory> threadFactory() {
        return Optional.ofNullable(values.threadFactory);
    }

    /** Sets a custom policy for the tasks that the pool has no room for. */
    public PoolSpec rejectionHandler(RejectionHandler handler) {
        PoolValues next = values.copy();
        next.rejectionHandler = requireNonNull(handler, "rejectionHandler");
        return new PoolSpec(next);
    }

    /** The pool's custom policy, if it has one. */
    public Optional<RejectionHandler> rejectionHandler() {
        return Optional.ofNullable(values.rejectionHandler);
    }

    /** Sets the handler for this pool's failures, which comes before Bobbin's. */
    public PoolSpec failureHandler(FailureHandler handler) {
        PoolValues next = values.copy();
        next.failureHandler = requireNonNull(handler, "failureHandler");
        return new PoolSpec(next);
    }

    /** The pool's own failure handler, if it has one. */
    public Optional<FailureHandler> failureHandler() {
        return Optional.ofNullable(values.failureHandler);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PoolSpec spec && values.byName().equals(spec.values.byName());
    }

    @Override
    public int hashCode() {
        return values.byName().hashCode();
    }

    @Override
    public String toString() {
        return "PoolSpec" + values;
    }
}
