package dev.bobbin.pool;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import dev.bobbin.rules.Durations;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** The values of a {@link PoolSpec}, with their defaults. A setter changes a copy before any spec holds it. */
final class PoolValues {
    final String name;
    Workload workload;
    int coreThreads;
    int maxThreads;
    int queueCapacity = 10_000;
    int scheduleCapacity = 1_000_000;
    QueueOrder queueOrder = QueueOrder.FIFO;
    Growth growth = Growth.EAGER;
    Duration keepAlive = Duration.ofSeconds(60);
    boolean coreThreadsTimeOut;
    boolean prestart;
    Policy policy = Policy.ABORT;
    Duration blockTimeout = Duration.ofSeconds(60);
    boolean traceCallers;
    int queueAlarm;
    Duration slowTaskAlarm = Duration.ZERO;
    Duration stallAlarm = Duration.ofSeconds(10);

    @Nullable
    ThreadFactory threadFactory;

    @Nullable
    RejectionHandler rejectionHandler;

    @Nullable
    FailureHandler failureHandler;

    PoolValues(String name, Workload workload, int coreThreads, int maxThreads) {
        this.name = name;
        this.workload = workload;
        this.coreThreads = coreThreads;
        this.maxThreads = maxThreads;
    }

    PoolValues copy() {
        PoolValues copy = new PoolValues(name, workload, coreThreads, maxThreads);
        copy.queueCapacity = queueCapacity;
        copy.scheduleCapacity = scheduleCapacity;
        copy.queueOrder = queueOrder;
        copy.growth = growth;
        copy.keepAlive = keepAlive;
        copy.coreThreadsTimeOut = coreThreadsTimeOut;
        copy.prestart = prestart;
        copy.policy = policy;
        copy.blockTimeout = blockTimeout;
        copy.traceCallers = traceCallers;
        copy.queueAlarm = queueAlarm;
        copy.slowTaskAlarm = slowTaskAlarm;
        copy.stallAlarm = stallAlarm;
        copy.threadFactory = threadFactory;
        copy.rejectionHandler = rejectionHandler;
        copy.failureHandler = failureHandler;
        return copy;
    }

    /** Every value that is set. */
    Map<String, Object> byName() {
        Map<String, Object> all = new LinkedHashMap<>();
        all.put("name", name);
        all.put("workload", workload);
        all.put("coreThreads", coreThreads);
        all.put("maxThreads", maxThreads);
        all.put("queueCapacity", queueCapacity);
        all.put("scheduleCapacity", scheduleCapacity);
        all.put("queueOrder", queueOrder);
        all.put("growth", growth);
        all.put("keepAlive", keepAlive);
        all.put("coreThreadsTimeOut", coreThreadsTimeOut);
        all.put("prestart", prestart);
        all.put("policy", policy);
        all.put("blockTimeout", blockTimeout);
        all.put("traceCallers", traceCallers);
        all.put("queueAlarm", queueAlarm);
        all.put("slowTaskAlarm", slowTaskAlarm);
        all.put("stallAlarm", stallAlarm);
        all.put("threadFactory", threadFactory);
        all.put("rejectionHandler", rejectionHandler);
        all.put("failureHandler", failureHandler);
        all.values().removeIf(Objects::isNull);
        return all;
    }

    @Override
    public String toString() {
        Map<String, Object> shown = byName();
        shown.replaceAll((setting, value) -> value instanceof Duration time ? Durations.format(time) : value);
        return shown.toString();
    }
}
