package dev.bobbin.runtime.management;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.BreakerEvent;
import dev.bobbin.pool.LimitEvent;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.RetryEvent;
import dev.bobbin.pool.TaskEvent;
import dev.bobbin.pool.ThreadPool;
import java.util.ArrayDeque;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** Writes tasks, rejections, alarms, retries, waits for limits and breakers' changes to Flight Recorder. */
public final class FlightEvents implements PoolListener {
    /** A stack, because a thread may run one task inside another. */
    private static final ThreadLocal<ArrayDeque<TaskRan>> RUNNING = ThreadLocal.withInitial(() -> new ArrayDeque<>(2));

    private FlightEvents() {}

    /** Returns the listener as the interface, so that verifying the caller does not load this class. */
    public static PoolListener listener() {
        return new FlightEvents();
    }

    @Override
    public boolean wantsTimes() {
        return true;
    }

    @Override
    public void beforeTask(TaskEvent task) {
        TaskRan event = new TaskRan();
        RUNNING.get().push(event);
        event.begin();
    }

    @Override
    public void afterTask(TaskEvent task) {
        TaskRan event = RUNNING.get().pop();
        event.end();
        if (event.shouldCommit()) {
            Throwable failure = task.failure();
            event.pool = task.pool();
            event.task = task.task();
            event.waited = task.waitNanos();
            event.failure = failure == null ? null : failure.getClass();
            event.commit();
        }
    }

    @Override
    public void onRejection(ThreadPool pool, String task) {
        TaskRejected event = new TaskRejected();
        event.pool = pool.name();
        event.task = task;
        event.commit();
    }

    @Override
    public void onAlarm(Alarm alarm) {
        AlarmChanged event = new AlarmChanged();
        event.pool = alarm.pool();
        event.kind = alarm.kind().name();
        event.recovered = alarm.recovered();
        event.message = alarm.message();
        event.commit();
    }

    @Override
    public void onRetry(RetryEvent retry) {
        Retried event = new Retried();
        event.attempt = retry.attempt();
        event.delay = retry.delayNanos();
        event.failure = retry.failure().getClass();
        event.commitFor(retry.pool(), retry.task());
    }

    @Override
    public void onLimitWait(LimitEvent wait) {
        WaitedForLimit event = new WaitedForLimit();
        event.waited = wait.waitNanos();
        event.commitFor(wait.pool(), wait.task());
    }

    @Override
    public void onBreakerChange(BreakerEvent change) {
        BreakerChanged event = new BreakerChanged();
        event.state = change.state().name();
        event.commitFor(change.pool(), change.task());
    }

    @Name("dev.bobbin.Task")
    @Label("Task")
    @Description("A task's body, from its start to its end")
    @Category("Bobbin")
    @StackTrace(false)
    static final class TaskRan extends Event {
        @Label("Pool")
        @Nullable
        String pool;

        @Label("Task")
        @Nullable
        String task;

        @Label("Waited")
        @Timespan
        long waited;

        @Label("Failure")
        @Nullable
        Class<?> failure;
    }

    @Name("dev.bobbin.Refusal")
    @Label("Refusal")
    @Description("A pool rejected a task")
    @Category("Bobbin")
    static final class TaskRejected extends Event {
        @Label("Pool")
        @Nullable
        String pool;

        @Label("Task")
        @Nullable
        String task;
    }

    @Name("dev.bobbin.Alarm")
    @Label("Alarm")
    @Description("An alarm was raised, or has recovered")
    @Category("Bobbin")
    @StackTrace(false)
    static final class AlarmChanged extends Event {
        @Label("Pool")
        @Nullable
        String pool;

        @Label("Kind")
        @Nullable
        String kind;

        @Label("Recovered")
        boolean recovered;

        @Label("Message")
        @Nullable
        String message;
    }

    @Category("Bobbin")
    @StackTrace(false)
    abstract static class MethodEvent extends Event {
        @Label("Pool")
        @Nullable
        String pool;

        @Label("Task")
        @Nullable
        String task;

        final void commitFor(String pool, String task) {
            this.pool = pool;
            this.task = task;
            commit();
        }
    }

    @Name("dev.bobbin.Retry")
    @Label("Retry")
    @Description("An attempt failed, and another will follow")
    static final class Retried extends MethodEvent {
        @Label("Attempt")
        int attempt;

        @Label("Delay")
        @Timespan
        long delay;

        @Label("Failure")
        @Nullable
        Class<?> failure;
    }

    @Name("dev.bobbin.LimitWait")
    @Label("Limit Wait")
    @Description("An attempt started after waiting for its limit")
    static final class WaitedForLimit extends MethodEvent {
        @Label("Waited")
        @Timespan
        long waited;
    }

    @Name("dev.bobbin.Breaker")
    @Label("Circuit Breaker")
    @Description("A circuit breaker changed its state")
    static final class BreakerChanged extends MethodEvent {
        @Label("State")
        @Nullable
        String state;
    }
}
