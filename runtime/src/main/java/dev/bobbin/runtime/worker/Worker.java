package dev.bobbin.runtime.worker;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.task.Wait;
import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** One of a pool's threads, as its tasks and the pool see it. */
public class Worker extends RunContext {
    /** How deep tasks may nest on one stack, and spare threads behind one worker: enough for any sensible recursion. */
    static final int MAX_DEPTH = 256;

    private static final VarHandle CLAIMED =
            Handles.field(MethodHandles.lookup(), Worker.class, "claimed", boolean.class);

    enum Role {
        /** Takes tasks from the queue, and counts against the pool's limit. */
        REGULAR,

        /** Runs one task that found the pool full. */
        OVERFLOW,

        /** Runs what another worker waits for, in that one's turn. */
        SPARE
    }

    /** How a worker's turn is lent while it waits. */
    interface Lending {
        void offer(Worker waiter, Wait waiting, Task<?> task);

        void waitBegan();

        void waitEnded(Worker waiter);
    }

    /** One run of an outermost body, and when it was first seen, by {@link System#nanoTime}. Equal to itself alone. */
    public static final class Sighting {
        private final long start;
        private final long since;

        private Sighting(long start, long since) {
            this.start = start;
            this.since = since;
        }

        public long since() {
            return since;
        }
    }

    final Role role;
    private final Lending lending;
    private volatile @Nullable Thread thread;

    /** Written by those who look, and never by the worker. */
    private volatile @Nullable Sighting sighting;

    @SuppressWarnings("UnusedVariable") // Read and written through CLAIMED.
    private volatile boolean claimed;

    /** The thread that the factory made, once it has been started. */
    volatile @Nullable Thread carrier;

    /** The state of this worker's lending, once it has had something to offer. */
    volatile @Nullable Turn turn;

    /** How many workers have lent their turn, one to the next, for this one to run. */
    int spareDepth;

    // Changed under the lock.
    volatile boolean idle;
    volatile boolean stopping;
    volatile boolean blockedInClose;
    boolean counted;
    int registryIndex = -1;

    @Nullable
    Worker warmer;

    @Nullable
    Worker colder;

    Worker(Role role, TaskEnvironment pool, Lending lending) {
        super(pool);
        this.role = role;
        this.lending = lending;
    }

    /** Returns the calling thread's worker, if it belongs to any pool. */
    public static @Nullable Worker calling() {
        return ofCallingThread() instanceof Worker worker ? worker : null;
    }

    public final Thread thread() {
        return requireNonNull(thread);
    }

    /** Returns the run that the worker is in, if any. Its age counts from the first look, so it is never too high. */
    public final @Nullable Sighting sight(long now) {
        long start = outermostStart();
        Sighting seen = sighting;
        if (start != 0 && (seen == null || seen.start != start)) {
            seen = new Sighting(start, now);
            sighting = seen;
        }
        return start == 0 ? null : seen;
    }

    /** Returns whether this worker is waiting for its own pool to drain, and so must not be waited for. */
    public final boolean isBlockedInClose() {
        return blockedInClose;
    }

    /** Returns whether this worker is parked for want of work, and so is in no task or callback. */
    public final boolean isIdle() {
        return idle;
    }

    /** Returns whether a spare thread is running a task in this worker's turn. */
    public final boolean hasLentTurn() {
        Turn own = turn;
        return own != null && own.isLent();
    }

    /** Returns the queue for the tasks that this worker submits to its own pool, if it has one of its own. */
    public @Nullable TaskQueue ownQueue() {
        return null;
    }

    /** Returns this worker's own counters, if it lives long enough to have any. */
    public @Nullable WorkerCounters counters() {
        return null;
    }

    final boolean hasStarted() {
        return thread != null;
    }

    /** Decides between this worker's thread, which runs it, and whoever takes it for never started. */
    final boolean claim() {
        return CLAIMED.compareAndSet(this, false, true);
    }

    /** Returns whether a factory's thread has ended without ever reaching this worker. */
    final boolean wasNeverRun() {
        Thread started = carrier;
        return started != null && !claimed && !started.isAlive();
    }

    final void attachThread() {
        thread = Thread.currentThread();
        bindToCallingThread();
    }

    final void detachThread() {
        unbind();
        Thread.interrupted();
    }

    /** A task starts interrupted if the pool is stopping, and never otherwise. Stopping sets its flag first. */
    final void resetInterrupt() {
        Thread.interrupted();
        if (stopping) {
            Thread.currentThread().interrupt();
        }
    }

    /** Called between tasks. A wait that was cut short may have left the turn with a spare thread. */
    final void awaitTurn() {
        Turn own = turn;
        if (own != null) {
            own.awaitReturn();
        }
    }

    @Override
    protected final @Nullable Thread ownThread() {
        return thread;
    }

    @Override
    protected final boolean isStopping() {
        return stopping;
    }

    @SuppressWarnings("ReferenceEquality") // A pool has one environment.
    @Override
    protected final void lendTurn(Wait waiting, Task<?> task) {
        if (task.environment() == environment()) {
            lending.offer(this, waiting, task);
        } else {
            task.environment().joins().awaitedFromOtherPool(waiting, task);
        }
    }

    @Override
    protected final boolean hasFreeTurn() {
        return role == Role.REGULAR && !hasLentTurn();
    }

    @Override
    protected final void waitBegan() {
        lending.waitBegan();
    }

    @Override
    protected final void waitEnded() {
        if (turn != null) {
            lending.waitEnded(this);
        }
    }
}
