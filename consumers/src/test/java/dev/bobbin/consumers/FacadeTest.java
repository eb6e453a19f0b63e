package dev.bobbin.consumers;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Async;
import dev.bobbin.OrderedBy;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Generated facades on the real runtime: each kind of call, and each member of {@code @Async}. */
class FacadeTest {
    @Async(pool = "one")
    static class Work {
        public String thread() {
            return Thread.currentThread().getName();
        }

        public long fail(Exception failure) throws Exception {
            throw failure;
        }

        public void fire(Exception failure) throws Exception {
            throw failure;
        }

        @Async(pool = "one", awaitable = true)
        public void hold(CountDownLatch started, CountDownLatch release) throws InterruptedException {
            started.countDown();
            release.await();
        }

        public CompletionStage<String> stage(CompletableFuture<String> inner) {
            return inner;
        }

        public Future<String> future(FutureTask<String> inner) {
            return inner;
        }

        @Async(pool = "one", policy = Policy.CALLER_RUNS)
        public Thread overflow() {
            return Thread.currentThread();
        }

        @Async(timeout = "20ms", awaitable = true)
        public void forever() throws InterruptedException {
            new CountDownLatch(1).await();
        }

        @Async
        public CompletionStage<String> keyed(@OrderedBy long key, Supplier<CompletableFuture<String>> body) {
            return body.get();
        }
    }

    static class Triage {
        @Async(pool = "one", priority = 1)
        boolean low(List<String> log) {
            return log.add("low");
        }

        @Async(pool = "one", priority = 9)
        boolean high(List<String> log) {
            return log.add("high");
        }
    }

    private final BlockingQueue<Failure> failures = new LinkedBlockingQueue<>();
    private final CountDownLatch release = new CountDownLatch(1);
    private final Bobbin bobbin = Bobbin.builder()
            .pool(PoolSpec.single("one").queueCapacity(2))
            .failureHandler(failures::add)
            .build();
    private final FacadeTest_WorkAsync work = FacadeTest_WorkAsync.create(new Work(), bobbin);

    @AfterEach
    void close() {
        release.countDown();
        bobbin.close();
    }

    @Test
    void aValueComesFromTheNamedPool() {
        assertThat(work.thread().join()).startsWith("bobbin-one-");
    }

    @Test
    void aCheckedExceptionFailsTheFutureAsItself() {
        IOException failure = new IOException();

        assertThat(assertThrows(ExecutionException.class, work.fail(failure)::get))
                .hasCauseThat()
                .isSameInstanceAs(failure);
    }

    @Test
    void aVoidMethodsFailureGoesToTheHandlerUnderItsName() throws InterruptedException {
        IOException cause = new IOException();

        work.fire(cause);

        Failure failure = failures.take();
        assertThat(failure.cause()).isSameInstanceAs(cause);
        assertThat(failure.task()).isEqualTo("FacadeTest.Work.fire");
    }

    @Test
    void aReturnedStageIsChainedWithoutHoldingTheWorker() {
        CompletableFuture<String> inner = new CompletableFuture<>();

        CompletableFuture<String> outer = work.stage(inner);
        work.thread().join();

        assertThat(outer.isDone()).isFalse();
        inner.complete("done");
        assertThat(outer.join()).isEqualTo("done");
    }

    @Test
    void anyOtherReturnedFutureIsWaitedFor() {
        FutureTask<String> inner = new FutureTask<>(() -> "done");

        CompletableFuture<String> outer = work.future(inner);
        inner.run();

        assertThat(outer.join()).isEqualTo("done");
    }

    @Test
    void aFullPoolRejectsInTheWayThatFitsTheMethod() throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        CompletableFuture<Void> held = work.hold(started, release);
        started.await();
        work.thread();
        work.thread();

        CompletableFuture<String> refused = work.thread();

        assertThat(assertThrows(CompletionException.class, refused::join))
                .hasCauseThat()
                .isInstanceOf(RejectedExecutionException.class);
        assertThrows(RejectedExecutionException.class, () -> work.fire(new IOException()));
        assertThat(work.overflow().join()).isSameInstanceAs(Thread.currentThread());
        release.countDown();
        assertThat(held.join()).isNull();
    }

    @Test
    void aTimeoutFailsTheFuture() {
        assertThat(assertThrows(CompletionException.class, work.forever()::join))
                .hasCauseThat()
                .isInstanceOf(TimeoutException.class);
    }

    @Test
    void aKeyHoldsBackOnlyCallsWithAnEqualKey() {
        CompletableFuture<String> gate = new CompletableFuture<>();
        work.keyed(1_000, () -> gate);

        CompletableFuture<String> same =
                work.keyed(1_000, () -> CompletableFuture.completedFuture(gate.getNow("too early")));
        work.keyed(2_000, () -> CompletableFuture.completedFuture("")).join();

        gate.complete("in turn");
        assertThat(same.join()).isEqualTo("in turn");
    }

    @Test
    void aHigherPriorityStartsFirst() {
        try (Bobbin ranked = Bobbin.builder()
                .pool(PoolSpec.single("one").queueOrder(QueueOrder.PRIORITY))
                .build()) {
            FacadeTest_TriageAsync triage = FacadeTest_TriageAsync.create(new Triage(), ranked);
            List<String> log = new CopyOnWriteArrayList<>();
            ranked.pool("one").pause();
            CompletableFuture<?> both = CompletableFuture.allOf(triage.low(log), triage.high(log));

            ranked.pool("one").resume();
            both.join();

            assertThat(log).containsExactly("high", "low").inOrder();
        }
    }

    @Test
    void createFailsAtOnceOnAPriorityThatThePoolWouldIgnore() {
        assertThat(assertThrows(
                        IllegalArgumentException.class, () -> FacadeTest_TriageAsync.create(new Triage(), bobbin)))
                .hasMessageThat()
                .contains("PRIORITY");
    }

    @Test
    void createFailsAtOnceOnAnUnknownPoolOrNoTarget() {
        try (Bobbin plain = Bobbin.create()) {
            assertThat(assertThrows(
                            IllegalArgumentException.class, () -> FacadeTest_WorkAsync.create(new Work(), plain)))
                    .hasMessageThat()
                    .contains("one");
        }
        assertThrows(NullPointerException.class, () -> FacadeTest_WorkAsync.create(null, bobbin));
    }
}
