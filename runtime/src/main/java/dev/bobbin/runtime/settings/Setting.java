package dev.bobbin.runtime.settings;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.rules.Durations;
import dev.bobbin.rules.Spelling;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The plain values of a pool, in the order in which they are applied: the two that constrain others come last. No name
 * is the end of another, so a key ends in at most one.
 */
enum Setting {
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

    /** What other libraries call this setting. These are not accepted, but lead to the right suggestion. */
    @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
    private final List<String> otherNames;

    Setting(String... otherNames) {
        this.otherNames = List.of(otherNames);
    }

    static Optional<Setting> nearest(String text) {
        Map<String, Setting> byName = new HashMap<>();
        for (Setting setting : values()) {
            byName.put(setting.key(), setting);
            setting.otherNames.forEach(name -> byName.put(name, setting));
        }
        return Spelling.nearest(text, byName.keySet()).map(byName::get);
    }

    static List<String> keys() {
        return Arrays.stream(values()).map(Setting::key).sorted().toList();
    }

    /** The name as the docs write it: {@code max-threads}. */
    String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether this setting bears on the numbers of threads. */
    boolean isSize() {
        return this == WORKLOAD || this == WAIT_RATIO || this == MAX_THREADS || this == CORE_THREADS;
    }

    /** Returns the spec with this setting read from the text, which has no space around it. */
    PoolSpec set(PoolSpec spec, String text) {
        return switch (this) {
            case WORKLOAD -> spec.workload(Values.oneOf(EnumSet.allOf(Workload.class), text));
            case WAIT_RATIO -> spec.waitRatio(Values.decimal(text));
            case MAX_THREADS -> spec.maxThreads(Values.limit(text));
            case CORE_THREADS -> spec.coreThreads(Values.count(text));
            case QUEUE_CAPACITY -> spec.queueCapacity(Values.limit(text));
            case SCHEDULE_CAPACITY -> spec.scheduleCapacity(Values.limit(text));
            case KEEP_ALIVE -> spec.keepAlive(Durations.parse(text));
            case CORE_THREADS_TIME_OUT -> spec.coreThreadsTimeOut(Values.flag(text));
            case PRESTART -> spec.prestart(Values.flag(text));
            case POLICY -> spec.policy(Values.oneOf(EnumSet.complementOf(EnumSet.of(Policy.POOL_DEFAULT)), text));
            case BLOCK_TIMEOUT -> spec.blockTimeout(Durations.parse(text));
            case TRACE_CALLERS -> spec.traceCallers(Values.flag(text));
            case QUEUE_ALARM -> spec.queueAlarm(Values.count(Values.zeroIfOff(text)));
            case SLOW_TASK_ALARM -> spec.slowTaskAlarm(Durations.parse(Values.zeroIfOff(text)));
            case STALL_ALARM -> spec.stallAlarm(Durations.parse(Values.zeroIfOff(text)));
            case QUEUE_ORDER -> spec.queueOrder(Values.oneOf(EnumSet.allOf(QueueOrder.class), text));
            case GROWTH -> spec.growth(Values.oneOf(EnumSet.allOf(Growth.class), text));
        };
    }
}
