package dev.bobbin.runtime.engine;

import dev.bobbin.pool.FailureHandler;
import dev.bobbin.runtime.driver.Driver;
import dev.bobbin.runtime.task.Runner;
import dev.bobbin.runtime.task.Stage;
import dev.bobbin.runtime.task.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Does the workers' job for a {@link Driver}, on whichever thread asks. One task may run inside another, which stands
 * for running beside it, so a pool still has no more tasks under way than it may have threads.
 */
final class Driving implements Driver.Controls {
    /** A task that submits its successor would otherwise nest until the stack overflowed. */
    private static final int DEEPEST = 64;

    private final Host host;
    private final Engine relay;

    /** The pool of each task that is under way. Guarded by this object's monitor. */
    private final List<Engine> underWay = new ArrayList<>();

    Driving(Host host, Engine relay) {
        this.host = host;
        this.relay = relay;
    }

    @Override
    public boolean runNextTask() {
        for (Engine engine : host.engines()) {
            if (run(engine, take(engine, DEEPEST))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void runTasksBehind(Future<?> future) {
        Stage.visitSources(future);
    }

    @Override
    public long fireDueTimers() {
        long next;
        do {
            next = host.timer.fireDue();
        } while (run(relay, take(relay, Integer.MAX_VALUE)));
        return next;
    }

    @Override
    public void reportUnread() {
        host.unread.reportAll();
    }

    @Override
    public void copyLoggedFailuresTo(FailureHandler handler) {
        host.log.copyFailuresTo(handler);
    }

    /** Runs a task that someone waits for, or the one at the head of its queue. Returns false if neither may start. */
    boolean runTowards(Engine engine, Task<?> task) {
        return run(engine, overtake(engine) ? task : take(engine, Integer.MAX_VALUE));
    }

    /**
     * Queues the next call with a key. The driver may run it as soon as it is told, on this very thread, which has yet
     * to publish the result of the call before. So it is told only after that.
     */
    static void queueAfter(Engine engine, Task<?> before, Task<?> next) {
        if (before.isDetached()) {
            engine.admission.enqueue(next);
        } else {
            engine.queue.add(next);
            Stage.observe(before, (value, failure) -> engine.workers.signalIfWorkWaits());
        }
    }

    synchronized boolean isRunningTask() {
        return !underWay.isEmpty();
    }

    /**
     * A waiting task gets what it waits for first, since an unrelated task run on top of it could wait for it in turn.
     * Only a free single thread keeps its order, because there the order can be relied on.
     */
    private synchronized boolean overtake(Engine engine) {
        boolean overtakes = isRunningTask()
                && !engine.gate.isClosed()
                && (engine.spec().maxThreads() > 1 || underWay.contains(engine));
        if (overtakes) {
            underWay.add(engine);
        }
        return overtakes;
    }

    private synchronized @Nullable Object take(Engine engine, int deepest) {
        if (underWay.size() >= deepest
                || Collections.frequency(underWay, engine) >= engine.spec().maxThreads()) {
            return null;
        }
        Object entry;
        do {
            entry = engine.queue.poll();
        } while (entry instanceof Task<?> task && task.hasLeftQueue());
        if (entry != null) {
            underWay.add(engine);
        }
        return entry;
    }

    private boolean run(Engine engine, @Nullable Object entry) {
        if (entry == null) {
            return false;
        }
        // As on a worker, the task neither finds its caller's interrupt nor leaves one behind.
        boolean interrupted = Thread.interrupted();
        try {
            Runner.runDriven(engine, entry);
        } finally {
            Thread.interrupted();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            synchronized (this) {
                underWay.remove(engine);
            }
        }
        engine.lifecycle.tryTerminate();
        return true;
    }
}
