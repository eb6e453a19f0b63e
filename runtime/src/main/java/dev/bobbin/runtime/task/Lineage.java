package dev.bobbin.runtime.task;

import dev.bobbin.runtime.failure.UnreadFailures.Ticket;
import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a future's result comes from. A task and the stages chained on it share one lineage. A stage that waits for
 * several futures has its own, whose parents are theirs.
 *
 * <p>It serves two walks towards the sources: a joining worker's, to find tasks that it can run, and a reader's, to
 * call off the reports of unread failures. Links are cut as futures succeed, so a stage keeps no earlier result alive
 * and an endless chain takes constant memory.
 */
final class Lineage {
    private static final VarHandle WATCH = Handles.field(MethodHandles.lookup(), Lineage.class, "watch", Object.class);
    private static final Object READ = new Object();

    /** The pool whose habits decide how to wait; null if no source is Bobbin's. */
    final @Nullable Owner owner;

    /** The task, until it has ended. */
    volatile @Nullable Task<?> task;

    volatile List<Lineage> parents;

    /** Whether a function that has yet to run may add a parent. */
    volatile boolean expectsParent;

    /** A hint: the dependents that Bobbin's own stages have put on the task. Any more are someone else's. */
    int followers;

    /** Null, then perhaps the {@link Ticket} of an unread failure, then perhaps {@link #READ}. */
    private volatile @Nullable Object watch;

    Lineage(@Nullable Owner owner, @Nullable Task<?> task, List<Lineage> parents) {
        this.owner = owner;
        this.task = task;
        this.parents = parents;
    }

    boolean isRead() {
        return watch == READ;
    }

    /** Keeps the ticket until the failure is read, which may just have happened. */
    void hold(Ticket ticket) {
        if (!WATCH.compareAndSet(this, (Object) null, (Object) ticket)) {
            ticket.dismiss();
        }
    }

    /** Adds the one parent that was not known at first. */
    void adopt(Lineage parent) {
        parent.followers++;
        List<Lineage> known = parents;
        parents = known.isEmpty() ? List.of(parent) : List.of(known.get(0), parent);
        // Re-check: a reader that came first did not see this parent.
        if (isRead()) {
            parent.markRead();
        }
    }

    /** Records that someone has seen, or will see, any failure of this future and of its sources. */
    void markRead() {
        if (!markSelf() || parents.isEmpty()) {
            return;
        }
        ArrayDeque<Lineage> unmarked = new ArrayDeque<>(parents);
        for (Lineage next = unmarked.poll(); next != null; next = unmarked.poll()) {
            if (next.markSelf()) {
                unmarked.addAll(next.parents);
            }
        }
    }

    private boolean markSelf() {
        Object was = WATCH.getAndSet(this, READ);
        if (was instanceof Ticket ticket) {
            ticket.dismiss();
        }
        return was != READ;
    }
}
