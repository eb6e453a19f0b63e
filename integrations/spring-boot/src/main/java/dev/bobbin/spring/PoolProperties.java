package dev.bobbin.spring;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;

/**
 * The keys under {@code bobbin.pool.<name>}. Nothing is bound to it: an IDE completes the keys of a map's values only from
 * a class, and the configuration metadata names this one. Sizes and durations are text, since they may be {@code
 * unbounded}, {@code off} or {@code 1h 30m}.
 */
public record PoolProperties(
        Workload workload,
        double waitRatio,
        String maxThreads,
        int coreThreads,
        String queueCapacity,
        String scheduleCapacity,
        String keepAlive,
        boolean coreThreadsTimeOut,
        boolean prestart,
        Policy policy,
        String blockTimeout,
        boolean traceCallers,
        String queueAlarm,
        String slowTaskAlarm,
        String stallAlarm,
        QueueOrder queueOrder,
        Growth growth) {}
