package dev.bobbin.durable;

import com.github.kagkarlsson.scheduler.task.ScheduledTaskInstance;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Has concurrent senders share a commit. The first sender of a batch waits for the commit before it, while others join the
 * batch, and then commits for them all. So a lone sender commits at once, on its own thread.
 */
final class GroupCommit {
    private final Consumer<List<ScheduledTaskInstance>> insert;
    private final Lock committing = new ReentrantLock();

    /** Guarded by this object's monitor. */
    private Batch open = new Batch();

    private static final class Batch {
        final List<ScheduledTaskInstance> rows = new ArrayList<>();

        /** Completes with the failure, or with null. */
        final CompletableFuture<@Nullable Throwable> done = new CompletableFuture<>();
    }

    GroupCommit(Consumer<List<ScheduledTaskInstance>> insert) {
        this.insert = insert;
    }

    /** Returns once the row is committed. An interrupt does not end the wait, since the row could not be called back. */
    void store(ScheduledTaskInstance row) {
        Batch batch;
        boolean first;
        synchronized (this) {
            batch = open;
            first = batch.rows.isEmpty();
            batch.rows.add(row);
        }
        if (first) {
            commit(batch);
        }
        Throwable failure = batch.done.join();
        if (failure != null) {
            throw new DurableCallException("The call could not be stored. " + failure.getMessage(), failure);
        }
    }

    private void commit(Batch batch) {
        Throwable failure = null;
        committing.lock();
        try {
            synchronized (this) {
                open = new Batch();
            }
            insert.accept(batch.rows);
        } catch (Throwable e) {
            failure = e;
        } finally {
            committing.unlock();
        }
        batch.done.complete(failure);
    }
}
