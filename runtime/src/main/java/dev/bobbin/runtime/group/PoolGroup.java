package dev.bobbin.runtime.group;

import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.FailureHandler;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.context.HandlerMark;
import dev.bobbin.runtime.context.Propagators;
import dev.bobbin.runtime.core.DrainGate;
import dev.bobbin.runtime.core.ExecutionMode;
import dev.bobbin.runtime.core.Housekeeper;
import dev.bobbin.runtime.core.Listeners;
import dev.bobbin.runtime.core.SharedServices;
import dev.bobbin.runtime.driver.ManualScheduler;
import dev.bobbin.runtime.durable.DurableStore;
import dev.bobbin.runtime.executor.PoolFactory;
import dev.bobbin.runtime.executor.PoolOwner;
import dev.bobbin.runtime.executor.PoolParts;
import dev.bobbin.runtime.executor.PoolUpkeep;
import dev.bobbin.runtime.failure.FailureHistory;
import dev.bobbin.runtime.failure.FailureRouter;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.failure.Recovery;
import dev.bobbin.runtime.failure.UnreadFailures;
import dev.bobbin.runtime.method.MethodRegistry;
import dev.bobbin.runtime.thread.ServiceThreads;
import dev.bobbin.runtime.timer.CoarseClock;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The pools of one Bobbin. */
public final class PoolGroup implements PoolOwner {
    /** The timeout executor, and then the users' pools. */
    private final List<PoolParts> pools = new CopyOnWriteArrayList<>();

    /** Made here, so that every thread gets the class loader of the one that built the Bobbin. */
    private final NamedThreadFactory threads = new NamedThreadFactory("bobbin");

    private final SharedServices shared;
    private final PoolFactory factory;
    private final GroupShutdown shutdown;

    public PoolGroup(
            Log log,
            MethodRegistry methods,
            @Nullable FailureHandler handler,
            List<ContextPropagator<?>> propagators,
            List<PoolListener> listeners,
            long drainNanos,
            boolean showKeys,
            @Nullable ManualScheduler manual,
            @Nullable DurableStore durableStore) {
        HandlerMark handlerMark = new HandlerMark();
        UnreadFailures unread = new UnreadFailures(log);
        Recovery recovery = new Recovery();
        ExecutionMode mode = manual == null
                ? new ThreadedExecution(threads.prefix("bobbin-timer"))
                : ManualExecution.attachedTo(manual, pools, unread, log);
        CoarseClock clock = new CoarseClock(mode.timer());
        FailureHistory history = new FailureHistory();
        Chores chores = new Chores(pools, unread, recovery, methods, clock, history, log);
        ThreadFactory housekeeperThreads =
                new ServiceThreads(threads.prefix("bobbin-keeper").daemon(false));
        shared = new SharedServices(
                log,
                new FailureRouter(handler, handlerMark, log),
                unread,
                recovery,
                new Propagators(propagators, handlerMark),
                new Listeners(listeners),
                new Housekeeper(chores, housekeeperThreads, log, mode.hasThreads()),
                new DrainGate(mode.timer()),
                mode,
                clock,
                history,
                showKeys,
                durableStore);
        factory = new PoolFactory(shared, methods, this, threads);
        shutdown = new GroupShutdown(pools, shared, methods, chores, drainNanos);
        pools.add(factory.createTimeoutExecutor());
    }

    /** Adds a pool. It starts no thread before {@link #start}, or its first task. */
    public synchronized ThreadPool add(PoolSpec spec) {
        PoolParts pool = factory.create(spec);
        pools.add(pool);
        // Re-check: a drain that began first did not see this pool.
        if (isClosing() && !shared.drainGate().isExiting()) {
            pool.shutdown().shutdown();
        }
        pool.upkeep().refreshContexts();
        return pool.pool();
    }

    /** Starts what a pool that was added after {@link #start} wants started. */
    public void start(ThreadPool late) {
        partsOf(late).upkeep().applySpec();
    }

    /** Called once every pool has been added without an error, so that a failed build leaves nothing behind. */
    public void start(boolean shutdownHook) {
        if (shutdownHook && shared.mode().hasThreads()) {
            shutdown.installHook(threads.prefix("bobbin-exit"));
        }
        for (PoolParts pool : pools) {
            pool.upkeep().applySpec();
        }
    }

    /** Replaces the specs of some pools with those that {@code change} makes of them: all, or if it throws, none. */
    public void reconfigure(List<ThreadPool> targets, UnaryOperator<List<PoolSpec>> change) {
        List<PoolUpkeep> upkeeps =
                targets.stream().map(pool -> partsOf(pool).upkeep()).toList();
        synchronized (this) {
            List<PoolSpec> next =
                    change.apply(targets.stream().map(ThreadPool::spec).toList());
            for (int i = 0; i < targets.size(); i++) {
                upkeeps.get(i).checkChange(next.get(i));
            }
            for (int i = 0; i < targets.size(); i++) {
                upkeeps.get(i).setSpec(next.get(i));
            }
        }
        upkeeps.forEach(PoolUpkeep::applySpec);
    }

    @Override
    public void reconfigure(ThreadPool pool, PoolSpec spec) {
        reconfigure(List.of(pool), present -> List.of(spec));
    }

    @Override
    public @Nullable ThreadPool find(String name) {
        return pools.stream()
                .skip(1)
                .<ThreadPool>map(PoolParts::pool)
                .filter(pool -> pool.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** Adds or removes a listener. Tasks that have been submitted keep the listeners that they had. */
    public void listen(PoolListener listener, boolean listening) {
        shared.listeners().set(listener, listening);
        for (PoolParts pool : pools) {
            pool.upkeep().refreshContexts();
        }
    }

    public SharedServices shared() {
        return shared;
    }

    public List<PoolParts> userPools() {
        return pools.stream().skip(1).toList();
    }

    public boolean awaitIdle(long nanos) {
        return shutdown.awaitIdle(nanos);
    }

    public boolean isClosing() {
        return shared.drainGate().isDraining();
    }

    public void close() {
        shutdown.closeAll();
    }

    @Override
    public void close(ThreadPool pool) {
        shutdown.closePool(partsOf(pool));
    }

    private PoolParts partsOf(ThreadPool pool) {
        return pools.stream().filter(parts -> parts.pool() == pool).findAny().orElseThrow();
    }
}
