package dev.bobbin.testing;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RunningTasksTest {
    private final TestBobbin kit = TestBobbin.create(builder ->
            builder.pool(PoolSpec.single("one")).pool(PoolSpec.single("tiny").queueCapacity(1)));
    private final ShopAsync shop = ShopAsync.create(new Shop(), kit.bobbin());
    private final ThreadPool io = kit.bobbin().pool("io");
    private final ThreadPool one = kit.bobbin().pool("one");
    private final List<String> log = new ArrayList<>();

    @AfterEach
    void close() {
        kit.close();
    }

    @Test
    void aCallRunsAtOnceOnTheTestsThread() {
        assertThat(shop.within2s(Thread::currentThread).getNow(null)).isSameInstanceAs(Thread.currentThread());
        assertThat(io.stats().succeeded()).isEqualTo(1);
        assertThat(io.stats().largestThreads()).isEqualTo(0);
    }

    @Test
    void aTaskCanWaitForItsOwnCallsInWaysThatBobbinCannotSee() {
        CompletableFuture<Integer> sum = io.submit(() -> {
            CompletableFuture<Integer> a = CompletableFuture.supplyAsync(() -> 1, io);
            CompletableFuture<Integer> b = one.submit(() -> 2);
            CompletableFuture.allOf(a, b).get(10, SECONDS);
            return a.join() + b.join();
        });

        assertThat(sum.getNow(null)).isEqualTo(3);
    }

    @Test
    void aSingleThreadStillRunsOneTaskAtATime() {
        one.execute(() -> {
            one.execute(note("second"));
            log.add("first");
        });

        assertThat(log).containsExactly("first", "second").inOrder();
    }

    @Test
    void aLongChainOfCallsDoesNotOverflowTheStack() {
        ThreadPool wide = kit.bobbin().pool("wide");
        wide.reconfigure(wide.spec().maxThreads(100_000));
        AtomicInteger left = new AtomicInteger(50_000);

        wide.execute(new Runnable() {
            @Override
            public void run() {
                if (left.decrementAndGet() > 0) {
                    wide.execute(this);
                }
            }
        });

        assertThat(left.get()).isEqualTo(0);
    }

    @Test
    void stepwiseEachStepRunsOneTask() {
        kit.stepwise();
        io.execute(note("a"));
        io.submit(note("cancelled")).cancel(false);
        io.execute(note("b"));
        assertThat(log).isEmpty();

        assertThat(kit.runNext()).isTrue();
        assertThat(log).containsExactly("a");
        assertThat(kit.runNext()).isTrue();
        assertThat(log).containsExactly("a", "b").inOrder();
        assertThat(kit.runNext()).isFalse();
    }

    @Test
    void anUndefinedPoolHonoursPriorities() {
        kit.stepwise();
        shop.fire(note("a"));
        shop.fire(note("b"));
        shop.fireUrgently(note("urgent"));

        kit.immediate();

        assertThat(log).containsExactly("urgent", "a", "b").inOrder();
    }

    @Test
    void waitingRunsWhatTheFutureNeedsAndNoMore() throws Exception {
        kit.stepwise();
        io.execute(note("elsewhere"));
        one.execute(note("before"));
        CompletableFuture<String> result = one.submit(() -> "a").thenApply(text -> text + "b");
        one.execute(note("after"));

        assertThat(result.get()).isEqualTo("ab");
        assertThat(log).containsExactly("before");
    }

    @Test
    void everyWayOfWaitingRunsTasks() throws Exception {
        kit.stepwise();
        List<Callable<Integer>> tasks = List.of(() -> 1, () -> 2);

        assertThat(io.submit(() -> 1).get(10, SECONDS)).isEqualTo(1);
        assertThat(Futures.all(List.of(io.submit(() -> 1), one.submit(() -> 2))).join())
                .containsExactly(1, 2);
        assertThat(io.submit(() -> 1).thenApplyAsync(n -> n + 1, one).join()).isEqualTo(2);
        assertThat(io.invokeAll(tasks).get(1).isDone()).isTrue();
        assertThat(io.invokeAny(tasks)).isEqualTo(1);
    }

    @Test
    void aWaitingTaskIsNotBuriedUnderOneThatWaitsForIt() {
        kit.stepwise();
        CompletableFuture<Integer> first = io.submit(() -> io.submit(() -> 1).join());
        CompletableFuture<Integer> second = io.submit(() -> first.join() + 1);

        assertThat(second.join()).isEqualTo(2);
    }

    @Test
    void aTaskThatWaitsForAnotherPoolKeepsItsSingleThread() {
        kit.stepwise();
        one.execute(() -> log.add(io.submit(() -> "first").join()));
        one.execute(note("second"));

        kit.runAll();

        assertThat(log).containsExactly("first", "second").inOrder();
    }

    @Test
    void aSingleThreadCanWaitForItsOwnPool() {
        assertThat(one.submit(() -> one.submit(() -> 7).join()).getNow(null)).isEqualTo(7);
    }

    @Test
    void capacityIsTheRealOne() {
        kit.stepwise();
        ThreadPool tiny = kit.bobbin().pool("tiny");
        tiny.execute(note("a"));
        tiny.execute(note("b"));

        assertThrows(RejectedExecutionException.class, () -> tiny.execute(note("c")));
    }

    @Test
    void aKeyIsHeldUntilItsStageCompletes() {
        CompletableFuture<String> reply = new CompletableFuture<>();
        shop.inOrder("k", () -> reply);
        CompletableFuture<String> sameKey = shop.inOrder("k", () -> CompletableFuture.completedFuture("2"));
        CompletableFuture<String> otherKey = shop.inOrder("j", () -> CompletableFuture.completedFuture("3"));
        assertThat(List.of(sameKey.isDone(), otherKey.isDone())).isEqualTo(List.of(false, true));

        reply.complete("1");

        assertThat(sameKey.getNow(null)).isEqualTo("2");
    }

    @Test
    void aCallFindsTheResultOfTheOneBeforeItWithItsKey() {
        kit.stepwise();
        CompletableFuture<String> first = shop.inOrder("k", () -> CompletableFuture.completedFuture("1"));
        CompletableFuture<String> second = afterKey(first);

        kit.immediate();

        assertThat(second.getNow(null)).isEqualTo("after 1");
    }

    @Test
    void aCallFindsTheResultOfTheStageThatHeldItsKey() {
        CompletableFuture<String> reply = new CompletableFuture<>();
        CompletableFuture<String> second = afterKey(shop.inOrder("k", () -> reply));

        reply.complete("1");

        assertThat(second.getNow(null)).isEqualTo("after 1");
    }

    @Test
    void aLongLineOfCallsWithOneKeyRunsToItsEnd() {
        CompletableFuture<String> reply = new CompletableFuture<>();
        CompletableFuture<String> last = shop.inOrder("k", () -> reply);
        for (int i = 0; i < 5_000; i++) {
            CompletableFuture<String> earlier = last;
            last = shop.inOrder("k", () -> CompletableFuture.completedFuture(earlier.getNow("nothing")));
        }

        reply.complete("1");

        assertThat(last.getNow(null)).isEqualTo("1");
    }

    @Test
    void passingAKeyOnDoesNotCountAsReadingAFailure() {
        CompletableFuture<String> reply = new CompletableFuture<>();
        shop.inOrder("k", () -> reply);
        CompletableFuture<String> second = shop.inOrder("k", () -> CompletableFuture.completedFuture("2"));

        reply.completeExceptionally(new IllegalStateException("unread"));

        assertThat(second.getNow(null)).isEqualTo("2");
        assertThat(kit.takeFailures()).hasSize(1);
    }

    @Test
    void aPausedPoolRunsNothingUntilItIsResumed() {
        io.pause();
        io.execute(note("a"));
        kit.runAll();
        assertThat(log).isEmpty();

        io.resume();

        assertThat(log).containsExactly("a");
    }

    @Test
    void aTasksInterruptDoesNotReachTheTest() {
        io.execute(() -> Thread.currentThread().interrupt());

        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void callsFromSeveralThreadsAllRunAndNeverOverlapOnASingleThread() throws InterruptedException {
        int[] unguarded = {0};
        List<Thread> threads = IntStream.range(0, 4)
                .mapToObj(i ->
                        new Thread(() -> IntStream.range(0, 2_000).forEach(n -> one.execute(() -> unguarded[0]++))))
                .toList();

        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }

        assertThat(unguarded[0]).isEqualTo(8_000);
    }

    @Test
    void closingRunsWhatWaitsAndLetsItCallAcrossPools() {
        io.pause();
        io.execute(() -> one.execute(note("last")));

        kit.close();

        assertThat(log).containsExactly("last");
        assertThat(one.isTerminated()).isTrue();
    }

    @Test
    void aVirtualPoolWorksOnAnyJdk() {
        try (TestBobbin virtual = TestBobbin.create(builder -> builder.pool(PoolSpec.virtual("v")))) {
            assertThat(virtual.bobbin().pool("v").submit(() -> 1).getNow(null)).isEqualTo(1);
        }
    }

    private CompletableFuture<String> afterKey(CompletableFuture<String> earlier) {
        return shop.inOrder("k", () -> CompletableFuture.completedFuture("after " + earlier.getNow("nothing")));
    }

    private Runnable note(String entry) {
        return () -> log.add(entry);
    }
}
