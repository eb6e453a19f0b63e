package dev.bobbin.runtime.failure;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The steps that an error of the JVM has interrupted, and that must still happen: publishing a decided result, queueing
 * an accepted task. Deferring one allocates nothing. The housekeeper has them tried again until they succeed.
 */
public final class Recovery implements Runnable {
    private static final int MAX_STEPS = 256;
    private static final long PAUSE_NANOS = 10_000_000;

    private final @Nullable Step[] steps = new Step[MAX_STEPS];
    private final @Nullable Object[] arguments = new Object[MAX_STEPS];
    private int size;

    /** The steps in the arrays, and those being tried. */
    private volatile int unfinished;

    /** Something that can be done again, however far it got. */
    public interface Step {
        void retry(Object argument);
    }

    /** Leaves a step for later. With too many left already, the caller keeps trying instead, which slows it down. */
    public void defer(Step step, Object argument) {
        while (!tryAdd(step, argument)) {
            LockSupport.parkNanos(PAUSE_NANOS);
            try {
                step.retry(argument);
                return;
            } catch (OutOfMemoryError stillFull) {
                // The heap will have room, or the list will.
            }
        }
    }

    public boolean hasWork() {
        return unfinished > 0;
    }

    /** Tries the deferred steps. If one fails again, it is kept, and its error is thrown. */
    public void retryAll() {
        while (true) {
            Step step;
            Object argument;
            synchronized (this) {
                if (size == 0) {
                    return;
                }
                step = requireNonNull(steps[--size]);
                argument = requireNonNull(arguments[size]);
                steps[size] = null;
                arguments[size] = null;
            }
            try {
                step.retry(argument);
            } catch (VirtualMachineError e) {
                defer(step, argument);
                throw e;
            } finally {
                countDown();
            }
        }
    }

    @Override
    public void run() {
        try {
            retryAll();
        } catch (VirtualMachineError notYet) {
            // The housekeeper comes back.
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only written under the lock.
    private synchronized boolean tryAdd(Step step, Object argument) {
        if (size == MAX_STEPS) {
            return false;
        }
        steps[size] = step;
        arguments[size++] = argument;
        unfinished++;
        return true;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only written under the lock.
    private synchronized void countDown() {
        unfinished--;
    }
}
