package dev.bobbin.runtime.worker;

import static dev.bobbin.runtime.thread.Cells.CELL;

import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.driver.Driver;
import dev.bobbin.runtime.queue.Gate;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.thread.Cells;
import dev.bobbin.runtime.thread.SpinBudget;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a pool's threads start, wake, spin, park and retire.
 *
 * <p>The invariant: while a task may start, a worker is spinning, or one is on its way, or every allowed worker is
 * busy. A submitter adds its task and then reads the two tokens, {@code SPINNING} and {@code WAKING}; if either is out,
 * it is done. In return, each step by which a worker stops being relied on is followed by a re-check of the queue:
 *
 * <ul>
 *   <li>giving up a token: it takes a task, and signals if more remain;
 *   <li>joining the idle stack: it leaves the stack again if there is work;
 *   <li>retiring: it signals, which starts a successor if need be.
 * </ul>
 *
 * <p>So a burst costs its submitter at most one wake-up, and workers fan out one after another only while a backlog
 * lasts. This object's monitor guards the slow steps. No thread is made, started or unparked under it.
 */
public final class Workers {
    /** 1 while a worker spins on the queue. */
    private static final int SPINNING = Cells.FIRST;

    /** The workers that have been unparked or started, and have yet to look at the queue. */
    private static final int WAKING = Cells.FIRST + Cells.STRIDE;

    private final long[] tokens = Cells.groups(2);
    private final Employer employer;
    private final TaskQueue queue;
    private final Gate gate;
    private final ThreadFactory factory;
    private final @Nullable Driver driver;
    private final boolean threadPerTask;
    private final boolean stealing;
    private final IdleStack idle = new IdleStack();
    private final Roster roster = new Roster();
    private final SpinBudget spinBudget = new SpinBudget();

    private volatile Sizing sizing;

    /** The workers counted against {@link #limit}, which leaves out one-off threads. */
    private volatile int threads;

    private volatile int limit;
    private volatile int standIns;
    private volatile boolean closing;
    private volatile boolean stopping;

    /** Why the latest attempt to start a thread failed; null if it worked. */
    private volatile @Nullable Throwable startFailure;

    private int tunedLimit = Integer.MAX_VALUE;
    private int largest;
    private int oneOffs;
    private int excused;

    public Workers(
            PoolSpec spec,
            Employer employer,
            TaskQueue queue,
            Gate gate,
            ThreadFactory factory,
            @Nullable Driver driver) {
        this.employer = employer;
        this.queue = queue;
        this.gate = gate;
        this.factory = factory;
        this.driver = driver;
        this.threadPerTask = spec.workload() == Workload.VIRTUAL;
        this.stealing = spec.queueOrder() == QueueOrder.WORK_STEALING;
        this.sizing = Sizing.of(spec);
        this.limit = spec.maxThreads();
    }

    // Waking.

    /**
     * Called after adding a task.
     *
     * @return false if a thread could not be started and there is no other, so that nothing will run the waiting tasks
     */
    public boolean signal() {
        return (!threadPerTask && isTokenOut()) || wake(threadPerTask);
    }

    /** As {@link #signal}, for a caller that has added nothing but may have changed who can run what. */
    public boolean signalIfWorkWaits() {
        return isTokenOut() || !hasWork() || wake(false);
    }

    private boolean isTokenOut() {
        return (long) CELL.getVolatile(tokens, WAKING) != 0 || (long) CELL.getVolatile(tokens, SPINNING) != 0;
    }

    private boolean hasWork() {
        return !gate.isClosed() && !queue.isEmpty();
    }

    private boolean wake(boolean evenIfOneIsWaking) {
        if ((idle.isEmpty() && !mayGrow()) || gate.isClosed()) {
            return true;
        }
        if (driver != null) {
            driver.workArrived();
            return true;
        }
        Worker worker;
        boolean fresh;
        synchronized (this) {
            worker = idle.peek();
            fresh = worker == null;
            if ((!evenIfOneIsWaking && isTokenOut()) || (fresh && !mayGrow())) {
                return true;
            }
            // Before the removal, which is what tells the worker that it holds the token.
            CELL.getAndAdd(tokens, WAKING, 1L);
            if (worker == null) {
                worker = hire();
            } else {
                idle.remove(worker);
            }
        }
        if (fresh) {
            return start(worker) || threads > standIns;
        }
        LockSupport.unpark(worker.thread());
        return true;
    }

    /** Gives up the {@code WAKING} token. */
    void arrived() {
        CELL.getAndAdd(tokens, WAKING, -1L);
    }

    // Starting.

    private boolean mayGrow() {
        int count = threads;
        if (count >= limit) {
            return false;
        }
        Sizing sizes = sizing;
        return sizes.eager()
                || count - standIns < Math.max(sizes.core(), 1)
                || employer.placesHeld() > (long) count + sizes.queueCapacity();
    }

    /** Starts the core threads that are missing. */
    public void prestart() {
        Worker worker;
        do {
            synchronized (this) {
                if (driver != null || threadPerTask || closing || threads >= Math.min(sizing.core(), limit)) {
                    return;
                }
                CELL.getAndAdd(tokens, WAKING, 1L);
                worker = hire();
            }
        } while (start(worker));
        signalIfWorkWaits();
    }

    /** Runs a task on a thread of its own. Returns false if there are too many of those, or it did not start. */
    public boolean startOneOff(Task<?> task) {
        Worker worker = new Worker(this, employer, queue, task);
        synchronized (this) {
            if (closing || oneOffs >= sizing.max()) {
                return false;
            }
            oneOffs++;
            roster.add(worker);
        }
        return start(worker);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Written only under the lock.
    private Worker hire() {
        Worker worker = new Worker(this, employer, queue, null);
        roster.add(worker);
        worker.counted = true;
        threads++;
        return worker;
    }

    private boolean start(Worker worker) {
        try {
            Thread thread = factory.newThread(worker);
            if (thread == null) {
                throw new IllegalStateException("The thread factory returned null.");
            }
            thread.start();
        } catch (Throwable e) {
            startFailure = e;
            signOff(worker);
            if (!worker.isOneOff()) {
                // Others may have relied on this token, and on a worker that has parked since.
                arrived();
                if (!idle.isEmpty()) {
                    signalIfWorkWaits();
                }
            }
            employer.workerLeft();
            return false;
        }
        noteStarted(worker);
        return true;
    }

    private synchronized void noteStarted(Worker worker) {
        if (startFailure != null && !worker.isOneOff()) {
            startFailure = null;
        }
        largest = Math.max(largest, threads);
    }

    /** Returns why the latest attempt to start a thread failed, or null if it worked. */
    public @Nullable Throwable startFailure() {
        return startFailure;
    }

    // Spinning and resting.

    boolean startSpinning() {
        return !threadPerTask
                && (long) CELL.getOpaque(tokens, SPINNING) == 0
                && !gate.isClosed()
                && spinBudget.allows()
                && CELL.compareAndSet(tokens, SPINNING, 0L, 1L);
    }

    void stopSpinning(boolean found) {
        if (found) {
            spinBudget.paid();
        } else {
            spinBudget.wasted();
        }
        CELL.setVolatile(tokens, SPINNING, 0L);
    }

    /** Parks the worker until there may be work. Returns false if it has retired instead. */
    boolean rest(Worker worker) {
        synchronized (this) {
            if (threadPerTask) {
                return false;
            }
            idle.push(worker);
        }
        if (hasWork() && leaveIdle(worker)) {
            return true;
        }
        long since = System.nanoTime();
        while (worker.idle) {
            Thread.interrupted();
            long left = restLeft(since);
            if (left == Long.MAX_VALUE) {
                LockSupport.park(this);
            } else if (left > 0) {
                LockSupport.parkNanos(this, left);
            } else if (retireIdle(worker, since)) {
                return false;
            }
        }
        arrived();
        return true;
    }

    private long restLeft(long since) {
        Sizing sizes = sizing;
        if (closing || threads > limit) {
            return 0;
        }
        boolean expendable = sizes.coreTimesOut() || threads > sizes.core();
        return expendable ? sizes.keepAliveNanos() - (System.nanoTime() - since) : Long.MAX_VALUE;
    }

    /** Returns false if a waker got there first, which leaves the worker holding the token. */
    private synchronized boolean leaveIdle(Worker worker) {
        boolean listed = worker.idle;
        if (listed) {
            idle.remove(worker);
        }
        return listed;
    }

    // Retiring.

    private synchronized boolean retireIdle(Worker worker, long since) {
        boolean retires = restLeft(since) <= 0 && leaveIdle(worker);
        if (retires) {
            uncount(worker);
        }
        return retires;
    }

    boolean retireAfterTask(Worker worker) {
        return threadPerTask || (threads > limit && retireSurplus(worker));
    }

    private synchronized boolean retireSurplus(Worker worker) {
        boolean retires = threads > limit;
        if (retires) {
            uncount(worker);
        }
        return retires;
    }

    /** The last thing that a worker does, however its loop ended. */
    void depart(Worker worker) {
        signOff(worker);
        signalIfWorkWaits();
        employer.workerLeft();
    }

    private synchronized void signOff(Worker worker) {
        excuseLocked(worker, false);
        leaveIdle(worker);
        uncount(worker);
        roster.remove(worker);
        if (worker.isOneOff()) {
            oneOffs--;
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Written only under the lock.
    private void uncount(Worker worker) {
        if (worker.counted) {
            if (worker.hasStarted()) {
                largest = Math.max(largest, threads);
            }
            worker.counted = false;
            threads--;
        }
    }

    // Joining.

    boolean joinerShouldRun() {
        if (gate.isClosed()) {
            return false;
        }
        return stealing || !(isTokenOut() || !idle.isEmpty() || (mayGrow() && startFailure == null));
    }

    // Control.

    /** Takes on new sizes. The caller follows with {@link #adapt}, holding no lock. */
    public synchronized void resize(PoolSpec spec) {
        sizing = Sizing.of(spec);
        updateLimit();
    }

    /** Holds the threads below the spec's maximum, for a pool that sizes itself. */
    public void tune(int threadLimit) {
        synchronized (this) {
            tunedLimit = threadLimit;
            updateLimit();
        }
        adapt();
    }

    /** Has the idle workers reconsider retiring, and starts any backlog on new threads. */
    public void adapt() {
        for (Worker worker : started()) {
            if (worker.idle) {
                LockSupport.unpark(worker.thread());
            }
        }
        signalIfWorkWaits();
    }

    /** From now on a worker retires instead of parking. Work that turns up later gets a new one. */
    public void close() {
        synchronized (this) {
            closing = true;
        }
        adapt();
    }

    /** Interrupts every running task, and every task that starts from now on, except on an excused worker. */
    public void interruptAll() {
        stopping = true;
        for (Worker worker : started()) {
            if (!worker.excused) {
                worker.thread().interrupt();
            }
        }
    }

    boolean isStopping() {
        return stopping;
    }

    void excuse(Worker worker, boolean excuse) {
        synchronized (this) {
            excuseLocked(worker, excuse);
        }
        adapt();
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Written only under the lock.
    private void excuseLocked(Worker worker, boolean excuse) {
        if (worker.excused != excuse) {
            worker.excused = excuse;
            int change = excuse ? 1 : -1;
            excused += change;
            standIns += worker.isOneOff() ? 0 : change;
            updateLimit();
        }
    }

    private void updateLimit() {
        long allowed = Math.min(Math.max(tunedLimit, sizing.core()), sizing.max());
        limit = (int) Math.min(allowed + standIns, Integer.MAX_VALUE);
    }

    // Figures.

    public int threads() {
        return threads;
    }

    public synchronized int largest() {
        return Math.max(largest, startFailure == null ? threads : 0);
    }

    /** Returns the workers whose threads are running, one-off ones included. */
    public synchronized List<Worker> started() {
        return roster.started();
    }

    /** Returns the threads that have signed off but may not have ended yet. */
    public synchronized List<Thread> leaving() {
        return roster.leaving();
    }

    /** Returns whether every worker is parked or excused, and so is in no task and no callback that needs waiting for. */
    public synchronized boolean areAtRest() {
        return roster.size() == idle.size() + excused;
    }

    public synchronized boolean areGone() {
        return roster.size() == 0;
    }
}
