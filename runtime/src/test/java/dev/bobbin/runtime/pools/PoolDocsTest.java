package dev.bobbin.runtime.pools;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.pool.FailureHandler;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.RejectionHandler;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.ManualTime;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The code of the manual's pages on pools, overload, scheduling, failures and lifecycle. */
class PoolDocsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void definingAndUsingAPool() {
        PoolSpec db = PoolSpec.io("db").threads(4, 16).queueCapacity(500);

        try (Bobbin bobbin = Bobbin.builder().pool(db).build()) {
            ThreadPool pool = bobbin.pool("db");
            CompletableFuture<Integer> answer = pool.submit(() -> 6 * 7);
            assertThat(answer.join()).isEqualTo(42);

            pool.reconfigure(pool.spec().threads(8, 32));
            assertThat(pool.spec().maxThreads()).isEqualTo(32);
        }
    }

    @Test
    void joiningFromAWorker() {
        ThreadPool pool = rig.single();

        CompletableFuture<List<String>> page = pool.submit(() -> {
            CompletableFuture<String> header = pool.submit(() -> "header");
            CompletableFuture<String> body = pool.submit(() -> "body");
            return Futures.all(List.of(header, body)).join();
        });

        assertThat(resultOf(page)).containsExactly("header", "body").inOrder();
    }

    @Test
    void aChainOfRejectionHandlers() {
        RejectionHandler shedPreviews = rejection -> {
            if (rejection.task().startsWith("Previews.")) {
                rejection.apply(Policy.DISCARD);
            }
        };
        PoolSpec spec = PoolSpec.cached("render", 8)
                .rejectionHandler(RejectionHandler.reporting().andThen(shedPreviews))
                .policy(Policy.CALLER_RUNS);

        ThreadPool pool = rig.pool(spec);
        rig.occupy(pool);
        Route previews = Route.of(pool, "Previews.draw", Policy.POOL_DEFAULT);
        assertThat(previews.submit(call(() -> 1)).isCancelled()).isTrue();
        assertThat(route(pool).submit(call(() -> 1)).getNow(0)).isEqualTo(1);
    }

    @Test
    void scheduling() {
        ManualTime time = new ManualTime();
        ThreadPool pool = rig.pool(rig.builder().customize(time), PoolSpec.single("p"));
        List<String> ran = new ArrayList<>();
        Runnable remind = () -> ran.add("remind");
        Runnable poll = () -> ran.add("poll");

        ScheduledFuture<?> reminder = pool.schedule(remind, 15, MINUTES);
        ScheduledFuture<?> polling = pool.scheduleWithFixedDelay(poll, 0, 10, MINUTES);
        time.advance(Duration.ofMinutes(25));
        polling.cancel(false);

        assertThat(ran).containsExactly("poll", "poll", "remind", "poll").inOrder();
        assertThat(reminder.isDone()).isTrue();
    }

    @Test
    void aFailureHandler() {
        List<String> alerts = new CopyOnWriteArrayList<>();

        FailureHandler handler = failure -> alerts.add(failure.task() + ": " + failure.cause());
        Bobbin bobbin = Bobbin.builder().failureHandler(handler).build();

        try (bobbin) {
            route(bobbin.pool("io")).execute(voidCall(throwing(new IllegalStateException("no ink"))));
        }
        assertThat(alerts).containsExactly("Invoices.render: java.lang.IllegalStateException: no ink");
    }

    @Test
    void theSamePoolBothWays() {
        ThreadPoolExecutor before = new ThreadPoolExecutor(4, 16, 30, SECONDS, new LinkedBlockingQueue<>(500));
        before.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());

        PoolSpec after = PoolSpec.io("orders")
                .threads(4, 16)
                .keepAlive(Duration.ofSeconds(30))
                .queueCapacity(500)
                .growth(Growth.QUEUE_FIRST)
                .policy(Policy.CALLER_RUNS);

        for (ExecutorService executor : List.of(before, rig.pool(after))) {
            Hold hold = rig.hold();
            for (int i = 0; i < 16 + 500; i++) {
                executor.execute(hold);
                hold.awaitEntered(Math.min(i + 1, 4));
            }
            assertThat(resultOf(executor.submit(Thread::currentThread))).isSameInstanceAs(Thread.currentThread());
            hold.release();
            executor.shutdown();
        }
    }
}
