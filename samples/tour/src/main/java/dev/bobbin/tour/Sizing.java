package dev.bobbin.tour;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;

/** When threads come and go. */
final class Sizing {
    private Sizing() {}

    static void queueFirst(Lab lab) {
        lab.say("Core 2, maximum 5, queue 10. A 10 s task arrives every second.");
        ThreadPool pool =
                lab.pool(PoolSpec.io("jdk").threads(2, 5).queueCapacity(10).growth(Growth.QUEUE_FIRST));
        lab.startClock(10);
        lab.note(figures(pool));
        try {
            // A little short of 10 s, so that a task has ended by the time the tenth after it arrives.
            feed(lab, pool, lab.taking(9.8));
        } catch (RejectedExecutionException rejection) {
            lab.note("task " + pool.stats().submitted() + " is rejected: " + figures(pool));
        }
        pool.shutdownNow();
    }

    static void eager(Lab lab) throws Exception {
        lab.say("The same, but eager and blocking, with core threads that end after 5 idle seconds.");
        lab.startClock(15);
        ThreadPool pool = lab.pool(PoolSpec.io("eager")
                .threads(2, 5)
                .queueCapacity(10)
                .policy(Policy.BLOCK)
                .keepAlive(lab.real(5))
                .coreThreadsTimeOut(true));
        feed(lab, pool, lab.taking(10));
        lab.awaitIdle();
        lab.note(figures(pool));
        while (pool.stats().threads() > 0) {
            lab.taking(0.1).run();
        }
        lab.note(figures(pool));
    }

    static void tomcat(Lab lab) throws Exception {
        lab.say("Core 2, prestarted; maximum 5, queue 5; a caller waits up to 1,050 ms for room.");
        lab.say("Ten 1 s tasks arrive, then ten instant ones.");
        ThreadPool pool = lab.pool(PoolSpec.io("tomcat")
                .threads(2, 5)
                .queueCapacity(5)
                .prestart(true)
                .policy(Policy.BLOCK)
                .blockTimeout(Duration.ofMillis(1_050)));
        lab.startClock(1);
        lab.note(figures(pool));
        for (int i = 0; i < 20; i++) {
            try {
                pool.execute(lab.taking(i < 10 ? 1 : 0));
            } catch (RejectedExecutionException rejection) {
                lab.note("task " + (i + 1) + " is rejected");
            }
        }
        lab.awaitIdle();
        lab.note(figures(pool) + ", rejected " + pool.stats().rejected());
    }

    /** Sends twenty tasks, one a second, and notes each that starts a thread. */
    private static void feed(Lab lab, ThreadPool pool, Runnable task) {
        for (int number = 1; number <= 20; number++) {
            lab.waitUntil(number);
            int before = pool.stats().threads();
            pool.execute(task);
            PoolStats after = pool.stats();
            if (after.threads() > before) {
                lab.note("task " + number + " starts thread " + after.threads());
            }
        }
    }

    private static String figures(ThreadPool pool) {
        PoolStats stats = pool.stats();
        return "threads " + stats.threads() + ", active " + stats.active() + ", queued " + stats.queued() + ", done "
                + stats.succeeded();
    }
}
