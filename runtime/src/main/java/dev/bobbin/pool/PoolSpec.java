package dev.bobbin.pool;

import static java.util.Objects.requireNonNull;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import dev.bobbin.rules.Durations;
import dev.bobbin.rules.PoolRules;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a pool. A spec is immutable and always valid: each setter returns a copy, or throws an {@link
 * IllegalArgumentException} that names the value and what is allowed.
 *
 * <p>Start from the factory that fits the work. N is the number of available processors, and the queue holds 10,000
 * tasks unless the factory says otherwise.
 */
@SuppressWarnings("EnumOrdinal") // An EnumMap would bring reflection into start-up.
public final class PoolSpec {
    /** Every value of a spec, with its default. Those without one come from a factory, or are optional. */
    private enum Key {
        NAME("name", null),
        WORKLOAD("workload", null),
        CORE_THREADS("coreThreads", null),
        MAX_THREADS("maxThreads", null),
        QUEUE_CAPACITY("queueCapacity", 10_000),
        SCHEDULE_CAPACITY("scheduleCapacity", 1_000_000),
        QUEUE_ORDER("queueOrder", QueueOrder.FIFO),
        GROWTH("growth", Growth.EAGER),
        KEEP_ALIVE("keepAlive", Duration.ofSeconds(60)),
        CORE_THREADS_TIME_OUT("coreThreadsTimeOut", false),
        PRESTART("prestart", false),
        POLICY("policy", Policy.ABORT),
        BLOCK_TIMEOUT("blockTimeout", Duration.ofSeconds(60)),
        TRACE_CALLERS("traceCallers", false),
        QUEUE_ALARM("queueAlarm", 0),
        SLOW_TASK_ALARM("slowTaskAlarm", Duration.ZERO),
        STALL_ALARM("stallAlarm", Duration.ofSeconds(10)),
        THREAD_FACTORY("threadFactory", null),
        REJECTION_HANDLER("rejectionHandler", null),
        FAILURE_HANDLER("failureHandler", null);

        final String label;

        @SuppressWarnings("ImmutableEnumChecker") // Each of the defaults above is immutable.
        final @Nullable Object initial;

        Key(String label, @Nullable Object initial) {
            this.label = label;
            this.initial = initial;
        }
    }

    // Never changed once it is here, so the final field publishes it safely.
    private final @Nullable Object[] values;

    private PoolSpec(@Nullable Object[] values) {
        this.values = values;
        PoolRules.threads(name(), coreThreads(), maxThreads());
        PoolRules.growth(name(), growth(), queueCapacity(), coreThreads(), maxThreads());
        PoolRules.queueOrder(name(), workload(), queueOrder());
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
        @Nullable Object[] values = new Object[Key.values().length];
        for (Key key : Key.values()) {
            values[key.ordinal()] = key.initial;
        }
        values[Key.NAME.ordinal()] = PoolRules.name(name);
        return sized(values, workload, core, max);
    }

    private static PoolSpec sized(@Nullable Object[] values, Workload workload, int core, int max) {
        values[Key.WORKLOAD.ordinal()] = requireNonNull(workload, "workload");
        values[Key.CORE_THREADS.ordinal()] = core;
        values[Key.MAX_THREADS.ordinal()] = max;
        return new PoolSpec(values);
    }

    private static int processors() {
        return Runtime.getRuntime().availableProcessors();
    }

    /** The pool's name. */
    public String name() {
        return (String) get(Key.NAME);
    }

    /** Sets the kind of work. If both sizes are still the old workload's, they become the new one's. */
    public PoolSpec workload(Workload workload) {
        PoolSpec usual = of(name(), workload());
        boolean derived = coreThreads() == usual.coreThreads() && maxThreads() == usual.maxThreads();
        PoolSpec sizes = derived ? of(name(), workload) : this;
        return sized(values.clone(), workload, sizes.coreThreads(), sizes.maxThreads());
    }

    /** The kind of work: {@code IO} for fixed, single and cached pools, and {@code CPU} for work-stealing ones. */
    public Workload workload() {
        return (Workload) get(Key.WORKLOAD);
    }

    /** Sets both the number of threads that stay when idle and the most that there can be. */
    public PoolSpec threads(int core, int max) {
        return sized(values.clone(), workload(), core, max);
    }

    /** Sets the number of threads that stay when idle, and raises the maximum to it if that is lower. */
    public PoolSpec coreThreads(int core) {
        return threads(core, Math.max(core, maxThreads()));
    }

    /** The number of threads that stay when idle. */
    public int coreThreads() {
        return (int) get(Key.CORE_THREADS);
    }

    /** Sets the most threads that there can be, and lowers the core to it if that is higher. */
    public PoolSpec maxThreads(int max) {
        return threads(Math.min(coreThreads(), max), max);
    }

    /** The most threads that there can be. */
    public int maxThreads() {
        return (int) get(Key.MAX_THREADS);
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
        return with(Key.QUEUE_CAPACITY, PoolRules.queueCapacity(name(), tasks));
    }

    /** How many tasks may wait for a thread. */
    public int queueCapacity() {
        return (int) get(Key.QUEUE_CAPACITY);
    }

    /** Sets how many scheduled tasks may be not yet due. The default is 1,000,000. */
    public PoolSpec scheduleCapacity(int tasks) {
        return with(Key.SCHEDULE_CAPACITY, PoolRules.scheduleCapacity(name(), tasks));
    }

    /** How many scheduled tasks may be not yet due. */
    public int scheduleCapacity() {
        return (int) get(Key.SCHEDULE_CAPACITY);
    }

    /** Sets the order in which waiting tasks start. The default is {@code FIFO}. */
    public PoolSpec queueOrder(QueueOrder order) {
        return with(Key.QUEUE_ORDER, order);
    }

    /** The order in which waiting tasks start. */
    public QueueOrder queueOrder() {
        return (QueueOrder) get(Key.QUEUE_ORDER);
    }

    /**
     * Sets when threads beyond the core start. The default is {@code EAGER}. {@code QUEUE_FIRST} is rejected with an
     * unbounded queue and a maximum that it could never reach, so set the sizes first.
     */
    public PoolSpec growth(Growth growth) {
        return with(Key.GROWTH, growth);
    }

    /** When threads beyond the core start. */
    public Growth growth() {
        return (Growth) get(Key.GROWTH);
    }

    /** Sets how long a thread beyond the core stays idle before it ends. The default is 60 seconds. */
    public PoolSpec keepAlive(Duration idleTime) {
        return with(Key.KEEP_ALIVE, PoolRules.duration(name(), "keepAlive", idleTime));
    }

    /** How long a thread beyond the core stays idle before it ends. */
    public Duration keepAlive() {
        return (Duration) get(Key.KEEP_ALIVE);
    }

    /** Sets whether core threads also end after the keep-alive time. By default they stay. */
    public PoolSpec coreThreadsTimeOut(boolean timeOut) {
        return with(Key.CORE_THREADS_TIME_OUT, timeOut);
    }

    /** Whether core threads also end after the keep-alive time. */
    public boolean coreThreadsTimeOut() {
        return (boolean) get(Key.CORE_THREADS_TIME_OUT);
    }

    /** Sets whether the core threads start with the pool. By default they start on demand. */
    public PoolSpec prestart(boolean prestart) {
        return with(Key.PRESTART, prestart);
    }

    /** Whether the core threads start with the pool. */
    public boolean prestart() {
        return (boolean) get(Key.PRESTART);
    }

    /** Sets what happens to a task when the pool is full. The default is {@code ABORT}. */
    public PoolSpec policy(Policy policy) {
        return with(Key.POLICY, PoolRules.policy(name(), policy));
    }

    /** What happens to a task when the pool is full; never {@code POOL_DEFAULT}. */
    public Policy policy() {
        return (Policy) get(Key.POLICY);
    }

    /** Sets how long a caller waits for room under {@code BLOCK}. The default is 60 seconds. */
    public PoolSpec blockTimeout(Duration timeout) {
        return with(Key.BLOCK_TIMEOUT, PoolRules.duration(name(), "blockTimeout", timeout));
    }

    /** How long a caller waits for room under {@code BLOCK}. */
    public Duration blockTimeout() {
        return (Duration) get(Key.BLOCK_TIMEOUT);
    }

    /** Sets whether a failure also shows its caller's stack. Off by default: it costs a stack trace per call. */
    public PoolSpec traceCallers(boolean trace) {
        return with(Key.TRACE_CALLERS, trace);
    }

    /** Whether a failure also shows its caller's stack. */
    public boolean traceCallers() {
        return (boolean) get(Key.TRACE_CALLERS);
    }

    /** Sets the number of waiting tasks above which an alarm is raised. The default, 0, turns the alarm off. */
    public PoolSpec queueAlarm(int waitingTasks) {
        return with(Key.QUEUE_ALARM, PoolRules.queueAlarm(name(), waitingTasks));
    }

    /** The number of waiting tasks above which an alarm is raised, or 0 for none. */
    public int queueAlarm() {
        return (int) get(Key.QUEUE_ALARM);
    }

    /** Sets how long a task may run before an alarm is raised. The default, zero, turns the alarm off. */
    public PoolSpec slowTaskAlarm(Duration runningTime) {
        return with(Key.SLOW_TASK_ALARM, PoolRules.duration(name(), "slowTaskAlarm", runningTime));
    }

    /** How long a task may run before an alarm is raised, or zero for no alarm. */
    public Duration slowTaskAlarm() {
        return (Duration) get(Key.SLOW_TASK_ALARM);
    }

    /**
     * Sets how long tasks may wait, with none starting or ending, before a suspected stall is reported. The default is
     * 10 seconds; zero turns the alarm off.
     */
    public PoolSpec stallAlarm(Duration quietTime) {
        return with(Key.STALL_ALARM, PoolRules.duration(name(), "stallAlarm", quietTime));
    }

    /** How long a pool may make no progress before a stall is reported, or zero for no alarm. */
    public Duration stallAlarm() {
        return (Duration) get(Key.STALL_ALARM);
    }

    /** Sets what makes the pool's threads. By default they are named {@code bobbin-<pool>-<n>}. */
    public PoolSpec threadFactory(ThreadFactory factory) {
        return with(Key.THREAD_FACTORY, factory);
    }

    /** What makes the pool's threads, if not Bobbin. */
    public Optional<ThreadFactory> threadFactory() {
        return Optional.ofNullable((ThreadFactory) values[Key.THREAD_FACTORY.ordinal()]);
    }

    /** Sets a custom policy for the tasks that the pool has no room for. */
    public PoolSpec rejectionHandler(RejectionHandler handler) {
        return with(Key.REJECTION_HANDLER, handler);
    }

    /** The pool's custom policy, if it has one. */
    public Optional<RejectionHandler> rejectionHandler() {
        return Optional.ofNullable((RejectionHandler) values[Key.REJECTION_HANDLER.ordinal()]);
    }

    /** Sets the handler for this pool's failures, which comes before Bobbin's. */
    public PoolSpec failureHandler(FailureHandler handler) {
        return with(Key.FAILURE_HANDLER, handler);
    }

    /** The pool's own failure handler, if it has one. */
    public Optional<FailureHandler> failureHandler() {
        return Optional.ofNullable((FailureHandler) values[Key.FAILURE_HANDLER.ordinal()]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PoolSpec spec && Arrays.equals(values, spec.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "PoolSpec{", "}");
        for (Key key : Key.values()) {
            Object value = values[key.ordinal()];
            if (value != null) {
                text.add(key.label + "=" + (value instanceof Duration time ? Durations.format(time) : value));
            }
        }
        return text.toString();
    }

    private Object get(Key key) {
        return requireNonNull(values[key.ordinal()]);
    }

    private PoolSpec with(Key key, Object value) {
        @Nullable Object[] next = values.clone();
        next[key.ordinal()] = requireNonNull(value, key.label);
        return new PoolSpec(next);
    }
}
