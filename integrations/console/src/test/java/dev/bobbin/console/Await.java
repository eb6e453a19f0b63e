package dev.bobbin.console;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Callable;

/** Waits for what has no latch: the state of a database, a browser or another process. */
final class Await {
    private Await() {}

    static void until(String what, Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - start > SECONDS.toNanos(30)) {
                throw new AssertionError("Waited in vain until " + what);
            }
            Thread.sleep(20);
        }
    }
}
