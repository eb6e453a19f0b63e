package dev.bobbin.durable;

import dev.bobbin.pool.NamedThreadFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * Tells the other nodes on PostgreSQL that there are calls, so that they need not poll often. It is only a hint: a node
 * that misses one finds the calls at its next poll.
 *
 * <p>A {@code NOTIFY} inside each sender's transaction would make all commits take turns, so one follows them instead.
 */
final class Wakeups {
    private static final String CHANNEL = "bobbin_calls";
    private static final long SPACING_NANOS = 10_000_000;
    private static final int LISTEN_MILLIS = 200;

    private final Database database;
    private final NamedThreadFactory threads;
    private final ThreadPoolExecutor announcer;
    private final AtomicBoolean pending = new AtomicBoolean();
    private final Outage announcing = new Outage("Telling other nodes of durable calls");
    private final Outage listening = new Outage("Listening for durable calls");
    private volatile @Nullable Thread listener;
    private volatile boolean closed;

    Wakeups(Database database, NamedThreadFactory threads) {
        this.database = database;
        this.threads = threads;
        announcer = new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                threads.prefix("bobbin-durable-notify"),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    /** Called after a commit. */
    void announce() {
        if (database.dialect() == Dialect.POSTGRESQL && !pending.getAndSet(true)) {
            announcer.execute(this::notifyOthers);
        }
    }

    private void notifyOthers() {
        pending.set(false);
        try {
            database.call(rows -> rows.notifyListeners(CHANNEL));
            announcing.worked();
        } catch (RuntimeException e) {
            announcing.failed(e);
        }
        LockSupport.parkNanos(SPACING_NANOS);
    }

    /** Runs {@code wake} at each announcement from now on, for which it keeps one connection. */
    void listen(Runnable wake) {
        Thread thread = threads.prefix("bobbin-durable-listen").newThread(() -> keepListening(wake));
        listener = thread;
        thread.start();
    }

    private void keepListening(Runnable wake) {
        while (!closed) {
            try {
                if (database.dialect() != Dialect.POSTGRESQL) {
                    return;
                }
                listenUntilClosed(wake);
            } catch (SQLException | RuntimeException e) {
                listening.failed(e);
                LockSupport.parkNanos(1_000_000_000);
            }
        }
    }

    private void listenUntilClosed(Runnable wake) throws SQLException {
        try (Connection connection = database.connections().open()) {
            connection.setAutoCommit(true);
            PGConnection postgres = connection.unwrap(PGConnection.class);
            Database.execute(connection, "listen " + CHANNEL);
            listening.worked();
            wake.run();
            try {
                while (!closed) {
                    if (postgres.getNotifications(LISTEN_MILLIS).length > 0) {
                        wake.run();
                    }
                }
            } finally {
                // This also shows a pool that the connection is broken, which it cannot learn through the unwrapped
                // one.
                Database.execute(connection, "unlisten " + CHANNEL);
            }
        }
    }

    void close() throws InterruptedException {
        closed = true;
        announcer.shutdown();
        Thread thread = listener;
        if (thread != null) {
            LockSupport.unpark(thread);
            thread.join(1000);
        }
        announcer.awaitTermination(1, TimeUnit.SECONDS);
    }
}
