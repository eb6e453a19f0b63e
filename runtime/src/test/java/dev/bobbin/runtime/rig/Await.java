package dev.bobbin.runtime.rig;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.ref.Reference;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits that end as soon as their condition holds. The limit only turns a hang into a failure. */
public final class Await {
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    private Await() {}

    public static void until(BooleanSupplier condition) {
        long start = System.nanoTime();
        for (long nap = 20_000; !condition.getAsBoolean(); nap = Math.min(2 * nap, 5_000_000)) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("The condition did not come true within " + PATIENCE);
            }
            LockSupport.parkNanos(nap);
        }
    }

    /** Waits without reading the future, so that a failure in it stays unread. */
    public static void untilDone(Future<?> future) {
        until(future::isDone);
    }

    public static void untilCollected(Reference<?> reference) {
        until(() -> {
            System.gc();
            return reference.refersTo(null);
        });
    }

    public static void untilTerminated(ExecutorService executor) throws InterruptedException {
        assertWithMessage("%s has terminated", executor)
                .that(executor.awaitTermination(PATIENCE.toNanos(), NANOSECONDS))
                .isTrue();
    }

    public static <T> T resultOf(Future<T> future) {
        try {
            return future.get(PATIENCE.toNanos(), NANOSECONDS);
        } catch (InterruptedException | ExecutionException | TimeoutException e) {
            throw new AssertionError("The future did not succeed", e);
        }
    }

    public static Throwable failureOf(Future<?> future) {
        return assertThrows(ExecutionException.class, () -> future.get(PATIENCE.toNanos(), NANOSECONDS))
                .getCause();
    }
}
