package dev.bobbin.runtime.executor;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.admission.Acceptor;
import dev.bobbin.runtime.admission.Admission;
import dev.bobbin.runtime.admission.CallContexts;
import dev.bobbin.runtime.admission.DiscardableTasks;
import dev.bobbin.runtime.core.BlockedSubmitters;
import dev.bobbin.runtime.core.CapacityPermits;
import dev.bobbin.runtime.core.CurrentSpec;
import dev.bobbin.runtime.core.Housekeeper;
import dev.bobbin.runtime.core.TaskAborter;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.monitor.PoolMonitor;
import dev.bobbin.runtime.queue.RunQueue;
import dev.bobbin.runtime.worker.WorkerSet;
import org.jspecify.annotations.Nullable;

/** Brings a pool's parts in line with its spec, and does the housekeeper's chores for it. */
public final class PoolUpkeep {
    private final CurrentSpec spec;
    private final CapacityPermits permits;
    private final BlockedSubmitters blockedSubmitters;
    private final RunQueue queue;
    private final WorkerSet workers;
    private final CallContexts contexts;
    private final Acceptor acceptor;
    private final Admission admission;
    private final DiscardableTasks discardable;
    private final TaskAborter aborter;

    /** Null for the timeout executor, which users neither see nor hear from. */
    private final @Nullable PoolMonitor monitor;

    private final Housekeeper housekeeper;
    private final Log log;

    PoolUpkeep(
            CurrentSpec spec,
            CapacityPermits permits,
            BlockedSubmitters blockedSubmitters,
            RunQueue queue,
            WorkerSet workers,
            CallContexts contexts,
            Acceptor acceptor,
            Admission admission,
            DiscardableTasks discardable,
            TaskAborter aborter,
            @Nullable PoolMonitor monitor,
            Housekeeper housekeeper,
            Log log) {
        this.spec = spec;
        this.permits = permits;
        this.blockedSubmitters = blockedSubmitters;
        this.queue = queue;
        this.workers = workers;
        this.contexts = contexts;
        this.acceptor = acceptor;
        this.admission = admission;
        this.discardable = discardable;
        this.aborter = aborter;
        this.monitor = monitor;
        this.housekeeper = housekeeper;
        this.log = log;
    }

    /** Throws, naming the setting, if {@code next} changes one that the pool is built around. */
    public void checkChange(PoolSpec next) {
        SpecChange.check(spec.get(), next);
    }

    /** Takes on a spec that has been checked. The caller follows with {@link #applySpec}, holding no lock. */
    public void setSpec(PoolSpec next) {
        spec.set(next);
        workers.resize(next);
        permits.resize(next);
        acceptor.setSpec(next);
        if (monitor != null) {
            monitor.setSpec(next);
        }
        refreshContexts();
    }

    /** Follows a change of the listeners, and the start of a drain. */
    public void refreshContexts() {
        contexts.refresh();
    }

    /** Brings threads and blocked callers in line with the spec. */
    public void applySpec() {
        if (monitor != null) {
            monitor.applyLimit();
        }
        if (spec.get().prestart()) {
            workers.prestart();
            if (spec.get().threadFactory().isPresent()) {
                // Only the housekeeper notices a thread that the factory has let die before it reached its worker.
                housekeeper.ensurePresent();
            }
        }
        workers.adapt();
        blockedSubmitters.wakeAll();
    }

    /** The housekeeper's periodic visit. */
    public void tick() {
        admission.repair();
        workers.signalIfOwed();
        boolean deserted = workers.removeNeverRun() && !workers.anyAtWork();
        Throwable startFailure = workers.startFailure();
        if (startFailure != null && !queue.isEmpty()) {
            log.failure(spec.get().name(), "Starting a thread", startFailure);
            // The timeout executor's tasks are better late than never.
            if ((deserted || !workers.signalIfWorkWaits()) && monitor != null) {
                aborter.rejectWaiting(null);
            }
        }
        discardable.trim();
        if (monitor != null) {
            monitor.tick(System.nanoTime());
        }
    }

    /** The housekeeper's last visit for now, or if {@code closed}, for good: nobody will see an alarm recover. */
    public void endAlarms(boolean closed) {
        if (monitor != null) {
            monitor.endAlarms(closed);
        }
    }
}
