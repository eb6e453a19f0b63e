package dev.bobbin.tour;

import dev.bobbin.Policy;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Futures;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** What becomes of failures, and of the pool that has them. */
final class Failures {
    private Failures() {}

    static void oneOfTen(Lab lab) throws Exception {
        ThreadPool pool = lab.pool(PoolSpec.single("ten")
                .failureHandler(failure ->
                        lab.say("The handler hears: " + failure.cause().getMessage())));
        Set<String> threads = ConcurrentHashMap.newKeySet();
        List<Runnable> tasks = IntStream.rangeClosed(1, 10)
                .<Runnable>mapToObj(number -> () -> {
                    threads.add(Thread.currentThread().getName());
                    if (number == 5) {
                        throw new IllegalStateException("task 5 throws");
                    }
                })
                .toList();

        tasks.forEach(pool::execute);
        lab.awaitIdle();
        lab.say("Through execute, " + pool.stats().ended() + " tasks ran on " + threads);

        List<CompletableFuture<String>> outcomes = tasks.stream()
                .map(task -> pool.submit(task, "ok").exceptionally(e -> "FAILED"))
                .toList();
        lab.say("Through submit: " + Futures.all(outcomes).join());
    }

    static void everyTask(Lab lab) {
        lab.say("There is no handler, so the log on standard error gets a few failures and a count of the rest.");
        AtomicInteger threads = new AtomicInteger();
        ThreadFactory named = new NamedThreadFactory("throwing");
        ThreadPool pool =
                lab.pool(PoolSpec.single("throwing").policy(Policy.BLOCK).threadFactory(worker -> {
                    threads.incrementAndGet();
                    return named.newThread(worker);
                }));
        RuntimeException failure = new IllegalStateException("thrown on purpose");
        failure.setStackTrace(new StackTraceElement[0]);

        for (int i = 0; i < lab.scaled(100_000); i++) {
            pool.execute(() -> {
                throw failure;
            });
        }
        pool.close();
        lab.say("Failures: " + pool.stats().failed() + ". Threads ever started: " + threads + ".");
    }

    static void threadFactory(Lab lab) {
        AtomicInteger failuresLeft = new AtomicInteger(3);
        ThreadFactory named = new NamedThreadFactory("recovered");
        ThreadPool pool = lab.pool(PoolSpec.single("flaky").threadFactory(worker -> {
            if (failuresLeft.getAndDecrement() > 0) {
                throw new IllegalStateException("no thread to be had");
            }
            return named.newThread(worker);
        }));

        for (int i = 1; i <= 5; i++) {
            try {
                lab.say("Task " + i + " runs on "
                        + pool.submit(Thread::currentThread).join().getName());
            } catch (RejectedExecutionException rejection) {
                lab.say("Task " + i + " is rejected: " + rejection.getCause());
            }
        }
        PoolStats stats = pool.stats();
        lab.say("Submitted " + stats.submitted() + ", rejected " + stats.rejected() + ", done " + stats.succeeded());
    }
}
