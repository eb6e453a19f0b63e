package dev.bobbin.durable;

import com.github.kagkarlsson.scheduler.task.ScheduledTaskInstance;
import dev.bobbin.pool.Alarm;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.durable.Callers;
import dev.bobbin.runtime.durable.DurableMethod;
import dev.bobbin.runtime.durable.DurableStore;
import dev.bobbin.runtime.durable.JobTiming;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link DurableCalls} as its Bobbin sees it. It stores calls from the first, and runs them once it has a {@link Node}. */
final class DatabaseStore implements DurableStore, Bobbin.Customizer {
    final AttemptCounts counts = new AttemptCounts();

    private final Database database;
    private final Options options;
    private final Methods methods;
    private final GroupCommit commits;
    private final Wakeups wakeups;
    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // A transaction is joined to one store.
    private final ThreadLocal<@Nullable Joining> joined = new ThreadLocal<>();

    private volatile @Nullable Node node;
    private volatile boolean closed;

    // Guarded by this object's monitor.
    private @Nullable Consumer<Alarm> alarms;
    private boolean started;
    private boolean draining;
    private boolean drained;

    DatabaseStore(Database database, Options options) {
        this.database = database;
        this.options = options;
        methods = new Methods(options.mapper(), options.format(), options.maxArgumentBytes());
        wakeups = new Wakeups(database, options.threads());
        commits = new GroupCommit(rows -> {
            database.insert(rows);
            callsAreDue();
        });
    }

    /** The builder knows this customizer by its type. */
    @Override
    public void customize(Bobbin.Builder builder) {}

    @Override
    public synchronized void attach(Consumer<Alarm> alarms) {
        if (this.alarms != null) {
            throw new IllegalStateException("This DurableCalls belongs to another Bobbin. Build one for each.");
        }
        this.alarms = alarms;
        startIfReady();
    }

    synchronized void start() {
        if (draining) {
            throw new IllegalStateException("Durable calls cannot start, because their Bobbin has closed.");
        }
        started = true;
        startIfReady();
    }

    /** With Dagger, {@code start} may well come before anything has asked for the Bobbin. */
    private void startIfReady() {
        if (started && alarms != null && node == null) {
            Node fresh = new Node(database, lanes, options, counts, wakeups::announce, alarms);
            node = fresh;
            fresh.start();
            wakeups.listen(fresh::wake);
        }
    }

    @Override
    public Consumer<@Nullable Object[]> register(DurableMethod method) {
        Lane lane = lane(Format.CALL, method, null);
        lane.method = method;
        wakeNode();
        return arguments -> send(lane, method, arguments);
    }

    @Override
    public Runnable schedule(DurableMethod method, JobTiming timing) {
        Lane lane = lane(Format.JOB, method, timing);
        synchronized (lane) {
            lane.notBefore = Instant.now().plus(timing.initialDelay());
            lane.method = method;
        }
        wakeNode();
        return () -> {
            synchronized (lane) {
                lane.method = method.equals(lane.method) ? null : lane.method;
            }
            lane.surplus().forEach(Claim::withdraw);
        };
    }

    private Lane lane(String kind, DurableMethod method, @Nullable JobTiming timing) {
        String taskName = kind + method.storedName();
        ArgumentCodec codec = methods.codec(taskName, method);
        return lanes.computeIfAbsent(taskName, name -> new Lane(name, codec, timing));
    }

    private void send(Lane lane, DurableMethod method, @Nullable Object[] arguments) {
        if (closed) {
            throw new RejectedExecutionException(
                    method.displayName() + " was rejected, because its Bobbin has closed.");
        }
        ScheduledTaskInstance row =
                Rows.row(lane.taskName, Format.newId(), Envelope.ofCall(lane.codec.encode(arguments)), Rows.now());
        Joining transaction = joined.get();
        // A task that merely happens to run on the joining thread has nothing to do with its transaction.
        if (transaction != null && transaction.depth == Callers.depth()) {
            database.insert(row, transaction.connection);
            transaction.used = true;
            return;
        }
        Connection current = options.transactions().join(this::callsAreDue);
        if (current != null) {
            database.insert(row, current);
        } else {
            commits.store(row);
        }
    }

    void callsAreDue() {
        wakeNode();
        wakeups.announce();
    }

    private void wakeNode() {
        Node current = node;
        if (current != null) {
            current.wake();
        }
    }

    DurableCalls.Joined join(Connection connection) {
        Joining transaction = new Joining(connection, joined.get());
        joined.set(transaction);
        return transaction;
    }

    @Override
    public synchronized void beforeDrain() {
        draining = true;
        if (node != null) {
            node.stop();
        }
    }

    @Override
    public void afterDrain(boolean exiting) {
        closed |= !exiting;
        synchronized (this) {
            if (drained) {
                return;
            }
            drained = true;
        }
        // A closer that was interrupted has cut the drain short, but the outcomes must still be written.
        boolean interrupted = Thread.interrupted();
        try {
            Node last = node;
            if (last != null) {
                last.close();
            }
            wakeups.close();
            database.close();
        } catch (InterruptedException e) {
            interrupted = true;
        } catch (DurableCallException e) {
            Outage.LOG.log(Level.WARNING, "The database of durable calls did not close cleanly.", e);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private final class Joining implements DurableCalls.Joined {
        final Connection connection;
        final int depth = Callers.depth();
        private final @Nullable Joining outer;
        private boolean ended;
        boolean used;

        Joining(Connection connection, @Nullable Joining outer) {
            this.connection = connection;
            this.outer = outer;
        }

        @Override
        public void close() {
            if (ended) {
                return;
            } else if (joined.get() != this) {
                throw new IllegalStateException(
                        "A joined transaction must be closed by the thread that joined it, and the"
                                + " innermost first. Use try-with-resources.");
            }
            ended = true;
            if (outer == null) {
                joined.remove();
            } else {
                joined.set(outer);
            }
            if (used) {
                callsAreDue();
            }
        }
    }
}
