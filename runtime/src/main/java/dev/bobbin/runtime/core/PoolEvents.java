package dev.bobbin.runtime.core;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.TaskEvent;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.failure.PoolFailures;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.timer.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the listeners what happens in one pool. What a listener throws is reported as a failure of its own. */
public final class PoolEvents {
    private final String name;
    private final Listeners listeners;
    private final PoolFailures failures;
    private final Timer timer;
    private final List<Alarm> raised = new ArrayList<>(0);

    @SuppressWarnings("NullAway.Init") // Set as soon as the pool has been assembled.
    private ThreadPool pool;

    public PoolEvents(String name, Listeners listeners, PoolFailures failures, Timer timer) {
        this.name = name;
        this.listeners = listeners;
        this.failures = failures;
        this.timer = timer;
    }

    /** Gives the pool that the events are about, which cannot be made before its parts. */
    public void setPool(ThreadPool pool) {
        this.pool = pool;
    }

    public ThreadPool pool() {
        return pool;
    }

    public Listeners.Snapshot listeners() {
        return listeners.snapshot();
    }

    public long now() {
        return timer.now();
    }

    public void beforeTask(Listeners.Snapshot audience, Task<?> task, long waitNanos) {
        announceTask(true, audience, task, waitNanos, 0, null);
    }

    public void afterTask(
            Listeners.Snapshot audience, Task<?> task, long waitNanos, long runNanos, @Nullable Throwable failure) {
        announceTask(false, audience, task, waitNanos, runNanos, failure);
    }

    public void rejected(String task) {
        if (hasListeners()) {
            announce("PoolListener.onRejection", listener -> listener.onRejection(pool, task));
        }
    }

    public void terminated() {
        if (hasListeners()) {
            announce("PoolListener.onTermination", listener -> listener.onTermination(pool));
        }
    }

    public void alarm(Alarm alarm) {
        note(alarm);
        if (hasListeners()) {
            announce("PoolListener.onAlarm", listener -> listener.onAlarm(alarm));
        }
    }

    /** Returns the alarms that have yet to recover. */
    public synchronized List<Alarm> raisedAlarms() {
        return List.copyOf(raised);
    }

    private synchronized void note(Alarm alarm) {
        if (!alarm.recovered()) {
            raised.add(alarm);
            return;
        }
        for (int i = 0; i < raised.size(); i++) {
            if (raised.get(i).kind() == alarm.kind() && raised.get(i).tasks().equals(alarm.tasks())) {
                raised.remove(i);
                return;
            }
        }
    }

    public boolean hasListeners() {
        return !listeners().all().isEmpty();
    }

    /** Calls a hook of every listener. */
    public void announce(String hook, Consumer<PoolListener> call) {
        for (PoolListener listener : listeners().all()) {
            try {
                call.accept(listener);
            } catch (Throwable e) {
                failures.report(hook, e, null);
            }
        }
    }

    private void announceTask(
            boolean before,
            Listeners.Snapshot audience,
            Task<?> task,
            long waitNanos,
            long runNanos,
            @Nullable Throwable failure) {
        List<PoolListener> all = audience.ofTasks();
        if (all.isEmpty()) {
            return;
        }
        boolean timed = audience.timed();
        TaskEvent event = new TaskEvent(name, task.taskName(), timed ? waitNanos : 0, timed ? runNanos : 0, failure);
        for (int i = 0; i < all.size(); i++) {
            try {
                if (before) {
                    all.get(i).beforeTask(event);
                } else {
                    all.get(i).afterTask(event);
                }
            } catch (Throwable e) {
                failures.report(before ? "PoolListener.beforeTask" : "PoolListener.afterTask", e, null);
            }
        }
    }
}
