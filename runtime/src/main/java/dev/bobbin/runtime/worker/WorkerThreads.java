package dev.bobbin.runtime.worker;

import java.util.List;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Starts the threads of a pool's workers, whatever their role, and knows which are alive. */
final class WorkerThreads {
    private final WorkerRegistry registry;
    private final ThreadLimits limits;
    private final ThreadFactory factory;

    private volatile boolean closing;
    private boolean stopping;

    /** Why the latest attempt to start a regular worker failed; null if it worked. */
    private volatile @Nullable Throwable startFailure;

    private int largest;
    private int idleSpares;

    WorkerThreads(WorkerRegistry registry, ThreadLimits limits, ThreadFactory factory) {
        this.registry = registry;
        this.limits = limits;
        this.factory = factory;
    }

    void register(Worker worker) {
        synchronized (registry) {
            registry.add(worker);
            worker.stopping = stopping;
        }
    }

    /** Starts a registered worker. Returns why that failed, in which case the worker is deregistered; or else null. */
    @Nullable
    Throwable start(Worker worker, Runnable body) {
        try {
            Thread thread = factory.newThread(body);
            if (thread == null) {
                throw new IllegalStateException("The thread factory returned null.");
            }
            thread.start();
            worker.carrier = thread;
            return null;
        } catch (Throwable e) {
            return removeUnstarted(worker) ? e : null;
        }
    }

    /** Returns false if the worker is running after all, because the factory had started its thread. */
    boolean removeUnstarted(Worker worker) {
        boolean unstarted = worker.claim();
        if (unstarted) {
            deregister(worker);
        }
        return unstarted;
    }

    void deregister(Worker worker) {
        synchronized (registry) {
            setSpareIdle(worker, false);
            uncount(worker);
            registry.remove(worker);
        }
    }

    /** Stops counting a worker against the limits. The count peaks just before it falls, so that is recorded here. */
    void uncount(Worker worker) {
        synchronized (registry) {
            largest = Math.max(
                    largest, limits.threads() - (worker.hasStarted() || worker.role != Worker.Role.REGULAR ? 0 : 1));
            limits.remove(worker);
        }
    }

    void setSpareIdle(Worker worker, boolean idle) {
        synchronized (registry) {
            if (worker.role == Worker.Role.SPARE && worker.idle != idle) {
                worker.idle = idle;
                idleSpares += idle ? 1 : -1;
            }
        }
    }

    /** Called under the lock. */
    int idleSpares() {
        return idleSpares;
    }

    int largest() {
        synchronized (registry) {
            return Math.max(largest, limits.threads());
        }
    }

    @Nullable
    Throwable startFailure() {
        return startFailure;
    }

    void setStartFailure(@Nullable Throwable failure) {
        startFailure = failure;
    }

    /** From now on a worker exits instead of parking. */
    void close() {
        synchronized (registry) {
            closing = true;
        }
    }

    boolean isClosing() {
        return closing;
    }

    /** Interrupts every running task, and every task that starts from now on, except on a worker blocked in a close. */
    void interruptAll() {
        List<Worker> started;
        synchronized (registry) {
            stopping = true;
            registry.forEach(worker -> worker.stopping = true);
            started = registry.started();
        }
        for (Worker worker : started) {
            if (!worker.blockedInClose) {
                worker.thread().interrupt();
            }
        }
    }
}
