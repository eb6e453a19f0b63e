package dev.bobbin.runtime.task;

import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pool's thread, as its tasks see it: what it is running, perhaps one task inside another, and whose interrupt is
 * whose. Only the thread itself writes the fields. Others read them as hints, except for the handshake on
 * {@link Top#current}: a canceller moves a task to {@link Phase#INTERRUPTING} and then reads it, while the thread changes
 * it and then reads the task's phase.
 */
public abstract class Runner extends Joiner {
    private static final VarHandle CURRENT = Handles.field(MethodHandles.lookup(), Top.class, "current", Object.class);
    private static final ThreadLocal<Runner> OF_THREAD = new ThreadLocal<>();

    private static final int STARTS_PER_TOP = 1_024;

    private final Owner owner;
    private Top top = new Top(0, 0);
    private @Nullable OwnCounts counts;

    protected Runner(Owner owner) {
        this.owner = owner;
    }

    /** Returns the calling thread's runner, if it belongs to any pool. */
    public static @Nullable Runner ofCallingThread() {
        return OF_THREAD.get();
    }

    public abstract Thread thread();

    /** Returns whether the pool is stopping, so that every task should find itself interrupted. */
    protected abstract boolean isStopping();

    /** Called between the end of a {@link #runAlone} body and the publishing of its result. */
    protected abstract void loneBodyEnded();

    public final Owner owner() {
        return owner;
    }

    /** Returns how many of the pool's places this thread's tasks hold. */
    public final int placesHeld() {
        return top.placesHeld;
    }

    /** Returns how many bodies this thread is inside. */
    public final int bodies() {
        return top.depth + (CURRENT.getOpaque(top) == null ? 0 : 1);
    }

    /** Returns how many bodies this thread has started. While it stays the same, so does the running task. */
    public final long starts() {
        return top.starts;
    }

    /** Returns the tasks and bare {@code Runnable}s that this thread is inside, outermost first. */
    public final List<Object> running() {
        List<Object> all = new ArrayList<>();
        for (Object outer : top.suspended) {
            if (outer != null) {
                all.add(outer);
            }
        }
        Object innermost = CURRENT.getVolatile(top);
        if (innermost != null) {
            all.add(innermost);
        }
        return all;
    }

    /** Runs a task that holds no place on the calling thread, whoever's that is, and never interrupts it. */
    public static void runBorrowed(Task<?> task) {
        Runner worker = ofCallingThread();
        if (worker != null) {
            worker.runInside(task, worker, Phase.NEW, Phase.RUNNING_BORROWED);
        } else {
            task.run(null, Phase.NEW, Phase.RUNNING_BORROWED);
        }
    }

    /** Runs a task that waits in another pool, and is counted there. Returns as {@link Task#run} does. */
    final boolean runForeign(Task<?> task) {
        return runInside(task, null, Phase.WAITING, Phase.RUNNING_BORROWED);
    }

    protected final void bindToCallingThread() {
        OF_THREAD.set(this);
    }

    /** Has this thread count its tasks in {@code own}. Without, they go to the owner's shared counts. */
    protected final void countIn(OwnCounts own) {
        counts = own;
    }

    protected final void unbind() {
        OF_THREAD.remove();
    }

    /** Runs something taken from the queue on a thread that is no worker, as a driver does. */
    public static void runDriven(Owner owner, Object queued) {
        if (queued instanceof Task<?> task) {
            task.run(null, Phase.WAITING, Phase.RUNNING_BORROWED);
        } else {
            runBare(owner, (Runnable) queued, true);
        }
    }

    /** Runs and counts a {@code Runnable} on a thread that is no worker. */
    public static void runBare(Owner owner, Runnable runnable, boolean holdsPlace) {
        Throwable failure = attempt(runnable);
        owner.ended(failure == null ? Outcome.SUCCEEDED : Outcome.FAILED, holdsPlace);
        if (failure != null) {
            owner.report(TaskNames.of(runnable), failure, null);
        }
    }

    /** Runs something taken from the queue. Returns false if another thread started or ended it first. */
    protected final boolean runQueued(Object queued) {
        Top old = top;
        if (old.starts >= old.renewAt) {
            Top fresh = new Top(old.starts, old.starts + STARTS_PER_TOP);
            // Those who read the count of starts must not see it drop to zero.
            VarHandle.storeStoreFence();
            top = fresh;
        }
        if (queued instanceof Task<?> task) {
            return task.run(this, Phase.WAITING, Phase.RUNNING);
        }
        aimAt(queued);
        enter(true);
        Throwable failure = attempt((Runnable) queued);
        leave(true);
        countEnd(failure == null);
        if (failure != null) {
            owner.report(TaskNames.of(queued), failure, null);
        }
        return true;
    }

    /** Runs a task that holds no place, on a thread started for it. */
    protected final void runAlone(Task<?> task) {
        task.run(this, Phase.NEW, Phase.RUNNING);
    }

    /** Runs a waiting task inside the one that joins it. */
    protected final void runJoined(Task<?> task) {
        runInside(task, this, Phase.WAITING, Phase.RUNNING);
    }

    @Override
    final boolean serves(Owner pool) {
        return pool == owner && top.depth < DEEPEST;
    }

    /** Comes before the compare-and-set that starts a task, which publishes it. */
    final void aimAt(@Nullable Object task) {
        CURRENT.setOpaque(top, task);
    }

    final void enter(boolean holdsPlace) {
        top.starts++;
        top.placesHeld += holdsPlace ? 1 : 0;
    }

    final void leave(boolean heldPlace) {
        aimAt(null);
        if (heldPlace) {
            top.placesHeld--;
        } else if (top.depth == 0) {
            loneBodyEnded();
        }
    }

    /** Counts the outcome of a body that held a place, and frees that. */
    final void countEnd(boolean succeeded) {
        if (counts == null) {
            owner.ended(succeeded ? Outcome.SUCCEEDED : Outcome.FAILED, true);
        } else {
            counts.add(succeeded);
            owner.placeFreed();
        }
    }

    /** Frees the place of a body whose outcome is counted at another time. */
    final void freePlace() {
        if (counts == null) {
            owner.freePlace();
        } else {
            counts.addUndecided();
            owner.placeFreed();
        }
    }

    /** Interrupts the thread, if {@code task} is on top. Returns whether it was. */
    final boolean interruptIfRunning(Task<?> task) {
        if (CURRENT.getVolatile(top) != task) {
            return false;
        }
        thread().interrupt();
        return true;
    }

    private static @Nullable Throwable attempt(Runnable task) {
        try {
            task.run();
            return null;
        } catch (Throwable e) {
            return e;
        }
    }

    private boolean runInside(Task<?> inner, @Nullable Runner on, byte from, byte running) {
        Object outer = CURRENT.getAndSet(top, (Object) null);
        if (top.depth == top.suspended.length) {
            top.suspended = Arrays.copyOf(top.suspended, top.depth * 2);
        }
        top.suspended[top.depth++] = outer;
        // An interrupt that was aimed while the outer task was on top must land before the flag is put aside.
        boolean interrupted = collectOwedInterrupt(outer);
        interrupted |= Thread.interrupted();
        try {
            if (on != null && isStopping()) {
                thread().interrupt();
            }
            return inner.run(on, from, running);
        } finally {
            Thread.interrupted();
            top.suspended[--top.depth] = null;
            CURRENT.setVolatile(top, outer);
            if (collectOwedInterrupt(outer) || interrupted || isStopping()) {
                thread().interrupt();
            }
        }
    }

    private static boolean collectOwedInterrupt(@Nullable Object outer) {
        return outer instanceof Task<?> task && task.collectOwedInterrupt();
    }

    /**
     * What changes with every task. It is replaced now and then, between tasks, so that it stays in the young generation:
     * storing a task in an old object costs a fence, and old objects share cache lines with strangers.
     */
    private static final class Top {
        /** The {@link Task} or bare {@code Runnable} whose body is on top of the stack. */
        @SuppressWarnings("UnusedVariable") // Read and written through CURRENT.
        @Nullable
        Object current;

        /** The tasks below that one. */
        @Nullable
        Object[] suspended = new Object[4];

        int depth;
        int placesHeld;
        long starts;
        final long renewAt;

        Top(long starts, long renewAt) {
            this.starts = starts;
            this.renewAt = renewAt;
        }
    }
}
