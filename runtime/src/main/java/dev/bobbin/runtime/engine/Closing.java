package dev.bobbin.runtime.engine;

import dev.bobbin.runtime.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The three ways to stop: closing a pool, closing the Bobbin, and the JVM's exit. Each drains, bars the door, and drains
 * again for the tasks that slipped in between; and abandons what is left at the deadline.
 */
final class Closing implements Runnable {
    /** How long interrupted tasks get to end before their threads are left behind. */
    private static final long GRACE_NANOS = 1_000_000_000;

    private final Host host;
    private final long drainNanos;
    private final AtomicReference<@Nullable Thread> closer = new AtomicReference<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private volatile @Nullable Thread hook;
    private volatile boolean exiting;

    Closing(Host host, long drainNanos) {
        this.host = host;
        this.drainNanos = drainNanos;
    }

    void installHook(ThreadFactory threads) {
        Thread thread = threads.newThread(this);
        try {
            Runtime.getRuntime().addShutdownHook(thread);
            hook = thread;
        } catch (IllegalStateException alreadyExiting) {
            run();
        }
    }

    boolean isExiting() {
        return exiting;
    }

    /** The exit hook. It refuses no call while it drains: whoever makes one may be another hook, finishing its work. */
    @Override
    public void run() {
        exiting = true;
        host.log.jvmIsExiting();
        List<Engine> pools = host.pools();
        Drain drain = new Drain(host, host.engines(), drainNanos);
        stopSchedules(pools);
        drain.awaitQuiet();
        for (Engine pool : pools) {
            pool.lifecycle.handOverToCallers();
        }
        stopSchedules(pools);
        finish(drain, pools);
        reportTheRest();
    }

    boolean awaitIdle(long nanos) {
        Worker self = excuseCaller();
        try {
            return new Drain(host, host.engines(), nanos).awaitQuiet();
        } finally {
            recall(self);
        }
    }

    void closePool(Engine pool) {
        Worker self = pool.isOwnWorker() ? excuseCaller() : null;
        try {
            List<Engine> pools = List.of(pool);
            Drain drain = new Drain(host, pools, drainNanos);
            pool.lifecycle.shutdown();
            stopSchedules(pools);
            finish(drain, pools);
            Drain.join(threadsOf(pools, false), GRACE_NANOS);
        } finally {
            recall(self);
        }
    }

    void closeAll() {
        Worker self = excuseCaller();
        try {
            if (closer.compareAndSet(null, Thread.currentThread())) {
                closeFirst();
            } else if (closer.get() != Thread.currentThread()) {
                // Otherwise this is a handler or a callback that the close itself is running.
                closed.join();
            }
        } finally {
            recall(self);
        }
    }

    private void closeFirst() {
        try {
            List<Engine> pools = host.pools();
            List<Engine> all = host.engines();
            Drain drain = new Drain(host, all, drainNanos);
            for (Engine pool : pools) {
                pool.lifecycle.guard();
            }
            stopSchedules(pools);
            drain.awaitQuiet();
            for (Engine engine : all) {
                engine.lifecycle.shutdown();
            }
            finish(drain, all);
            endThreads(all);
            reportTheRest();
            removeHook();
        } finally {
            closed.complete(true);
        }
    }

    private static void stopSchedules(List<Engine> pools) {
        for (Engine pool : pools) {
            pool.scheduler().cancelAll();
            pool.lifecycle.resume();
        }
    }

    private static void finish(Drain drain, List<Engine> engines) {
        boolean drained = drain.awaitEmpty();
        for (Engine engine : engines) {
            if (drained || engine.isQuiet()) {
                new Leftovers(engine, true).giveUpBehindExcusedWorkers();
            } else {
                engine.lifecycle.abandon();
            }
        }
    }

    private void endThreads(List<Engine> engines) {
        List<Thread> threads = threadsOf(engines, false);
        List<Thread> closers = threadsOf(engines, true);
        Thread timer = host.timer.stop();
        if (timer != null) {
            threads.add(timer);
        }
        Thread keeper = host.keeper.stopAfter(closers);
        if (keeper != null && closers.isEmpty()) {
            threads.add(keeper);
        }
        Drain.join(threads, GRACE_NANOS);
    }

    private static List<Thread> threadsOf(List<Engine> engines, boolean excused) {
        List<Thread> threads = new ArrayList<>();
        for (Engine engine : engines) {
            for (Worker worker : engine.workers.started()) {
                if (worker.isExcused() == excused) {
                    threads.add(worker.thread());
                }
            }
            if (!excused) {
                threads.addAll(engine.workers.leaving());
            }
        }
        return threads;
    }

    private void reportTheRest() {
        host.unread.reportAll();
        host.log.flush(true);
    }

    private void removeHook() {
        Thread installed = hook;
        hook = null;
        try {
            if (installed != null) {
                Runtime.getRuntime().removeShutdownHook(installed);
            }
        } catch (IllegalStateException alreadyExiting) {
            // The hook is running or about to, and finds nothing left to do.
        }
    }

    /** Returns the calling worker, if this call is what excused it. */
    private @Nullable Worker excuseCaller() {
        Worker worker = host.callingWorker();
        if (worker == null || worker.isExcused()) {
            return null;
        }
        worker.setExcused(true);
        return worker;
    }

    private static void recall(@Nullable Worker worker) {
        if (worker != null) {
            worker.setExcused(false);
        }
    }
}
