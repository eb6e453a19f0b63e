package dev.bobbin.testing.resilience;

import static com.google.common.truth.Truth.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.bobbin.Async;
import dev.bobbin.Batched;
import dev.bobbin.CircuitBreaker;
import dev.bobbin.Limit;
import dev.bobbin.Retry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchTest extends Scripted {
    static class Service {
        final List<List<Integer>> batches = new ArrayList<>();
        final List<CompletableFuture<List<Integer>>> stages = new ArrayList<>();
        UnaryOperator<List<Integer>> answer = ids -> ids.stream().map(id -> -id).toList();

        @Async
        @Batched(maxSize = 3)
        List<Integer> list(List<Integer> ids) {
            batches.add(List.copyOf(ids));
            return answer.apply(ids);
        }

        @Async
        @Batched(maxSize = 3, maxDelay = "1s")
        void log(List<Integer> ids) {
            list(ids);
        }

        @Async
        @Batched
        List<Integer> distinct(Set<Integer> ids) {
            return list(List.copyOf(ids));
        }

        @Async
        @Batched
        Map<Integer, String> map(List<Integer> ids) {
            batches.add(ids);
            return Map.of(1, "one");
        }

        @Async(timeout = "1m")
        @Batched(maxSize = 2)
        @Limit(concurrent = 1, queued = 3)
        CompletableFuture<List<Integer>> staged(List<Integer> ids) {
            batches.add(ids);
            stages.add(new CompletableFuture<>());
            return stages.get(stages.size() - 1);
        }

        @Async
        @Batched
        @Retry(attempts = 2, jitter = 0, recover = "zeros")
        @CircuitBreaker(window = 2)
        List<Integer> retried(List<Integer> ids) {
            batches.add(List.copyOf(ids));
            ids.clear();
            throw new IllegalStateException();
        }

        @Async
        @Batched
        @Retry(attempts = 2, attemptTimeout = "1s")
        CompletableFuture<List<Integer>> hanging(List<Integer> ids) {
            return new CompletableFuture<>();
        }

        @Async
        @Batched
        @Retry(attempts = 2, attemptTimeout = "1s")
        void slow(List<Integer> ids) {
            list(ids);
        }

        List<Integer> zeros(List<Integer> ids, Throwable cause) {
            return Collections.nCopies(ids.size(), 0);
        }
    }

    private final Service target = new Service();
    private final BatchTest_ServiceAsync service = BatchTest_ServiceAsync.create(target, test.bobbin());

    @Test
    void aLoneCallStartsAtOnceAndOthersGatherUpToTheSize() {
        assertThat(service.list(9).getNow(null)).isEqualTo(-9);
        test.stepwise();
        var calls = IntStream.range(1, 6).mapToObj(service::list).toList();

        assertThat(results(calls)).containsExactly(-1, -2, -3, -4, -5).inOrder();
        assertThat(target.batches)
                .containsExactly(List.of(9), List.of(1, 2, 3), List.of(4, 5))
                .inOrder();
        assertThat(List.of(stats("list").batches(), stats("list").batchedCalls()))
                .containsExactly(3L, 6L)
                .inOrder();
        assertThat(List.of(poolStats().submitted(), poolStats().succeeded())).containsExactly(6L, 6L);
    }

    @Test
    void aBatchGoesWhenItIsFullOrItsOldestCallHasWaitedOrTheBobbinCloses() {
        IntStream.range(1, 5).forEach(service::log);
        test.advance(ofMillis(999));
        service.log(5);
        assertThat(target.batches).containsExactly(List.of(1, 2, 3));
        test.advance(ofMillis(1));
        service.log(6);
        var before = test.clock().instant();
        test.bobbin().close();

        assertThat(target.batches)
                .containsExactly(List.of(1, 2, 3), List.of(4, 5), List.of(6))
                .inOrder();
        assertThat(test.clock().instant()).isEqualTo(before);
    }

    @Test
    void waitingCallsFollowNewSettings() {
        service.log(1);
        set("log.batched.max-delay", "0");

        assertThat(target.batches).containsExactly(List.of(1));
    }

    @Test
    void equalElementsAreAskedForOnceAndAMissingOneGivesNull() {
        test.stepwise();

        assertThat(results(List.of(service.map(1), service.map(2), service.map(1), service.map(null))))
                .containsExactly("one", null, "one", null)
                .inOrder();
        assertThat(results(List.of(service.distinct(1), service.distinct(1), service.distinct(2))))
                .containsExactly(-1, -1, -2)
                .inOrder();
        assertThat(target.batches).containsExactly(Arrays.asList(1, 2, null), List.of(1, 2));
    }

    @Test
    void aListOfTheWrongLengthFailsEveryCall() {
        target.answer = ids -> List.of(1);
        test.stepwise();
        var calls = List.of(service.list(1), service.list(2));
        test.runAll();

        for (var call : calls) {
            assertThat(failureOf(call)).hasMessageThat().contains("returned 1 results for a batch of 2");
        }
    }

    @Test
    void aVoidBatchsFailureIsReportedOnceAndCountedForEachCall() {
        target.answer = ids -> {
            throw new IllegalStateException();
        };
        IntStream.range(0, 3).forEach(service::log);

        assertThat(test.takeFailures()).hasSize(1);
        assertThat(poolStats().failed()).isEqualTo(3);
    }

    @Test
    void aCancelledCallLeavesItsBatchAndNoEmptyBatchRuns() {
        test.stepwise();
        service.list(1).cancel(true);
        test.runAll();
        var kept = service.list(2);
        service.list(3).cancel(true);

        assertThat(kept.join()).isEqualTo(-2);
        assertThat(target.batches).containsExactly(List.of(2));
    }

    @Test
    void oneBatchRunsAtATimeUnlessTheLimitAllowsMoreAndQueuedBoundsOnlyThoseThatWait() {
        var calls = IntStream.range(0, 4).mapToObj(service::staged).toList();
        assertThat(failureOf(service.staged(4))).isInstanceOf(RejectedExecutionException.class);
        assertThat(target.batches).containsExactly(List.of(0));
        set("staged.limit.concurrent", "3");
        calls.get(1).cancel(true);
        for (int i = 0; i < 3; i++) {
            target.stages.get(i).complete(target.batches.get(i));
        }

        assertThat(target.batches)
                .containsExactly(List.of(0), List.of(1, 2), List.of(3))
                .inOrder();
        assertThat(calls.get(2).getNow(null)).isEqualTo(2);
    }

    @Test
    void aBatchThatOutlastsAllItsCallsTimeoutsIsStopped() {
        var first = service.staged(1);
        test.advance(ofSeconds(30));
        var second = service.staged(2);
        test.advance(ofSeconds(30));
        target.stages.get(1).complete(List.of(2));

        assertThat(failureOf(first)).isInstanceOf(TimeoutException.class);
        assertThat(target.stages.get(0).isCancelled()).isTrue();
        assertThat(second.getNow(null)).isEqualTo(2);
    }

    @Test
    void aBatchKeepsItsPlaceWhileItIsRetriedAndPassesTheBreaker() {
        var calls = List.of(service.retried(1), service.retried(2), service.retried(3));
        test.advance(ofSeconds(1));

        assertThat(results(calls)).containsExactly(0, 0, 0);
        assertThat(target.batches).containsExactly(List.of(1), List.of(1));
        assertThat(stats("retried").breakerRejections()).isEqualTo(2);
    }

    @Test
    void callsToDifferentObjectsNeverShareABatch() {
        Service second = new Service();
        var other = BatchTest_ServiceAsync.create(second, test.bobbin());
        test.stepwise();

        assertThat(results(List.of(service.list(1), other.list(2), service.list(3))))
                .containsExactly(-1, -2, -3);
        assertThat(target.batches).containsExactly(List.of(1, 3));
        assertThat(second.batches).containsExactly(List.of(2));
    }

    @Test
    void aBatchWhoseLastAttemptRunsOutOfTimeFailsItsCallsWithThat() {
        test.stepwise();
        var calls = List.of(service.hanging(1), service.hanging(2));
        test.runFor(ofMinutes(10));

        calls.forEach(call -> assertThat(failureOf(call)).isInstanceOf(TimeoutException.class));
        assertThat(poolStats().failed()).isEqualTo(2);
    }

    @Test
    void aBatchWithoutFuturesThatRunsOutOfTimeIsReportedOnce() {
        target.answer = ids -> {
            test.advance(ofMinutes(1));
            return ids;
        };
        test.stepwise();
        service.slow(1);
        service.slow(2);
        test.runFor(ofMinutes(10));

        assertThat(test.takeFailures().stream().map(failure -> failure.cause().getClass()))
                .containsExactly(TimeoutException.class);
    }

    @Test
    void aBatchThatWaitsForTheNextOneFails() {
        target.answer = ids -> ids.contains(1) ? List.of(service.list(2).join()) : ids;

        assertThat(failureOf(service.list(1))).isInstanceOf(IllegalStateException.class);
    }

    private static <T> List<T> results(List<CompletableFuture<T>> calls) {
        return calls.stream().map(CompletableFuture::join).toList();
    }
}
