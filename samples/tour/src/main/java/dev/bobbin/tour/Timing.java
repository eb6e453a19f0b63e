package dev.bobbin.tour;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Pausing and periodic work. */
final class Timing {
    private Timing() {}

    static void pause(Lab lab) throws InterruptedException {
        lab.say("One thread, five 1 s tasks, and shutdown() at once.");
        ThreadPool pool = lab.pool(PoolSpec.single("pausing"));
        lab.startClock(5);
        for (int i = 1; i <= 5; i++) {
            String event = "task " + i + " ends";
            pool.execute(() -> {
                lab.taking(1).run();
                lab.note(event);
            });
        }
        pool.shutdown();
        lab.waitUntil(1.5);
        pool.pause();
        lab.note("pause");
        lab.waitUntil(4);
        lab.note("resume");
        pool.resume();
        lab.note("terminated: " + pool.awaitTermination(1, MINUTES));
    }

    static void rateAndDelay(Lab lab) throws Exception {
        lab.say("One thread; a 100 ms body every 100 ms, for a second.");
        ThreadPool pool = lab.pool(PoolSpec.single("periodic"));
        lab.say("At a fixed rate:    " + repeat(lab, pool, 0.1, true));
        lab.say("With a fixed delay: " + repeat(lab, pool, 0.1, false));
    }

    static void slowBody(Lab lab) throws Exception {
        lab.say("Four threads; a 200 ms body at a fixed rate of 100 ms, for a second.");
        lab.say(repeat(lab, lab.pool(PoolSpec.fixed("periodic", 4)), 0.2, true));
    }

    private static String repeat(Lab lab, ThreadPool pool, double bodySeconds, boolean fixedRate) throws Exception {
        AtomicInteger runs = new AtomicInteger();
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger overlaps = new AtomicInteger();
        Runnable body = () -> {
            runs.incrementAndGet();
            overlaps.addAndGet(inside.getAndIncrement());
            lab.taking(bodySeconds).run();
            inside.decrementAndGet();
        };
        lab.startClock(1);
        long period = lab.real(0.1).toNanos();
        Future<?> series = fixedRate
                ? pool.scheduleAtFixedRate(body, 0, period, NANOSECONDS)
                : pool.scheduleWithFixedDelay(body, 0, period, NANOSECONDS);
        lab.waitUntil(1);
        series.cancel(false);
        lab.awaitIdle();
        return runs + " runs, " + overlaps + " overlapping";
    }
}
