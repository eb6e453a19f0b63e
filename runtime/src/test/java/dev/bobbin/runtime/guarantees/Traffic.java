package dev.bobbin.runtime.guarantees;

import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bobbin.QueueOrder;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Jobs;
import dev.bobbin.runtime.rig.Route;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** A Bobbin for an {@link ErrorScenario}: every kind of call to it, and the checks that it is whole afterwards. */
final class Traffic {
    enum Kind {
        EXECUTE,
        SUBMIT,
        VOID_CALL,
        FAILING_CALL,
        KEYED_CALL,
        TIMED_CALL,
        EXPIRING_CALL,
        STAGE_CALL,
        SCHEDULE,
        CANCELLED_SCHEDULE,
        CANCELLED_CALL,
        JOINED_CALL,
        CALL_THAT_JOINS
    }

    static final Kind[] KINDS = Kind.values();

    private static final int THREADS = 2;
    private static final int CAPACITY = 300;
    private static final long PATIENCE_SECONDS = 15;
    private static final Runnable FAILING = throwing(new IllegalStateException("planned"));

    final ThreadPool pool;

    private final Bobbin bobbin;
    private final Route plain;
    private final Route timed;
    private final Route expiring;
    private final Jobs jobs;
    private final AtomicInteger beats = new AtomicInteger();

    /** Filled without a call or an allocation, so that no future is lost between the pool and here. */
    private final Future<?>[] futures = new Future<?>[1_000];

    private int sent;
    private String after = "nothing";

    Traffic(QueueOrder order) throws Exception {
        // Workers retire at once, so that many calls have to start one.
        PoolSpec spec = PoolSpec.io("p").threads(0, THREADS).keepAlive(Duration.ofMillis(1));
        bobbin = Bobbin.builder()
                .pool(spec.queueCapacity(CAPACITY).queueOrder(order))
                .failureHandler(failure -> {})
                .drainTimeout(Duration.ofDays(1))
                .build();
        pool = bobbin.pool("p");
        plain = route(pool);
        timed = plain.withTimeout(Duration.ofHours(1));
        expiring = plain.withTimeout(Duration.ofMillis(1));
        jobs = Route.job(
                bobbin.pool("io"), "Health.beat", Duration.ZERO, Duration.ofMillis(10), beats::incrementAndGet);
        jobs.start();
        // A class whose initializer meets an error is lost for good, in any library. So each is first used here.
        AtomicBoolean logged = new AtomicBoolean();
        PoolListener listener = new PoolListener() {
            @Override
            public void onAlarm(Alarm alarm) {
                logged.set(true);
            }
        };
        bobbin.addListener(listener);
        for (Kind kind : KINDS) {
            send(kind);
        }
        checkRecovered("warming up");
        // That check has filled the pool. The housekeeper logs so in its own time, which first uses the JDK's encoders.
        await(logged::get, "the rejection is logged");
        bobbin.removeListener(listener);
    }

    /** Makes one call. Throws only the error that the call met. */
    void send(Kind kind) {
        int slot = sent++;
        try {
            switch (kind) {
                case EXECUTE -> pool.execute(NOTHING);
                case SUBMIT -> futures[slot] = pool.submit(NOTHING);
                case VOID_CALL -> plain.execute(voidCall(FAILING), "key");
                case FAILING_CALL -> futures[slot] = plain.submit(voidCall(FAILING));
                case KEYED_CALL -> futures[slot] = plain.submit(voidCall(NOTHING), "key");
                case TIMED_CALL -> futures[slot] = timed.submit(voidCall(NOTHING));
                case EXPIRING_CALL -> futures[slot] = expiring.submit(stageCall(CompletableFuture::new));
                case STAGE_CALL -> futures[slot] = plain.submit(stageCall(() -> pool.submit(() -> 1)), "key");
                case SCHEDULE -> futures[slot] = pool.schedule(NOTHING, 1, MILLISECONDS);
                case CANCELLED_SCHEDULE -> {
                    futures[slot] = pool.schedule(NOTHING, 20, MILLISECONDS);
                    futures[slot].cancel(true);
                }
                case CANCELLED_CALL -> {
                    futures[slot] = timed.submit(voidCall(NOTHING), "key");
                    futures[slot].cancel(true);
                }
                case JOINED_CALL -> {
                    futures[slot] = pool.submit(NOTHING);
                    // Timed, since on a full heap the call may have to wait until there is room for a thread.
                    futures[slot].get(20, MILLISECONDS);
                }
                case CALL_THAT_JOINS ->
                    futures[slot] = pool.submit(() -> pool.submit(NOTHING).join());
            }
        } catch (RejectedExecutionException
                | ExecutionException
                | TimeoutException
                | InterruptedException
                | IllegalStateException e) {
            // A call may fail for want of a thread or a permit. It may not hang, or take either with it.
        }
    }

    void checkRecovered(String trouble) throws Exception {
        after = trouble;
        for (int i = 0; i < sent; i++) {
            Future<?> future = futures[i];
            await(() -> future == null || future.isDone(), "every future finishes");
        }
        Arrays.fill(futures, null);
        sent = 0;
        awaitIdle();

        int beatsBefore = beats.get();
        await(plain.submit(voidCall(NOTHING), "key"), "the key is free");
        await(pool.schedule(NOTHING, 1, MILLISECONDS), "a timer fires");
        await(expiring.submit(stageCall(CompletableFuture::new))::isCompletedExceptionally, "a timeout passes");
        await(pool.submit(() -> pool.submit(NOTHING).join()), "a worker may join");
        awaitIdle();
        checkThreadsAndCapacity();
        await(() -> beats.get() > beatsBefore, "the job goes on");
    }

    /** Leaves one last timer, which says "recovered" if the JVM stays up for it. */
    void finish() {
        pool.schedule(() -> System.out.println("recovered"), 100, MILLISECONDS);
        jobs.close();
    }

    void require(boolean condition, String expectation) {
        if (!condition) {
            System.out.println("After " + after + " it is not true that " + expectation + ": " + pool);
            Runtime.getRuntime().halt(1);
        }
    }

    private void checkThreadsAndCapacity() throws InterruptedException {
        CountDownLatch running = new CountDownLatch(THREADS);
        CompletableFuture<Object> gate = new CompletableFuture<>();
        Runnable held = () -> {
            running.countDown();
            gate.join();
        };
        int accepted = 0;
        while (accepted <= THREADS + CAPACITY && !plain.submit(voidCall(held)).isDone()) {
            accepted++;
        }
        require(accepted == THREADS + CAPACITY, "the pool takes exactly its capacity, for it took " + accepted);
        require(running.await(PATIENCE_SECONDS, SECONDS), "all its threads run");
        gate.complete(null);
        awaitIdle();
    }

    private void awaitIdle() throws InterruptedException {
        await(() -> pool.stats().scheduled() == 0, "nothing stays scheduled");
        require(bobbin.awaitIdle(Duration.ofSeconds(PATIENCE_SECONDS)), "the pools go idle");
        await(() -> pool.stats().active() + pool.stats().queued() == 0, "nothing is counted as active or queued");
    }

    private void await(Future<?> future, String expectation) throws InterruptedException, ExecutionException {
        await(future::isDone, expectation);
        future.get();
    }

    private void await(BooleanSupplier condition, String expectation) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            require(System.nanoTime() - start < SECONDS.toNanos(PATIENCE_SECONDS), expectation);
            Thread.sleep(1);
        }
    }
}
