package dev.bobbin.runtime.engine;

import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Phase;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.timer.Timeout;
import dev.bobbin.runtime.timer.Timer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pool's tasks that are not yet due. The timer's lock guards the fields, so arming and cancelling each take one lock,
 * and a task is either armed before the pool stops scheduling, and is found then, or is refused.
 *
 * <p>In a rush, tasks wait in the timer's intake, take no lock, and are counted only as it closes. So whoever reads the
 * counts, stops the pool or comes near the bound closes it first.
 */
final class Scheduler {
    private final Engine engine;
    private final Timer timer;
    private final Set<Series> series = new HashSet<>();
    private int pending;
    private long cancelled;
    private boolean stopped;

    Scheduler(Engine engine) {
        this.engine = engine;
        this.timer = engine.host.timer;
    }

    long now() {
        return timer.now();
    }

    long deadlineOf(Due due) {
        return timer.deadlineOf(due);
    }

    boolean sharesTimerWith(Scheduler other) {
        return timer == other.timer;
    }

    /** Arms a one-off task, or throws the pool's refusal. */
    void schedule(DelayedTask<?> task, long delayNanos) {
        task.bind(engine.site, false);
        if (engine.admission.needsExtras()) {
            CallExtras extras = new CallExtras(engine, task, engine.observers());
            task.attach(extras);
            try {
                extras.captureCaller();
            } catch (Throwable e) {
                task.fail(Outcome.FAILED, e, false);
                return;
            }
        }
        task.admit(Phase.SCHEDULED);
        if (timer.tryList(task.due(), delayNanos)) {
            engine.host.keeper.ensurePresent();
        } else {
            task.admit(Phase.NEW);
            armOrRefuse(task.due(), delayNanos);
        }
    }

    private void armOrRefuse(Due due, long delayNanos) {
        String obstacle;
        synchronized (timer) {
            obstacle = obstacle();
            if (obstacle == null) {
                if (delayNanos > 0) {
                    timer.armAfter(due, delayNanos);
                } else {
                    timer.skip(due, timer.now());
                }
                enter(due);
            }
        }
        refuseIf(obstacle, due.task);
        afterArming(due, delayNanos <= 0);
    }

    /** Arms the first run of a series, or throws the pool's refusal. */
    void accept(Due run, long deadline, Series of) {
        refuseIf(armRun(run, deadline, of, true), run.task);
    }

    /** Arms a later run of a series, whatever the bound. Returns false if the pool has stopped scheduling. */
    boolean proceed(Due run, long deadline, Series of) {
        return armRun(run, deadline, of, false) == null;
    }

    private @Nullable String armRun(Due run, long deadline, Series of, boolean bounded) {
        boolean overdue = deadline <= timer.now();
        synchronized (timer) {
            String obstacle = bounded || stopped ? obstacle() : null;
            if (obstacle != null) {
                return obstacle;
            }
            if (overdue) {
                timer.skip(run, deadline);
            } else {
                timer.arm(run, deadline);
            }
            enter(run);
            series.add(of);
            of.armed(run);
        }
        afterArming(run, overdue);
        return null;
    }

    /** Returns why no more may be scheduled, or null. */
    private @Nullable String obstacle() {
        if (stopped) {
            return "it is shut down";
        }
        int capacity = engine.spec().scheduleCapacity();
        if (pending >= capacity - Timer.MOST_LISTED) {
            timer.closeIntake();
        }
        // Tasks that fall due are queued whatever the bound, so it also has to limit how far they overfill the pool.
        boolean full = pending >= capacity || engine.places.isFull(capacity);
        return full ? "it has reached its scheduleCapacity of " + capacity : null;
    }

    /**
     * Returns whether a whole intake of tasks would fit. Called without the lock: while the intake stays open, {@link
     * #obstacle} keeps that much room free, and the second helping covers a task that is armed as it opens.
     */
    boolean hasRoomToSpare() {
        int capacity = engine.spec().scheduleCapacity();
        return !stopped && pending < capacity - 2 * Timer.MOST_LISTED && !engine.places.isFull(capacity);
    }

    /** Counts a task as it leaves the intake. Returns false if it has been cancelled. */
    boolean takeOver(Task<?> task) {
        boolean wanted = !task.hasLeftQueue();
        if (wanted) {
            pending++;
        } else {
            cancelled++;
        }
        return wanted;
    }

    private void refuseIf(@Nullable String obstacle, Task<?> task) {
        if (obstacle != null) {
            engine.admission.refuse(task, engine.refusal(task, obstacle, null));
        }
    }

    private void enter(Due due) {
        due.task.admit(Phase.SCHEDULED);
        pending++;
    }

    private void afterArming(Due due, boolean overdue) {
        if (overdue) {
            fire(due);
        }
        engine.host.keeper.ensurePresent();
    }

    /** Queues a task that has fallen due, even in a full or shut-down pool. Runs no user code. */
    void fire(Due due) {
        Task<?> task = due.task;
        long now = timer.now();
        long confirmed = ((Due.Holder) task).confirm(now);
        if (task.extras() instanceof CallExtras extras) {
            extras.startWaiting();
        }
        synchronized (timer) {
            if (confirmed > now && !task.hasLeftQueue()) {
                timer.arm(due, confirmed);
                return;
            }
            if (!task.release(Phase.SCHEDULED)) {
                return;
            }
            // In this order, so that the pool is never seen without the task.
            engine.places.force();
            pending--;
        }
        engine.queue.add(task);
        if (engine.spec().threadFactory().isPresent()) {
            engine.host.relay(engine.workers::signal);
        } else {
            engine.workers.signal();
        }
    }

    /** Releases a task that was cancelled before it fell due. */
    void withdrawn(Task<?> task) {
        Due due = ((Due.Holder) task).due();
        if (due.isListed()) {
            return;
        }
        synchronized (timer) {
            if (timer.disarm(due)) {
                pending--;
                cancelled++;
            }
        }
    }

    void forget(Series ended) {
        synchronized (timer) {
            series.remove(ended);
        }
    }

    /** Refuses to schedule from now on. */
    void stop() {
        synchronized (timer) {
            stopped = true;
            timer.closeIntake();
        }
    }

    void cancelPeriodic() {
        List<Series> all;
        synchronized (timer) {
            all = new ArrayList<>(series);
        }
        for (Series each : all) {
            each.cancel(false);
        }
    }

    void cancelAll() {
        cancelPeriodic();
        if (pending() == 0) {
            return;
        }
        for (Timeout timeout : timer.armed()) {
            if (timeout instanceof Due due && due.scheduler == this) {
                due.task.withdraw(Outcome.CANCELLED, "The pool was closed before the task fell due.");
            }
        }
    }

    int pending() {
        synchronized (timer) {
            timer.closeIntake();
            return pending;
        }
    }

    /** Returns how many tasks were cancelled before they fell due. Each is a submission and an outcome. */
    long cancelled() {
        synchronized (timer) {
            timer.closeIntake();
            return cancelled;
        }
    }
}
