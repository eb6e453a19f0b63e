package dev.bobbin.durable;

import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.task.Execution;
import dev.bobbin.runtime.durable.AttemptResult;
import dev.bobbin.runtime.durable.JobTiming;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes each claim through its attempt to its outcome.
 *
 * <p>A call that kills its JVM never says so, and takes every other claim of the node with it. So failover counts only a
 * row's first two crashes. From then on the row is a suspect: a node runs one suspect at a time, and counts the crash
 * beforehand. The innocent then succeed, and only the culprit reaches the limit.
 */
final class Claims {
    private static final int SUSPECT_CRASHES = 2;
    private static final int MAX_CRASHES = 5;
    private static final int MAX_FAILURE_CHARS = 8000;

    private final OutcomeWriter writer;
    private final Failover failover;
    private final Executor reporter;
    private final AttemptCounts counts;
    private final Runnable announce;

    /** The first is running. Guarded by itself. */
    private final Deque<Claim> suspects = new ArrayDeque<>();

    Claims(OutcomeWriter writer, Failover failover, Executor reporter, AttemptCounts counts, Runnable announce) {
        this.writer = writer;
        this.failover = failover;
        this.reporter = reporter;
        this.counts = counts;
        this.announce = announce;
    }

    static int afterFailover(int crashes) {
        return crashes < SUSPECT_CRASHES ? crashes + 1 : crashes;
    }

    void begin(Claim claim) {
        claim.lane.add(claim);
        failover.keepAlive(claim);
        Envelope data = Envelope.parse(Rows.dataOf(claim.row));
        int failures = claim.row.consecutiveFailures;
        if (data == null) {
            giveUp(
                    claim,
                    failures,
                    new DurableCallException(
                            "The stored data of a call of " + claim.method.displayName() + " is damaged."));
        } else if (data.crashes >= MAX_CRASHES) {
            giveUp(
                    claim,
                    failures + data.crashes,
                    new DurableCallException("A call of " + claim.method.displayName() + " lost its node "
                            + data.crashes + " times in a row, so it may be what kills them."));
        } else if (data.crashes < SUSPECT_CRASHES) {
            attempt(claim, data);
        } else if (queueSuspect(claim)) {
            attemptSuspect(claim);
        }
    }

    private void attempt(Claim claim, Envelope data) {
        @Nullable Object[] arguments;
        try {
            arguments = claim.lane.codec.decode(data.arguments);
        } catch (RuntimeException | Error e) {
            giveUp(claim, claim.row.consecutiveFailures, e);
            return;
        }
        if (claim.isWithdrawn()) {
            giveBack(claim);
        } else {
            claim.submitted(
                    claim.method.attempt(arguments, claim.row.consecutiveFailures + 1, result -> ended(claim, result)));
        }
    }

    private void ended(Claim claim, AttemptResult result) {
        int attempts = claim.row.consecutiveFailures + 1;
        if (result instanceof AttemptResult.Succeeded) {
            counts.succeeded.increment();
            if (claim.lane.timing == null) {
                writer.deleteSucceeded(claim.row.getId(), () -> release(claim));
            } else {
                writer.write(nextTick(claim, claim.lane.timing), held -> release(claim));
            }
        } else if (result instanceof AttemptResult.Retry retry) {
            counts.failed.increment();
            Outage.LOG.log(
                    Level.DEBUG, () -> "Attempt " + attempts + " of " + describe(claim) + " failed.", retry.failure());
            Instant due = Instant.now().plus(retry.delay());
            byte[] data = Envelope.withCrashes(Rows.dataOf(claim.row), crashes -> 0);
            writer.write(rows -> rows.reschedule(claim.row, due, attempts, data), held -> release(claim));
        } else if (result instanceof AttemptResult.Failed failed) {
            counts.failed.increment();
            giveUp(claim, attempts, failed.failure());
        } else {
            if (!claim.isWithdrawn()) {
                claim.lane.rejected();
            }
            giveBack(claim);
        }
    }

    private void giveBack(Claim claim) {
        Execution row = claim.row;
        writer.write(
                rows -> rows.reschedule(row, row.executionTime, row.consecutiveFailures, Rows.dataOf(row)), held -> {
                    release(claim);
                    announce.run();
                });
    }

    /** A call becomes a dead call, and a job goes on to its next tick. The claim lasts until the report, which bounds those. */
    private void giveUp(Claim claim, int attempts, Throwable failure) {
        JobTiming timing = claim.lane.timing;
        String text = textOf(failure);
        writer.write(
                timing == null ? rows -> rows.moveToDead(claim.row, attempts, text) : nextTick(claim, timing),
                held -> reporter.execute(() -> {
                    if (held) {
                        claim.method.report(failure);
                    }
                    release(claim);
                }));
    }

    private static Predicate<Rows> nextTick(Claim claim, JobTiming timing) {
        Instant ended = Instant.now();
        return rows -> rows.reschedule(
                claim.row,
                timing.next(claim.row.executionTime, claim.claimedOn, ended),
                0,
                Envelope.ofJob(timing.describe()).toBytes());
    }

    private void release(Claim claim) {
        claim.stopHeartbeats.run();
        claim.lane.remove(claim);
        Claim next = null;
        synchronized (suspects) {
            if (suspects.peek() == claim) {
                suspects.remove();
                next = suspects.peek();
            }
        }
        if (next != null) {
            attemptSuspect(next);
        }
    }

    /** Returns whether it is the suspect's turn. */
    private boolean queueSuspect(Claim claim) {
        synchronized (suspects) {
            suspects.add(claim);
            return suspects.size() == 1;
        }
    }

    private void attemptSuspect(Claim claim) {
        byte[] data = Rows.dataOf(claim.row);
        writer.write(rows -> rows.rewrite(claim.row, Envelope.withCrashes(data, crashes -> crashes + 1)), held -> {
            if (held) {
                attempt(claim, requireNonNull(Envelope.parse(data)));
            } else {
                release(claim);
            }
        });
    }

    private static String describe(Claim claim) {
        return "the durable call " + claim.row.getId() + " of " + claim.method.displayName();
    }

    /** PostgreSQL's text cannot hold a NUL, and an exception's own methods may throw. */
    private static String textOf(Throwable failure) {
        StringWriter text = new StringWriter();
        try {
            failure.printStackTrace(new PrintWriter(text));
        } catch (RuntimeException | StackOverflowError broken) {
            return failure.getClass().getName();
        }
        StringBuffer all = text.getBuffer();
        return all.substring(0, Math.min(all.length(), MAX_FAILURE_CHARS)).replace('\0', ' ');
    }
}
