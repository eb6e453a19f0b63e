package dev.bobbin.runtime.rig;

import static dev.bobbin.runtime.rig.Await.until;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** A body that stays in its thread until it is released or interrupted. Any number of threads may run it. */
public final class Hold implements Runnable {
    private final CountDownLatch released = new CountDownLatch(1);
    private final Queue<Thread> entered = new ConcurrentLinkedQueue<>();
    private final AtomicInteger interrupts = new AtomicInteger();
    private final boolean deaf;

    Hold(boolean deaf) {
        this.deaf = deaf;
    }

    /** Leaves the flag set after an interrupt, as well-behaved code does. */
    @Override
    public void run() {
        entered.add(Thread.currentThread());
        boolean interrupted = false;
        do {
            try {
                released.await();
                break;
            } catch (InterruptedException e) {
                interrupted = true;
                interrupts.incrementAndGet();
            }
        } while (deaf);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Holds, and then returns {@code value}. */
    public <T> T then(T value) {
        run();
        return value;
    }

    public void release() {
        released.countDown();
    }

    public void awaitEntered(int times) {
        until(() -> entered.size() >= times);
    }

    public void awaitInterrupted(int times) {
        until(() -> interrupts.get() >= times);
    }

    public int interrupts() {
        return interrupts.get();
    }

    /** Returns the thread of each run so far. */
    public List<Thread> threads() {
        return List.copyOf(entered);
    }
}
