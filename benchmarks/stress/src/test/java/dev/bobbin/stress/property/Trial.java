package dev.bobbin.stress.property;

import static com.google.common.truth.Truth.assertWithMessage;
import static dev.bobbin.stress.property.Scenario.pick;
import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.Rejection;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.stress.Calls;
import dev.bobbin.stress.Calls.Call;
import dev.bobbin.stress.Patience;
import dev.bobbin.stress.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Plays one {@link Scenario}: some threads submit and cancel, while another pauses, resizes and ends the pool. */
final class Trial {
    static final String POOL = "trial";

    /** The name of the other executor's threads. */
    static final String ELSEWHERE = "elsewhere";

    private static final int SUBMITTERS = 3;
    private static final int TASKS_EACH = 100;
    private static final List<Policy> POLICIES = List.of(Policy.values());

    final Scenario scenario;

    final Queue<Probe> probes = new ConcurrentLinkedQueue<>();
    final Queue<String> faults = new ConcurrentLinkedQueue<>();
    final Hooks hooks = new Hooks();

    /** The rejections that went to the failure handler, because the task had been accepted and has no future. */
    final AtomicInteger reportedRejections = new AtomicInteger();

    final ThreadPool pool;

    private final Bobbin bobbin;
    private final Executor otherExecutor;
    private final AtomicInteger busyElsewhere = new AtomicInteger();
    private final SplittableRandom seeds;
    private final Set<Thread> poolThreads = ConcurrentHashMap.newKeySet();
    private final AtomicInteger threadRequests = new AtomicInteger();
    private final AtomicInteger verdicts = new AtomicInteger();
    private final AtomicInteger reports = new AtomicInteger();
    private final AtomicInteger sent = new AtomicInteger();
    private final AtomicReferenceArray<Probe> keyHolders = new AtomicReferenceArray<>(Probe.KEYS);
    private final Map<List<Object>, Integer> latestByCallerAndKey = new ConcurrentHashMap<>();

    Trial(Scenario scenario, Executor otherExecutor) {
        this.scenario = scenario;
        this.otherExecutor = otherExecutor;
        seeds = new SplittableRandom(scenario.toString().hashCode());
        PoolSpec kind =
                scenario.virtual() ? PoolSpec.virtual(POOL) : PoolSpec.io(POOL).threadFactory(this::newThread);
        PoolSpec spec = Scenario.resized(kind, seeds)
                .queueOrder(scenario.order())
                .policy(scenario.policy())
                .blockTimeout(Duration.ofMillis(2));
        Bobbin.Builder builder = Bobbin.builder()
                .pool(scenario.handler() ? spec.rejectionHandler(this::overrule) : spec)
                .failureHandler(this::reported)
                .drainTimeout(Patience.LIMIT);
        bobbin = (scenario.hooks() ? builder.listener(hooks).propagator(hooks) : builder).build();
        pool = bobbin.pool(POOL);
    }

    /** Returns once the pool has terminated and the Bobbin is closed. Fails if anything hangs. */
    void play() {
        try {
            List<Thread> players = new ArrayList<>();
            for (int i = 0; i < SUBMITTERS; i++) {
                SplittableRandom random = seeds.split();
                players.add(start("submitter-" + i, () -> submit(random)));
            }
            SplittableRandom random = seeds.split();
            players.add(start("meddler", () -> meddle(random)));
            await("every caller returns", () -> players.stream().noneMatch(Thread::isAlive));
            if (!scenario.endsEarly()) {
                // Before the ending, which wakes the workers and so would hide a stranded task.
                await("every task ends", () -> pool.stats().ended() >= probes.size());
                end();
            }
            await("every task ends", () -> pool.stats().ended() >= probes.size());
            await("every future finishes", () -> unfinished().isEmpty());
            await("the pool terminates", pool::isTerminated);
            await("the other executor is idle", () -> busyElsewhere.get() == 0);
            Audit.readFutures(this);
        } catch (RuntimeException | AssertionError e) {
            pool.shutdownNow();
            throw e;
        } finally {
            bobbin.close();
        }
        await("every thread ends", () -> poolThreads.stream().noneMatch(Thread::isAlive));
    }

    // The players.

    private void submit(SplittableRandom random) {
        List<Probe> own = new ArrayList<>();
        for (int i = 0; i < TASKS_EACH; i++) {
            Probe probe = new Probe(this, random, i);
            own.add(probe);
            send(probe, random);
            sent.incrementAndGet();
            if (random.nextInt(5) == 0) {
                endFromOutside(own.get(Math.max(0, i - random.nextInt(6))), random.nextInt(4));
            }
            if (random.nextInt(8) == 0) {
                LockSupport.parkNanos(random.nextInt(200_000));
            }
        }
    }

    void send(Probe probe, SplittableRandom random) {
        probes.add(probe);
        Policy policy = random.nextInt(6) == 0 ? pick(random, POLICIES) : Policy.POOL_DEFAULT;
        Route route = Route.of(pool, "Probe.call", policy)
                .withPriority(scenario.order() == QueueOrder.PRIORITY ? random.nextInt(3) - 1 : 0);
        // Few different timeouts, because each is a method that the Bobbin keeps an entry for.
        Duration timeout = Duration.ofNanos(1 + random.nextInt(20) * 20_000L);
        var scope = Hooks.enter(probe);
        try (scope) {
            switch (probe.way) {
                case EXECUTE -> pool.execute(probe);
                case VOID_CALL -> callVoid(route, probe);
                case SUBMIT -> probe.future = pool.submit(probe::call);
                case SCHEDULE -> probe.future = pool.schedule(probe::call, random.nextInt(-50, 400), MICROSECONDS);
                case CALL -> call(route, probe, Calls.of(probe::call));
                case TIMED_CALL -> call(route.withTimeout(timeout), probe, Calls.of(probe::call));
                case STAGE_CALL -> call(route, probe, Calls.ofStage(probe::callForStage));
            }
            if (Hooks.current() != probe) {
                fault("left its caller with another context", probe);
            }
        } catch (RejectedExecutionException e) {
            probe.rejected = true;
        }
    }

    private static void call(Route route, Probe probe, Call<Object> call) {
        probe.future = probe.key == Probe.NO_KEY ? route.submit(call) : route.submit(call, probe.keyObject());
    }

    private static void callVoid(Route route, Probe probe) {
        if (probe.key == Probe.NO_KEY) {
            route.execute(Calls.of(probe::call));
        } else {
            route.execute(Calls.of(probe::call), probe.keyObject());
        }
    }

    @SuppressWarnings("unchecked") // Every probe's future takes any object.
    private void endFromOutside(Probe probe, int how) {
        Future<?> future = probe.future;
        if (future == null) {
            return;
        }
        probe.meddledWith = true;
        if (how == 0 && future instanceof CompletableFuture<?> completable) {
            ((CompletableFuture<Object>) completable).complete(Audit.FROM_OUTSIDE);
        } else if (future.cancel(how > 1) != future.isCancelled()) {
            fault("answered cancel and isCancelled differently", probe);
        }
        if (!future.isDone()) {
            fault("was not done when cancel returned", probe);
        }
    }

    private void meddle(SplittableRandom random) {
        int until = scenario.endsEarly() ? random.nextInt(SUBMITTERS * TASKS_EACH) : SUBMITTERS * TASKS_EACH / 2;
        while (sent.get() < until && faults.isEmpty()) {
            LockSupport.parkNanos(random.nextInt(300_000));
            switch (random.nextInt(6)) {
                case 0 -> pool.pause();
                case 1 -> pool.reconfigure(Scenario.resized(pool.spec(), random));
                case 2, 3 -> pool.resume();
                default -> {}
            }
        }
        if (scenario.endsEarly()) {
            end();
        }
        pool.resume();
    }

    private void end() {
        switch (scenario.ending()) {
            case SHUTDOWN -> pool.shutdown();
            case SHUTDOWN_NOW -> pool.shutdownNow().forEach(task -> ((Probe) task).handedBack = true);
            case CLOSE_POOL -> pool.close();
            case CLOSE_BOBBIN -> bobbin.close();
        }
    }

    // What the pool calls.

    private Thread newThread(Runnable worker) {
        int request = threadRequests.incrementAndGet();
        int fate = scenario.flakyThreads() ? new SplittableRandom(scenario.seed() + request).nextInt(6) : -1;
        if (fate == 0) {
            Planned.raise(null, request);
        }
        if (fate == 1) {
            return null;
        }
        Thread thread = new Thread(worker, "trial-worker-" + request) {
            @Override
            public synchronized void start() {
                if (fate == 2) {
                    Planned.raise(null, request);
                }
                super.start();
            }
        };
        poolThreads.add(thread);
        return watched(thread);
    }

    private void overrule(Rejection rejection) {
        int turn = verdicts.incrementAndGet();
        switch (turn % 4) {
            case 0 -> rejection.apply(POLICIES.get(turn / 4 % POLICIES.size()));
            case 1 -> rejection.runOn(this::runElsewhere);
            case 2 -> Planned.raise(null, turn);
            default -> {}
        }
    }

    /** For the stages that bodies return, and the tasks that the rejection handler sends away. */
    void runElsewhere(Runnable work) {
        busyElsewhere.incrementAndGet();
        otherExecutor.execute(() -> {
            work.run();
            busyElsewhere.decrementAndGet();
        });
    }

    private void reported(Failure failure) {
        if (failure.cause() instanceof Planned planned) {
            if (planned.probe() != null) {
                planned.probe().reports.incrementAndGet();
            }
        } else if (failure.cause() instanceof RejectedExecutionException) {
            reportedRejections.incrementAndGet();
        } else if (!(failure.cause() instanceof TimeoutException)) {
            faults.add("Unexpected report: " + failure);
        }
        int count = reports.incrementAndGet();
        if (scenario.hooks() && count % 8 == 0) {
            Planned.raise(null, count);
        }
    }

    /** Checks what must hold as a body starts. */
    void started(Probe probe) {
        if (scenario.hooks() && Hooks.current() != probe) {
            fault("ran in another call's context", probe);
        }
        if (probe.key == Probe.NO_KEY) {
            return;
        }
        Probe previous = keyHolders.getAndSet(probe.key, probe);
        if (previous != null && previous.mayHoldKey()) {
            fault("shared its key with " + previous, probe);
        }
        Integer latest = latestByCallerAndKey.put(List.of(probe.caller, probe.key), probe.sequence);
        if (latest != null && latest > probe.sequence) {
            fault("ran after its caller's later call #" + latest, probe);
        }
    }

    boolean isPoolThread(Thread thread) {
        return poolThreads.contains(thread);
    }

    void fault(String what, Probe probe) {
        faults.add(probe + " " + what);
    }

    // Waiting.

    private Thread start(String name, Runnable steps) {
        Thread thread = watched(new Thread(steps, name));
        thread.start();
        return thread;
    }

    private Thread watched(Thread thread) {
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dead, e) -> faults.add(dead.getName() + " died of " + e));
        return thread;
    }

    private List<Probe> unfinished() {
        return probes.stream()
                .filter(probe -> probe.future != null && !probe.future.isDone())
                .toList();
    }

    private void await(String expectation, BooleanSupplier condition) {
        if (!Patience.await(condition)) {
            assertWithMessage(
                            "Gave up waiting until %s.\n%s\n%s\n%s\nunfinished: %s\nfaults: %s",
                            expectation, scenario, pool, pool.spec(), unfinished(), faults)
                    .fail();
        }
    }
}
