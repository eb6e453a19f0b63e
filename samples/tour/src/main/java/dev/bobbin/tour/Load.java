package dev.bobbin.tour;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Pools with more to do than threads to do it. */
final class Load {
    private Load() {}

    static void count(Lab lab) throws Exception {
        int threads = Runtime.getRuntime().availableProcessors();
        int tasks = lab.scaled(10_000_000);
        for (PoolSpec spec : List.of(PoolSpec.fixed("fixed", threads), PoolSpec.workStealing("work-stealing"))) {
            ThreadPool pool = lab.pool(spec.queueCapacity(Integer.MAX_VALUE));
            AtomicInteger counter = new AtomicInteger();
            for (int i = 0; i < tasks; i++) {
                var unused = pool.submit(counter::incrementAndGet);
            }
            lab.awaitIdle();
            lab.say(pool.name() + ": submitted " + tasks + ", counted " + counter);
        }
    }

    static void fullPool(Lab lab) throws InterruptedException {
        lab.say("Five threads, all held, and a queue of 1,000.");
        PoolListener listener = new PoolListener() {
            @Override
            public void onTermination(ThreadPool pool) {
                if (pool.name().equals("full")) {
                    lab.say("In the termination hook: " + pool.state());
                }
            }
        };
        ThreadPool pool = lab.pool(
                Bobbin.builder().listener(listener),
                PoolSpec.fixed("full", 5).queueCapacity(1_000).policy(Policy.CALLER_RUNS));
        Thread caller = Thread.currentThread();
        CountDownLatch held = new CountDownLatch(5);
        Semaphore release = new Semaphore(0);
        for (int i = 1; i <= 1_006; i++) {
            int number = i;
            pool.execute(() -> {
                if (Thread.currentThread().equals(caller)) {
                    lab.say("Task " + number + " runs on the caller: " + pool.state());
                } else {
                    held.countDown();
                    release.acquireUninterruptibly();
                }
            });
        }
        held.await();

        pool.shutdown();
        lab.say("After shutdown, terminated in 50 ms is " + pool.awaitTermination(50, MILLISECONDS) + ": "
                + pool.state());
        lab.say("After shutdownNow, which returns " + pool.shutdownNow().size() + " tasks: " + pool.state());
        release.release(5);
        lab.say("With the workers let go, terminated is " + pool.awaitTermination(1, MINUTES) + ": " + pool.state());
    }

    static void fastProducer(Lab lab) {
        lab.say("200,000 tasks of 1 kB each arrive at a default pool, whose workers are all held.");
        ThreadPool pool = lab.pool(PoolSpec.io("default"));
        CompletableFuture<Integer> release = new CompletableFuture<>();
        int accepted = 0;
        for (int i = 0; i < 200_000; i++) {
            byte[] payload = new byte[1_000];
            try {
                pool.execute(() -> payload[release.join()]++);
                accepted++;
            } catch (RejectedExecutionException rejection) {
                // The pool counts it.
            }
        }
        lab.say("Accepted " + accepted + ", which hold " + accepted / 1_000 + " MB; rejected "
                + pool.stats().rejected());
        release.complete(0);
    }

    static void selfJoin(Lab lab) {
        lab.say("Each of four workers submits a task to its own pool and joins it.");
        ThreadPool pool = lab.pool(PoolSpec.fixed("joining", 4));
        CyclicBarrier allBusy = new CyclicBarrier(4);
        List<CompletableFuture<Integer>> squares = IntStream.rangeClosed(1, 4)
                .mapToObj(n -> pool.submit(() -> {
                    allBusy.await();
                    return pool.submit(() -> n * n).join();
                }))
                .toList();
        lab.say("All finish: " + Futures.all(squares).join());
    }
}
