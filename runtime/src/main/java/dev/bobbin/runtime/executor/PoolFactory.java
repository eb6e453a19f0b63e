package dev.bobbin.runtime.executor;

import dev.bobbin.Workload;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.admission.Acceptor;
import dev.bobbin.runtime.admission.Admission;
import dev.bobbin.runtime.admission.BlockingSubmit;
import dev.bobbin.runtime.admission.CallContexts;
import dev.bobbin.runtime.admission.DiscardableTasks;
import dev.bobbin.runtime.admission.KeyOrder;
import dev.bobbin.runtime.admission.SaturationHandler;
import dev.bobbin.runtime.core.BlockedSubmitters;
import dev.bobbin.runtime.core.CapacityPermits;
import dev.bobbin.runtime.core.CurrentSpec;
import dev.bobbin.runtime.core.DrainGate;
import dev.bobbin.runtime.core.Enqueuer;
import dev.bobbin.runtime.core.ExecutionMode;
import dev.bobbin.runtime.core.Housekeeper;
import dev.bobbin.runtime.core.JoinSpin;
import dev.bobbin.runtime.core.Listeners;
import dev.bobbin.runtime.core.PoolActivity;
import dev.bobbin.runtime.core.PoolCounters;
import dev.bobbin.runtime.core.PoolEvents;
import dev.bobbin.runtime.core.Rejections;
import dev.bobbin.runtime.core.RunState;
import dev.bobbin.runtime.core.ScheduleCounters;
import dev.bobbin.runtime.core.SharedServices;
import dev.bobbin.runtime.core.TaskAborter;
import dev.bobbin.runtime.core.TaskAccounting;
import dev.bobbin.runtime.failure.PoolFailures;
import dev.bobbin.runtime.method.MethodRegistry;
import dev.bobbin.runtime.monitor.PoolMonitor;
import dev.bobbin.runtime.queue.RunQueue;
import dev.bobbin.runtime.queue.TombstoneSweeper;
import dev.bobbin.runtime.schedule.DelayScheduler;
import dev.bobbin.runtime.task.MethodConfig;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.task.TaskList;
import dev.bobbin.runtime.thread.ServiceThreads;
import dev.bobbin.runtime.thread.VirtualThreads;
import dev.bobbin.runtime.timer.Timer;
import dev.bobbin.runtime.worker.WorkerCounterSet;
import dev.bobbin.runtime.worker.WorkerSet;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Wires the parts of a pool together, bottom up. */
public final class PoolFactory {
    /** So many timeout callbacks can block before they delay another. */
    private static final int TIMEOUT_THREADS = 256;

    private final SharedServices shared;
    private final MethodRegistry methods;
    private final PoolOwner owner;
    private final NamedThreadFactory threads;
    private final @Nullable ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
    private final TimeoutExecutor timeoutExecutor = new TimeoutExecutor();

    public PoolFactory(SharedServices shared, MethodRegistry methods, PoolOwner owner, NamedThreadFactory threads) {
        this.shared = shared;
        this.methods = methods;
        this.owner = owner;
        this.threads = threads;
    }

    public PoolParts create(PoolSpec spec) {
        return assemble(spec, threadFactory(spec), false);
    }

    /** Creates the internal pool that takes over from the timer whatever may run users' code. Called once, first. */
    public PoolParts createTimeoutExecutor() {
        PoolSpec spec = PoolSpec.cached("relay", TIMEOUT_THREADS)
                .queueCapacity(Integer.MAX_VALUE)
                .keepAlive(Duration.ofSeconds(5));
        return assemble(spec, new ServiceThreads(threads.prefix("bobbin-relay")), true);
    }

    private PoolParts assemble(PoolSpec first, ThreadFactory factory, boolean internal) {
        ExecutionMode mode = shared.mode();
        Timer timer = mode.timer();
        Housekeeper housekeeper = shared.housekeeper();
        DrainGate drainGate = shared.drainGate();

        // The pool's state.
        CurrentSpec spec = new CurrentSpec(first);
        RunState runState = new RunState();
        RunQueue queue = new RunQueue(first.queueOrder());
        TaskList tracked = new TaskList();
        WorkerCounterSet workerCounters = new WorkerCounterSet();
        PoolCounters counters = new PoolCounters(workerCounters);
        ScheduleCounters scheduleCounters = new ScheduleCounters(timer);
        CapacityPermits permits = new CapacityPermits(first, counters, workerCounters);
        BlockedSubmitters blockedSubmitters = new BlockedSubmitters(permits);

        // Tasks and workers.
        TaskAccounting accounting = new TaskAccounting(
                counters,
                permits,
                blockedSubmitters,
                new TombstoneSweeper(queue),
                tracked,
                runState,
                housekeeper,
                mode,
                shared.clock());
        PoolFailures failures =
                new PoolFailures(spec, shared.router(), shared.unread(), shared.recovery(), shared.history());
        JoinSpin joinSpin = new JoinSpin(permits);
        TaskEnvironment environment = new TaskEnvironment(
                accounting, mode.joinSupport(joinSpin), failures, shared.propagators(), shared.recovery());
        WorkerSet workers = new WorkerSet(first, environment, accounting, workerCounters, queue, factory);
        joinSpin.setWorkers(workers);
        Enqueuer enqueuer = new Enqueuer(
                queue,
                workers,
                runState,
                housekeeper,
                shared.recovery(),
                mode,
                first.threadFactory().isPresent() ? timeoutExecutor : null);
        PoolActivity activity = new PoolActivity(permits, counters, scheduleCounters, tracked, workers);
        PoolEvents events =
                new PoolEvents(first.name(), internal ? new Listeners(List.of()) : shared.listeners(), failures, timer);
        Rejections rejections = new Rejections(spec, activity, events);
        TaskAborter aborter = new TaskAborter(queue, workers, tracked, environment, rejections);

        // The ways in.
        MethodConfig executorMethod = new MethodConfig(environment, first.name());
        CallContexts contexts = new CallContexts(
                spec, environment, events, enqueuer, drainGate, timer, shared.clock(), timeoutExecutor);
        KeyOrder keys = new KeyOrder();
        DiscardableTasks discardable = new DiscardableTasks(queue);
        Acceptor acceptor =
                new Acceptor(first, permits, queue, workers, discardable, aborter, accounting, rejections, housekeeper);
        BlockingSubmit blocking = new BlockingSubmit(
                spec, permits, blockedSubmitters, workers, contexts, acceptor, drainGate, rejections);
        SaturationHandler saturation = new SaturationHandler(
                spec,
                environment,
                permits,
                counters,
                workers,
                acceptor,
                discardable,
                blocking,
                rejections,
                events,
                mode.hasThreads());
        Admission admission =
                new Admission(executorMethod, contexts, keys, acceptor, saturation, rejections, drainGate);
        DelayScheduler scheduler = new DelayScheduler(
                spec,
                executorMethod,
                timer,
                scheduleCounters,
                permits,
                contexts,
                rejections,
                drainGate,
                housekeeper,
                mode);

        // Control.
        PoolShutdown shutdown = new PoolShutdown(
                runState,
                permits,
                blockedSubmitters,
                queue.gate(),
                workers,
                activity,
                scheduler,
                keys,
                contexts,
                aborter,
                events,
                shared.log());
        CallServices calls = new CallServices(
                environment,
                admission,
                contexts,
                scheduler,
                events,
                counters,
                permits,
                timeoutExecutor,
                shared,
                methods,
                owner);
        BobbinThreadPool pool = new BobbinThreadPool(spec, calls, activity, queue, shutdown, owner);
        events.setPool(pool);
        PoolMonitor monitor = new PoolMonitor(pool.sampler(), shared.log(), events);
        PoolUpkeep upkeep = new PoolUpkeep(
                spec,
                permits,
                blockedSubmitters,
                queue,
                workers,
                contexts,
                acceptor,
                admission,
                discardable,
                aborter,
                internal ? null : monitor,
                housekeeper,
                shared.log());
        upkeep.setSpec(first);
        if (internal) {
            timeoutExecutor.permits = permits;
            timeoutExecutor.enqueuer = enqueuer;
        }
        return new PoolParts(pool, environment, queue, workers, activity, upkeep, shutdown);
    }

    private ThreadFactory threadFactory(PoolSpec spec) {
        String prefix = "bobbin-" + spec.name();
        if (spec.threadFactory().isPresent()) {
            return spec.threadFactory().get();
        }
        if (spec.workload() != Workload.VIRTUAL || !shared.mode().hasThreads()) {
            return threads.prefix(prefix);
        }
        if (!VirtualThreads.available()) {
            throw new IllegalStateException("Pool \"" + spec.name() + "\" uses virtual threads, which need Java 21 or"
                    + " later; this is Java " + Runtime.version().feature() + ". Use an io pool, or a newer JVM.");
        }
        return VirtualThreads.factory(prefix, classLoader);
    }

    /** Never rejects and never throws, even after its pool has been shut down. */
    @SuppressWarnings("NullAway.Init") // Its own pool is made first, and sets the fields.
    private static final class TimeoutExecutor implements Executor {
        CapacityPermits permits;
        Enqueuer enqueuer;

        @Override
        public void execute(Runnable work) {
            permits.force();
            enqueuer.enqueue(work, false);
        }
    }
}
