package dev.bobbin.runtime.rig;

import dev.bobbin.pool.NamedThreadFactory;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** A thread factory that counts its threads, and can be made to fail. */
public final class FlakyThreads implements ThreadFactory {
    /** The ways in which a thread can fail to come about. */
    public enum Fault {
        THROWS,
        RETURNS_NULL,
        CANNOT_START
    }

    private final ThreadFactory sound = new NamedThreadFactory("flaky");
    private final AtomicInteger made = new AtomicInteger();
    private volatile Fault fault;

    public void fail(Fault how) {
        fault = how;
    }

    public void recover() {
        fault = null;
    }

    public int made() {
        return made.get();
    }

    @Override
    public Thread newThread(Runnable task) {
        Fault how = fault;
        if (how == null) {
            made.incrementAndGet();
            return sound.newThread(task);
        }
        return switch (how) {
            case THROWS -> throw new IllegalStateException("no threads today");
            case RETURNS_NULL -> null;
            case CANNOT_START ->
                new Thread(task) {
                    @Override
                    public synchronized void start() {
                        throw new OutOfMemoryError("unable to create native thread");
                    }
                };
        };
    }
}
