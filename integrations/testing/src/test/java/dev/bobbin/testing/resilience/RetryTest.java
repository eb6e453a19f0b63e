package dev.bobbin.testing.resilience;

import static com.google.common.truth.Truth.assertThat;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.bobbin.Async;
import dev.bobbin.Limit;
import dev.bobbin.OrderedBy;
import dev.bobbin.Retry;
import dev.bobbin.pool.Failure;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RetryTest extends Scripted {
    static class Service {
        @Async
        @Retry(attempts = 4, delay = "100ms", maxDelay = "300ms", jitter = 0, except = IllegalStateException.class)
        String call(Callable<String> body) throws Exception {
            return body.call();
        }

        @Async(timeout = "150ms")
        @Retry(jitter = 0)
        String hurried(Callable<String> body) throws Exception {
            return body.call();
        }

        @Async
        @Retry(jitter = 0)
        void ordered(@OrderedBy String key, Callable<String> body) throws Exception {
            body.call();
        }

        @Async
        @Retry(attempts = 2, jitter = 0, attemptTimeout = "1s", on = IOException.class)
        CompletionStage<String> staged(Callable<CompletionStage<String>> body) throws Exception {
            return body.call();
        }

        @Async
        @Retry(attempts = 2, delay = "0", recover = "later")
        @Limit(rate = "1/h", burst = 2)
        String recoveredLater(Callable<String> body, CompletableFuture<String> fallback) throws Exception {
            return body.call();
        }

        CompletableFuture<String> later(Callable<String> body, CompletableFuture<String> fallback, IOException cause) {
            return fallback;
        }

        @Async
        @Retry(attempts = 1, recover = "now")
        CompletionStage<String> recoveredNow(CompletionStage<String> stage) {
            return stage;
        }

        String now(CompletionStage<String> stage, Throwable cause) {
            return "after " + cause.getMessage();
        }
    }

    private final RetryTest_ServiceAsync service = RetryTest_ServiceAsync.create(new Service(), test.bobbin());

    @Test
    void delaysGrowUpToTheirCapAndTheCallerGetsTheLastFailureWithTheEarlierOnes() {
        var call = service.call(failing());
        assertThat(stats("call").waitingForRetry()).isEqualTo(1);
        test.advance(ofMinutes(1));

        assertThat(starts).containsExactly(0L, 100L, 300L, 600L).inOrder();
        assertThat(heard)
                .containsExactly("retry 1 in 100", "retry 2 in 200", "retry 3 in 300")
                .inOrder();
        assertThat(failureOf(call)).hasMessageThat().isEqualTo("attempt 4");
        assertThat(Arrays.stream(failureOf(call).getSuppressed())
                        .map(Throwable::getMessage)
                        .toList())
                .containsExactly("attempt 1", "attempt 2", "attempt 3")
                .inOrder();
        assertThat(List.of(stats("call").attempts(), stats("call").retries()))
                .containsExactly(4L, 3L)
                .inOrder();
        assertThat(List.of(poolStats().submitted(), poolStats().failed())).containsExactly(1L, 1L);
    }

    @Test
    void neitherAnErrorNorAnExceptedFailureIsRetried() {
        var error = service.call(() -> {
            throw new LinkageError();
        });
        var excepted = service.call(() -> {
            throw new IllegalStateException();
        });

        assertThat(failureOf(error)).isInstanceOf(LinkageError.class);
        assertThat(failureOf(excepted)).isInstanceOf(IllegalStateException.class);
        assertThat(stats("call").attempts()).isEqualTo(2);
    }

    @Test
    void aSharedExceptionNeitherSuppressesItselfNorGrowsWithoutEnd() {
        set("call.retry.delay", "0");
        Exception shared = new IOException();
        for (int i = 0; i < 50; i++) {
            AtomicInteger attempts = new AtomicInteger();
            var call = service.call(() -> {
                throw attempts.incrementAndGet() % 2 == 0 ? shared : new IOException();
            });
            assertThat(failureOf(call)).isSameInstanceAs(shared);
        }

        assertThat(shared.getSuppressed()).hasLength(8);
        assertThat(shared.getSuppressed()).asList().doesNotContain(shared);
    }

    @Test
    void cancellingOrTheCallsTimeoutEndsTheAttemptsToCome() {
        service.call(failing()).cancel(false);
        var hurried = service.hurried(failing());
        test.advance(ofMinutes(1));

        assertThat(starts).containsExactly(0L, 0L, 100L);
        assertThat(failureOf(hurried)).isInstanceOf(TimeoutException.class);
        assertThat(failureOf(hurried).getSuppressed()).hasLength(2);
    }

    @Test
    void aCallKeepsItsKeyBetweenAttemptsAndIsReportedOnce() {
        service.ordered("a", failing());
        service.ordered("a", ok());
        service.ordered("b", ok());
        test.advance(ofMinutes(1));

        assertThat(starts).containsExactly(0L, 0L, 100L, 300L, 300L).inOrder();
        assertThat(test.takeFailures()).hasSize(1);
    }

    @Test
    void closingLetsTheRetriesGoOn() {
        var call = service.call(() -> (starts.size() < 2 ? this.<String>failing() : ok()).call());
        test.bobbin().close();

        assertThat(call.getNow(null)).isEqualTo("ok");
        assertThat(starts).containsExactly(0L, 100L, 300L);
    }

    @Test
    void aCallThatClosingGivesUpIsReportedWithItsFailures() {
        set("ordered.retry.max-delay", "1h");
        set("ordered.retry.delay", "1h");
        service.ordered("key", failing());
        test.bobbin().close();

        List<Failure> reported = test.takeFailures();
        assertThat(reported).hasSize(1);
        assertThat(reported.get(0).cause().getSuppressed()).hasLength(1);
        assertThat(reported.get(0).cause().getSuppressed()[0]).hasMessageThat().isEqualTo("attempt 1");
    }

    @Test
    void anAttemptsTimeoutCancelsItsStageAndTheLastOneFailsTheCall() {
        List<CompletableFuture<String>> stages = List.of(new CompletableFuture<>(), new CompletableFuture<>());
        var call = service.staged(noting(() -> stages.get(starts.size() - 1)));
        test.advance(ofMinutes(1));

        assertThat(starts).containsExactly(0L, 1100L);
        assertThat(stages.stream().allMatch(CompletableFuture::isCancelled)).isTrue();
        assertThat(failureOf(call)).isInstanceOf(TimeoutException.class);
        assertThat(failureOf(call).getSuppressed()).hasLength(1);
        assertThat(poolStats().failed()).isEqualTo(1);
    }

    @Test
    void aStageThatCannotBeCancelledHoldsBackTheNextAttempt() {
        CompletableFuture<String> stubborn = new CompletableFuture<>();
        var call = service.staged(noting(() -> stubborn.minimalCompletionStage()));
        test.advance(ofSeconds(5));
        stubborn.complete("late");
        test.advance(ofSeconds(5));

        assertThat(starts).containsExactly(0L, 5100L);
        assertThat(call.getNow(null)).isEqualTo("late");
    }

    @Test
    void cancellingReachesTheStageOfATimedAttempt() {
        CompletableFuture<String> stage = new CompletableFuture<>();
        service.staged(noting(() -> stage)).cancel(true);
        test.advance(ofMinutes(1));

        assertThat(stage.isCancelled()).isTrue();
        assertThat(starts).hasSize(1);
    }

    @Test
    void anAttemptsTimeoutCanBeSwitchedOnWhileACallIsUnderWay() {
        var call = service.call(noting(() -> {
            test.advance(ofSeconds(starts.size() == 2 ? 2 : 0));
            if (starts.size() == 1) {
                throw new IOException();
            }
            return "attempt " + starts.size();
        }));
        set("call.retry.attempt-timeout", "1s");
        test.advance(ofMinutes(1));

        assertThat(call.getNow(null)).isEqualTo("attempt 3");
    }

    @Test
    void recoverPassesNoLimitAndMayGiveAStageWhereTheBodyDoesNot() {
        CompletableFuture<String> fallback = new CompletableFuture<>();
        var call = service.recoveredLater(failing(), fallback);
        fallback.complete("parked");

        assertThat(call.getNow(null)).isEqualTo("parked");
        assertThat(stats("recoveredLater").attempts()).isEqualTo(2);
        assertThat(stats("recoveredLater").recovered()).isEqualTo(1);
    }

    @Test
    void recoverMayGiveAValueWhereTheBodyGivesAStage() {
        assertThat(service.recoveredNow(CompletableFuture.failedFuture(new IOException("this")))
                        .getNow(null))
                .isEqualTo("after this");
    }

    @Test
    void aCauseThatRecoverDoesNotTakeGoesToTheCaller() {
        Exception cause = new IllegalArgumentException();
        var call = service.recoveredLater(
                () -> {
                    throw cause;
                },
                new CompletableFuture<>());

        assertThat(failureOf(call)).isSameInstanceAs(cause);
        assertThat(stats("recoveredLater").recovered()).isEqualTo(0);
    }

    @Test
    void aFailureOfRecoverKeepsTheCause() {
        var call = service.recoveredLater(failing(), CompletableFuture.failedFuture(new IllegalStateException()));

        assertThat(failureOf(call)).isInstanceOf(IllegalStateException.class);
        assertThat(failureOf(call).getSuppressed()[0]).hasMessageThat().isEqualTo("attempt 2");
    }
}
