package dev.bobbin.testing.schedules;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.Jobs;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Stands in for the generated schedule of a class {@code Reports}. */
final class TestJobs {
    private final Jobs jobs = new Jobs(this);

    /** The body of a scheduled method, which may return a stage or a future. */
    interface Job {
        Object run() throws Throwable;
    }

    TestJobs fixedRate(ThreadPool pool, String method, Duration initialDelay, Duration period, Job job) {
        return add(declare(pool, method).fixedRate(period).initialDelay(initialDelay), job);
    }

    TestJobs fixedDelay(ThreadPool pool, String method, Duration initialDelay, Duration delay, Job job) {
        return add(declare(pool, method).fixedDelay(delay).initialDelay(initialDelay), job);
    }

    TestJobs cron(ThreadPool pool, String method, Duration initialDelay, String expression, String zone, Job job) {
        return add(declare(pool, method).cron(expression).zone(zone).initialDelay(initialDelay), job);
    }

    /** Returns a stage that takes this long. A run that waited for a plain future would block the test's only thread. */
    static CompletionStage<Void> taking(ThreadPool pool, long time, TimeUnit unit) {
        CompletableFuture<Void> stage = new CompletableFuture<>();
        pool.schedule(() -> stage.complete(null), time, unit);
        return stage;
    }

    void start() {
        jobs.start();
    }

    void close() {
        jobs.close();
    }

    private static RouteBuilder declare(ThreadPool pool, String method) {
        return new RouteBuilder(pool, "", "Reports", method);
    }

    private TestJobs add(RouteBuilder method, Job job) {
        Dispatcher dispatcher = new Dispatcher() {
            @Override
            protected Object run(int id, long m, long n, Object a, Object b, Object c) throws Throwable {
                Object result = job.run();
                if (result instanceof CompletionStage) {
                    return result;
                }
                if (result instanceof Future<?> future) {
                    await(future);
                }
                return null;
            }
        };
        jobs.add(method.returnsStage().to(dispatcher, 0));
        return this;
    }
}
