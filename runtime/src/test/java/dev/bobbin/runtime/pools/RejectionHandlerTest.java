package dev.bobbin.runtime.pools;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.METHOD;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.RejectionHandler;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Custom policies, their chains, and the one that reports. */
class RejectionHandlerTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final List<String> asked = new CopyOnWriteArrayList<>();

    @Test
    void aChainStopsAtTheFirstHandlerThatDecides() {
        ThreadPool pool = full(noting("first")
                .andThen(rejection -> rejection.apply(Policy.CALLER_RUNS))
                .andThen(noting("third")));

        assertThat(route(pool).submit(call(Thread::currentThread)).getNow(null))
                .isSameInstanceAs(Thread.currentThread());

        assertThat(asked).containsExactly("first: " + METHOD + " on p");
    }

    @Test
    void ifNoHandlerDecidesThePoolsPolicyApplies() {
        ThreadPool pool = full(noting("first").andThen(noting("second")));
        pool.reconfigure(pool.spec().policy(Policy.DISCARD));

        assertThat(pool.submit(NOTHING).isCancelled()).isTrue();
        assertThat(asked).hasSize(2);
    }

    @Test
    void aCallWithAPolicyOfItsOwnSkipsTheHandler() {
        ThreadPool pool = full(noting("handler"));

        assertThat(route(pool, Policy.DISCARD).submit(voidCall(NOTHING)).isCancelled())
                .isTrue();
        assertThat(asked).isEmpty();
    }

    @Test
    void aHandlerMayMakeRoomAndThenWaitForIt() {
        ThreadPool pool = full(rejection -> {
            rejection.pool().reconfigure(rejection.pool().spec().maxThreads(2));
            rejection.apply(Policy.BLOCK);
        });

        assertThat(resultOf(pool.submit(() -> 1))).isEqualTo(1);
    }

    @Test
    void aHandlersOwnRejectionReachesTheCallerAsItIs() {
        RejectedExecutionException own = new RejectedExecutionException("try later");
        ThreadPool pool = full(rejection -> {
            throw own;
        });

        assertThat(assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING)))
                .isSameInstanceAs(own);
    }

    @Test
    void aTaskSentToAnotherExecutorKeepsItsFutureAndItsFailureRouting() throws Exception {
        ThreadPool spare = rig.pool(PoolSpec.single("spare"));
        ThreadPool pool = full(rejection -> rejection.runOn(spare));
        RuntimeException failure = new IllegalStateException();

        route(pool).execute(voidCall(throwing(failure)));
        assertThat(resultOf(pool.submit(Thread::currentThread)).getName()).isEqualTo("bobbin-spare-1");
        assertThat(rig.failures()).containsExactly(new Failure("p", METHOD, failure));

        spare.shutdown();
        assertThrows(RejectedExecutionException.class, () -> pool.submit(NOTHING));
    }

    @Test
    void theReportingHandlerLogsFiguresAndStacksOncePerInterval() {
        ThreadPool pool = full(RejectionHandler.reporting(Duration.ofDays(1)));

        for (int i = 0; i < 100; i++) {
            assertThrows(RejectedExecutionException.class, () -> route(pool).execute(voidCall(NOTHING)));
        }

        List<String> reports = rig.log().messages().stream()
                .filter(line -> line.contains("has no room"))
                .toList();
        assertThat(reports).hasSize(1);
        for (String part : List.of("\"p\"", METHOD, "active=1", "\"bobbin-p-1\"", "Hold.run")) {
            assertThat(reports.get(0)).contains(part);
        }
    }

    @Test
    void theNextReportCountsThoseInBetween() {
        ThreadPool pool = full(RejectionHandler.reporting(Duration.ofMillis(50))
                .andThen(rejection -> rejection.apply(Policy.DISCARD)));

        until(() -> {
            pool.execute(NOTHING);
            return rig.log().text().contains("more times since the last report");
        });
    }

    @Test
    void aTimedBatchDoesNotWaitForRoomPastItsLimit() throws Exception {
        ThreadPool pool = full(rejection -> rejection.apply(Policy.BLOCK));
        pool.reconfigure(pool.spec().blockTimeout(Duration.ofDays(1)));
        List<Callable<Integer>> tasks = List.of(() -> 1, () -> 2);

        assertThat(pool.invokeAll(tasks, 5, MILLISECONDS).stream()
                        .map(Future::isCancelled)
                        .toList())
                .containsExactly(true, true);
        assertThrows(TimeoutException.class, () -> pool.invokeAny(tasks, 5, MILLISECONDS));
        Caller<?> untimed = Caller.start(() -> pool.invokeAll(tasks)).blocked();
        untimed.thread().interrupt();
        assertThat(failureOf(untimed)).isInstanceOf(InterruptedException.class);
    }

    @Test
    void aBatchThatDoesNotFitIsRejectedAndCancelsWhatDid() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 2));
        pool.pause();

        assertThrows(RejectedExecutionException.class, () -> pool.invokeAll(List.of(() -> 1, () -> 2, () -> 3)));

        assertThat(pool.stats().queued()).isEqualTo(0);
    }

    private ThreadPool full(RejectionHandler handler) {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).rejectionHandler(handler));
        rig.occupy(pool);
        return pool;
    }

    private RejectionHandler noting(String name) {
        return rejection -> asked.add(
                name + ": " + rejection.task() + " on " + rejection.pool().name());
    }
}
