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
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A pool's tasks that are not yet due. The timer's lock guards the fields, so arming and cancelling each take one lock,
 * and a task is either armed before the pool stops scheduling, and is found then, or is refused.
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
        long now = timer.now();
        accept(task.due(), Timer.after(now, delayNanos), delayNanos <= 0, null);
    }

    /** Arms the first run of a series, or throws the pool's refusal. */
    void accept(Due run, long deadline, Series of) {
        accept(run, deadline, deadline <= timer.now(), of);
    }

    private void accept(Due due, long deadline, boolean overdue, @Nullable Series of) {
        int capacity = engine.spec().scheduleCapacity();
        // Tasks that fall due are queued whatever the bound, so it also has to limit how far they overfill the pool.
        boolean overfull = engine.places.isFull(capacity);
        String obstacle = null;
        synchronized (timer) {
            if (stopped) {
                obstacle = "it is shut down";
            } else if (pending >= capacity || overfull) {
                obstacle = "it has reached its scheduleCapacity of " + capacity;
            } else {
                arm(due, deadline, overdue, of);
            }
        }
        if (obstacle != null) {
            Task<?> task = due.task;
            RejectedExecutionException refusal = engine.refusal(task, obstacle, null);
            task.withdraw(Outcome.REJECTED, "The task was refused.");
            engine.announceRefusal(task.taskName());
            throw refusal;
        }
        afterArming(due, overdue);
    }

    /** Arms a later run of a series, whatever the bound. Returns false if the pool has stopped scheduling. */
    boolean proceed(Due run, long deadline, Series of) {
        boolean overdue = deadline <= timer.now();
        synchronized (timer) {
            if (stopped) {
                return false;
            }
            arm(run, deadline, overdue, of);
        }
        afterArming(run, overdue);
        return true;
    }

    private void arm(Due due, long deadline, boolean overdue, @Nullable Series of) {
        if (overdue) {
            timer.skip(due, deadline);
        } else {
            timer.arm(due, deadline);
        }
        due.task.admit(Phase.SCHEDULED);
        pending++;
        if (of != null) {
            series.add(of);
            of.armed(due);
        }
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
        synchronized (timer) {
            timer.disarm(((Due.Holder) task).due());
            pending--;
            cancelled++;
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
            return pending;
        }
    }

    /** Returns how many tasks were cancelled before they fell due. Each is a submission and an outcome. */
    long cancelled() {
        synchronized (timer) {
            return cancelled;
        }
    }
}
