package dev.bobbin.stress.property;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Range;
import dev.bobbin.pool.PoolStats;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;

/** Compares, after a {@link Trial}, what each task did, what its caller saw and what the pool counted. */
final class Audit {
    /** The value with which a future is completed from outside. */
    static final Object FROM_OUTSIDE = new Object();

    /** An outcome as users can tell it. Cancelling and discarding look alike. */
    enum Seen {
        SUCCEEDED,
        FAILED,
        REJECTED,
        TIMED_OUT,
        DROPPED
    }

    private Audit() {}

    /** Reads every future, so that closing reports none as unread. */
    static void readFutures(Trial trial) {
        trial.probes.forEach(probe -> outcomeOf(trial, probe));
    }

    /** Fails unless the books balance. Returns how often each outcome was seen. */
    static Map<Seen, Long> check(Trial trial) {
        Map<Seen, Long> seen = new EnumMap<>(Seen.class);
        for (Seen outcome : Seen.values()) {
            seen.put(outcome, 0L);
        }
        long bodies = 0;
        for (Probe probe : trial.probes) {
            Seen outcome = outcomeOf(trial, probe);
            seen.merge(outcome, 1L, Long::sum);
            bodies += probe.runs.get();
            checkRuns(trial, probe, outcome);
        }
        // shutdownNow cancels what runs on another executor, and without a future nothing shows whether it did.
        long perhapsCancelled = trial.probes.stream()
                .filter(probe -> trial.scenario.stopsTasks() && probe.ranElsewhere && !probe.hasFuture())
                .count();
        // An attach may have failed for the handler that heard of a rejection, and then the task did not fail.
        long perhapsRejected = trial.probes.stream()
                .filter(probe -> probe.wasTrapped() && !probe.hasFuture() && !probe.rejected)
                .limit(trial.reportedRejections.get())
                .count();
        PoolStats stats = trial.pool.stats();
        var inThisTrial = assertWithMessage("%s\n%s\nseen: %s", trial.scenario, stats, seen);
        inThisTrial.that(trial.faults).isEmpty();
        inThisTrial.that(stats.submitted()).isEqualTo(trial.probes.size());
        inThisTrial.that(stats.ended()).isEqualTo(stats.submitted());
        inThisTrial.that(seen.get(Seen.SUCCEEDED) - stats.succeeded()).isIn(Range.closed(0L, perhapsCancelled));
        inThisTrial
                .that(seen.get(Seen.FAILED) - stats.failed())
                .isIn(Range.closed(0L, perhapsCancelled + perhapsRejected));
        inThisTrial.that(stats.timedOut()).isEqualTo(seen.get(Seen.TIMED_OUT));
        // A task without a future that was rejected after being accepted is known only from its report.
        inThisTrial.that(stats.rejected()).isAtLeast(seen.get(Seen.REJECTED));
        inThisTrial.that(stats.rejected()).isAtMost(seen.get(Seen.REJECTED) + trial.reportedRejections.get());
        inThisTrial
                .that(stats.threads() + stats.active() + stats.queued() + stats.scheduled())
                .isEqualTo(0);
        if (trial.scenario.hooks()) {
            inThisTrial.that(trial.hooks.before.get()).isEqualTo(bodies);
            inThisTrial.that(trial.hooks.after.get()).isEqualTo(bodies);
            inThisTrial.that(trial.hooks.rejections.get()).isAtLeast((int) stats.rejected());
            inThisTrial.that(trial.hooks.terminations.get()).isEqualTo(1);
        }
        return seen;
    }

    private static void checkRuns(Trial trial, Probe probe, Seen outcome) {
        int runs = probe.runs.get();
        int fewest = outcome == Seen.SUCCEEDED || (outcome == Seen.FAILED && !probe.wasTrapped()) ? 1 : 0;
        int most = outcome == Seen.REJECTED || probe.handedBack || probe.wasTrapped() ? 0 : 1;
        if (runs < fewest || runs > most) {
            trial.fault("was " + outcome + " after that many runs", probe);
        }
        int reports = probe.reports.get();
        if (reports > 1 || (outcome == Seen.FAILED && !probe.hasFuture() && reports == 0)) {
            trial.fault("was not reported once", probe);
        }
    }

    private static Seen outcomeOf(Trial trial, Probe probe) {
        if (probe.rejected) {
            return Seen.REJECTED;
        }
        if (!probe.hasFuture()) {
            if (probe.runs.get() == 0) {
                return probe.wasTrapped() && probe.reports.get() > 0 ? Seen.FAILED : Seen.DROPPED;
            }
            return probe.fails ? Seen.FAILED : Seen.SUCCEEDED;
        }
        try {
            Object result = probe.future.get();
            if (result != FROM_OUTSIDE && (result != probe || probe.fails)) {
                trial.fault("gave the result " + result, probe);
            }
            return result == FROM_OUTSIDE ? Seen.DROPPED : Seen.SUCCEEDED;
        } catch (CancellationException e) {
            return Seen.DROPPED;
        } catch (ExecutionException e) {
            return outcomeOf(trial, probe, e.getCause());
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static Seen outcomeOf(Trial trial, Probe probe, Throwable failure) {
        if (failure instanceof RejectedExecutionException) {
            return Seen.REJECTED;
        }
        if (failure instanceof TimeoutException && probe.way == Probe.Way.TIMED_CALL) {
            return Seen.TIMED_OUT;
        }
        if (!(failure instanceof Planned planned && planned.probe() == probe)) {
            trial.fault("failed with " + failure, probe);
        }
        return Seen.FAILED;
    }
}
