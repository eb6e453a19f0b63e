package dev.bobbin.runtime.contract;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.runtime.rig.Hold;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the Javadoc of {@link ScheduledExecutorService} adds, and the JDK's defaults for shutting down. */
abstract class ScheduledExecutorServiceContract extends ExecutorServiceContract<ScheduledExecutorService> {
    @Test
    void aDelayedTaskNeverRunsEarly() {
        List<Future<Long>> lateness = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            long delay = i * 37_000L;
            long due = System.nanoTime() + delay;
            lateness.add(executor.schedule(() -> System.nanoTime() - due, delay, NANOSECONDS));
        }

        lateness.forEach(late -> assertThat(resultOf(late)).isAtLeast(0));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -1, Long.MIN_VALUE})
    void aDelayOfZeroOrLessMeansNow(long delay) {
        ScheduledFuture<?> future = executor.schedule(counting, delay, DAYS);

        assertThat(resultOf(future)).isNull();
        assertThat(future.getDelay(NANOSECONDS)).isAtMost(0);
        assertThat(ran.get()).isEqualTo(1);
    }

    @Test
    void extremeDelaysAndPeriodsDoNotOverflow() {
        ScheduledFuture<?> never = executor.schedule(counting, Long.MAX_VALUE, DAYS);
        ScheduledFuture<?> rate = executor.scheduleAtFixedRate(counting, 1, Long.MAX_VALUE, NANOSECONDS);
        ScheduledFuture<?> delay = executor.scheduleWithFixedDelay(counting, 1, Long.MAX_VALUE, NANOSECONDS);

        until(() -> Stream.of(never, rate, delay).allMatch(future -> future.getDelay(DAYS) > 100 * 365));

        resultOf(executor.schedule(NOTHING, 1, MILLISECONDS));
        assertThat(ran.get()).isEqualTo(2);
    }

    @Test
    void scheduledFuturesTellTheirDelayAndCompareByIt() {
        ScheduledFuture<?> sooner = executor.schedule(NOTHING, 1, HOURS);
        ScheduledFuture<?> later = executor.scheduleAtFixedRate(NOTHING, 2, 1, HOURS);

        assertThat(sooner.getDelay(MINUTES)).isIn(List.of(58L, 59L, 60L));
        assertThat(sooner.compareTo(later)).isLessThan(0);
        assertThat(later.compareTo(sooner)).isGreaterThan(0);
        assertThat(Stream.of(sooner, later)
                        .map(future -> Comparator.<Delayed>naturalOrder().compare(future, future))
                        .toList())
                .containsExactly(0, 0);
    }

    @Test
    void badArgumentsAreRejected() {
        assertThrows(NullPointerException.class, () -> executor.schedule((Runnable) null, 1, SECONDS));
        assertThrows(NullPointerException.class, () -> executor.schedule((Callable<?>) null, 1, SECONDS));
        assertThrows(NullPointerException.class, () -> executor.schedule(NOTHING, 1, null));
        assertThrows(NullPointerException.class, () -> executor.scheduleAtFixedRate(null, 1, 1, SECONDS));
        assertThrows(NullPointerException.class, () -> executor.scheduleWithFixedDelay(NOTHING, 1, 1, null));
        assertThrows(IllegalArgumentException.class, () -> executor.scheduleAtFixedRate(NOTHING, 1, 0, SECONDS));
        assertThrows(IllegalArgumentException.class, () -> executor.scheduleWithFixedDelay(NOTHING, 1, -1, SECONDS));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSeriesNeverOverlapsItselfAndAFailureEndsIt(boolean fixedRate) throws Exception {
        RuntimeException last = new IllegalStateException();
        AtomicInteger inside = new AtomicInteger();
        Future<?> series = repeat(fixedRate, () -> {
            assertThat(inside.incrementAndGet()).isEqualTo(1);
            LockSupport.parkNanos(100_000);
            inside.decrementAndGet();
            if (ran.incrementAndGet() == 20) {
                throw last;
            }
        });

        assertThat(failureOf(series)).isSameInstanceAs(last);

        assertThat(series.cancel(true) || series.isCancelled()).isFalse();
        resultOf(executor.schedule(NOTHING, 1, MILLISECONDS));
        assertThat(ran.get()).isEqualTo(20);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void cancellingEndsASeriesAndMayInterruptItsRun(boolean interrupt) throws Exception {
        Hold hold = rig.hold();
        Future<?> series = repeat(true, hold);
        hold.awaitEntered(1);

        assertThat(series.cancel(interrupt)).isTrue();

        assertThrows(CancellationException.class, series::get);
        hold.awaitInterrupted(interrupt ? 1 : 0);
        hold.release();
        resultOf(executor.schedule(NOTHING, 1, MILLISECONDS));
        executor.shutdown();
        untilTerminated(executor);
        assertThat(hold.threads()).hasSize(1);
        assertThat(hold.interrupts()).isEqualTo(interrupt ? 1 : 0);
    }

    @Test
    void shutdownEndsSeriesButDelayedTasksStillRun() throws Exception {
        Future<?> series = executor.scheduleWithFixedDelay(counting, 1, 1, HOURS);
        Future<String> once = executor.schedule(() -> "ran", 10, MILLISECONDS);

        executor.shutdown();

        assertThrows(RejectedExecutionException.class, () -> executor.schedule(counting, 1, SECONDS));
        assertThrows(RejectedExecutionException.class, () -> repeat(true, counting));
        untilTerminated(executor);
        assertThat(series.isCancelled()).isTrue();
        assertThat(once.get()).isEqualTo("ran");
    }

    @Test
    void cancellingTheLastDelayedTaskLetsAShutDownExecutorTerminate() throws Exception {
        Future<?> distant = executor.schedule(counting, 1, DAYS);
        executor.shutdown();
        assertThat(executor.isTerminated()).isFalse();

        distant.cancel(false);
        wakeAfterCancelling();

        untilTerminated(executor);
    }

    /** For an executor that does not notice a cancellation by itself. */
    void wakeAfterCancelling() {}

    private Future<?> repeat(boolean fixedRate, Runnable body) {
        return fixedRate
                ? executor.scheduleAtFixedRate(body, 0, 10, MICROSECONDS)
                : executor.scheduleWithFixedDelay(body, 0, 10, MICROSECONDS);
    }
}
