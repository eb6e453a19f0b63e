package dev.bobbin.stress.property;

import static com.google.common.truth.Truth.assertWithMessage;
import static dev.bobbin.stress.property.Scenario.pick;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Route;
import dev.bobbin.stress.Patience;
import dev.bobbin.stress.property.Features.Kind;
import dev.bobbin.stress.property.Features.Method;
import dev.bobbin.stress.property.Scenario.Ending;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Some threads call methods that have {@link Features}, and cancel, while another pauses, resizes, reconfigures and ends
 * the pool. The seed fixes the conditions and each thread's steps, but not how the threads interleave.
 */
final class ResilienceTrial {
    private static final int METHODS = 3;
    private static final int CALLERS = 3;
    private static final int CALLS_EACH = 40;

    final Features features;
    final Service service;
    final Bobbin bobbin;
    final ThreadPool pool;
    final List<Method> methods = new ArrayList<>();
    final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    final Queue<Failure> reports = new ConcurrentLinkedQueue<>();

    private final long seed;
    private final SplittableRandom seeds;
    private final Ending ending;
    private final boolean endsEarly;
    private final List<Route> routes = new ArrayList<>();
    private final AtomicInteger sent = new AtomicInteger();

    ResilienceTrial(long seed, Set<Kind> kinds, Policy policy, Executor stageCompleter) {
        this.seed = seed;
        seeds = new SplittableRandom((seed + " " + kinds + " " + policy).hashCode());
        features = Features.of(kinds, seeds);
        ending = pick(seeds, List.of(Ending.values()));
        endsEarly = seeds.nextBoolean();
        service = new Service(features, stageCompleter);
        QueueOrder order = pick(seeds, List.of(QueueOrder.values()));
        boolean virtual = seeds.nextInt(6) == 0
                && order != QueueOrder.WORK_STEALING
                && Runtime.version().feature() >= 21;
        bobbin = Bobbin.builder()
                .pool(Scenario.resized(virtual ? PoolSpec.virtual(Trial.POOL) : PoolSpec.io(Trial.POOL), seeds)
                        .queueOrder(order)
                        .policy(policy)
                        .blockTimeout(Duration.ofMillis(2)))
                .failureHandler(reports::add)
                .propagator(service)
                .drainTimeout(Patience.LIMIT.multipliedBy(2))
                .build();
        pool = bobbin.pool(Trial.POOL);
        for (int number = 0; number < METHODS; number++) {
            Method method = features.method(number, seeds);
            methods.add(method);
            routes.add(features.declare(pool, method, seeds)
                    .priority(order == QueueOrder.PRIORITY ? seeds.nextInt(3) - 1 : 0)
                    .to(service, number));
        }
    }

    /** Returns once the Bobbin is closed. Fails if anything hangs, or if the books do not balance. */
    void play() {
        try {
            List<Thread> players = new ArrayList<>();
            for (int i = 0; i < CALLERS; i++) {
                SplittableRandom random = seeds.split();
                players.add(start("caller-" + i, () -> call(random)));
            }
            SplittableRandom random = seeds.split();
            players.add(start("meddler", () -> meddle(random)));
            await("every caller returns", () -> players.stream().noneMatch(Thread::isAlive));
            await("every call ends", () -> pool.stats().ended() >= requests.size());
            await("every future finishes", () -> unfinished().isEmpty());
            await("every attempt ends", () -> service.attempts.stream().allMatch(Request.Attempt::isOver));
            await(
                    "nothing is counted as waiting",
                    () -> bobbin.methodStats().stream()
                            .allMatch(stats -> stats.waitingForLimit() == 0 && stats.waitingForRetry() == 0));
            ResilienceAudit audit = new ResilienceAudit(this);
            if (!endsEarly) {
                new LeakCheck(this).run();
                end();
            }
            await("the pool terminates", pool::isTerminated);
            bobbin.close();
            audit.checkReports();
        } catch (RuntimeException | AssertionError e) {
            pool.shutdownNow();
            throw e;
        } finally {
            bobbin.close();
        }
    }

    private void call(SplittableRandom random) {
        List<Request> own = new ArrayList<>();
        for (int i = 0; i < CALLS_EACH; i++) {
            Request request = new Request(pick(random, methods), i, random.nextInt(Request.KEYS), random);
            own.add(request);
            send(request);
            sent.incrementAndGet();
            if (random.nextInt(5) == 0) {
                endFromOutside(own.get(Math.max(0, i - random.nextInt(6))), random.nextInt(4));
            }
            // A caller that never gave way would see little but rejections.
            if (request.isTurnedAway() || random.nextInt(4) == 0) {
                LockSupport.parkNanos(random.nextInt(300_000));
            }
        }
    }

    void send(Request request) {
        requests.add(request);
        Route route = routes.get(request.method.number());
        var scope = service.attach(request);
        try (scope) {
            boolean keyed = request.method.ordered() || features.perKey();
            if (request.method.hasFuture()) {
                request.future = keyed
                        ? route.submitKeyed(request.orderKey, request.limitKey, 0, 0, request, null, null)
                        : route.submit(0, request);
            } else if (keyed) {
                route.executeKeyed(request.orderKey, request.limitKey, 0, 0, request, null, null);
            } else {
                route.execute(0, request);
            }
            service.check(service.capture() == request, "left its caller with another context", request);
        } catch (RejectedExecutionException e) {
            service.check(!request.method.hasFuture(), "threw its rejection", request);
            request.rejected = true;
        }
    }

    private static void endFromOutside(Request request, int how) {
        if (request.future == null) {
            return;
        }
        request.meddledWith = true;
        if (how == 0) {
            request.future.complete(Audit.FROM_OUTSIDE);
        } else {
            request.future.cancel(how > 1);
        }
    }

    private void meddle(SplittableRandom random) {
        int until = endsEarly ? random.nextInt(CALLERS * CALLS_EACH) : CALLERS * CALLS_EACH * 3 / 4;
        while (sent.get() < until && service.faults.isEmpty()) {
            LockSupport.parkNanos(random.nextInt(300_000));
            switch (random.nextInt(6)) {
                case 0 -> pool.pause();
                case 1 -> pool.reconfigure(Scenario.resized(pool.spec(), random));
                case 2 -> bobbin.reconfigure(features.change(pick(random, methods), random));
                default -> pool.resume();
            }
        }
        if (endsEarly) {
            end();
        }
        pool.resume();
    }

    /** Returns whether Bobbin may cancel a call that nobody else has cancelled. */
    boolean mayDropCalls() {
        Policy policy = pool.spec().policy();
        return ending == Ending.SHUTDOWN_NOW || policy == Policy.DISCARD || policy == Policy.DISCARD_OLDEST;
    }

    /** Returns whether the Bobbin may be closed, and so report the failed futures, before the audit has read them. */
    boolean closesEarly() {
        return endsEarly && ending == Ending.CLOSE_BOBBIN;
    }

    private void end() {
        switch (ending) {
            case SHUTDOWN -> pool.shutdown();
            case SHUTDOWN_NOW -> pool.shutdownNow();
            case CLOSE_POOL -> pool.close();
            case CLOSE_BOBBIN -> bobbin.close();
        }
    }

    private Thread start(String name, Runnable steps) {
        Thread thread = new Thread(steps, name);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dead, e) -> service.faults.add(name + " died of " + e));
        thread.start();
        return thread;
    }

    private List<Request> unfinished() {
        return requests.stream()
                .filter(request -> request.future != null && !request.future.isDone())
                .toList();
    }

    void await(String expectation, BooleanSupplier condition) {
        if (!Patience.await(condition)) {
            assertWithMessage(
                            "Gave up waiting until %s.\n%s\nunfinished: %s\nfaults: %s",
                            expectation, this, unfinished(), service.faults)
                    .fail();
        }
    }

    @Override
    public String toString() {
        return "seed %d, %s%s\n%s\n%s\n%s\n%s\n%s"
                .formatted(
                        seed,
                        ending,
                        endsEarly ? " early" : "",
                        features,
                        methods,
                        pool.spec(),
                        pool,
                        bobbin.methodStats());
    }
}
