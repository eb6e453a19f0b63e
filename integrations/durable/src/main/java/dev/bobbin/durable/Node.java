package dev.bobbin.durable;

import com.github.kagkarlsson.scheduler.task.Execution;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.runtime.durable.DurableMethod;
import dev.bobbin.runtime.durable.JobTiming;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The part of a {@link DurableCalls} that runs calls: the poller, and what lives as long as it does. */
final class Node {
    private static final Duration POLL = Duration.ofSeconds(1);

    /** After a claim, so that under load the next has more to fetch. A lone call does not wait for it. */
    private static final long PACE_NANOS = 3_000_000;

    private final Database database;
    private final Map<String, Lane> lanes;
    private final OutcomeWriter writer;
    private final Failover failover;
    private final ThreadPoolExecutor reporter;
    private final Claims claims;
    private final UnclaimedAlarms alarms;
    private final Thread poller;
    private final Semaphore wakeups = new Semaphore(0);
    private final Outage outage = new Outage("Claiming durable calls");
    private volatile boolean stopping;
    private Instant lastLook = Instant.EPOCH;

    Node(
            Database database,
            Map<String, Lane> lanes,
            Options options,
            AttemptCounts counts,
            Runnable announce,
            Consumer<Alarm> alarms) {
        NamedThreadFactory threads = options.threads();
        this.database = database;
        this.lanes = lanes;
        writer = new OutcomeWriter(database, threads.prefix("bobbin-durable-write"), this::wake);
        failover = new Failover(database, writer, options.failoverAfter(), threads.prefix("bobbin-durable-failover"));
        // Handlers and listeners get a thread of their own, where a slow one cannot delay a heartbeat.
        reporter = new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                threads.prefix("bobbin-durable-report"),
                (report, closed) -> report.run());
        claims = new Claims(writer, failover, this::report, counts, announce);
        this.alarms =
                new UnclaimedAlarms(options.unclaimedAlarm(), alarm -> reporter.execute(() -> alarms.accept(alarm)));
        // Like a schedule, a started node keeps the JVM up.
        poller = threads.prefix("bobbin-durable-poll").daemon(false).newThread(this::poll);
    }

    private void report(Runnable report) {
        reporter.execute(() -> {
            report.run();
            wake();
        });
    }

    void start() {
        failover.start();
        poller.start();
    }

    /** Has the poller look now. */
    void wake() {
        if (wakeups.availablePermits() == 0) {
            wakeups.release();
        }
    }

    private void poll() {
        while (!stopping) {
            wakeups.drainPermits();
            Duration wait = POLL;
            try {
                wait = round();
                outage.worked();
            } catch (RuntimeException | Error e) {
                outage.failed(e);
            }
            try {
                if (!stopping) {
                    boolean unused = wakeups.tryAcquire(wait.toNanos(), TimeUnit.NANOSECONDS);
                }
            } catch (InterruptedException e) {
                // Only stopping ends this thread.
            }
        }
        // Re-check: a claim that was under way when the node stopped was not withdrawn with the others.
        withdrawAll();
    }

    /** Claims what is due, and returns how long to wait unless woken. */
    private Duration round() {
        List<Lane> open = new ArrayList<>();
        for (Lane lane : lanes.values()) {
            lane.surplus().forEach(Claim::withdraw);
            if (lane.room() > 0) {
                storeTiming(lane);
                open.add(lane);
            }
        }
        Instant now = Instant.now();
        if (open.isEmpty() && Duration.between(lastLook, now).abs().compareTo(POLL) < 0) {
            return POLL;
        }
        Map<String, Instant> earliest = database.call(Rows::earliest);
        now = Instant.now();
        lastLook = now;
        alarms.check(earliest, lanes.keySet());
        open.sort(Comparator.comparingInt(Lane::priority).reversed());
        Instant next = now.plus(POLL);
        boolean claimed = false;
        for (Lane lane : open) {
            Instant due = earliest.get(lane.taskName);
            if (due == null) {
                continue;
            }
            due = Collections.max(List.of(due, lane.notBefore));
            if (due.isAfter(now)) {
                next = Collections.min(List.of(next, due));
            } else {
                claimed |= claim(lane);
            }
        }
        if (claimed) {
            LockSupport.parkNanos(PACE_NANOS);
            return Duration.ZERO;
        }
        return Duration.between(now, next);
    }

    private boolean claim(Lane lane) {
        DurableMethod method = lane.method;
        int room = lane.room();
        if (method == null || room == 0 || stopping) {
            return false;
        }
        List<Execution> found = database.transaction(rows -> rows.claim(lane.taskName, room));
        for (Execution row : found) {
            Claim claim = new Claim(lane, method, row);
            if (stopping) {
                claim.withdraw();
            }
            claims.begin(claim);
        }
        return !found.isEmpty();
    }

    /** Gives a job its row, or retimes the row if the job's timing has changed. A tick that is overdue stays due. */
    private void storeTiming(Lane lane) {
        JobTiming timing = lane.timing;
        String wanted = timing == null ? "" : timing.describe();
        if (timing == null || wanted.equals(lane.storedTiming)) {
            return;
        }
        Envelope data = Envelope.ofJob(wanted);
        boolean stored = database.call(rows -> {
            Instant now = Rows.now();
            Execution row = rows.find(lane.taskName, lane.taskName).orElse(null);
            if (row == null) {
                return rows.insertIfAbsent(Rows.row(lane.taskName, lane.taskName, data, timing.first(now)));
            }
            Envelope old = Envelope.parse(Rows.dataOf(row));
            if (old != null && old.timing.equals(wanted)) {
                return true;
            }
            Instant due = row.executionTime.isAfter(now) ? timing.next(now, now, now) : row.executionTime;
            return !row.picked && rows.reschedule(row, due, 0, data.toBytes());
        });
        lane.storedTiming = stored ? wanted : "";
    }

    /** Claims no more, and gives back what has not started. */
    void stop() {
        stopping = true;
        wakeups.release();
        withdrawAll();
    }

    private void withdrawAll() {
        lanes.values().forEach(lane -> lane.held().forEach(Claim::withdraw));
    }

    /** Commits the last outcomes and ends the threads. A database that is down delays this by seconds at most. */
    void close() throws InterruptedException {
        try {
            poller.join(2000);
            writer.close();
            reporter.shutdown();
            reporter.awaitTermination(2, TimeUnit.SECONDS);
        } finally {
            poller.interrupt();
            reporter.shutdown();
            failover.stop();
        }
    }
}
