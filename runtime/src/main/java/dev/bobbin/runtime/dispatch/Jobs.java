package dev.bobbin.runtime.dispatch;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.method.JobSpec;
import dev.bobbin.runtime.method.MethodEntry;
import dev.bobbin.runtime.schedule.Job;
import dev.bobbin.runtime.schedule.PeriodicJob;
import dev.bobbin.runtime.schedule.Trigger;
import dev.bobbin.runtime.schedule.Triggers;
import dev.bobbin.runtime.task.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code @Scheduled} methods of one service. They go on after a failure, and none overlaps itself.
 *
 * <p>An injector may make a new schedule each time that it is asked, though the service is one. So the schedules of one
 * service on one Bobbin act as one: the first to start runs the jobs, and closing any of them stops those. They find
 * each other through the entry of their first job.
 */
public final class Jobs implements AutoCloseable {
    private final List<Route> routes = new ArrayList<>();
    private final List<RouteJob> running = new ArrayList<>();
    private final List<DurableRoute> durable = new ArrayList<>();

    /** What stops each durable job that has begun. */
    private final List<Runnable> stored = new ArrayList<>();

    private final Object service;
    private @Nullable MethodEntry first;
    private boolean started;
    private boolean closed;

    /** Creates a set without jobs. */
    public Jobs(Object service) {
        this.service = service;
    }

    /** Adds a job, whose route was given a timing. */
    public synchronized Jobs add(Route job) {
        requireNonNull(job.method().spec().job(), "timing");
        first = first == null ? job.method() : first;
        routes.add(job);
        return this;
    }

    /** Adds a {@code @Durable} job. */
    public synchronized Jobs add(DurableRoute job) {
        first = first == null ? job.local().method() : first;
        durable.add(job);
        return this;
    }

    /** Begins the jobs, all or none. Does nothing if they have been started or closed. */
    public synchronized void start() {
        if (started || closed) {
            return;
        }
        // Under the test kit a first run happens inside this loop, and may itself call start or close.
        started = true;
        if (first == null || !first.claim(service, this)) {
            return;
        }
        try {
            List<Route> local = new ArrayList<>(routes);
            for (DurableRoute job : durable) {
                Runnable stop = job.schedule();
                if (stop == null) {
                    local.add(job.local());
                } else {
                    stored.add(stop);
                }
            }
            for (int i = 0; i < local.size() && !closed; i++) {
                RouteJob job = new RouteJob(local.get(i));
                running.add(job);
                job.start();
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
    public void close() {
        Object other;
        synchronized (this) {
            cancel();
            other = closed || first == null ? null : first.scheduleOf(service);
            closed = true;
        }
        // Outside the lock, so that two schedules never wait for each other.
        if (other instanceof Jobs jobs) {
            jobs.close();
        }
    }

    private void cancel() {
        for (RouteJob job : running) {
            job.cancel();
        }
        running.clear();
        for (Runnable stop : stored) {
            stop.run();
        }
        stored.clear();
        if (first != null) {
            first.release(service, this);
        }
    }

    /** One method's job, which follows the method's settings. */
    private static final class RouteJob implements Job, Runnable {
        private final Route route;
        private final PeriodicJob periodic;
        private JobSpec timing;

        RouteJob(Route route) {
            this.route = route;
            timing = currentTiming();
            periodic = new PeriodicJob(route.pool().scheduler(), this, PeriodicJob.Kind.ANNOTATED, triggerOf(timing));
        }

        void start() {
            periodic.start();
            route.method().addListener(this);
            // Re-check: the settings may have changed meanwhile.
            run();
        }

        void cancel() {
            route.method().removeListener(this);
            periodic.cancel(false);
        }

        /** Follows a change of the settings. */
        @Override
        public synchronized void run() {
            JobSpec next = currentTiming();
            if (periodic.isDone()) {
                route.method().removeListener(this);
            } else if (!next.equals(timing)) {
                timing = next;
                periodic.retime(triggerOf(next));
            }
        }

        @Override
        public String name() {
            return route.method().id().displayName();
        }

        @Override
        public MethodEntry entry() {
            return route.method();
        }

        @Override
        public Task<?> newRun() {
            return route.newRun();
        }

        @Override
        public void prepare(ConditionalCall run) {
            route.guardRun(run);
        }

        private JobSpec currentTiming() {
            return requireNonNull(route.method().spec().job());
        }

        private @Nullable Trigger triggerOf(JobSpec job) {
            return job.enabled() ? Triggers.of(job, route.pool().shared().mode().wallClock()) : null;
        }
    }
}
