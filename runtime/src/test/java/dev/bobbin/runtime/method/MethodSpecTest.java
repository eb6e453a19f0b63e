package dev.bobbin.runtime.method;

import static com.google.common.truth.Truth.assertThat;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.SocketException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class MethodSpecTest {
    private static final MethodSpec PLAIN = MethodSpec.of(MethodId.of("com.acme", "Hooks", "deliver"), "io");

    @Test
    void anIdentityHasAShortNameForPeopleAndAWholeOneForPrograms() {
        MethodId id = MethodId.of("com.acme", "Billing.Invoices", "render", "long", "java.lang.String");

        assertThat(id.displayName()).isEqualTo("Billing.Invoices.render");
        assertThat(id.toString()).isEqualTo("com.acme.Billing.Invoices.render(long,java.lang.String)");
        assertThat(MethodId.of("", "Main", "run").type()).isEqualTo("Main");
    }

    @Test
    void specsThatDifferInAnyMemberAreUnequal() {
        List<MethodSpec> specs = List.of(
                PLAIN,
                MethodSpec.of(PLAIN.id(), "cpu"),
                MethodSpec.of(MethodId.of("org.acme", "Hooks", "deliver"), "io"),
                MethodSpec.of(MethodId.of("com.acme", "Hooks", "deliver", "int"), "io"),
                PLAIN.withOverloads(),
                PLAIN.withPolicy(Policy.BLOCK),
                PLAIN.withPriority(1),
                PLAIN.withTimeout(ofMillis(1)),
                PLAIN.withRetry(RetrySpec.DEFAULT),
                PLAIN.withLimit(LimitSpec.DEFAULT),
                PLAIN.withBreaker(BreakerSpec.DEFAULT),
                PLAIN.withBatch(BatchSpec.DEFAULT),
                PLAIN.withJob(JobSpec.cron("@daily")));

        assertThat(specs).containsNoDuplicates();
        assertThat(specs).contains(PLAIN.withJob(JobSpec.cron("@daily")));
    }

    @Test
    void aValueOutOfRangeIsRejectedWithWhatIsAllowed() {
        rejects(() -> PLAIN.withTimeout(ZERO), "timeout is 0s, but must be more than zero");
        rejects(() -> RetrySpec.DEFAULT.withAttempts(0), "attempts is 0, but must be 1 or more");
        rejects(() -> RetrySpec.DEFAULT.withDelay(ofMillis(-1)), "delay is -1ms, but must be zero or more");
        rejects(() -> RetrySpec.DEFAULT.withMultiplier(0.5), "multiplier is 0.5, but must be a finite number, 1 or");
        rejects(() -> RetrySpec.DEFAULT.withJitter(Double.NaN), "jitter is NaN, but must be a fraction from 0 to 1");
        rejects(() -> LimitSpec.DEFAULT.withConcurrent(0), "concurrent is 0, but must be 1 or more");
        rejects(() -> LimitSpec.DEFAULT.withQueued(-1), "queued is -1, but must be 0 or more");
        rejects(() -> LimitSpec.DEFAULT.withBurst(0), "burst is 0, but must be 1 or more");
        rejects(() -> LimitSpec.DEFAULT.withName("a\nb"), "free of control characters");
        rejects(() -> BreakerSpec.DEFAULT.withFailureRate(50), "failureRate is 50.0, but must be a fraction");
        rejects(() -> BreakerSpec.DEFAULT.withWindow(100_001), "window is 100001, but must be from 1 to 100000");
        rejects(() -> BatchSpec.DEFAULT.withMaxSize(0), "maxSize is 0, but must be 1 or more");
        rejects(() -> JobSpec.fixedRate(ZERO), "fixedRate is 0s, but must be more than zero");
    }

    @Test
    void eitherDelayOfARetryMovesTheOtherToFit() {
        assertThat(RetrySpec.DEFAULT.withDelay(ofMinutes(1)).maxDelayNanos())
                .isEqualTo(ofMinutes(1).toNanos());
        assertThat(RetrySpec.DEFAULT.withMaxDelay(ofMillis(5)).delayNanos())
                .isEqualTo(ofMillis(5).toNanos());
    }

    @Test
    void waitsGrowByTheMultiplierUpToTheCap() {
        RetrySpec retry = RetrySpec.DEFAULT.withJitter(0).withMaxDelay(ofMillis(500));

        assertThat(IntStream.of(1, 2, 3, 4, Integer.MAX_VALUE)
                        .mapToObj(n -> retry.backoffNanos(n, 0.9) / 1_000_000)
                        .toList())
                .containsExactly(100L, 200L, 400L, 500L, 500L)
                .inOrder();
        assertThat(retry.withDelay(ZERO).backoffNanos(Integer.MAX_VALUE, 0.9)).isEqualTo(0);
    }

    @Test
    void jitterGoesEitherWayButNeverAboveTheCap() {
        assertThat(RetrySpec.DEFAULT.backoffNanos(1, 0)).isEqualTo(ofMillis(80).toNanos());
        assertThat(RetrySpec.DEFAULT.backoffNanos(1, 1)).isEqualTo(ofMillis(120).toNanos());
        assertThat(RetrySpec.DEFAULT.backoffNanos(99, 0))
                .isEqualTo(ofSeconds(24).toNanos());
        assertThat(RetrySpec.DEFAULT.backoffNanos(99, 1))
                .isEqualTo(ofSeconds(30).toNanos());
    }

    @Test
    void exceptWinsOverOnAndNoErrorIsRetried() {
        RetrySpec io = RetrySpec.DEFAULT.withFailures(
                FailureFilter.of(List.of(IOException.class, Error.class), List.of(FileNotFoundException.class)));

        assertThat(io.retries(new SocketException())).isTrue();
        assertThat(io.retries(new FileNotFoundException())).isFalse();
        assertThat(io.retries(new IllegalStateException())).isFalse();
        assertThat(io.retries(new AssertionError())).isFalse();
    }

    private static void rejects(Executable change, String message) {
        assertThat(assertThrows(IllegalArgumentException.class, change))
                .hasMessageThat()
                .contains(message);
    }
}
