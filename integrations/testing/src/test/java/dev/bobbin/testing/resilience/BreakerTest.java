package dev.bobbin.testing.resilience;

import static com.google.common.truth.Truth.assertThat;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.bobbin.Async;
import dev.bobbin.CircuitBreaker;
import dev.bobbin.Limit;
import dev.bobbin.LimitedBy;
import dev.bobbin.Retry;
import dev.bobbin.pool.CircuitOpenException;
import dev.bobbin.pool.MethodStats;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class BreakerTest extends Scripted {
    static class Service {
        @Async
        @CircuitBreaker(window = 4, openFor = "10s", except = IllegalArgumentException.class)
        String call(@LimitedBy Object key, Callable<String> body) throws Exception {
            return body.call();
        }

        @Async(timeout = "1m")
        @CircuitBreaker(window = 1, openFor = "10s")
        CompletionStage<String> staged(CompletionStage<String> stage) {
            return stage;
        }

        @Async
        @Retry(attempts = 4, delay = "4s", multiplier = 1, jitter = 0)
        @CircuitBreaker(window = 1, openFor = "10s")
        String retried(Callable<String> body) throws Exception {
            return body.call();
        }

        @Async
        @CircuitBreaker(window = 2)
        @Limit(rate = "1/s")
        String paced(Callable<String> body) throws Exception {
            return body.call();
        }
    }

    private final BreakerTest_ServiceAsync service = BreakerTest_ServiceAsync.create(new Service(), test.bobbin());

    @Test
    void itOpensOnAFullWindowAndOneTrialDecidesWhetherItCloses() {
        run("a", "FFF");
        assertThat(heard).isEmpty();
        run("a", "S");
        assertThat(failureOf(service.call("a", ok()))).isInstanceOf(CircuitOpenException.class);
        run("b", "S");
        test.advance(ofSeconds(10));
        run("a", "F");
        test.advance(ofSeconds(9));
        assertThat(failureOf(service.call("a", ok())).getStackTrace()).isEmpty();
        assertThat(stats("call").openBreakers()).isEqualTo(1);
        test.advance(ofSeconds(1));
        run("a", "SFFF");

        assertThat(heard)
                .containsExactly(
                        "OPEN", "CIRCUIT_OPEN", "HALF_OPEN", "OPEN", "HALF_OPEN", "CLOSED", "CIRCUIT_OPEN over")
                .inOrder();
        MethodStats stats = stats("call");
        assertThat(List.of(stats.attempts(), stats.breakerOpenings(), stats.breakerRejections()))
                .containsExactly(10L, 2L, 2L)
                .inOrder();
    }

    @Test
    void theWindowSlidesAndOnlyTheNamedFailuresCount() {
        run("a", "SSSSSSFSSSFSSS");
        for (int i = 0; i < 4; i++) {
            failureOf(service.call("a", () -> {
                throw new IllegalArgumentException();
            }));
        }
        assertThat(heard).isEmpty();
        run("a", "FF");

        assertThat(heard).contains("OPEN");
    }

    @Test
    void theAlarmLastsUntilNoKeysBreakerIsOpen() {
        run("a", "FFFF");
        run("b", "FFFF");
        test.advance(ofSeconds(10));
        run("a", "S");
        assertThat(heard).doesNotContain("CIRCUIT_OPEN over");
        run("b", "S");

        assertThat(heard.stream().filter(event -> event.startsWith("CIRCUIT")).toList())
                .containsExactly("CIRCUIT_OPEN", "CIRCUIT_OPEN over");
    }

    @Test
    void closingEndsTheAlarm() {
        run("a", "FFFF");
        test.bobbin().close();

        assertThat(heard)
                .containsExactly("OPEN", "CIRCUIT_OPEN", "CIRCUIT_OPEN over")
                .inOrder();
    }

    @Test
    void failuresAccumulateAcrossQuietMinutesAndAKeyThatStaysIdleIsForgotten() {
        Object key = new Object();
        WeakReference<Object> reference = new WeakReference<>(key);
        for (int i = 0; i < 4; i++) {
            test.advance(ofMinutes(5));
            run(key, "F");
        }
        assertThat(stats("call").openBreakers()).isEqualTo(1);
        key = null;
        test.advance(ofMinutes(11));
        System.gc();

        assertThat(reference.get()).isNull();
        assertThat(heard)
                .containsExactly("OPEN", "CIRCUIT_OPEN", "CLOSED", "CIRCUIT_OPEN over")
                .inOrder();
    }

    @Test
    void ofManyHealthyKeysOnlyABoundedNumberAreKept() {
        List<WeakReference<Object>> keys = new ArrayList<>();
        for (int i = 0; i < 20_000; i++) {
            Object key = new Object();
            keys.add(new WeakReference<>(key));
            run(key, "S");
        }
        System.gc();

        assertThat(keys.stream().filter(key -> key.get() != null).count()).isAtMost(1_100);
    }

    @Test
    void whileTheTrialRunsOthersFailAndACancelledTrialLetsAnotherTry() {
        failureOf(service.staged(CompletableFuture.failedFuture(new IOException())));
        test.advance(ofSeconds(10));
        var trial = service.staged(new CompletableFuture<>());
        assertThat(failureOf(service.staged(new CompletableFuture<>()))).isInstanceOf(CircuitOpenException.class);
        trial.cancel(true);

        assertThat(service.staged(CompletableFuture.completedFuture("ok")).getNow(null))
                .isEqualTo("ok");
        assertThat(stats("staged").openBreakers()).isEqualTo(0);
    }

    @Test
    void aTimeoutCountsAsAFailureAndACancellationDoesNot() {
        service.staged(new CompletableFuture<>()).cancel(true);
        assertThat(heard).isEmpty();
        var slow = service.staged(new CompletableFuture<>());
        test.advance(ofMinutes(1));

        assertThat(failureOf(slow)).isInstanceOf(TimeoutException.class);
        assertThat(heard).contains("OPEN");
    }

    @Test
    void anOpenBreakerFailsTheCallWithoutAWorker() {
        run("a", "FFFF");
        test.bobbin().pool("io").pause();

        assertThat(failureOf(service.call("a", ok()))).isInstanceOf(CircuitOpenException.class);
    }

    @Test
    void retriesOutlastAnOpenBreaker() {
        var call = service.retried(() -> (starts.isEmpty() ? this.<String>failing() : ok()).call());
        test.advance(ofMinutes(1));

        assertThat(call.getNow(null)).isEqualTo("ok");
        assertThat(starts).containsExactly(0L, 12_000L);
    }

    @Test
    void callsThatWereWaitingForTheLimitDoNotRunOnceItHasOpened() {
        var calls =
                List.of(service.paced(failing()), service.paced(failing()), service.paced(ok()), service.paced(ok()));
        test.advance(ofSeconds(2));

        assertThat(calls.stream()
                        .map(call -> failureOf(call) instanceof CircuitOpenException)
                        .toList())
                .containsExactly(false, false, true, true)
                .inOrder();
    }

    @Test
    void itFollowsNewSettings() {
        run("a", "SSSS");
        set("call.circuit-breaker.window", "1");
        run("a", "F");
        assertThat(heard).contains("OPEN");
        set("call.circuit-breaker.open-for", "1s");
        test.advance(ofSeconds(1));

        run("a", "S");
    }

    /** Makes a call for each letter, which must succeed for an S and fail by itself for an F. */
    private void run(Object key, String outcomes) {
        for (int i = 0; i < outcomes.length(); i++) {
            if (outcomes.charAt(i) == 'S') {
                assertThat(service.call(key, ok()).getNow(null)).isEqualTo("ok");
            } else {
                assertThat(failureOf(service.call(key, failing()))).isInstanceOf(IOException.class);
            }
        }
    }
}
