package dev.bobbin.runtime.settings;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.rules.Durations;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plain values of a pool, in the order in which they are applied: the two that constrain others come last. No name
 * is the end of another, so a key ends in at most one.
 */
enum PoolSetting implements SettingName {
    WORKLOAD,
    WAIT_RATIO,
    MAX_THREADS("max-size", "max-pool-size", "maximum-pool-size"),
    CORE_THREADS("core-size", "core-pool-size", "min-threads"),
    QUEUE_CAPACITY("queue-size"),
    SCHEDULE_CAPACITY,
    KEEP_ALIVE("idle-timeout"),
    CORE_THREADS_TIME_OUT("allow-core-thread-timeout"),
    PRESTART,
    POLICY("rejection-policy"),
    BLOCK_TIMEOUT,
    TRACE_CALLERS,
    QUEUE_ALARM,
    SLOW_TASK_ALARM,
    STALL_ALARM,
    QUEUE_ORDER,
    GROWTH;

    @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
    private final List<String> otherNames;

    PoolSetting(String... otherNames) {
        this.otherNames = List.of(otherNames);
    }

    @Override
    public List<String> otherNames() {
        return otherNames;
    }

    /** Whether this setting bears on the numbers of threads. */
    boolean isSize() {
        return this == WORKLOAD || this == WAIT_RATIO || this == MAX_THREADS || this == CORE_THREADS;
    }

    /** Returns the value in force, or null if a spec does not keep it. */
    @Nullable
    Object get(PoolSpec spec) {
        return switch (this) {
            case WORKLOAD -> spec.workload();
            case WAIT_RATIO -> null;
            case MAX_THREADS -> spec.maxThreads();
            case CORE_THREADS -> spec.coreThreads();
            case QUEUE_CAPACITY -> spec.queueCapacity();
            case SCHEDULE_CAPACITY -> spec.scheduleCapacity();
            case KEEP_ALIVE -> spec.keepAlive();
            case CORE_THREADS_TIME_OUT -> spec.coreThreadsTimeOut();
            case PRESTART -> spec.prestart();
            case POLICY -> spec.policy();
            case BLOCK_TIMEOUT -> spec.blockTimeout();
            case TRACE_CALLERS -> spec.traceCallers();
            case QUEUE_ALARM -> spec.queueAlarm() == 0 ? "off" : spec.queueAlarm();
            case SLOW_TASK_ALARM -> spec.slowTaskAlarm().isZero() ? "off" : spec.slowTaskAlarm();
            case STALL_ALARM -> spec.stallAlarm().isZero() ? "off" : spec.stallAlarm();
            case QUEUE_ORDER -> spec.queueOrder();
            case GROWTH -> spec.growth();
        };
    }

    /** Returns the spec with this setting read from the text, which has no space around it. */
    PoolSpec set(PoolSpec spec, String text) {
        return switch (this) {
            case WORKLOAD -> spec.workload(ValueParser.oneOf(EnumSet.allOf(Workload.class), text));
            case WAIT_RATIO -> spec.waitRatio(ValueParser.decimal(text));
            case MAX_THREADS -> spec.maxThreads(ValueParser.limit(text));
            case CORE_THREADS -> spec.coreThreads(ValueParser.count(text));
            case QUEUE_CAPACITY -> spec.queueCapacity(ValueParser.limit(text));
            case SCHEDULE_CAPACITY -> spec.scheduleCapacity(ValueParser.limit(text));
            case KEEP_ALIVE -> spec.keepAlive(Durations.parse(text));
            case CORE_THREADS_TIME_OUT -> spec.coreThreadsTimeOut(ValueParser.flag(text));
            case PRESTART -> spec.prestart(ValueParser.flag(text));
            case POLICY -> spec.policy(ValueParser.oneOf(EnumSet.complementOf(EnumSet.of(Policy.POOL_DEFAULT)), text));
            case BLOCK_TIMEOUT -> spec.blockTimeout(Durations.parse(text));
            case TRACE_CALLERS -> spec.traceCallers(ValueParser.flag(text));
            case QUEUE_ALARM -> spec.queueAlarm(ValueParser.count(ValueParser.zeroIfOff(text)));
            case SLOW_TASK_ALARM -> spec.slowTaskAlarm(Durations.parse(ValueParser.zeroIfOff(text)));
            case STALL_ALARM -> spec.stallAlarm(Durations.parse(ValueParser.zeroIfOff(text)));
            case QUEUE_ORDER -> spec.queueOrder(ValueParser.oneOf(EnumSet.allOf(QueueOrder.class), text));
            case GROWTH -> spec.growth(ValueParser.oneOf(EnumSet.allOf(Growth.class), text));
        };
    }
}
