package dev.bobbin.testing;

import static com.google.common.truth.Truth.assertThat;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.pool.ThreadPool;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(BobbinExtension.class)
class VirtualClockTest {
    private final TestBobbin kit;
    private final ShopAsync shop;
    private final ThreadPool io;
    private final Instant start;
    private final List<Long> seconds = new ArrayList<>();

    VirtualClockTest(TestBobbin kit) {
        this.kit = kit;
        shop = ShopAsync.create(new Shop(), kit.bobbin());
        io = kit.bobbin().pool("io");
        start = kit.clock().instant();
    }

    @Test
    void eachTaskRunsAtItsOwnTimeAlsoOneScheduledOnTheWay() {
        io.schedule(this::noteTime, 30, SECONDS);
        io.schedule(() -> io.schedule(this::noteTime, 5, SECONDS), 10, SECONDS);
        io.schedule(this::noteTime, 61, SECONDS);

        kit.advance(ofSeconds(60));

        assertThat(seconds).containsExactly(15L, 30L).inOrder();
        assertThat(kit.clock().instant()).isEqualTo(start.plusSeconds(60));
    }

    @Test
    void aWaitingCallTimesOutExactlyOnTimeAndNeverStarts() {
        kit.stepwise();
        CompletableFuture<Boolean> call = shop.within2s(() -> seconds.add(0L));

        kit.advance(ofSeconds(2).minusNanos(1));
        assertThat(call.isDone()).isFalse();
        kit.advance(ofNanos(1));

        assertTimedOut(call);
        assertThat(kit.runNext()).isFalse();
        assertThat(seconds).isEmpty();
    }

    @Test
    void aTimeoutCancelsTheStageThatTheMethodReturned() {
        CompletableFuture<String> reply = new CompletableFuture<>();
        CompletableFuture<String> call = shop.awaitWithin2s(reply);

        kit.advance(ofSeconds(2));

        assertTimedOut(call);
        assertThat(reply.isCancelled()).isTrue();
    }

    @Test
    void aBodyCanPlayASlowOne() {
        assertTimedOut(shop.within2s(() -> {
            kit.advance(ofSeconds(3));
            return "late";
        }));
    }

    @Test
    void stepwiseAdvancingOnlyMakesATaskDue() {
        kit.stepwise();
        io.scheduleWithFixedDelay(this::noteTime, 10, 10, SECONDS);

        kit.advance(ofSeconds(35));
        assertThat(seconds).isEmpty();
        kit.runFor(ofSeconds(20));

        assertThat(seconds).containsExactly(35L, 45L, 55L).inOrder();
    }

    @Test
    void settingTheClockMovesNoDelay() {
        Future<?> task = io.schedule(() -> {}, 10, SECONDS);

        kit.setClock(start.plus(ofDays(1)));
        kit.advance(ofSeconds(9));

        assertThat(task.isDone()).isFalse();
        assertThat(LocalTime.now(kit.clock().withZone(ZoneId.of("+02:00")))).isEqualTo(LocalTime.of(2, 0, 9));
    }

    @Test
    void timeNeitherRunsBackNorOverflows() {
        kit.advance(ofDays(200 * 365));

        assertThrows(IllegalArgumentException.class, () -> kit.advance(ofSeconds(-1)));
        assertThrows(IllegalArgumentException.class, () -> kit.advance(ofDays(200 * 365)));
        assertThrows(IllegalArgumentException.class, () -> kit.advance(ofSeconds(Long.MAX_VALUE)));
    }

    @Test
    void waitingForAnotherThreadDoesNotMoveTheClock() {
        CompletableFuture<String> reply = new CompletableFuture<>();
        CompletableFuture<String> call = shop.awaitWithin2s(reply);
        CompletableFuture.delayedExecutor(20, MILLISECONDS).execute(() -> reply.complete("ok"));

        assertThat(call.join()).isEqualTo("ok");
        assertThat(kit.clock().instant()).isEqualTo(start);
    }

    @Test
    void aWaitThatCouldNeverEndSaysWhatToDo() {
        try (TestBobbin impatient = new TestBobbin(Duration.ZERO, List.of())) {
            Future<?> task = impatient.bobbin().pool("io").schedule(() -> {}, 1, SECONDS);

            assertThat(assertThrows(AssertionError.class, task::get))
                    .hasMessageThat()
                    .contains("call TestBobbin.advance first");
            assertThrows(TimeoutException.class, () -> task.get(1, MILLISECONDS));
        }
    }

    private void noteTime() {
        seconds.add(Duration.between(start, kit.clock().instant()).toSeconds());
    }

    private static void assertTimedOut(CompletableFuture<?> call) {
        assertThat(assertThrows(CompletionException.class, () -> call.getNow(null)))
                .hasCauseThat()
                .isInstanceOf(TimeoutException.class);
    }
}
