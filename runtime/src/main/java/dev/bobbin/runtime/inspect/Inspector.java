package dev.bobbin.runtime.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.MethodStats;
import dev.bobbin.runtime.core.SharedServices;
import dev.bobbin.runtime.executor.BobbinThreadPool;
import dev.bobbin.runtime.executor.CallServices;
import dev.bobbin.runtime.executor.PoolParts;
import dev.bobbin.runtime.group.PoolGroup;
import dev.bobbin.runtime.method.JobSpec;
import dev.bobbin.runtime.method.MethodEntry;
import dev.bobbin.runtime.method.MethodId;
import dev.bobbin.runtime.method.MethodRegistry;
import dev.bobbin.runtime.method.MethodTally;
import dev.bobbin.runtime.resilience.Guards;
import dev.bobbin.runtime.schedule.ListedJob;
import dev.bobbin.runtime.schedule.PeriodicJob;
import dev.bobbin.runtime.schedule.Triggers;
import dev.bobbin.runtime.settings.SettingValues;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.snapshot.JobSnapshot;
import dev.bobbin.snapshot.MethodSnapshot;
import dev.bobbin.snapshot.PoolSnapshot;
import dev.bobbin.snapshot.Snapshot;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks inside one Bobbin. */
public final class Inspector {
    private static final int MAX_JOBS = 1_000;

    private final PoolGroup group;
    private final MethodRegistry methods;
    private final Ids ids = new Ids();
    private final FailureTexts failures = new FailureTexts();

    public Inspector(PoolGroup group, MethodRegistry methods) {
        this.group = group;
        this.methods = methods;
    }

    public Snapshot snapshot() {
        SharedServices shared = group.shared();
        Instant taken = shared.mode().wallClock().instant().truncatedTo(ChronoUnit.MILLIS);
        Map<String, MethodTally.Reading> byPool = new HashMap<>();
        List<MethodSnapshot> methodViews = methodViews(byPool);
        List<Alarm> alarms = new ArrayList<>();
        List<PoolSnapshot> pools = new ArrayList<>();
        List<JobSnapshot> jobs = new ArrayList<>();
        for (PoolParts parts : group.userPools()) {
            String name = parts.pool().name();
            CallServices services = BobbinThreadPool.servicesOf(parts.pool());
            MethodTally.Reading times =
                    services.admission().executorMethod().tally().read();
            pools.add(new PoolInspection(parts.pool().sampler(), ids)
                    .view(times.plus(byPool.getOrDefault(name, MethodTally.Reading.ZERO))));
            alarms.addAll(services.events().raisedAlarms());
            for (ListedJob job : services.scheduler().jobs(MAX_JOBS - jobs.size())) {
                jobs.add(jobView(job, name, shared.mode().wallClock()));
            }
        }
        return new Views.Whole(
                taken,
                group.isClosing(),
                List.copyOf(alarms),
                List.copyOf(pools),
                methodViews,
                List.copyOf(jobs),
                failures.of(shared.history().watch()));
    }

    public boolean cancel(String id) {
        if (ids.find(id) instanceof Task<?> task) {
            for (PoolParts parts : group.userPools()) {
                if (parts.environment().equals(task.environment())) {
                    return parts.shutdown().cancel(task);
                }
            }
        }
        return false;
    }

    public List<StackTraceElement> stackOf(String id) {
        Object named = ids.find(id);
        for (PoolParts parts : named == null ? List.<PoolParts>of() : group.userPools()) {
            for (Worker worker : parts.workers().started()) {
                if (runs(worker, named)) {
                    List<StackTraceElement> stack = List.of(worker.thread().getStackTrace());
                    // Re-check: if the call has ended meanwhile, the stack is another's.
                    return runs(worker, named) ? stack : List.of();
                }
            }
        }
        return List.of();
    }

    public boolean runJob(String id) {
        return ids.find(id) instanceof ListedJob job && job.runNow();
    }

    private static boolean runs(Worker worker, @Nullable Object named) {
        return worker.sight(System.nanoTime()) == named
                || worker.running().stream().anyMatch(entry -> entry == named);
    }

    /** A method that is both asynchronous and scheduled has two entries, and one view. Adds the times to their pools'. */
    private List<MethodSnapshot> methodViews(Map<String, MethodTally.Reading> byPool) {
        Map<String, MethodStats> guarded = new HashMap<>();
        Guards.statsOf(methods).forEach(stats -> guarded.putIfAbsent(stats.id(), stats));
        Map<MethodId, List<MethodEntry>> declarations =
                methods.watch().stream().collect(groupingBy(MethodEntry::id, LinkedHashMap::new, toList()));
        List<MethodSnapshot> views = new ArrayList<>();
        declarations.forEach((id, entries) -> {
            MethodTally.Reading total = MethodTally.Reading.ZERO;
            for (MethodEntry entry : entries) {
                MethodTally.Reading reading = entry.tally().read();
                byPool.merge(entry.spec().pool(), reading, MethodTally.Reading::plus);
                total = total.plus(reading);
            }
            views.add(new Views.OfMethod(
                    id.toString(),
                    id.displayName(),
                    entries.get(0).spec().pool(),
                    total.calls(),
                    total.failures(),
                    Views.OfTimes.of(total),
                    guarded.get(id.toString()),
                    SettingValues.prefixOf(id),
                    SettingValues.of(entries.stream().map(MethodEntry::spec).toList())));
        });
        return List.copyOf(views);
    }

    private JobSnapshot jobView(ListedJob job, String pool, Clock clock) {
        ListedJob.Status state = job.status();
        MethodEntry method = state.method();
        JobSpec spec = method == null ? null : method.spec().job();
        ListedJob.Run last = state.last();
        return new Views.OfJob(
                ids.of(job),
                state.name(),
                pool,
                requireNonNull(spec == null ? state.trigger() : Triggers.of(spec, clock))
                        .describe(),
                method == null ? null : SettingValues.prefixOf(method.id()) + "enabled",
                spec == null || spec.enabled(),
                !(job instanceof PeriodicJob),
                state.running(),
                last == null ? null : last.started().truncatedTo(ChronoUnit.MILLIS),
                last == null ? null : last.took(),
                last == null ? null : last.failure(),
                state.next() == null ? null : state.next().truncatedTo(ChronoUnit.MILLIS));
    }
}
