package dev.bobbin.testing.resilience;

import static com.google.common.truth.Truth.assertThat;
import static java.time.Duration.ofSeconds;

import dev.bobbin.Async;
import dev.bobbin.Limit;
import dev.bobbin.LimitedBy;
import dev.bobbin.OrderedBy;
import dev.bobbin.Retry;
import dev.bobbin.Scheduled;
import dev.bobbin.pool.MethodStats;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.ThreadPool;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

class LimitTest extends Scripted {
    static class Service {
        @Async
        @Limit(concurrent = 2, queued = 2, name = "gate")
        CompletionStage<String> held(Callable<CompletionStage<String>> body) throws Exception {
            return body.call();
        }

        @Async
        @Limit(concurrent = 2, queued = 2, name = "gate")
        String sharing(Callable<String> body) throws Exception {
            return body.call();
        }

        @Async
        @Limit(rate = "10/s", burst = 2)
        String paced(Callable<String> body) throws Exception {
            return body.call();
        }

        @Async
        @Limit(rate = "1/s")
        String pacedByKey(@LimitedBy Object key, Callable<String> body) throws Exception {
            return body.call();
        }

        @Async
        @Limit(concurrent = 5, queued = 1)
        CompletionStage<String> ordered(@OrderedBy @LimitedBy String key, CompletionStage<String> stage) {
            return stage;
        }

        @Async
        @Retry(attempts = 2, delay = "0")
        @Limit(rate = "1/s", queued = 0)
        String impatient(Callable<String> body) throws Exception {
            return body.call();
        }

        @Async
        @Limit(concurrent = 1)
        String alone(Callable<String> body) throws Exception {
            return body.call();
        }
    }

    static class Poller {
        final List<CompletableFuture<Void>> runs = new ArrayList<>();

        @Async
        @Scheduled(fixedDelay = "1s", initialDelay = "1s")
        @Limit(concurrent = 1, queued = 0)
        @Retry(attempts = 2, delay = "0")
        CompletableFuture<Void> poll() {
            runs.add(new CompletableFuture<>());
            return runs.get(runs.size() - 1);
        }
    }

    private final LimitTest_ServiceAsync service = LimitTest_ServiceAsync.create(new Service(), test.bobbin());
    private final CompletableFuture<String> gate = new CompletableFuture<>();

    @Test
    void methodsAndFacadesShareALimitWhoseSlotsAreHeldUntilTheStagesAreComplete() {
        var other = LimitTest_ServiceAsync.create(new Service(), test.bobbin());
        List<String> order = new ArrayList<>();
        var unused = List.of(
                service.held(() -> gate),
                other.held(() -> gate),
                service.sharing(() -> "" + order.add("first")),
                other.sharing(() -> "" + order.add("second")));
        assertThat(failureOf(service.sharing(ok()))).isInstanceOf(RejectedExecutionException.class);
        test.advance(ofSeconds(1));
        assertThat(order).isEmpty();
        assertThat(stats("sharing").waitingForLimit()).isEqualTo(2);
        gate.complete("done");

        assertThat(order).containsExactly("first", "second").inOrder();
        assertThat(heard).containsExactly("waited 1000", "waited 1000");
        assertThat(stats("sharing").limitWaitNanos()).isEqualTo(2_000_000_000L);
        assertThat(stats("sharing").limitRejections()).isEqualTo(1);
        assertThat(poolStats().rejected()).isEqualTo(1);
    }

    @Test
    void aCancelledWaiterMakesRoomForAnother() {
        var unused = List.of(service.held(() -> gate), service.held(() -> gate), service.sharing(ok()));
        service.sharing(ok()).cancel(false);
        var last = service.sharing(ok());
        gate.complete("done");

        assertThat(last.getNow(null)).isEqualTo("ok");
        assertThat(starts).hasSize(2);
    }

    @Test
    void aRateSpacesStartsEvenlyAfterItsBurst() {
        pace(5);
        test.advance(ofSeconds(10));
        pace(3);
        test.advance(ofSeconds(10));

        assertThat(starts)
                .containsExactly(0L, 0L, 100L, 200L, 300L, 10_000L, 10_000L, 10_100L)
                .inOrder();
    }

    @Test
    void aRateHoldsForTheStartsThatFollowAPause() {
        test.bobbin().pool("io").pause();
        pace(4);
        test.advance(ofSeconds(10));
        test.bobbin().pool("io").resume();
        test.advance(ofSeconds(10));

        assertThat(starts).containsExactly(10_000L, 10_000L, 10_100L, 10_200L).inOrder();
    }

    @Test
    void waitersFollowANewRateAndANewConcurrencyAtOnce() {
        set("paced.limit.rate", "1/h");
        pace(4);
        set("paced.limit.rate", "1/s");
        test.advance(ofSeconds(2));
        assertThat(starts).containsExactly(0L, 0L, 1000L, 2000L).inOrder();

        var unused = List.of(service.held(() -> gate), service.held(() -> gate));
        var waiter = service.sharing(ok());
        set("held.limit.concurrent", "3");
        assertThat(waiter.isDone()).isTrue();
        gate.complete("done");
    }

    @Test
    void aKeysRateOutlastsItsCallsAndIsThenReleased() {
        Object key = new Object();
        WeakReference<Object> reference = new WeakReference<>(key);
        var kept =
                List.of(service.pacedByKey(key, ok()), service.pacedByKey(null, ok()), service.pacedByKey(key, ok()));
        key = null;
        test.advance(ofSeconds(5));
        System.gc();

        assertThat(starts).containsExactly(0L, 0L, 1000L).inOrder();
        assertThat(reference.get()).isNull();
        assertThat(kept.get(2).join()).isEqualTo("ok");
    }

    @Test
    void aKeyThatThrowsFailsItsCallAlone() {
        record Broken() {
            @Override
            public int hashCode() {
                throw new UnsupportedOperationException();
            }
        }

        assertThat(failureOf(service.pacedByKey(new Broken(), ok()))).isInstanceOf(UnsupportedOperationException.class);
        assertThat(service.pacedByKey("sound", ok()).getNow(null)).isEqualTo("ok");
    }

    @Test
    void queuedCountsTheCallsBehindAnOrderKey() {
        var accepted =
                List.of(service.ordered("dead", gate), service.ordered("dead", gate), service.ordered("live", gate));

        assertThat(failureOf(service.ordered("dead", gate))).isInstanceOf(RejectedExecutionException.class);
        gate.complete("done");
        assertThat(accepted.stream().map(CompletableFuture::join).toList()).containsExactly("done", "done", "done");
    }

    @Test
    void queuedZeroRejectsOnlyANewCallThatWouldWait() {
        var retried = service.impatient(failing());
        assertThat(failureOf(service.impatient(ok()))).isInstanceOf(RejectedExecutionException.class);
        test.advance(ofSeconds(1));

        assertThat(failureOf(retried)).hasMessageThat().isEqualTo("attempt 2");
    }

    @Test
    void aWaitForASlotThatTheWaiterHoldsFails() {
        var call = service.alone(() -> service.alone(ok()).join());

        assertThat(failureOf(call)).isInstanceOf(IllegalStateException.class);
        assertThat(failureOf(call)).hasMessageThat().contains("@Limit");
    }

    @Test
    void aMethodThatIsAlsoAJobHasOneLimitAndItsRunsAreRetriedButNeverRejected() {
        Poller poller = new Poller();
        var call = LimitTest_PollerAsync.create(poller, test.bobbin()).poll();
        try (var schedule = LimitTest_PollerSchedule.create(poller, test.bobbin())) {
            schedule.start();
            test.advance(ofSeconds(5));
            assertThat(poller.runs).hasSize(1);
            poller.runs.get(0).complete(null);
            poller.runs.get(1).completeExceptionally(new IOException());
            poller.runs.get(2).complete(null);
        }

        assertThat(call.isDone()).isTrue();
        assertThat(stats("poll").attempts()).isEqualTo(3);
    }

    @Test
    void aListenerHearsOnceOfEachLateMethodAndPool() {
        test.bobbin().addListener(new PoolListener() {
            @Override
            public void onMethodAdded(MethodStats method) {
                heard.add(method.method());
            }

            @Override
            public void onPoolAdded(ThreadPool pool) {
                heard.add(pool.name());
            }
        });
        LimitTest_PollerAsync.create(new Poller(), test.bobbin());
        LimitTest_PollerSchedule.create(new Poller(), test.bobbin()).close();
        test.bobbin().pool("mail");
        test.bobbin().reconfigure(Map.of("bobbin.pool.db.workload", "io"));

        assertThat(heard).containsExactly("LimitTest.Poller.poll", "mail", "db").inOrder();
    }

    private void pace(int calls) {
        for (int i = 0; i < calls; i++) {
            var unused = service.paced(ok());
        }
    }
}
