package dev.bobbin.stress;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Meetings of features, and odd factories and keys, that random traffic is unlikely to find. */
class CornerCaseTest {
    private final Queue<Failure> reported = new ConcurrentLinkedQueue<>();
    private Bobbin bobbin;
    private ThreadPool pool;
    private Route route;

    @AfterEach
    void close() {
        bobbin.close();
    }

    @Test
    void callsBehindAKeyMakeAQueueFirstPoolGrow() throws Exception {
        open(PoolSpec.io("pool").threads(1, 2).queueCapacity(2).growth(Growth.QUEUE_FIRST));

        Future<String> parent = route.submit(
                Calls.of(() -> {
                    CompletableFuture<String> child = new CompletableFuture<>();
                    pool.execute(() -> child.complete("child"));
                    route.execute(Calls.of(() -> null), "key");
                    route.execute(Calls.of(() -> null), "key");
                    // Bobbin cannot see what this future waits for, so only a second worker can end the wait.
                    return resultOf(child);
                }),
                "key");

        assertThat(resultOf(parent)).isEqualTo("child");
    }

    @Test
    void poolOutlivesAThreadThatEndsWithoutRunningItsWorker() throws Exception {
        AtomicBoolean first = new AtomicBoolean(true);
        open(PoolSpec.single("pool").threadFactory(worker -> new Thread(first.getAndSet(false) ? () -> {} : worker)));

        Future<String> unlucky = pool.submit(() -> "first").exceptionally(rejection -> "rejected");

        assertThat(resultOf(unlucky)).isAnyOf("first", "rejected");
        assertThat(resultOf(pool.submit(() -> "second"))).isEqualTo("second");
    }

    @Test
    void poolOutlivesAFactoryThatStartsItsThreads() throws Exception {
        open(PoolSpec.single("pool").threadFactory(worker -> {
            Thread thread = new Thread(worker);
            thread.start();
            Patience.await(() -> thread.getState() == Thread.State.WAITING);
            return thread;
        }));

        assertThat(resultOf(pool.submit(() -> "first"))).isEqualTo("first");
        assertThat(bobbin.awaitIdle(Patience.LIMIT)).isTrue();
        assertThat(resultOf(pool.submit(() -> "second"))).isEqualTo("second");
    }

    @Test
    void failureOfAnExpiredBodyOnItsCallerIsReported() {
        openFull(Policy.CALLER_RUNS);
        IllegalStateException failure = new IllegalStateException("its own");
        AtomicBoolean started = new AtomicBoolean();
        // On a slow machine a short timeout passes before the body starts, so it is doubled until the body does.
        for (int round = 0; !started.get(); round++) {
            int expired = round + 1;
            Future<Object> call = route.withTimeout(Duration.ofMillis(20L << round))
                    .submit(Calls.of(() -> {
                        started.set(true);
                        Patience.await(() -> pool.stats().timedOut() == expired);
                        throw failure;
                    }));

            assertThat(assertThrows(ExecutionException.class, () -> resultOf(call)))
                    .hasCauseThat()
                    .isInstanceOf(TimeoutException.class);
        }

        assertThat(reported.stream().map(Failure::cause).toList()).containsExactly(failure);
    }

    @Test
    void releasingAKeyDoesNotCallItsEquals() throws Exception {
        open(PoolSpec.fixed("pool", 2));
        AtomicBoolean broken = new AtomicBoolean();
        CompletableFuture<String> firstGate = new CompletableFuture<>();
        CompletableFuture<String> secondGate = new CompletableFuture<>();
        Future<String> first = route.submit(Calls.of(firstGate::get), new CollidingKey(broken));
        Future<String> second = route.submit(Calls.of(secondGate::get), new CollidingKey(broken));
        broken.set(true);

        secondGate.complete("second");
        assertThat(resultOf(second)).isEqualTo("second");
        firstGate.complete("first");
        assertThat(resultOf(first)).isEqualTo("first");
    }

    @ParameterizedTest
    @ValueSource(classes = {OutOfMemoryError.class, StackOverflowError.class})
    void errorFromComparingKeysFailsOneCallAndCostsNoPermit(Class<? extends Error> type) throws Exception {
        open(PoolSpec.single("pool").queueCapacity(1));
        Error error = type.getConstructor().newInstance();
        pool.pause();
        Future<String> holder = route.submit(Calls.of(() -> "holder"), new FailingKey(error));

        for (int i = 0; i < 3; i++) {
            Future<String> unlucky = route.submit(Calls.of(() -> "unlucky"), new FailingKey(error));
            assertThat(assertThrows(ExecutionException.class, () -> resultOf(unlucky)))
                    .hasCauseThat()
                    .isSameInstanceAs(error);
        }
        Future<String> last = route.submit(Calls.of(() -> "last"));
        pool.resume();

        assertThat(resultOf(holder)).isEqualTo("holder");
        assertThat(resultOf(last)).isEqualTo("last");
        assertThat(bobbin.awaitIdle(Patience.LIMIT)).isTrue();
    }

    @Test
    void callerThatHoldsAKeyIsRejectedRatherThanLeftWaitingForItself() throws Exception {
        openFull(Policy.CALLER_RUNS);

        Future<Future<Object>> outer = route.submit(Calls.of(() -> route.submit(Calls.of(() -> null), "key")), "key");

        ExecutionException rejected = assertThrows(ExecutionException.class, resultOf(outer)::get);
        assertThat(rejected).hasCauseThat().isInstanceOf(RejectedExecutionException.class);
        assertThat(rejected).hasCauseThat().hasMessageThat().doesNotContain("stayed full");
    }

    private void open(PoolSpec spec) {
        bobbin = Bobbin.builder()
                .pool(spec.blockTimeout(Patience.LIMIT))
                .failureHandler(reported::add)
                .drainTimeout(Duration.ZERO)
                .build();
        pool = bobbin.pool(spec.name());
        route = Route.of(pool, "Corner.call", Policy.POOL_DEFAULT);
    }

    private void openFull(Policy policy) {
        open(PoolSpec.single("pool").queueCapacity(0).policy(policy));
        pool.pause();
        pool.execute(() -> {});
    }

    private static <T> T resultOf(Future<T> future) throws Exception {
        return future.get(Patience.LIMIT.toSeconds(), SECONDS);
    }

    private record FailingKey(Error error) {
        @Override
        public int hashCode() {
            return 1;
        }

        @Override
        public boolean equals(Object other) {
            throw error;
        }
    }

    private record CollidingKey(AtomicBoolean broken) {
        @Override
        public int hashCode() {
            return 1;
        }

        @Override
        public boolean equals(Object other) {
            if (broken.get()) {
                throw new IllegalStateException("This key can no longer be compared.");
            }
            return this == other;
        }
    }
}
