package dev.bobbin.runtime.group;

import dev.bobbin.runtime.core.DrainGate;
import dev.bobbin.runtime.core.SharedServices;
import dev.bobbin.runtime.core.TaskAborter;
import dev.bobbin.runtime.durable.DurableStore;
import dev.bobbin.runtime.executor.PoolParts;
import dev.bobbin.runtime.method.MethodRegistry;
import dev.bobbin.runtime.task.DueCallbacks;
import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.thread.Threads;
import dev.bobbin.runtime.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The one stop sequence, and the exit hook that runs it. The package's overview has the steps. For idle pools it links no
 * lambda, each of which would add milliseconds to a short program.
 */
final class GroupShutdown implements Runnable {
    /** How long interrupted tasks get to end before their threads are left behind. */
    private static final long GRACE_NANOS = 1_000_000_000;

    private enum Scope {
        POOL,
        BOBBIN,
        JVM
    }

    private final List<PoolParts> all;
    private final SharedServices shared;
    private final MethodRegistry methods;
    private final Chores chores;
    private final long drainNanos;
    private final AtomicBoolean closing = new AtomicBoolean();
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Thread hook;

    /** The threads that are in {@link #closeAll}, each with the tasks that it is inside. */
    private final Map<Thread, List<Task<?>>> closers = new ConcurrentHashMap<>();

    /** The threads that are in {@link #closePool}. */
    private final Map<Thread, PoolParts> poolClosers = new ConcurrentHashMap<>();

    GroupShutdown(List<PoolParts> all, SharedServices shared, MethodRegistry methods, Chores chores, long drainNanos) {
        this.all = all;
        this.shared = shared;
        this.methods = methods;
        this.chores = chores;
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

    /** The exit hook. A class of its own, or a lambda, would slow start-up. */
    @Override
    public void run() {
        shared.log().jvmIsExiting();
        // Not closed: a worker that is exiting stays blocked.
        Quiescence quiescence = quiescence(all, drainNanos, true);
        shared.drainGate().beginExit(quiescence.deadline());
        stop(Scope.JVM, all, quiescence);
        chores.reportTheRest();
    }

    boolean awaitIdle(long nanos) {
        DueCallbacks.runPostponed();
        try (Quiescence quiescence = quiescence(all, nanos, false)) {
            return quiescence.await(Quiescence.Goal.QUIET);
        }
    }

    void closePool(PoolParts pool) {
        DueCallbacks.runPostponed();
        boolean outermost = poolClosers.putIfAbsent(Thread.currentThread(), pool) == null;
        try (Quiescence quiescence = quiescence(List.of(pool), drainNanos, true)) {
            stop(Scope.POOL, List.of(pool), quiescence);
        } finally {
            if (outermost) {
                poolClosers.remove(Thread.currentThread());
            }
        }
    }

    void closeAll() {
        DueCallbacks.runPostponed();
        Thread caller = Thread.currentThread();
        if (closers.putIfAbsent(caller, HeldWork.runningIn(RunContext.ofCallingThread())) != null) {
            // This is a handler or a callback that the close itself is running.
            return;
        }
        try (Quiescence quiescence = quiescence(all, drainNanos, true)) {
            if (closing.compareAndSet(false, true)) {
                closeFirst(quiescence);
            } else {
                awaitFirst();
            }
        } finally {
            closers.remove(caller);
        }
    }

    private Quiescence quiescence(List<PoolParts> pools, long limitNanos, boolean timePasses) {
        HeldCallbacks callbacks = new HeldCallbacks(pools, all, poolClosers, methods);
        return new Quiescence(pools, new HeldWork(pools, methods, closers, callbacks), shared, limitNanos, timePasses);
    }

    private void closeFirst(Quiescence quiescence) {
        try {
            shared.drainGate().beginClose();
            stop(Scope.BOBBIN, all, quiescence);
            chores.reportTheRest();
            removeHook();
        } finally {
            closed.countDown();
        }
    }

    private void awaitFirst() {
        boolean interrupted = false;
        while (closed.getCount() > 0) {
            try {
                closed.await();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void stop(Scope scope, List<PoolParts> pools, Quiescence quiescence) {
        DurableStore durable = scope == Scope.POOL ? null : shared.durableStore();
        if (durable != null) {
            durable.beforeDrain();
        }
        boolean drained = drain(scope, pools, quiescence);
        List<PoolParts> unfinished = new ArrayList<>();
        for (PoolParts pool : pools) {
            // A quiet pool could yet be given a task. Only at exit does it stay open, for the other hooks.
            if (!drained && (scope != Scope.JVM || !quiescence.isQuiet(pool))) {
                unfinished.add(pool);
                pool.shutdown().freeze();
            }
        }
        for (PoolParts pool : pools) {
            if (unfinished.contains(pool)) {
                pool.shutdown().abort(new TaskAborter.Disposal(true));
                continue;
            }
            if (scope != Scope.JVM) {
                pool.shutdown().shutdown();
            }
            pool.shutdown().cancelTimers(scope == Scope.JVM);
            pool.shutdown().giveUp(quiescence.stuckCalls(pool));
        }
        for (PoolParts pool : unfinished) {
            pool.shutdown().resume();
        }
        List<Thread> threads = threadsOf(scope == Scope.JVM ? unfinished : pools, false);
        if (scope == Scope.BOBBIN) {
            stopServices(threads);
        }
        Threads.join(threads, GRACE_NANOS);
        if (durable != null) {
            durable.afterDrain(scope == Scope.JVM);
        }
    }

    /** Returns false at the deadline. */
    private boolean drain(Scope scope, List<PoolParts> pools, Quiescence quiescence) {
        DrainGate gate = shared.drainGate();
        for (PoolParts pool : pools) {
            if (scope == Scope.POOL) {
                pool.shutdown().shutdown();
            }
            pool.upkeep().refreshContexts();
        }
        for (PoolParts pool : pools) {
            pool.shutdown().beginDrain();
        }
        if (scope != Scope.POOL) {
            if (!quiescence.await(Quiescence.Goal.EARLIER_WORK)) {
                return false;
            }
            gate.advanceTo(DrainGate.Phase.OPEN_TO_OWN_WORK);
            if (scope == Scope.BOBBIN) {
                for (PoolParts pool : pools) {
                    pool.shutdown().turnAwayOutsiders();
                }
            }
        }
        if (!quiescence.await(scope == Scope.POOL ? Quiescence.Goal.QUIET : Quiescence.Goal.OUTSIDERS_WORK)) {
            return false;
        }
        if (scope != Scope.POOL) {
            gate.advanceTo(DrainGate.Phase.NO_TIMERS);
            // These may be waiting for a timer that they have set. What starts from now on cannot set one.
            if (!quiescence.awaitStarted(scope == Scope.JVM)) {
                return false;
            }
        }
        for (PoolParts pool : pools) {
            pool.shutdown().cancelTimers(scope == Scope.JVM);
        }
        if (scope == Scope.JVM) {
            return quiescence.await(Quiescence.Goal.TIMERS_WORK);
        }
        if (!quiescence.await(Quiescence.Goal.QUIET)) {
            return false;
        }
        for (PoolParts pool : pools) {
            pool.shutdown().shutdown();
            pool.shutdown().cancelTimers(false);
        }
        if (!quiescence.await(Quiescence.Goal.EMPTY)) {
            return false;
        }
        if (scope == Scope.POOL) {
            return true;
        }
        gate.advanceTo(DrainGate.Phase.CLOSED);
        // Re-check: an attempt that ran on its caller may have taken a permit for the next just before.
        return quiescence.await(Quiescence.Goal.EMPTY);
    }

    /** Ends the timer and the housekeeper, and adds their threads to those to wait for. */
    private void stopServices(List<Thread> threads) {
        Thread timer = shared.mode().timer().stop();
        if (timer != null) {
            threads.add(timer);
        }
        List<Thread> blocked = threadsOf(all, true);
        Thread housekeeper = shared.housekeeper().stopAfter(blocked);
        if (housekeeper != null && blocked.isEmpty()) {
            threads.add(housekeeper);
        }
    }

    private static List<Thread> threadsOf(List<PoolParts> pools, boolean blockedInClose) {
        List<Thread> threads = new ArrayList<>();
        for (PoolParts pool : pools) {
            for (Worker worker : pool.workers().started()) {
                if (worker.isBlockedInClose() == blockedInClose) {
                    threads.add(worker.thread());
                }
            }
            if (!blockedInClose) {
                threads.addAll(pool.workers().exiting());
            }
        }
        return threads;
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
}
