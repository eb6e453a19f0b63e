package dev.bobbin.stress.property;

import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.TaskEvent;
import dev.bobbin.pool.ThreadPool;
import java.util.concurrent.atomic.AtomicInteger;

/** A listener that counts what it hears and often throws, and a propagator whose context is the task being sent. */
final class Hooks implements PoolListener, ContextPropagator<Probe> {
    private static final ThreadLocal<Probe> CONTEXT = new ThreadLocal<>();

    final AtomicInteger before = new AtomicInteger();
    final AtomicInteger after = new AtomicInteger();
    final AtomicInteger rejections = new AtomicInteger();
    final AtomicInteger terminations = new AtomicInteger();

    @Override
    public Probe capture() {
        return CONTEXT.get();
    }

    @Override
    public Scope attach(Probe context) {
        Probe outer = CONTEXT.get();
        CONTEXT.set(context);
        return () -> CONTEXT.set(outer);
    }

    @Override
    public void beforeTask(TaskEvent event) {
        countAndMaybeThrow(before);
    }

    @Override
    public void afterTask(TaskEvent event) {
        countAndMaybeThrow(after);
    }

    @Override
    public void onRejection(ThreadPool pool, String task) {
        countAndMaybeThrow(rejections);
    }

    @Override
    public void onTermination(ThreadPool pool) {
        if (pool.name().equals(Trial.POOL)) {
            countAndMaybeThrow(terminations);
        }
    }

    private static void countAndMaybeThrow(AtomicInteger count) {
        if (count.getAndIncrement() % 3 == 0) {
            throw new Planned(null);
        }
    }
}
