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
 * {@link #current}: a canceller moves a task to {@link Phase#INTERRUPTING} and then reads it, while the thread changes
 * it and then reads the task's phase.
 */
public abstract class Runner {
    private static final VarHandle CURRENT =
            Handles.field(MethodHandles.lookup(), Runner.class, "current", Object.class);
    private static final ThreadLocal<Runner> OF_THREAD = new ThreadLocal<>();

    /** Deep enough for any sensible recursion, and shallow enough for a default stack. */
    private static final int DEEPEST = 256;

    private final Owner owner;

    /** The {@link Task} or bare {@code Runnable} whose body is on top of the stack. */
    @SuppressWarnings("UnusedVariable") // Read and written through CURRENT.
    private @Nullable Object current;

    private @Nullable Object[] suspended = new Object[4];
    private int depth;
    private int placesHeld;
    private long starts;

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

    /** Runs a waiting task of this runner's pool for a joiner, if no other worker can. Returns whether it tried. */
    protected abstract boolean runForJoiner(Task<?> task);

    public final Owner owner() {
        return owner;
    }

    /** Returns how many of the pool's places this thread's tasks hold. */
    public final int placesHeld() {
        return placesHeld;
    }

    /** Returns how many bodies this thread is inside. */
    public final int bodies() {
        return depth + (CURRENT.getOpaque(this) == null ? 0 : 1);
    }

    /** Returns how many bodies this thread has started. While it stays the same, so does the running task. */
    public final long starts() {
        return starts;
    }

    /** Returns the tasks and bare {@code Runnable}s that this thread is inside, outermost first. */
    public final List<Object> running() {
        List<Object> all = new ArrayList<>();
        for (Object outer : suspended) {
            if (outer != null) {
                all.add(outer);
            }
        }
        Object top = CURRENT.getVolatile(this);
        if (top != null) {
            all.add(top);
        }
        return all;
    }

    /** Runs a task that holds no place, inside whatever this thread is doing, and never interrupts it. */
    public final void runBorrowed(Task<?> task) {
        runInside(task, Phase.NEW, Phase.RUNNING_BORROWED);
    }

    protected final void bindToCallingThread() {
        OF_THREAD.set(this);
    }

    protected final void unbind() {
        OF_THREAD.remove();
    }

    /** Runs something taken from the queue on a thread that is no worker, as a driver does. */
    public static void runDriven(Owner owner, Object queued) {
        if (queued instanceof Task<?> task) {
            task.run(null, Phase.WAITING, Phase.RUNNING_BORROWED);
        } else {
            endBare(owner, queued, attempt((Runnable) queued));
        }
    }

    /** Runs something taken from the queue, unless it was ended while it waited. */
    protected final void runQueued(Object queued) {
        if (queued instanceof Task<?> task) {
            task.run(this, Phase.WAITING, Phase.RUNNING);
        } else {
            runBare((Runnable) queued);
        }
    }

    /** Runs a task that holds no place, on a thread started for it. */
    protected final void runAlone(Task<?> task) {
        task.run(this, Phase.NEW, Phase.RUNNING);
    }

    /** Runs a waiting task inside the one that joins it. */
    protected final void runJoined(Task<?> task) {
        runInside(task, Phase.WAITING, Phase.RUNNING);
    }

    final boolean hasRoomToNest() {
        return depth < DEEPEST;
    }

    final void enter(Object task, boolean holdsPlace) {
        CURRENT.setOpaque(this, task);
        starts++;
        placesHeld += holdsPlace ? 1 : 0;
    }

    final void leave(boolean heldPlace) {
        CURRENT.setOpaque(this, (Object) null);
        placesHeld -= heldPlace ? 1 : 0;
    }

    /** Interrupts the thread, if {@code task} is on top. Returns whether it was. */
    final boolean interruptIfRunning(Task<?> task) {
        if (CURRENT.getVolatile(this) != task) {
            return false;
        }
        thread().interrupt();
        return true;
    }

    private void runBare(Runnable task) {
        enter(task, true);
        Throwable failure = attempt(task);
        leave(true);
        endBare(owner, task, failure);
    }

    private static @Nullable Throwable attempt(Runnable task) {
        try {
            task.run();
            return null;
        } catch (Throwable e) {
            return e;
        }
    }

    private static void endBare(Owner owner, Object task, @Nullable Throwable failure) {
        if (failure == null) {
            owner.ended(Outcome.SUCCEEDED, true);
        } else {
            owner.ended(Outcome.FAILED, true);
            owner.report(TaskNames.of(task), failure, null);
        }
    }

    private void runInside(Task<?> inner, byte from, byte running) {
        Object outer = CURRENT.getAndSet(this, (Object) null);
        if (depth == suspended.length) {
            suspended = Arrays.copyOf(suspended, depth * 2);
        }
        suspended[depth++] = outer;
        // An interrupt that was aimed while the outer task was on top must land before the flag is put aside.
        boolean interrupted = collectOwedInterrupt(outer);
        interrupted |= Thread.interrupted();
        try {
            if (isStopping()) {
                thread().interrupt();
            }
            inner.run(this, from, running);
        } finally {
            Thread.interrupted();
            suspended[--depth] = null;
            CURRENT.setVolatile(this, outer);
            if (collectOwedInterrupt(outer) || interrupted || isStopping()) {
                thread().interrupt();
            }
        }
    }

    private static boolean collectOwedInterrupt(@Nullable Object outer) {
        return outer instanceof Task<?> task && task.collectOwedInterrupt();
    }
}
