package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.method.MethodTally;
import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * A thread, as the tasks on its stack see it: what it is running, what it is waiting for, and whose interrupt is whose.
 * A pool's thread has one for life, and any other for as long as it runs a task.
 *
 * <p>Only the thread itself writes the fields. Others read them as hints, except for the handshake on {@link
 * Frame#current}: a canceller moves a task to {@link TaskState#INTERRUPTING} and then reads it, while the thread changes
 * it and then reads the task's state.
 */
public class RunContext {
    private static final VarHandle CURRENT =
            Handles.field(MethodHandles.lookup(), Frame.class, "current", Object.class);
    private static final ThreadLocal<RunContext> OF_THREAD = new ThreadLocal<>();
    private static final int STARTS_PER_FRAME = 1_024;
    private static final Object[] NOTHING_SUSPENDED = {};

    private final TaskEnvironment environment;
    private Frame frame = new Frame(0);
    private volatile @Nullable Wait wait;
    private volatile @Nullable Object tag;
    private long taggedAt;

    /** Tells this thread from the other living workers of its pool, if it is one that has counters of its own. */
    protected int workerNumber = MethodTally.NO_WORKER;

    protected RunContext(TaskEnvironment environment) {
        this.environment = environment;
    }

    /** Returns the calling thread's context, if it belongs to a pool or is running a task. */
    public static @Nullable RunContext ofCallingThread() {
        return OF_THREAD.get();
    }

    /** Runs a task that is {@link TaskState#HANDED_OFF} on the calling thread, which is never interrupted for it. */
    public static void runOnCaller(Task<?> task) {
        runOnCaller(task.environment(), task, TaskState.HANDED_OFF);
    }

    /** Runs an entry of a pool's queue on a thread that is not the pool's, as the test kit does. */
    public static void runQueuedOnCaller(TaskEnvironment pool, Object entry) {
        runOnCaller(pool, entry, TaskState.QUEUED);
    }

    /** Runs a {@code Runnable} that holds no permit, on a thread that is in no task. */
    public static void runUnwrapped(TaskEnvironment pool, Runnable runnable) {
        Thread thread = Thread.currentThread();
        ClassLoader loader = thread.getContextClassLoader();
        Throwable failure = attempt(runnable);
        restoreLoader(thread, loader);
        pool.scheduler().count(failure == null ? Outcome.SUCCEEDED : Outcome.FAILED);
        report(pool, runnable, failure);
    }

    private static void runOnCaller(TaskEnvironment pool, Object entry, byte from) {
        RunContext present = ofCallingThread();
        if (present != null) {
            present.runInside(pool, entry, from, TaskState.RUNNING_ON_CALLER);
            return;
        }
        RunContext visitor = new RunContext(pool);
        OF_THREAD.set(visitor);
        try {
            visitor.run(pool, entry, from, TaskState.RUNNING_ON_CALLER);
        } finally {
            OF_THREAD.set(null);
        }
    }

    // What a pool's thread does differently.

    /** Returns the thread, if it is a pool's and so may be interrupted. */
    protected @Nullable Thread ownThread() {
        return null;
    }

    /** Returns whether the pool is stopping, so that every task should find itself interrupted. */
    protected boolean isStopping() {
        return false;
    }

    /** Called just before each body. */
    protected void bodyStarting() {}

    /** Called when the outermost body has ended, if it held no permit. */
    protected void bodyWithoutPermitEnded() {}

    /** Releases the permit of a body that ran as this pool's, and counts its outcome if that is known. */
    protected void releasePermit(@Nullable Outcome outcome) {
        if (outcome != null) {
            environment.scheduler().count(outcome);
        }
        environment.scheduler().releasePermit();
    }

    /** Runs what it may of the tasks that {@code future} depends on, before a wait without a time limit. */
    protected void help(Future<?> future) {}

    /** Called, on any thread, when this thread's wait depends on a queued task of any pool. */
    protected void lendTurn(Wait waiting, Task<?> task) {}

    /** Returns whether the thread has a turn that it has neither borrowed nor lent. */
    protected boolean hasFreeTurn() {
        return false;
    }

    /** Called once others can see that this thread waits. */
    protected void waitBegan() {}

    protected void waitEnded() {}

    // Figures.

    /** Returns the pool that the thread belongs to, or else that of the outermost task that it is running. */
    public final TaskEnvironment environment() {
        return environment;
    }

    /** Returns how many of the pool's permits this thread's tasks hold. */
    public final int permitsHeld() {
        return frame.permitsHeld;
    }

    /** Returns how many bodies this thread is inside. */
    public final int bodies() {
        Frame seen = frame;
        return seen.depth - seen.attempts + (CURRENT.getOpaque(seen) == null ? 0 : 1);
    }

    /** Returns how many bodies this thread has started. While it stays the same, so does the running task. */
    public final long starts() {
        return frame.starts;
    }

    /** Returns the tasks and unwrapped {@code Runnable}s that this thread is inside, outermost first. */
    public final List<Object> running() {
        Frame seen = frame;
        List<Object> all = new ArrayList<>(2);
        for (Object outer : seen.suspended) {
            if (outer != null) {
                all.add(outer);
            }
        }
        Object innermost = CURRENT.getVolatile(seen);
        if (innermost != null) {
            all.add(innermost);
        }
        return all;
    }

    /** Returns the first of {@link #running}. */
    public final @Nullable Object outermost() {
        List<Object> all = running();
        return all.isEmpty() ? null : all.get(0);
    }

    /** Returns what {@link #starts} was when the outermost body had begun, or 0 if there is none. */
    protected final long outermostStart() {
        Frame seen = frame;
        return seen.depth > 0 ? seen.outermostStart : CURRENT.getVolatile(seen) == null ? 0 : seen.starts;
    }

    /** Returns the trail that a timer belongs to if the calling thread sets it now, or null if it is no back-off. */
    public static @Nullable TimerTrail trailForTimer() {
        RunContext own = ofCallingThread();
        if (own == null) {
            return Dependents.trail(true);
        }
        Frame frame = own.frame;
        Task<?> task = frame.current instanceof Task<?> current ? current : null;
        TimerTrail trail = task != null && task.timerTrail() != null ? task.timerTrail() : own.trail();
        if (trail == null
                && (frame.stage != null
                        || task instanceof StageTask
                        || (task != null && task.method().returnsStage()))) {
            trail = new TimerTrail();
        }
        frame.trail = trail;
        frame.trailStart = frame.starts;
        return trail;
    }

    /** Returns the trail of the timers that the latest body, or a stage after it, has set. */
    final @Nullable TimerTrail trail() {
        return frame.trailStart == frame.starts ? frame.trail : null;
    }

    public final boolean isWaiting() {
        Wait waiting = wait;
        return waiting != null && !waiting.isOver();
    }

    /** Returns whether the thread is blocked in a wait that cannot end before one of these futures has. */
    public final boolean waitsBehind(Collection<? extends BobbinFuture<?>> futures) {
        Wait waiting = wait;
        return waiting != null && waiting.isStuckBehind(futures);
    }

    /** Labels the thread until it starts another body, so that the label covers the callbacks of this one. */
    public final void setTag(Object label) {
        taggedAt = starts();
        tag = label;
    }

    public final @Nullable Object tag() {
        Object label = tag;
        return taggedAt == starts() ? label : null;
    }

    // Running.

    protected final void bindToCallingThread() {
        OF_THREAD.set(this);
    }

    protected final void unbind() {
        OF_THREAD.remove();
    }

    /** Runs an entry of the pool's queue. Returns false if another thread started or ended it first. */
    public final boolean runQueued(Object entry) {
        if (frame.starts >= frame.renewAt) {
            renewFrame();
        }
        return run(environment, entry, TaskState.QUEUED, TaskState.RUNNING);
    }

    private void renewFrame() {
        try {
            Frame fresh = new Frame(frame.starts);
            // Those who read the count of starts must not see it drop to zero.
            VarHandle.storeStoreFence();
            frame = fresh;
        } catch (OutOfMemoryError e) {
            // The old one is only slower, and the entry in hand must not be lost.
        }
    }

    /** Runs a task that is {@link TaskState#HANDED_OFF}, on a thread started for it. */
    public final void runHandedOff(Task<?> task) {
        task.run(this, TaskState.HANDED_OFF, TaskState.RUNNING);
    }

    /** Runs a queued task of this pool inside the one that waits for it. */
    protected final void runAwaited(Task<?> task) {
        runInside(environment, task, TaskState.QUEUED, TaskState.RUNNING);
    }

    /** Runs a {@link TaskState#HANDED_OFF} task that is a part of the running body, with interrupts of its own. */
    public final void runPart(Task<?> part) {
        boolean interruptible =
                ownThread() != null && CURRENT.getOpaque(frame) instanceof Task<?> whole && whole.isInterruptible();
        frame.attempts++;
        try {
            runInside(
                    environment,
                    part,
                    TaskState.HANDED_OFF,
                    interruptible ? TaskState.RUNNING : TaskState.RUNNING_ON_CALLER);
        } finally {
            frame.attempts--;
        }
    }

    protected final int depth() {
        return frame.depth;
    }

    private boolean run(TaskEnvironment pool, Object entry, byte from, byte running) {
        if (entry instanceof Task<?> task) {
            return task.run(this, from, running);
        }
        boolean own = running == TaskState.RUNNING;
        setCurrent(entry);
        enter(own);
        Throwable failure = attempt((Runnable) entry);
        leave(own);
        Outcome outcome = failure == null ? Outcome.SUCCEEDED : Outcome.FAILED;
        if (own) {
            releasePermit(outcome);
        } else {
            pool.scheduler().count(outcome);
            pool.scheduler().releasePermit();
        }
        report(pool, entry, failure);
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

    private static void report(TaskEnvironment pool, Object entry, @Nullable Throwable failure) {
        if (failure != null) {
            pool.failures().report(TaskNames.of(entry), failure, null);
        }
    }

    /** Undoes what a task has done to the thread's context class loader. */
    public static void restoreLoader(Thread thread, @Nullable ClassLoader loader) {
        if (thread.getContextClassLoader() != loader) {
            thread.setContextClassLoader(loader);
        }
    }

    /** Comes before the compare-and-set that starts a task, which publishes it. */
    final void setCurrent(@Nullable Object task) {
        CURRENT.setOpaque(frame, task);
    }

    final void enter(boolean holdsOwnPermit) {
        frame.starts++;
        frame.permitsHeld += holdsOwnPermit ? 1 : 0;
        bodyStarting();
    }

    final void leave(boolean heldOwnPermit) {
        setCurrent(null);
        if (heldOwnPermit) {
            frame.permitsHeld--;
        } else if (frame.depth == 0) {
            bodyWithoutPermitEnded();
        }
    }

    /** Interrupts the thread, if {@code task} is on top. Returns whether it was. */
    final boolean interruptIfCurrent(Task<?> task) {
        if (CURRENT.getVolatile(frame) != task) {
            return false;
        }
        requireNonNull(ownThread()).interrupt();
        return true;
    }

    private void runInside(TaskEnvironment pool, Object inner, byte from, byte running) {
        Frame own = frame;
        if (own.depth == own.suspended.length) {
            own.suspended = Arrays.copyOf(own.suspended, Math.max(4, own.depth * 2));
        }
        own.outermostStart = own.depth == 0 ? own.starts : own.outermostStart;
        Object outer = CURRENT.getAndSet(own, (Object) null);
        own.suspended[own.depth++] = outer;
        // On a thread that is not Bobbin's, an interrupt comes from its owner, and is left alone.
        Thread thread = ownThread();
        // An interrupt that was aimed while the outer task was on top must land before the flag is put aside.
        boolean interrupted = thread != null && takeDeferredInterrupt(outer);
        interrupted |= thread != null && Thread.interrupted();
        try {
            if (thread != null && isStopping()) {
                thread.interrupt();
            }
            run(pool, inner, from, running);
        } finally {
            if (thread != null) {
                Thread.interrupted();
            }
            own.suspended[--own.depth] = null;
            CURRENT.setVolatile(own, outer);
            if (thread != null && (takeDeferredInterrupt(outer) || interrupted || isStopping())) {
                thread.interrupt();
            }
        }
    }

    private static boolean takeDeferredInterrupt(@Nullable Object outer) {
        return outer instanceof Task<?> task && task.takeDeferredInterrupt();
    }

    // Stages and waits.

    /** Notes that the thread runs a stage's function. A wait in it is the fence that publishes this. */
    final @Nullable Stage<?> enterStage(Stage<?> stage) {
        Stage<?> outer = frame.stage;
        frame.stage = stage;
        stage.runner = this;
        return outer;
    }

    final void leaveStage(Stage<?> stage, @Nullable Stage<?> outer) {
        stage.runner = null;
        frame.stage = outer;
    }

    /** Returns the futures whose work this thread is inside, innermost first. */
    final List<BobbinFuture<?>> unfinishedOnStack() {
        List<BobbinFuture<?>> futures = new ArrayList<>(2);
        for (Object entry : running()) {
            if (entry instanceof Task<?> task) {
                futures.add(task);
            }
        }
        Collections.reverse(futures);
        Stage<?> stage = frame.stage;
        if (stage != null) {
            futures.add(stage);
        }
        return futures;
    }

    final @Nullable Wait currentWait() {
        return wait;
    }

    final void setWait(@Nullable Wait waiting) {
        wait = waiting;
    }

    /**
     * What changes with every task. It is replaced now and then, between tasks, so that it stays in the young generation:
     * storing a task in an old object costs a fence, and old objects share cache lines with strangers.
     */
    private static final class Frame {
        /** The {@link Task} or unwrapped {@code Runnable} whose body is on top of the stack. */
        @Nullable
        Object current;

        /** The tasks below that one. */
        @Nullable
        Object[] suspended = NOTHING_SUSPENDED;

        /** The innermost stage whose function is running. */
        @Nullable
        Stage<?> stage;

        int depth;

        /** How many of the bodies on the stack are parts of another. */
        int attempts;

        int permitsHeld;
        long starts;
        long outermostStart;

        /** Valid for as long as no other body starts. */
        @Nullable
        TimerTrail trail;

        long trailStart;
        final long renewAt;

        Frame(long starts) {
            this.starts = starts;
            this.renewAt = starts + STARTS_PER_FRAME;
        }
    }
}
