package dev.bobbin.stress;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits that touch nothing of the runtime's, so that they cannot rescue a task that it has stranded. */
public final class Patience {
    /** So long that only a fault can take it, however loaded the machine. */
    public static final Duration LIMIT = Duration.ofSeconds(Long.getLong("stress.patience", 30));

    private static final long SPIN_NANOS = 50_000;

    private Patience() {}

    /** Returns false if the condition did not come true within {@link #LIMIT}. Keeps the thread's interrupt. */
    public static boolean await(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            long waited = System.nanoTime() - start;
            if (waited > LIMIT.toNanos()) {
                return condition.getAsBoolean();
            }
            if (waited > SPIN_NANOS) {
                LockSupport.parkNanos(waited / 8);
            }
        }
        return true;
    }

    /** Keeps the processor for this long, to shift one side of a race by less than a sleep could. */
    public static void spin(long nanos) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < nanos) {}
    }
}
