package dev.bobbin.runtime.worker;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.queue.PauseGate;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.task.Wait;
import dev.bobbin.runtime.thread.VirtualThreads;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs the queued tasks that a pool's own workers are waiting for, when no worker is free to. Each waiter has one {@link
 * Turn}, and so at most one spare thread, which runs nothing but what that waiter needs.
 */
final class SpareThreads implements Worker.Lending {
    /** How long a spare thread stays for its worker's next wait. */
    private static final long LINGER_NANOS = 1_000_000_000;

    /** Interned now: a literal becomes an object at its first use, which is on a full heap. */
    private static final String NO_MEMORY =
            "There is no memory for a thread to run the task that is waited for.".intern();

    private final TaskEnvironment pool;
    private final WorkerCallbacks callbacks;
    private final WorkerThreads threads;
    private final IdleWorkers idle;
    private final CrossPoolWaits crossPoolWaits;
    private final PauseGate gate;

    /** The turns that are free and have wanted tasks, oldest first. */
    private final Set<Turn> ready = new LinkedHashSet<>();

    /** The tasks that spare threads have been given, so that several waiters for one task start one thread. */
    private final Set<Task<?>> errands = new HashSet<>();

    private volatile boolean anyReady;

    SpareThreads(
            TaskEnvironment pool,
            WorkerCallbacks callbacks,
            WorkerThreads threads,
            IdleWorkers idle,
            CrossPoolWaits crossPoolWaits,
            PauseGate gate) {
        this.crossPoolWaits = crossPoolWaits;
        this.pool = pool;
        this.callbacks = callbacks;
        this.threads = threads;
        this.idle = idle;
        this.gate = gate;
    }

    @Override
    public void offer(Worker waiter, Wait waiting, Task<?> task) {
        synchronized (this) {
            Turn turn = waiter.turn;
            if (turn == null) {
                turn = new Turn(waiter.spareDepth);
                waiter.turn = turn;
            }
            // After the write above, which is what has the waiter come to clear this.
            if (waiting.isOver()) {
                return;
            }
            turn.waiting = waiting;
            turn.wanted.add(task);
            markReady(turn);
        }
        lendIfSaturated();
    }

    @Override
    public void waitBegan() {
        crossPoolWaits.passOnIfAllWait();
    }

    @Override
    public synchronized void waitEnded(Worker waiter) {
        Turn turn = requireNonNull(waiter.turn);
        turn.waiting = null;
        turn.wanted.clear();
        ready.remove(turn);
        anyReady = !ready.isEmpty();
    }

    /** Called whenever the pool may have lost its last free worker, or have been resumed. */
    void lendIfSaturated() {
        while (anyReady && !gate.isClosed() && !idle.hasFreeWorker(threads.startFailure() == null)) {
            Turn turn = assignErrand();
            if (turn != null) {
                startOrWake(turn);
            }
        }
    }

    /** Gives the oldest ready turn a task. Returns that turn, or null if it had nothing left that is queued. */
    private synchronized @Nullable Turn assignErrand() {
        Iterator<Turn> oldestFirst = ready.iterator();
        if (!oldestFirst.hasNext()) {
            return null;
        }
        Turn turn = oldestFirst.next();
        if (turn.waiting == null || turn.waiting.isOver()) {
            // A race is won, say. The worker is waking, and a task started now would run beside it.
            turn.wanted.clear();
        }
        Task<?> task;
        while ((task = turn.wanted.peek()) != null && !errands.add(task)) {
            turn.wanted.remove(task);
        }
        oldestFirst.remove();
        anyReady = !ready.isEmpty();
        if (task == null) {
            return null;
        }
        turn.wanted.remove(task);
        turn.errand = task;
        return turn;
    }

    private void startOrWake(Turn turn) {
        boolean start;
        synchronized (this) {
            start = !turn.hasSpare;
            turn.hasSpare = true;
        }
        if (!start) {
            LockSupport.unpark(turn.spareThread);
        } else if (turn.depth >= Worker.MAX_DEPTH) {
            giveUp(
                    turn,
                    "Tasks that wait for tasks of their own pool are nested " + Worker.MAX_DEPTH + " deep, which is"
                            + " the limit, and no worker is free. Return the future, or chain on it, instead of waiting for it.");
        } else {
            try {
                Spare spare = new Spare(turn);
                threads.register(spare);
                Throwable failure = threads.start(spare, spare);
                if (failure != null) {
                    giveUp(
                            turn,
                            "No worker is free to run the task that is waited for, and no thread could be"
                                    + " started: " + failure);
                }
            } catch (VirtualMachineError e) {
                giveUp(turn, NO_MEMORY);
            }
        }
    }

    private void giveUp(Turn turn, String reason) {
        Wait waiting;
        synchronized (this) {
            waiting = turn.waiting;
            turn.hasSpare = false;
            turn.wanted.clear();
        }
        if (waiting != null) {
            waiting.fail(reason);
        }
        endErrand(turn, true);
    }

    private void endErrand(Turn turn, boolean abandoned) {
        synchronized (this) {
            if (abandoned) {
                errands.remove(turn.errand);
            }
            turn.errand = null;
            markReady(turn);
        }
        LockSupport.unpark(turn.returning);
    }

    private void markReady(Turn turn) {
        if (turn.errand == null && !turn.wanted.isEmpty()) {
            ready.add(turn);
            anyReady = true;
        }
    }

    /** Fails the wait of a spare thread that its factory let die before it had run. */
    void neverRan(Worker worker, Throwable why) {
        if (worker instanceof Spare spare) {
            giveUp(spare.lent, "No worker is free to run the task that is waited for: " + why.getMessage());
        }
    }

    private final class Spare extends Worker implements Runnable {
        private final Turn lent;

        Spare(Turn lent) {
            super(Role.SPARE, pool, SpareThreads.this);
            this.lent = lent;
            spareDepth = lent.depth + 1;
        }

        @Override
        public void run() {
            if (!claim()) {
                return;
            }
            lent.spareThread = Thread.currentThread();
            ClassLoader loader = Thread.currentThread().getContextClassLoader();
            try {
                attachThread();
                for (Task<?> task = awaitErrand(); task != null; task = awaitErrand()) {
                    runErrand(task);
                    restoreLoader(thread(), loader);
                }
            } catch (VirtualMachineError e) {
                giveUp(lent, NO_MEMORY);
            } finally {
                detachThread();
                threads.deregister(this);
                callbacks.workerExited();
            }
        }

        private void runErrand(Task<?> task) {
            Wait lender;
            synchronized (SpareThreads.this) {
                lender = lent.waiting;
            }
            if (lender != null) {
                lender.stopLeading();
            }
            callbacks.onTombstone();
            resetInterrupt();
            if (!runQueued(task)) {
                bodyStarting();
            }
            awaitTurn();
            endErrand(lent, false);
            lendIfSaturated();
        }

        /** From now on the task's state keeps other turns from it, and it may be queued again. */
        @Override
        protected void bodyStarting() {
            synchronized (SpareThreads.this) {
                errands.remove(lent.errand);
            }
        }

        /** Returns null when this thread has given the turn up. */
        private @Nullable Task<?> awaitErrand() {
            long start = System.nanoTime();
            threads.setSpareIdle(this, lent.errand == null);
            while (lent.errand == null) {
                // A virtual thread costs less than a wake-up, and its pool promises a fresh one for each task.
                boolean lingers = !threads.isClosing() && !VirtualThreads.isCurrent();
                long left = lingers ? LINGER_NANOS - (System.nanoTime() - start) : 0;
                if (left <= 0 && tryLeave()) {
                    return null;
                }
                Thread.interrupted();
                LockSupport.parkNanos(this, left);
            }
            threads.setSpareIdle(this, false);
            return lent.errand;
        }

        private boolean tryLeave() {
            synchronized (SpareThreads.this) {
                lent.hasSpare = lent.errand != null;
                return !lent.hasSpare;
            }
        }
    }
}
