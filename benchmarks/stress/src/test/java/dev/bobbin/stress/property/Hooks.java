package dev.bobbin.stress.property;

import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.TaskEvent;
import dev.bobbin.pool.ThreadPool;
import java.util.concurrent.atomic.AtomicInteger;

/** A listener that counts what it hears, and a propagator whose context is the task being sent. Both often throw. */
final class Hooks implements PoolListener, ContextPropagator<Hooks.Captured> {
    private static final ThreadLocal<Probe> CONTEXT = new ThreadLocal<>();

    final AtomicInteger before = new AtomicInteger();
    final AtomicInteger after = new AtomicInteger();
    final AtomicInteger rejections = new AtomicInteger();
    final AtomicInteger terminations = new AtomicInteger();

    private final AtomicInteger closes = new AtomicInteger();

    /**
     * Only a probe's first capture is for its own run. Its sender's context is captured and attached again if it has to
     * publish another task's result, as when it discards that one, and a trap that sprang there would fail nothing.
     */
    record Captured(Probe probe, boolean first) {}

    @Override
    public Captured capture() {
        Probe context = current();
        if (context != null) {
            context.reach(Probe.Trap.CAPTURE);
        }
        return new Captured(context, context != null && context.captured.compareAndSet(false, true));
    }

    @Override
    public Scope attach(Captured context) {
        if (context.first()) {
            context.probe().reach(Probe.Trap.ATTACH);
        }
        Scope scope = enter(context.probe());
        return () -> {
            scope.close();
            int count = closes.incrementAndGet();
            if (count % 16 == 0) {
                Planned.raise(null, count);
            }
        };
    }

    /** As {@link #capture}, for the test's own use: it never throws. */
    static Probe current() {
        return CONTEXT.get();
    }

    /** As {@link #attach}, for the test's own use: it never throws. */
    static Scope enter(Probe context) {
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
        int before = count.getAndIncrement();
        if (before % 3 == 0) {
            Planned.raise(null, before / 3);
        }
    }
}
