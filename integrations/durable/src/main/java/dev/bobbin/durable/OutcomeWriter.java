package dev.bobbin.durable;

import dev.bobbin.pool.NamedThreadFactory;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Commits what a node has to say about its claims: all that has gathered during one commit goes into the next. If that
 * fails, it is tried again until the database is back, or the node has closed.
 */
final class OutcomeWriter {
    private static final long RETRY_MILLIS = 200;

    private final Database database;
    private final NamedThreadFactory threads;
    private final Runnable afterCommit;
    private final Outage outage = new Outage("Recording the outcomes of durable calls");

    // Guarded by this object's monitor.
    private List<Write> waiting = new ArrayList<>();
    private @Nullable Thread thread;
    private boolean closed;

    /** The deletion of a call that has succeeded, or else another change. */
    private static final class Write {
        final @Nullable String succeeded;
        final Predicate<Rows> change;
        final Consumer<Boolean> then;

        /** Stays true, because a commit that seems to have failed may have happened, and then finds nothing to repeat. */
        boolean applied;

        Write(@Nullable String succeeded, Predicate<Rows> change, Consumer<Boolean> then) {
            this.succeeded = succeeded;
            this.change = change;
            this.then = then;
        }
    }

    OutcomeWriter(Database database, NamedThreadFactory threads, Runnable afterCommit) {
        this.database = database;
        this.threads = threads;
        this.afterCommit = afterCommit;
    }

    /** Makes a change, and once that is committed passes on what it returned. */
    void write(Predicate<Rows> change, Consumer<Boolean> then) {
        add(new Write(null, change, then));
    }

    void deleteSucceeded(String id, Runnable then) {
        add(new Write(id, rows -> true, applied -> then.run()));
    }

    private synchronized void add(Write write) {
        waiting.add(write);
        if (thread == null) {
            Thread started = threads.newThread(this::run);
            started.start();
            thread = started;
        } else if (waiting.size() == 1) {
            notifyAll();
        }
    }

    private void run() {
        for (List<Write> batch = take(); !batch.isEmpty(); batch = take()) {
            if (commit(batch)) {
                batch.forEach(OutcomeWriter::committed);
                afterCommit.run();
            }
        }
    }

    /** Whatever goes wrong with one claim, the others still need their heartbeats. */
    private static void committed(Write write) {
        try {
            write.then.accept(write.applied);
        } catch (RuntimeException | Error e) {
            Outage.LOG.log(Level.ERROR, "A durable call could not be seen to its end.", e);
        }
    }

    /** Returns an empty list if the thread is to end. */
    private synchronized List<Write> take() {
        while (waiting.isEmpty() && !closed) {
            pause(0);
        }
        List<Write> batch = waiting;
        waiting = new ArrayList<>();
        if (batch.isEmpty()) {
            thread = null;
        }
        return batch;
    }

    private boolean commit(List<Write> batch) {
        while (true) {
            try {
                database.transaction(rows -> apply(batch, rows));
                outage.worked();
                return true;
            } catch (RuntimeException | OutOfMemoryError e) {
                outage.failed(e);
            }
            synchronized (this) {
                if (closed) {
                    return false;
                }
                pause(RETRY_MILLIS);
            }
        }
    }

    private static boolean apply(List<Write> batch, Rows rows) {
        List<String> succeeded = new ArrayList<>();
        for (Write write : batch) {
            write.applied |= write.change.test(rows);
            if (write.succeeded != null) {
                succeeded.add(write.succeeded);
            }
        }
        if (!succeeded.isEmpty()) {
            rows.deleteSucceeded(succeeded);
        }
        return true;
    }

    @SuppressWarnings("WaitNotInLoop") // Both callers loop.
    private synchronized void pause(long millis) {
        try {
            wait(millis);
        } catch (InterruptedException e) {
            // Only closing ends this thread.
        }
    }

    /** Waits a while for what has been added. The claims of whatever cannot be written are left to fail over. */
    void close() throws InterruptedException {
        Thread last;
        synchronized (this) {
            closed = true;
            last = thread;
            notifyAll();
        }
        if (last != null) {
            last.join(5000);
        }
    }
}
