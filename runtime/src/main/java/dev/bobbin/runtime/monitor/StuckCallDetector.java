package dev.bobbin.runtime.monitor;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.Alarm;
import dev.bobbin.rules.Durations;
import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.admission.Claims;
import dev.bobbin.runtime.monitor.AlarmDebouncer.Trouble;
import dev.bobbin.runtime.task.Awaited;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.snapshot.WaitReason;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calls that are stuck while the rest of their pool may flow: a body that keeps others waiting for its key,
 * limit or batch, and a returned stage.
 *
 * <p>A call is a suspect for as long as each look finds it depending on the same futures, and without an excuse. Waiting
 * for time is one, and so is waiting for a task that has not started, since whatever holds that up has its own alarm. A
 * call that holds up nobody is excused by any task that it waits for.
 */
final class StuckCallDetector {
    private static final int MAX_SUSPECTS_PER_METHOD = 100;
    private static final int LOOKS_PER_THRESHOLD = 10;

    /** A look visits every pending stage, so the more there are, the rarer it is. */
    private static final int REST_PER_LOOK = 100;

    private final PoolSampler sampler;
    private final AlarmsByMethod alarms;
    private long lookedAt;
    private long restNanos;
    private IdentityHashMap<Task<?>, Suspect> suspects = new IdentityHashMap<>();

    /** For each method, the call that has been stuck longest, or one that holds up others. */
    private Map<String, Suspect> stuck = Map.of();

    StuckCallDetector(PoolSampler sampler, Consumer<Alarm> out) {
        this.sampler = sampler;
        alarms = new AlarmsByMethod(
                sampler.pool().name(), Alarm.Kind.STALL, "no longer seems to have a stuck call of ", out);
    }

    void tick(Duration threshold, long now) {
        long nanos = Durations.nanos(threshold);
        if (nanos == 0) {
            forget();
        } else if (restNanos == 0 || now - lookedAt >= restNanos) {
            long began = System.nanoTime();
            long untilDue = look(threshold, now);
            long usual = Math.min(nanos / LOOKS_PER_THRESHOLD, AlarmDebouncer.CLEAR_NANOS);
            restNanos = Math.min(Math.max(usual, (System.nanoTime() - began) * REST_PER_LOOK), untilDue);
            lookedAt = now;
        }
        for (Map.Entry<String, Suspect> each : stuck.entrySet()) {
            alarms.trouble(each.getKey(), now, each.getValue());
        }
        alarms.clearOthers(now);
    }

    void end(boolean closed) {
        forget();
        alarms.end(closed);
    }

    private void forget() {
        suspects.clear();
        stuck = Map.of();
    }

    /** Returns how soon to look again at the latest: when the next suspect's time is up. */
    private long look(Duration threshold, long now) {
        Look look = new Look(threshold, now);
        for (Worker worker : sampler.workers().started()) {
            if (worker.outermost() instanceof Task<?> call && Claims.wantedFrom(call) != null) {
                look.examine(call, worker);
            }
        }
        List<Task<?>> pending = sampler.awaitingStages();
        for (int i = pending.size() - 1; i >= 0; i--) {
            look.examine(pending.get(i), null);
        }
        suspects = look.suspected;
        stuck = look.worst;
        return look.untilDue;
    }

    private final class Look {
        final IdentityHashMap<Task<?>, Suspect> suspected = new IdentityHashMap<>(2);
        final Map<String, Suspect> worst = new HashMap<>();
        long untilDue;
        private final Map<String, Integer> counts = new HashMap<>();
        private final Duration threshold;
        private final long now;

        Look(Duration threshold, long now) {
            this.threshold = threshold;
            this.now = now;
            untilDue = Durations.nanos(threshold) / 2;
        }

        /** The worker is null if the call is waiting for its stage. */
        void examine(Task<?> call, @Nullable Worker worker) {
            String method = call.taskName();
            int count = counts.getOrDefault(method, 0);
            WaitReason heldUp = count < MAX_SUSPECTS_PER_METHOD ? Claims.wantedFrom(call) : null;
            // The stage of a call that has been given up matters only to those behind it.
            if (count == MAX_SUSPECTS_PER_METHOD || (heldUp == null && call.isDecided())) {
                return;
            }
            Awaited awaited = Awaited.by(
                    call, heldUp == null ? Awaited.Until.ANY_TASK : Awaited.Until.A_TASK_THAT_HAS_NOT_STARTED);
            if (awaited.endedEarly()) {
                return;
            }
            Suspect before = suspects.get(call);
            boolean unchanged = before != null && before.awaited.fingerprint() == awaited.fingerprint();
            Suspect suspect = new Suspect(
                    call, worker, heldUp, awaited, unchanged ? requireNonNull(before).since : now, threshold, sampler);
            suspected.put(call, suspect);
            counts.put(method, count + 1);
            Suspect rival = worst.get(method);
            long left = Durations.nanos(threshold) - (now - suspect.since);
            if (left > 0) {
                untilDue = Math.min(untilDue, left);
            } else if (rival == null || (rival.heldUp == null && heldUp != null)) {
                worst.put(method, suspect);
            }
        }
    }

    private record Suspect(
            Task<?> call,
            @Nullable Worker worker,
            @Nullable WaitReason heldUp,
            Awaited awaited,
            long since,
            Duration threshold,
            PoolSampler sampler)
            implements Supplier<Trouble> {
        @Override
        public Trouble get() {
            Task<?> nearest = awaited.nearest();
            return new Trouble(
                    "may have a stuck call, with no progress seen for " + Durations.format(threshold) + ": "
                            + call.taskName()
                            + (worker == null
                                    ? " is waiting for the stage that it returned"
                                    : " is running on thread "
                                            + Spelling.quote(worker.thread().getName()))
                            + (nearest == null ? "" : ", which waits for " + nearest.taskName()) + others() + "."
                            + (worker == null && nearest == null
                                    ? " Bobbin cannot see what completes that stage, which may be a timer or a slow answer."
                                    : "")
                            + " Bobbin.snapshot() shows what waits, and Bobbin.cancel ends a call. To have that happen by"
                            + " itself, give the method a timeout. If it waits for other calls, use Futures.all in place"
                            + " of allOf, and if it backs off, @Retry. If it is only slow, raise stallAlarm.",
                    List.of(call.taskName()),
                    worker == null ? List.of() : List.of(worker.thread().getStackTrace()));
        }

        private String others() {
            if (heldUp == null) {
                return "";
            }
            String key = Claims.keyLabel(call, sampler.shared().showKeys());
            String what = heldUp == WaitReason.KEY ? "@OrderedBy key" : heldUp == WaitReason.LIMIT ? "@Limit" : "batch";
            return ", and other calls wait for its " + what + (key == null ? "" : " (" + Spelling.quote(key) + ")");
        }
    }
}
