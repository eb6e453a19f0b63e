package dev.bobbin.runtime.management;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolListener;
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

/** Writes tasks, refusals and alarms to Flight Recorder. */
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
        TaskRefused event = new TaskRefused();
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
    @Description("A pool refused a task")
    @Category("Bobbin")
    static final class TaskRefused extends Event {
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
}
