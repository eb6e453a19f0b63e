package dev.bobbin.stress.property;

import static com.google.common.truth.Truth.assertWithMessage;
import static dev.bobbin.stress.property.Features.Kind.BATCHED;
import static dev.bobbin.stress.property.Features.Kind.BREAKER;

import com.google.common.collect.Range;
import dev.bobbin.pool.CircuitOpenException;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.stress.property.Audit.Seen;
import dev.bobbin.stress.property.Features.Results;
import dev.bobbin.stress.property.Request.Attempt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;

/** Compares what the attempts of a {@link ResilienceTrial} did, what its callers saw, and what Bobbin counted and reported. */
final class ResilienceAudit {
    private final ResilienceTrial trial;
    private final Service service;
    private final PoolStats stats;
    private final List<Seen> seen = new ArrayList<>();
    private final List<Throwable> read = new ArrayList<>();

    /** Reads every future, once all calls have ended. */
    ResilienceAudit(ResilienceTrial trial) {
        this.trial = trial;
        this.service = trial.service;
        this.stats = trial.pool.stats();
        trial.requests.stream().filter(request -> request.future != null).forEach(it -> seen.add(outcomeOf(it)));
        var inThisTrial = assertWithMessage("%s", trial);
        inThisTrial.that(service.faults).isEmpty();
        inThisTrial.that(stats.submitted()).isEqualTo(trial.requests.size());
        inThisTrial.that(stats.ended()).isEqualTo(stats.submitted());
        inThisTrial.that(stats.succeeded()).isAtLeast(count(Seen.SUCCEEDED));
        inThisTrial.that(stats.rejected()).isAtLeast(count(Seen.REJECTED));
    }

    /** Fails unless each failure reached one caller or the handler, and only once. Needs a closed Bobbin. */
    void checkReports() {
        List<Throwable> reported = trial.reports.stream().map(Failure::cause).toList();
        for (Request request : trial.requests) {
            long reports = request.attempts.stream()
                    .filter(attempt -> reported.contains(attempt.failure))
                    .count();
            // A body on its caller's thread is not interrupted, so what it throws after its time is up is news.
            boolean mayOutlastItsTime = request.method.attemptTimeout() && stats.ranOnCaller() > 0;
            service.check(reports <= (mayOutlastItsTime ? 2 : 1), "was reported for several attempts", request);
            service.check(!request.rejected || request.attempts.isEmpty(), "ran although rejected", request);
        }
        long unseen = stats.failed() + stats.timedOut() - count(Seen.FAILED) - count(Seen.TIMED_OUT);
        for (Throwable cause : reported) {
            if (cause instanceof Planned && Collections.frequency(reported, cause) > mostReports(cause)) {
                service.faults.add("Reported more than once: " + attemptOf(cause).requests);
            } else if (!(cause instanceof Planned || cause instanceof CancellationException || isBobbins(cause))) {
                service.faults.add("Unexpected report: " + cause);
            }
        }
        var inThisTrial = assertWithMessage("%s\nreports: %s", trial, trial.reports);
        inThisTrial.that(service.faults).isEmpty();
        // One report may stand for all the calls of a batch.
        long callsPerReport = trial.features.has(BATCHED) ? Features.BATCH_SIZE : 1;
        inThisTrial.that(reported.size() * callsPerReport).isAtLeast(unseen);
        trial.methods.forEach(this::checkAttemptCount);
    }

    private void checkAttemptCount(Features.Method method) {
        long counted = trial.bobbin.methodStats().get(method.number()).attempts();
        long bodies = service.attempts.stream()
                .filter(attempt -> attempt.requests.get(0).method.equals(method))
                .count();
        // An attempt's own timeout may end it before its body starts.
        assertWithMessage("Attempts of %s in %s", method, trial)
                .that(counted)
                .isIn(method.attemptTimeout() ? Range.atLeast(bodies) : Range.singleton(bodies));
    }

    private int mostReports(Throwable cause) {
        List<Request> served = attemptOf(cause).requests;
        if (trial.closesEarly() && served.get(0).method.hasFuture()) {
            // Each future of a batch that nobody has read is reported by itself.
            return served.size();
        }
        return Collections.frequency(read, cause) == served.size() ? 0 : 1;
    }

    private Attempt attemptOf(Throwable cause) {
        return service.attempts.stream()
                .filter(attempt -> attempt.failure == cause)
                .findAny()
                .orElseThrow();
    }

    private long count(Seen outcome) {
        return Collections.frequency(seen, outcome);
    }

    private Seen outcomeOf(Request request) {
        Attempt last = request.latestAttempt();
        try {
            Object result = request.future.join();
            if (result == Audit.FROM_OUTSIDE) {
                return Seen.DROPPED;
            }
            boolean givesNothing = trial.features.has(BATCHED) && request.method.results() == Results.NONE;
            service.check(result == (givesNothing ? null : request), "gave " + result, request);
            service.check(
                    request.recovered || (last != null && last.failure == null), "cannot have succeeded", request);
            return Seen.SUCCEEDED;
        } catch (CancellationException e) {
            service.check(request.meddledWith || trial.mayDropCalls(), "was cancelled by nobody", request);
            return Seen.DROPPED;
        } catch (CompletionException e) {
            return outcomeOf(request, e.getCause());
        }
    }

    private Seen outcomeOf(Request request, Throwable failure) {
        Attempt last = request.latestAttempt();
        read.add(failure);
        if (failure instanceof RejectedExecutionException) {
            service.check(last == null, "had its retry rejected: " + failure, request);
            return Seen.REJECTED;
        }
        if (failure instanceof TimeoutException) {
            service.check(request.method.timeout() || request.method.attemptTimeout(), "timed out", request);
            return Seen.TIMED_OUT;
        }
        boolean expected = failure instanceof CircuitOpenException
                ? trial.features.has(BREAKER)
                : last != null && last.failure == failure;
        service.check(expected, "failed with " + failure, request);
        return Seen.FAILED;
    }

    private static boolean isBobbins(Throwable failure) {
        return failure instanceof RejectedExecutionException
                || failure instanceof TimeoutException
                || failure instanceof CircuitOpenException;
    }
}
