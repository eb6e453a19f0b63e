package dev.bobbin.runtime.worker;

import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.driver.Driver;
import dev.bobbin.runtime.queue.Gate;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.thread.SpinBudget;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Starts, wakes, parks and retires a pool's threads.
 *
 * <p>The invariant: while a task may start, a worker holds one of the {@link Tokens}, or every allowed worker is busy.
 * A submitter adds its task and then reads the tokens; if either is out, it is done. In return, each step by which a
 * worker stops being relied on is followed by a re-check of the queue:
 *
 * <ul>
 *   <li>giving back a token: it takes a task, and signals if more remain;
 *   <li>joining the idle stack: it leaves the stack again if there is work;
 *   <li>retiring: it signals, which starts a successor if need be.
 * </ul>
 *
 * <p>So a burst costs its submitter at most one wake-up, and workers fan out one after another only while a backlog
 * lasts. This object's monitor guards the slow steps. No thread is made, started or unparked under it.
 */
public final class Workers {
    private final Tokens tokens = new Tokens();
    private final IdleStack idle = new IdleStack();
    private final Roster roster = new Roster();
    private final SpinBudget spinBudget = new SpinBudget();
    private final Headcount headcount;
    private final Lookout lookout;
    private final Employer employer;
    private final TaskQueue queue;
    private final Gate gate;
    private final ThreadFactory factory;
    private final @Nullable Driver driver;
    private final boolean threadPerTask;
    private final boolean stealing;

    private volatile boolean closing;
    private volatile boolean stopping;

    /** Why the latest attempt to start a thread failed; null if it worked. */
    private volatile @Nullable Throwable startFailure;

    private int largest;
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
        threadPerTask = spec.workload() == Workload.VIRTUAL;
        stealing = spec.queueOrder() == QueueOrder.WORK_STEALING;
        headcount = new Headcount(spec, employer);
        lookout = new Lookout(employer);
    }

    // Waking.

    /**
     * Called after adding a task.
     *
     * @return false if a thread could not be started and there is no other, so that nothing will run the waiting tasks
     */
    public boolean signal() {
        return (!threadPerTask && tokens.anyOut()) || !hasSpare() || wake(threadPerTask);
    }

    /** As {@link #signal}, for a caller that has added nothing but may have changed who can run what. */
    public boolean signalIfWorkWaits() {
        return tokens.anyOut() || !hasSpare() || !hasWork() || wake(false);
    }

    /** Called by a thread that is about to block on a task: the pool is not keeping up after all. */
    public void hurry() {
        if (lookout.worker() != null) {
            relieveLookout();
            signalIfWorkWaits();
        }
    }

    /** Returns, as a hint, whether the only worker that is not parked is still being woken. */
    public boolean wereAsleep() {
        return tokens.wakingOut() && lookout.worker() == null && !othersAreAwake();
    }

    private boolean hasWork() {
        return !gate.isClosed() && !queue.isEmpty();
    }

    private boolean hasSpare() {
        return !idle.isEmpty() || headcount.mayGrow();
    }

    private boolean wake(boolean evenIfOneIsWaking) {
        if (gate.isClosed()) {
            return true;
        }
        if (driver != null) {
            driver.workArrived();
            return true;
        }
        Worker worker;
        boolean fresh;
        synchronized (this) {
            if ((!evenIfOneIsWaking && tokens.anyOut()) || !hasSpare()) {
                return true;
            }
            worker = idle.peek();
            fresh = worker == null;
            if (fresh && closing && employer.placesHeld() == 0) {
                // Only shells are left, if anything, and the pool may have terminated.
                return true;
            }
            // Before the removal, which is what tells the worker that it holds the token.
            tokens.takeWaking();
            if (worker == null) {
                worker = hire();
            } else {
                idle.remove(worker);
            }
        }
        if (fresh) {
            return start(worker) || headcount.anyAtWork();
        }
        LockSupport.unpark(worker.thread());
        return true;
    }

    /** Called by a new worker, which holds the waking token. */
    void arrived() {
        tokens.returnWaking();
    }

    // Starting.

    /** Starts the core threads that are missing. */
    public void prestart() {
        Worker worker;
        do {
            synchronized (this) {
                if (driver != null || threadPerTask || closing || !headcount.lacksCore()) {
                    return;
                }
                tokens.takeWaking();
                worker = hire();
            }
        } while (start(worker));
    }

    /** Runs a task on a thread of its own. Returns false if there are too many of those, or it did not start. */
    public boolean startOneOff(Task<?> task) {
        Worker worker = new Worker(this, employer, queue, task);
        synchronized (this) {
            if (closing || !headcount.tryAddOneOff(worker, roster.size())) {
                return false;
            }
            roster.add(worker);
        }
        return start(worker);
    }

    private Worker hire() {
        Worker worker = new Worker(this, employer, queue, null);
        roster.add(worker);
        headcount.add(worker);
        // Before the attempt: afterwards, it could wipe out the failure of a later one.
        startFailure = null;
        return worker;
    }

    private boolean start(Worker worker) {
        try {
            Thread thread = factory.newThread(worker);
            if (thread == null) {
                throw new IllegalStateException("The thread factory returned null.");
            }
            thread.start();
            worker.carrier = thread;
            return true;
        } catch (Throwable e) {
            return !dismissUnstarted(worker, e);
        }
    }

    /** Dismisses the workers whose threads, wrapped by a factory, died before reaching them. Returns if there were any. */
    public boolean dismissStillborn() {
        List<Worker> stillborn;
        synchronized (this) {
            stillborn = roster.stillborn();
        }
        for (Worker worker : stillborn) {
            Throwable why =
                    new IllegalStateException("A thread from the pool's factory ended without running its task.");
            if (dismissUnstarted(worker, why)) {
                worker.refuseLoneTask(why);
            }
        }
        return !stillborn.isEmpty();
    }

    /** Returns false if the worker is running after all, because the factory had started its thread. */
    private boolean dismissUnstarted(Worker worker, Throwable why) {
        if (!worker.claim()) {
            return false;
        }
        signOff(worker);
        if (!worker.isOneOff()) {
            startFailure = why;
            tokens.returnWaking();
            // Re-check, without another attempt to start a thread: a worker may have parked meanwhile.
            if (!idle.isEmpty()) {
                signalIfWorkWaits();
            }
        }
        employer.workerLeft();
        return true;
    }

    /** Returns whether some worker is free to run tasks, sooner or later. */
    public boolean anyAtWork() {
        return headcount.anyAtWork();
    }

    /** Returns why the latest attempt to start a thread failed, or null if it worked. */
    public @Nullable Throwable startFailure() {
        return startFailure;
    }

    // Spinning and resting.

    boolean startSpinning() {
        return !tokens.spinningOut() && !gate.isClosed() && spinBudget.allows() && tokens.tryTakeSpinning();
    }

    void stopSpinning(boolean found) {
        if (found) {
            spinBudget.paid();
        } else {
            spinBudget.wasted();
        }
        tokens.returnSpinning();
    }

    /** May be wrong, in which case the worker finds that it may not rest. */
    boolean othersAreAwake() {
        return awake() > 1;
    }

    /** Returns, as a hint, how many workers are not parked. */
    public int awake() {
        return headcount.threads() - idle.size();
    }

    /** Parks the worker until there may be work for it. Returns false if it has retired instead. */
    boolean rest(Worker worker, Rest why) {
        if (threadPerTask) {
            return false;
        }
        long nap = enterIdle(worker, why);
        // A worker that leaves a backlog behind an earlier lookout leaves the re-check to that one, too.
        boolean covered = why == Rest.IN_THE_WAY && nap == 0 && lookout.worker() != null;
        for (; nap > 0; nap = afterNap(worker)) {
            LockSupport.parkNanos(this, nap);
        }
        if (!covered && hasWork() && leaveIdle(worker)) {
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
        tokens.returnWaking();
        return true;
    }

    /** Returns the worker's first nap if it has become the lookout, and otherwise 0. */
    private synchronized long enterIdle(Worker worker, Rest why) {
        // Workers with deques of their own do not get in each other's way, so even tiny tasks are worth a wake-up.
        boolean redundant = why == Rest.IN_THE_WAY
                ? othersAreAwake()
                : why == Rest.HARDLY_NEEDED && !stealing && tokens.spinningOut();
        idle.push(worker);
        if (!redundant || closing) {
            relieveLookout();
        } else if (lookout.worker() == null) {
            tokens.takeWaking();
            return lookout.appoint(worker);
        }
        return 0;
    }

    /** Returns the lookout's next nap, or 0 if it is one no longer. */
    private synchronized long afterNap(Worker worker) {
        Thread.interrupted();
        if (lookout.worker() != worker) {
            return 0;
        }
        long nap = closing || queue.hasOwnedTasks() ? 0 : lookout.nextNap(awake());
        if (nap == 0) {
            relieveLookout();
        }
        return nap;
    }

    /** Gives back the lookout's token, if there is one. The caller re-checks the queue. */
    private synchronized void relieveLookout() {
        if (lookout.worker() != null) {
            lookout.vacate();
            tokens.returnWaking();
        }
    }

    private long restLeft(long since) {
        long keepAlive = closing ? 0 : headcount.keepAliveNanos();
        return keepAlive == Long.MAX_VALUE ? keepAlive : keepAlive - (System.nanoTime() - since);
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
        return threadPerTask || (headcount.isOverLimit() && retireSurplus(worker));
    }

    private synchronized boolean retireSurplus(Worker worker) {
        boolean retires = headcount.isOverLimit();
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
        setExcused(worker, false);
        leaveIdle(worker);
        uncount(worker);
        roster.remove(worker);
    }

    /** The count peaks just before it falls, so this is the one place to record that. */
    synchronized void uncount(Worker worker) {
        largest = Math.max(largest, headcount.threads() - (worker.hasStarted() ? 0 : 1));
        headcount.remove(worker);
    }

    // Joining.

    /** Returns whether a thread that waits for a queued task has to run it itself. If not, sees that a worker comes. */
    public boolean joinerShouldRun() {
        if (gate.isClosed()) {
            return false;
        }
        if (stealing || !(tokens.anyOut() || !idle.isEmpty() || (headcount.mayGrow() && startFailure == null))) {
            return true;
        }
        signalIfWorkWaits();
        return false;
    }

    // Control.

    /** Takes on new sizes. The caller follows with {@link #adapt}, holding no lock. */
    public synchronized void resize(PoolSpec spec) {
        headcount.resize(spec);
    }

    /** Holds the threads below the spec's maximum, for a pool that sizes itself. */
    public void tune(int threadLimit) {
        synchronized (this) {
            headcount.tune(threadLimit);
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

    boolean isThreadPerTask() {
        return threadPerTask;
    }

    boolean isStopping() {
        return stopping;
    }

    /** The caller follows with {@link #adapt}. */
    synchronized void setExcused(Worker worker, boolean excuse) {
        if (worker.excused != excuse) {
            worker.excused = excuse;
            int change = excuse ? 1 : -1;
            excused += change;
            headcount.allowStandIns(worker.isOneOff() ? 0 : change);
        }
    }

    // Figures.

    public int threads() {
        return headcount.threads();
    }

    public synchronized int largest() {
        return Math.max(largest, headcount.threads());
    }

    /** Returns the workers whose threads are running, one-off ones included. */
    public synchronized List<Worker> started() {
        return roster.started();
    }

    /** Returns the threads that have signed off but may not have ended yet. */
    public synchronized List<Thread> leaving() {
        return roster.leaving();
    }

    /** Returns whether every worker is parked or excused, and so is in no task or callback to be waited for. */
    public synchronized boolean areAtRest() {
        return roster.size() == idle.size() + excused;
    }

    public synchronized boolean areGone() {
        return roster.size() == 0;
    }
}
