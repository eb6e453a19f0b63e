package dev.bobbin.processor.model;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;

/** One {@code @Pool}. */
public record PoolValues(
        Member<String> name,
        Member<Workload> workload,
        Member<Boolean> override,
        Member<Integer> coreThreads,
        Member<Integer> maxThreads,
        Member<Double> waitRatio,
        Member<Integer> queueCapacity,
        Member<Integer> scheduleCapacity,
        Member<QueueOrder> queueOrder,
        Member<Growth> growth,
        Member<Policy> policy,
        Member<String> blockTimeout,
        Member<String> keepAlive,
        Member<Boolean> coreThreadsTimeOut,
        Member<Boolean> prestart,
        Member<Boolean> traceCallers,
        Member<Integer> queueAlarm,
        Member<String> slowTaskAlarm,
        Member<String> stallAlarm) {

    /** Whether it replaces another definition, whose Dagger key it then leaves alone. */
    public boolean overrides() {
        return override.value() || name.value().equals("io") || name.value().equals("cpu");
    }

    /** The workload that applies. Resizing the queue of "cpu" must not turn it into a pool of 64 threads. */
    public Workload effectiveWorkload() {
        return !workload.written() && name.value().equals("cpu") ? Workload.CPU : workload.value();
    }
}
