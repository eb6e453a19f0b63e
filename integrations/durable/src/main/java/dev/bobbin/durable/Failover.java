package dev.bobbin.durable;

import com.github.kagkarlsson.scheduler.CurrentlyExecuting;
import com.github.kagkarlsson.scheduler.HeartbeatConfig;
import com.github.kagkarlsson.scheduler.PollingStrategyConfig;
import com.github.kagkarlsson.scheduler.Resolvable;
import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.SystemClock;
import com.github.kagkarlsson.scheduler.TaskResolver;
import com.github.kagkarlsson.scheduler.Waiter;
import com.github.kagkarlsson.scheduler.event.SchedulerListeners;
import com.github.kagkarlsson.scheduler.jdbc.JdbcTaskRepository;
import com.github.kagkarlsson.scheduler.logging.LogLevel;
import com.github.kagkarlsson.scheduler.task.Execution;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.bobbin.pool.NamedThreadFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/**
 * db-scheduler's scheduler, for its heartbeats and its search for the claims of dead nodes.
 *
 * <p>Its poller is not used. That has one limit for all tasks, holds a thread for each execution, and sends no heartbeat
 * for one that waits in a queue. Here each claim is entered as executing, from the moment it is made.
 */
final class Failover extends Scheduler {
    /** A claim is found after eight of these, and taken over at the next search, which is two more. */
    private static final int BEATS_PER_FAILOVER = 10;

    private static final int MISSED_BEATS = 8;
    private static final Duration NEVER = Duration.ofDays(365_000);

    private final OutcomeWriter writer;
    private final HeartbeatConfig config;

    Failover(Database database, OutcomeWriter writer, Duration failoverAfter, NamedThreadFactory threads) {
        this(new Search(database), database, writer, failoverAfter.dividedBy(BEATS_PER_FAILOVER), threads);
    }

    private Failover(
            Search search, Database database, OutcomeWriter writer, Duration beat, NamedThreadFactory threads) {
        super(
                new SystemClock(),
                search,
                search,
                new Reviver(database),
                1,
                discarding(),
                new SchedulerName.Fixed("bobbin"),
                new Waiter(NEVER),
                beat,
                MISSED_BEATS,
                List.of(),
                List.of(),
                PollingStrategyConfig.DEFAULT_FETCH,
                NEVER,
                Duration.ZERO,
                LogLevel.WARN,
                false,
                List.of(),
                discarding(),
                Executors.newScheduledThreadPool(2, threads));
        this.writer = writer;
        this.config = new HeartbeatConfig(beat, MISSED_BEATS, beat.multipliedBy(MISSED_BEATS));
    }

    private static ExecutorService discarding() {
        ExecutorService executor = new ThreadPoolExecutor(
                0, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), new ThreadPoolExecutor.DiscardPolicy());
        executor.shutdown();
        return executor;
    }

    /** Sends heartbeats for a claim until it says to stop. */
    void keepAlive(Claim claim) {
        UUID key = executor.addCurrentlyProcessing(new Beating(claim, config));
        claim.stopHeartbeats = () -> executor.removeCurrentlyProcessing(key);
    }

    /** Has the heartbeats of one round share commits. */
    @Override
    protected void updateHeartbeatForExecution(Instant now, CurrentlyExecuting executing) {
        Beating beating = (Beating) executing;
        if (!beating.pending.getAndSet(true)) {
            writer.write(rows -> rows.heartbeat(beating.claim.row), stillHeld -> {
                beating.pending.set(false);
                if (!stillHeld) {
                    beating.claim.withdraw();
                }
            });
        }
    }

    private static final class Beating extends CurrentlyExecuting {
        final Claim claim;
        final AtomicBoolean pending = new AtomicBoolean();

        Beating(Claim claim, HeartbeatConfig config) {
            super(claim.row, new SystemClock(), config);
            this.claim = claim;
        }
    }

    /**
     * Gives only the claims that were just as silent at the search before. When the database has been down, or this node
     * frozen, all claims look dead until their nodes have had time for a heartbeat.
     */
    private static final class Search extends JdbcTaskRepository {
        private final Database database;
        private final Outage outage = new Outage("Looking for the durable calls of dead nodes");
        private Set<List<Object>> silent = Set.of();

        Search(Database database) {
            super(null, false, Dialect.SQLITE.customization, Rows.CALLS, null, null, false, null);
            this.database = database;
        }

        @Override
        public synchronized List<Execution> getDeadExecutions(Instant olderThan) {
            Set<List<Object>> before = silent;
            silent = Set.of();
            try {
                List<Execution> found = database.call(rows -> rows.silentSince(olderThan));
                outage.worked();
                silent = found.stream().map(Search::state).collect(Collectors.toSet());
                return found.stream()
                        .filter(row -> row.getTaskName().startsWith(Format.CURRENT) && before.contains(state(row)))
                        .toList();
            } catch (DurableCallException e) {
                outage.failed(e);
                return List.of();
            }
        }

        private static List<Object> state(Execution row) {
            return List.of(row.getId(), row.version, row.lastHeartbeat);
        }
    }

    /** Makes a dead node's row due again, in its old place, whether or not this node has its method. */
    private static final class Reviver extends TaskResolver {
        private final Task<byte[]> task;

        Reviver(Database database) {
            super(SchedulerListeners.NOOP, new SystemClock(), List.of());
            task = Tasks.custom("any", byte[].class)
                    .onDeadExecution((dead, operations) -> revive(database, dead.getExecution()))
                    .execute((call, context) -> (complete, operations) -> {});
        }

        private static void revive(Database database, Execution row) {
            byte[] data = Envelope.withCrashes(Rows.dataOf(row), Claims::afterFailover);
            database.transaction(rows -> rows.reschedule(row, row.executionTime, row.consecutiveFailures, data));
        }

        @Override
        @SuppressWarnings("rawtypes") // As declared.
        public Optional<Task> resolve(Resolvable row, boolean remember) {
            return Optional.of(task);
        }
    }
}
