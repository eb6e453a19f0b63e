package dev.bobbin.runtime.dispatch;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Cron;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.engine.Cadence;
import dev.bobbin.runtime.engine.Pool;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The {@code @Scheduled} methods of one service. They go on after a failure, and none overlaps itself. */
public final class Jobs implements AutoCloseable {
    private final List<Plan> plans = new ArrayList<>();
    private final List<Future<?>> running = new ArrayList<>();
    private boolean started;
    private boolean closed;

    /** Creates a set without jobs. */
    public Jobs() {}

    /** A scheduled method. */
    public interface Job {
        /** Calls the method and returns its result. A run lasts until a returned stage or future is complete. */
        @Nullable
        Object run() throws Throwable;
    }

    /** Adds a job that is due every {@code period}. Any number of missed runs are made up by one. */
    public Jobs fixedRate(ThreadPool pool, String task, Duration initialDelay, Duration period, Job job) {
        return add(pool, task, job, new Cadences.FixedRate(Durations.nanos(initialDelay), Durations.nanos(period)));
    }

    /** Adds a job that is due {@code delay} after each run has ended. */
    public Jobs fixedDelay(ThreadPool pool, String task, Duration initialDelay, Duration delay, Job job) {
        return add(pool, task, job, new Cadences.FixedDelay(Durations.nanos(initialDelay), Durations.nanos(delay)));
    }

    /** Adds a job that is due at the times of a cron expression, in {@code zone} or, if that is empty, the system's. */
    public Jobs cron(ThreadPool pool, String task, Duration initialDelay, String expression, String zone, Job job) {
        Cron cron = Cron.parse(expression);
        Clock clock = Pool.of(pool).wallClock();
        return add(pool, task, job, new Cadences.OnCron(cron, clock, Cron.zone(zone), Durations.nanos(initialDelay)));
    }

    /** Begins the jobs, all or none. Does nothing if they have been started or closed. */
    public synchronized void start() {
        if (started || closed) {
            return;
        }
        // Under a test's driver a first run happens inside this loop, and may itself call start or close.
        started = true;
        try {
            for (int i = 0; i < plans.size() && !closed; i++) {
                Plan plan = plans.get(i);
                running.add(plan.pool.repeat(plan.task, () -> rest(plan.job.run()), plan.cadence));
            }
        } catch (RuntimeException | Error e) {
            started = false;
            throw e;
        } finally {
            if (!started || closed) {
                cancel();
            }
        }
    }

    /** Stops the jobs for good. A run that has started is left to end. */
    @Override
    public synchronized void close() {
        closed = true;
        cancel();
    }

    private synchronized Jobs add(ThreadPool pool, String task, Job job, Cadence cadence) {
        plans.add(new Plan(Pool.of(pool), task, job, cadence));
        return this;
    }

    private void cancel() {
        for (Future<?> job : running) {
            job.cancel(false);
        }
        running.clear();
    }

    /** Returns what is left of a run once its method has returned {@code result}. */
    private static @Nullable CompletionStage<?> rest(@Nullable Object result) throws Throwable {
        if (result instanceof CompletionStage<?> stage) {
            return stage;
        }
        if (result instanceof Future<?> future) {
            FutureCall.resultOf(future);
        }
        return null;
    }

    private record Plan(Pool pool, String task, Job job, Cadence cadence) {}
}
