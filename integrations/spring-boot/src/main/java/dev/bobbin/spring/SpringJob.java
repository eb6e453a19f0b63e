package dev.bobbin.spring;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.executor.BobbinThreadPool;
import dev.bobbin.runtime.executor.CallServices;
import dev.bobbin.runtime.schedule.Job;
import dev.bobbin.runtime.schedule.PeriodicJob;
import dev.bobbin.runtime.schedule.Trigger;
import dev.bobbin.runtime.task.MethodConfig;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.SchedulingAwareRunnable;

/**
 * A task of Spring's scheduler as one of Bobbin's jobs, and its future. Bobbin's jobs end only by being cancelled, so
 * one whose trigger runs out is cancelled inside, and shows the outcome of its last run outside.
 */
final class SpringJob implements Job, ScheduledFuture<@Nullable Object> {
    private final Runnable body;
    private final Trigger trigger;
    private final MethodConfig config;
    private final PeriodicJob job;
    private final CompletableFuture<@Nullable Object> lastRun = new CompletableFuture<>();

    SpringJob(ThreadPool pool, Runnable task, Runnable decorated, Trigger trigger) {
        CallServices services = BobbinThreadPool.servicesOf(pool);
        this.body = decorated;
        this.trigger = trigger;
        this.config = new MethodConfig(services.environment(), nameOf(task));
        this.job = new PeriodicJob(services.scheduler(), this, PeriodicJob.Kind.ANNOTATED, trigger);
    }

    /** Spring hides a {@code @Scheduled} method in a private class, which shows it only as {@code pkg.Type.method}. */
    static String nameOf(Runnable task) {
        if (task instanceof SchedulingAwareRunnable
                && task.getClass().getName().startsWith("org.springframework.scheduling.")) {
            String text = task.toString();
            if (text.matches("[\\p{L}\\p{N}_$.]+")) {
                return text.substring(text.lastIndexOf('.', text.lastIndexOf('.') - 1) + 1)
                        .replace('$', '.');
            }
        }
        return TaskNames.of(task);
    }

    ScheduledFuture<?> start() {
        job.start();
        return this;
    }

    @Override
    public String name() {
        return config.name();
    }

    @Override
    public Task<?> newRun() {
        Task<@Nullable Void> run = new Task<>() {
            @Override
            public @Nullable Object invoke() {
                run();
                return null;
            }
        };
        run.bind(config, true);
        return run;
    }

    private void run() {
        if (!(trigger instanceof SpringTrigger times)) {
            body.run();
            return;
        }
        Throwable failure = null;
        try {
            times.run(body);
        } catch (Throwable e) {
            failure = e;
            throw e;
        } finally {
            if (times.isOver() && !job.isCancelled()) {
                boolean unused = failure == null ? lastRun.complete(null) : lastRun.completeExceptionally(failure);
                job.cancel(false);
            }
        }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return !lastRun.isDone() && job.cancel(mayInterruptIfRunning);
    }

    @Override
    public boolean isCancelled() {
        return job.isCancelled() && !lastRun.isDone();
    }

    @Override
    public boolean isDone() {
        return job.isDone();
    }

    @Override
    public @Nullable Object get() throws InterruptedException, ExecutionException {
        try {
            return job.get();
        } catch (CancellationException e) {
            return outcomeOr(e);
        }
    }

    @Override
    public @Nullable Object get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return job.get(timeout, unit);
        } catch (CancellationException e) {
            return outcomeOr(e);
        }
    }

    private @Nullable Object outcomeOr(CancellationException cancelled)
            throws InterruptedException, ExecutionException {
        if (!lastRun.isDone()) {
            throw cancelled;
        }
        return lastRun.get();
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return job.getDelay(unit);
    }

    @Override
    public int compareTo(Delayed other) {
        return job.compareTo(other instanceof SpringJob rival ? rival.job : other);
    }
}
