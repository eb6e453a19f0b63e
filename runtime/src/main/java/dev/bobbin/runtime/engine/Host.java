package dev.bobbin.runtime.engine;

import dev.bobbin.Workload;
import dev.bobbin.pool.FailureHandler;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.driver.Driver;
import dev.bobbin.runtime.failure.FailureRouter;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.failure.UnreadFailures;
import dev.bobbin.runtime.task.Guest;
import dev.bobbin.runtime.thread.VirtualThreads;
import dev.bobbin.runtime.timer.Timer;
import dev.bobbin.runtime.worker.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The pools of one Bobbin, and what they share. */
public final class Host {
    /** So many timeout callbacks can block before they delay another. */
    private static final int RELAY_THREADS = 256;

    final Log log;
    final FailureRouter failures;
    final UnreadFailures unread;
    final Timer timer;
    final Keeper keeper;
    final Closing closing;
    final @Nullable Driver driver;

    /** Present together with the driver. */
    final @Nullable Driving driving;

    /** Made here, so that every thread gets the class loader of the one that built the Bobbin. */
    private final NamedThreadFactory threads = new NamedThreadFactory("bobbin");

    private final @Nullable ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
    private final List<Engine> pools = new CopyOnWriteArrayList<>();

    /** An internal pool that takes over from the timer whatever may run users' code. */
    private final Engine relay;

    private volatile Observers observers;

    @SuppressWarnings("NullAway") // The parts only keep the reference until the constructor has ended.
    public Host(
            Log log, @Nullable FailureHandler handler, Observers observers, long drainNanos, @Nullable Driver driver) {
        this.log = log;
        this.observers = observers;
        this.driver = driver;
        failures = new FailureRouter(handler, log);
        unread = new UnreadFailures(log);
        timer = driver == null ? new Timer(threads.prefix("bobbin-timer")) : new Timer(driver::nanoTime);
        keeper = new Keeper(this, threads.prefix("bobbin-keeper").daemon(false), driver == null);
        closing = new Closing(this, drainNanos);
        PoolSpec relaySpec = PoolSpec.cached("relay", RELAY_THREADS)
                .queueCapacity(Integer.MAX_VALUE)
                .keepAlive(Duration.ofSeconds(5));
        relay = new Engine(this, relaySpec, true);
        driving = driver == null ? null : new Driving(this, relay);
    }

    /** Adds a pool. It starts no thread before {@link #start}. */
    public Pool add(PoolSpec spec) {
        Engine engine = new Engine(this, spec, false);
        pools.add(engine);
        return engine.pool;
    }

    /** Called once every pool has been added without an error, so that a failed build leaves nothing behind. */
    public void start() {
        if (driver != null && driving != null) {
            driver.attach(driving);
        } else {
            closing.installHook(threads.prefix("bobbin-exit"));
        }
        for (Engine pool : pools) {
            pool.adapt();
        }
    }

    /** Replaces the specs of some pools with those that {@code change} makes of them: all, or if it throws, none. */
    public void reconfigure(List<Pool> targets, UnaryOperator<List<PoolSpec>> change) {
        synchronized (this) {
            List<PoolSpec> next = change.apply(targets.stream().map(Pool::spec).toList());
            for (int i = 0; i < targets.size(); i++) {
                SpecChange.check(targets.get(i).spec(), next.get(i));
            }
            for (int i = 0; i < targets.size(); i++) {
                targets.get(i).engine.adopt(next.get(i));
            }
        }
        for (Pool pool : targets) {
            pool.engine.adapt();
        }
    }

    /** Adds or removes a listener. Tasks that have been submitted keep the listeners that they had. */
    public synchronized void listen(PoolListener listener, boolean listening) {
        List<PoolListener> listeners = new ArrayList<>(observers.listeners());
        if (listening) {
            listeners.add(listener);
        } else {
            listeners.remove(listener);
        }
        observers = Observers.of(observers.propagators(), listeners);
        for (Engine pool : pools) {
            pool.admission.refresh();
        }
    }

    public boolean awaitIdle(long nanos) {
        return closing.awaitIdle(nanos);
    }

    public void close() {
        closing.closeAll();
    }

    Observers observers() {
        return observers;
    }

    List<Engine> pools() {
        return pools;
    }

    /** Returns the pools and the relay. */
    List<Engine> engines() {
        List<Engine> all = new ArrayList<>(pools);
        all.add(relay);
        return all;
    }

    /** Returns the calling thread's worker, if it works for this Bobbin. */
    @Nullable
    Worker callingWorker() {
        Worker worker = Worker.calling();
        return worker != null && worker.owner() instanceof Engine engine && engine.host == this ? worker : null;
    }

    /** Returns whether the caller is one of this Bobbin's own tasks. */
    boolean isCalledByTask() {
        if (driving != null) {
            return driving.isRunningTask();
        }
        return callingWorker() != null || pools.stream().anyMatch(Guest::isOf);
    }

    void relay(Runnable work) {
        relay.places.force();
        relay.admission.enqueue(work);
    }

    ThreadFactory threadFactory(PoolSpec spec) {
        String prefix = "bobbin-" + spec.name();
        if (spec.threadFactory().isPresent()) {
            return spec.threadFactory().get();
        }
        if (spec.workload() != Workload.VIRTUAL || driver != null) {
            return threads.prefix(prefix);
        }
        if (!VirtualThreads.available()) {
            throw new IllegalStateException("Pool \"" + spec.name() + "\" uses virtual threads, which need Java 21 or"
                    + " later; this is Java " + Runtime.version().feature() + ". Use an io pool, or a newer JVM.");
        }
        return VirtualThreads.factory(prefix, classLoader);
    }

    long submissions() {
        return Drain.submissions(engines());
    }

    /** Returns whether anything is scheduled, waiting or running. */
    boolean hasWork() {
        for (Engine engine : engines()) {
            if (engine.scheduler().pending() > 0 || !engine.isQuiet() || engine.places.held() > 0) {
                return true;
            }
        }
        return false;
    }

    /** The keeper's chores. Returns whether any task is waiting or running. */
    boolean upkeep() {
        boolean busy = false;
        for (Engine engine : engines()) {
            if (engine.places.takenHint() == 0 && engine.tally.unplaced() == 0 && engine.workers.threads() == 0) {
                continue;
            }
            busy |= engine.places.held() > 0;
            try {
                engine.upkeep();
            } catch (Throwable e) {
                log.failure(engine.name, "Bobbin's upkeep", e);
            }
        }
        unread.reportCollected();
        log.flush(false);
        return busy;
    }

    /** The keeper's last chore before it leaves, since nobody will be there to see an alarm recover. */
    void endAlarms(boolean closed) {
        for (Engine pool : pools) {
            pool.oversight.leave(closed);
        }
    }
}
