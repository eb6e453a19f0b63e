package dev.bobbin.runtime.core;

import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.thread.ServiceThreads;
import dev.bobbin.runtime.timer.Timer;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may still submit while a Bobbin drains, and sorts what is accepted then into {@link Cohort}s, so that the
 * drain can tell it from the earlier work. Earlier work, and whatever it submits, has no cohort.
 */
public final class DrainGate {
    /** In the order in which a drain passes through them. */
    public enum Phase {
        RUNNING,

        /** Earlier work remains, so every call is accepted: it may be one that this work is waiting for. */
        OPEN_TO_ALL,

        /** The calls that came meanwhile remain. They may go on calling, and set timers. */
        OPEN_TO_OWN_WORK,

        /** Only what timers have started remains, and no more can be set. */
        NO_TIMERS,
        /** A close is about to stop the timer. Whatever it has not waited for must not come to wait for that. */
        CLOSED
    }

    private final Timer timer;
    private final Cohort outsiders = new Cohort();
    private final Cohort timers = new Cohort();

    /** What the application's own exit hooks schedule. The drain neither waits for it nor cancels it. */
    private final Cohort afterExit = new Cohort();

    /** The permits that tasks with a cohort hold. It rises after one is taken, and falls before one is released. */
    private final AtomicLong laterPermits = new AtomicLong();

    private volatile Phase phase = Phase.RUNNING;
    private volatile boolean closing;

    /** When the exit hook gives up, on the timer's clock; negative until the JVM exits. */
    private volatile long exitDeadline = -1;

    public DrainGate(Timer timer) {
        this.timer = timer;
    }

    public void beginClose() {
        closing = true;
        advanceTo(Phase.OPEN_TO_ALL);
    }

    public void beginExit(long deadline) {
        exitDeadline = deadline;
        advanceTo(Phase.OPEN_TO_ALL);
    }

    public synchronized void advanceTo(Phase next) {
        phase = isPast(next) ? phase : next;
    }

    public boolean isDraining() {
        return phase != Phase.RUNNING;
    }

    public boolean isClosed() {
        return phase == Phase.CLOSED;
    }

    public boolean isExiting() {
        return exitDeadline >= 0;
    }

    public boolean rejectsCall(TaskEnvironment pool) {
        return closing && isPast(Phase.OPEN_TO_OWN_WORK) && ownContext(pool) == null;
    }

    public boolean rejectsTimer(TaskEnvironment pool, boolean periodic) {
        if (!isDraining() || outlivesDrain(cohortOfTimer(pool))) {
            return false;
        }
        return periodic || isPast(Phase.NO_TIMERS) || rejectsCall(pool);
    }

    /** Returns the cohort of a call from this thread. A new one, if the caller is to {@link #awaitCall wait for it}. */
    public @Nullable Cohort cohortOfCall(TaskEnvironment pool) {
        if (!isDraining()) {
            return null;
        }
        RunContext own = ownContext(pool);
        if (own != null) {
            return (Cohort) own.tag();
        }
        return !isPast(Phase.OPEN_TO_OWN_WORK) ? outsiders : ServiceThreads.isCurrent() ? afterExit : new Cohort();
    }

    /**
     * Once the exit hook has drained, only the caller's own hook keeps the JVM up, so it has to see the call end. The
     * phase is a re-check: the drain may have looked at the outsiders just before this call entered them.
     */
    public void awaitCall(Cohort cohort, TaskEnvironment pool) {
        boolean unseen = cohort != outsiders || isPast(Phase.NO_TIMERS);
        if (isExiting() && unseen && ownContext(pool) == null && !ServiceThreads.isCurrent()) {
            cohort.await(exitDeadline - timer.now());
        }
    }

    /** Returns the cohort of a timer that this thread sets during a drain. */
    public Cohort cohortOfTimer(TaskEnvironment pool) {
        RunContext own = ownContext(pool);
        return isExiting() && !closing && (own == null || outlivesDrain((Cohort) own.tag())) ? afterExit : timers;
    }

    public boolean outlivesDrain(@Nullable Cohort cohort) {
        return cohort != null && cohort != outsiders && cohort != timers;
    }

    public Cohort outsiders() {
        return outsiders;
    }

    public Cohort timers() {
        return timers;
    }

    public void countLaterPermit(int change) {
        laterPermits.addAndGet(change);
    }

    public long laterPermits() {
        return laterPermits.get();
    }

    private boolean isPast(Phase start) {
        return phase.compareTo(start) >= 0;
    }

    /** Returns the calling thread's context, if it is working for this Bobbin. */
    private static @Nullable RunContext ownContext(TaskEnvironment pool) {
        RunContext context = RunContext.ofCallingThread();
        return context != null && context.environment().isOfSameBobbinAs(pool) ? context : null;
    }
}
