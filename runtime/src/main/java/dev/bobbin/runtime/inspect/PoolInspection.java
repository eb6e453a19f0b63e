package dev.bobbin.runtime.inspect;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.admission.Claims;
import dev.bobbin.runtime.admission.WaitCensus;
import dev.bobbin.runtime.core.TaskAborter;
import dev.bobbin.runtime.method.MethodTally;
import dev.bobbin.runtime.monitor.PoolSampler;
import dev.bobbin.runtime.settings.SettingValues;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.timer.CoarseClock;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.snapshot.CallSnapshot;
import dev.bobbin.snapshot.PoolSnapshot;
import dev.bobbin.snapshot.WaitGroup;
import dev.bobbin.snapshot.WaitReason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One look at what a pool runs, and what waits in it. */
final class PoolInspection {
    private static final int MAX_RUNNING = 100;
    private static final int MAX_WAITING = 20;

    private final PoolSampler sampler;
    private final Ids ids;
    private final Map<WaitReason, WaitCensus> waits = new EnumMap<>(WaitReason.class);

    private record Running(Worker worker, Worker.Sighting run, Object entry) {}

    PoolInspection(PoolSampler sampler, Ids ids) {
        this.sampler = sampler;
        this.ids = ids;
        for (WaitReason reason : WaitReason.values()) {
            waits.put(reason, new WaitCensus(MAX_WAITING));
        }
    }

    PoolSnapshot view(MethodTally.Reading times) {
        ThreadPool pool = sampler.pool();
        PoolSpec spec = pool.spec();
        PoolStats stats = pool.stats();
        return new Views.OfPool(
                pool.name(),
                pool.state(),
                pool.isPaused(),
                spec.maxThreads(),
                spec.queueCapacity(),
                SettingValues.of(spec),
                stats,
                Views.OfTimes.of(times),
                running(),
                waiting(stats));
    }

    private List<CallSnapshot> running() {
        long now = System.nanoTime();
        List<Running> all = new ArrayList<>();
        for (Worker worker : sampler.workers().started()) {
            // The task first: if another has begun by the sighting, this one only seems young.
            Object entry = worker.outermost();
            Worker.Sighting run = worker.sight(now);
            if (entry != null && run != null) {
                all.add(new Running(worker, run, entry));
            }
        }
        return all.stream()
                .sorted(Comparator.comparingLong(each -> each.run().since() - now))
                .limit(MAX_RUNNING)
                .map(each -> call(
                        each.entry(),
                        ids.of(each.entry() instanceof Task ? each.entry() : each.run()),
                        Math.max(0, now - each.run().since()),
                        each.worker().thread().getName()))
                .toList();
    }

    private List<WaitGroup> waiting(PoolStats stats) {
        sampler.keys().survey(census(WaitReason.KEY));
        sampler.contexts().survey(waits);
        long held = waits.values().stream().mapToLong(WaitCensus::count).sum();
        surveyQueue(stats.queued() - held);
        surveyStages();

        int now = sampler.shared().clock().exact();
        List<WaitGroup> groups = new ArrayList<>();
        waits.forEach((reason, census) -> {
            List<CallSnapshot> oldest = census.oldest().stream()
                    .map(waiter -> call(
                            waiter.entry(),
                            // One Runnable may be in the queue many times, so it cannot stand for one of them.
                            waiter.entry() instanceof Task ? ids.of(waiter.entry()) : ids.fresh(),
                            CoarseClock.nanosBetween(waiter.since(), now),
                            null))
                    .toList();
            if (!oldest.isEmpty()) {
                groups.add(new Views.OfWait(reason, Math.max(census.count(), oldest.size()), oldest));
            }
        });
        return List.copyOf(groups);
    }

    /** A queue does not know its length, but it has the permits that nothing else accounts for. */
    private void surveyQueue(long length) {
        WaitCensus census = census(WaitReason.WORKER);
        sampler.queue().peek(MAX_WAITING, sampler.shared().clock().exact(), census::offer);
        census.count(length);
    }

    private void surveyStages() {
        WaitCensus census = census(WaitReason.STAGE);
        sampler.forEachAwaitingStage((task, since) -> {
            census.count(1);
            census.offerEarlier(task, since);
        });
    }

    private WaitCensus census(WaitReason reason) {
        return requireNonNull(waits.get(reason));
    }

    private CallSnapshot call(Object entry, String id, long ageNanos, @Nullable String thread) {
        Task<?> task = entry instanceof Task<?> known ? known : null;
        Task<?> awaited = task == null ? null : Claims.awaitedBy(task);
        return new Views.OfCall(
                id,
                TaskNames.of(entry),
                Duration.ofMillis(TimeUnit.NANOSECONDS.toMillis(ageNanos)),
                TaskAborter.isCancellable(entry),
                thread,
                task == null ? null : Claims.keyLabel(task, sampler.shared().showKeys()),
                awaited == null ? null : ids.of(awaited));
    }
}
