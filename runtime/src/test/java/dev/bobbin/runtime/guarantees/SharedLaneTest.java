package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.management.ThreadMXBean;
import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.dispatch.LimitOptions;
import dev.bobbin.runtime.rig.Await;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A wait behind a key gets its lending and its deadlock check, whatever an older wait behind that key is doing. */
class SharedLaneTest {
    private static final String KEY = "key";

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aTaskOnASpareMayJoinTheCallThatItsLenderWaitsFor() {
        ThreadPool pool = rig.single();

        Future<List<Integer>> both = pool.submit(() -> {
            CompletableFuture<Integer> last = lastOfFourCalls(pool);
            return Futures.all(List.of(pool.submit(() -> last.get()), last)).get();
        });

        assertThat(resultOf(both)).containsExactly(4, 4);
    }

    @Test
    void aCallbackOnASpareMayJoinACallBehindTheOneThatItsLenderWaitsFor() {
        ThreadPool pool = rig.single();

        Future<CompletableFuture<Integer>> callback = pool.submit(() -> {
            CompletableFuture<Integer> first = route(pool).submit(call(() -> 0), KEY);
            CompletableFuture<Integer> awaited = lastOfFourCalls(pool);
            CompletableFuture<Integer> last = lastOfFourCalls(pool);
            CompletableFuture<Integer> joining = first.thenApply(none -> last.join());
            awaited.get();
            return joining;
        });

        assertThat(resultOf(resultOf(callback))).isEqualTo(4);
    }

    @Test
    void aCallbackOnASpareMayJoinALaterCallOfItsKey() {
        ThreadPool pool = rig.single();

        Future<CompletableFuture<Integer>> callback = pool.submit(() -> {
            CompletableFuture<Integer> first = route(pool).submit(call(() -> 0), KEY);
            CompletableFuture<Integer> last = lastOfFourCalls(pool);
            CompletableFuture<Integer> joining = first.thenApply(none -> last.join());
            last.get();
            return joining;
        });

        assertThat(resultOf(resultOf(callback))).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWaitFailsOnceACallAheadOfItsOwnNeedsTheLimitThatItHolds(boolean forALaterCall) {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 4));
        Route limited = Route.of(pool, "Mail.send", Policy.POOL_DEFAULT)
                .with(method -> method.limit(new LimitOptions().concurrent(1)));
        Hold head = rig.hold();
        route(pool).submit(call(() -> head.then(0)), KEY);
        head.awaitEntered(1);
        limited.submit(call(() -> 0), KEY);
        CompletableFuture<Integer> last = lastOfFourCalls(pool);
        CompletableFuture<Thread> older = new CompletableFuture<>();
        Future<Integer> bystander = pool.submit(waitingFor(last, older));
        untilParked(older);
        CompletableFuture<Thread> younger = new CompletableFuture<>();
        Future<Integer> holder =
                limited.submit(call(waitingFor(forALaterCall ? lastOfFourCalls(pool) : last, younger)));
        untilParked(younger);

        head.release();

        assertThat(failureOf(holder)).isInstanceOf(IllegalStateException.class);
        assertThat(resultOf(bystander)).isEqualTo(4);
    }

    @SuppressWarnings("deprecation") // Java 17 has no threadId.
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWaitLooksNoFurtherThanTheCallThatAnotherWaitsFor(boolean onStages) {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 3));
        Hold head = rig.hold();
        route(pool).submit(call(() -> head.then(0)), KEY);
        head.awaitEntered(1);
        for (int i = 0; i < 9_000; i++) {
            route(pool).submit(call(() -> 0), KEY);
        }
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        List<Future<Integer>> waiters = new ArrayList<>();
        List<Long> allocated = new ArrayList<>();

        for (int i = 0; i < 2; i++) {
            CompletableFuture<Integer> last = lastOfFourCalls(pool);
            CompletableFuture<Thread> waiter = new CompletableFuture<>();
            waiters.add(pool.submit(waitingFor(onStages ? last.thenApply(n -> n) : last, waiter)));
            untilParked(waiter);
            allocated.add(threads.getThreadAllocatedBytes(resultOf(waiter).getId()));
        }
        head.release();

        assertThat(waiters.stream().map(Await::resultOf)).containsExactly(4, 4);
        assertThat(allocated.get(1)).isLessThan(allocated.get(0) / 20);
    }

    @Test
    void aWaitTakesOverFromAnOlderOneThatIsInterrupted() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2));
        CompletableFuture<Object> head = new CompletableFuture<>();
        route(pool).submit(stageCall(() -> head), KEY);
        CompletableFuture<Thread> older = new CompletableFuture<>();
        Future<Integer> interrupted = pool.submit(waitingFor(lastOfFourCalls(pool), older));
        untilParked(older);
        CompletableFuture<Thread> younger = new CompletableFuture<>();
        Future<Integer> remaining = pool.submit(waitingFor(lastOfFourCalls(pool), younger));
        untilParked(younger);
        Hold otherWorker = rig.hold();
        pool.execute(otherWorker);

        interrupted.cancel(true);
        otherWorker.awaitEntered(1);
        head.complete(0);

        assertThat(resultOf(remaining)).isEqualTo(4);
    }

    @Test
    void aWaitLendsItsTurnOnceThatOfTheOneAheadIsInUse() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2));
        CompletableFuture<Object> head = new CompletableFuture<>();
        route(pool).submit(stageCall(() -> head), KEY);
        Hold callback = rig.hold();
        route(pool).submit(call(() -> 0), KEY).thenRun(callback);
        CompletableFuture<Thread> older = new CompletableFuture<>();
        pool.submit(waitingFor(lastOfFourCalls(pool), older));
        untilParked(older);
        CompletableFuture<Thread> younger = new CompletableFuture<>();
        Future<Integer> behind = pool.submit(waitingFor(lastOfFourCalls(pool), younger));
        untilParked(younger);

        head.complete(0);

        assertThat(resultOf(behind)).isEqualTo(4);
    }

    @Test
    void aRaceFailsOnceItsOtherSideWaitsBehindTheKeyToo() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 4));
        CompletableFuture<Future<Integer>> race = new CompletableFuture<>();
        CompletableFuture<Thread> racing = new CompletableFuture<>();
        Hold head = rig.hold();
        Future<Integer> holder = route(pool)
                .submit(call(() -> waitingFor(head.then(race).join(), racing).call()), KEY);
        CompletableFuture<Thread> older = new CompletableFuture<>();
        pool.submit(waitingFor(lastOfFourCalls(pool), older));
        untilParked(older);
        CompletableFuture<Integer> last = lastOfFourCalls(pool);
        Hold otherSide = rig.hold();
        race.complete(last.applyToEither(pool.submit(() -> otherSide.then(last).join()), first -> first));
        head.release();
        untilParked(racing);

        otherSide.release();

        assertThat(failureOf(holder)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aWaitLendsItsTurnThoughOneOfAnotherPoolIsAheadOfIt() {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("p"), PoolSpec.single("q"));
        ThreadPool pool = bobbin.pool("p");
        CompletableFuture<Object> head = new CompletableFuture<>();
        route(pool).submit(stageCall(() -> head), KEY);
        CompletableFuture<Thread> older = new CompletableFuture<>();
        bobbin.pool("q").submit(waitingFor(lastOfFourCalls(pool), older));
        untilParked(older);
        CompletableFuture<Thread> younger = new CompletableFuture<>();
        Future<Integer> own = pool.submit(waitingFor(lastOfFourCalls(pool), younger));
        untilParked(younger);

        head.complete(0);

        assertThat(resultOf(own)).isEqualTo(4);
    }

    @Test
    void aWaitForARingOfStagesEndsAtItsTimeLimit() {
        ThreadPool pool = rig.single();
        CompletableFuture<CompletableFuture<Object>> itself = new CompletableFuture<>();
        CompletableFuture<Object> ring = pool.submit(itself::join).thenCompose(stage -> stage);
        itself.complete(ring);

        assertThat(failureOf(pool.submit(() -> ring.get(1, MILLISECONDS)))).isInstanceOf(TimeoutException.class);
    }

    private static CompletableFuture<Integer> lastOfFourCalls(ThreadPool pool) {
        Route route = route(pool);
        for (int i = 0; i < 3; i++) {
            route.submit(call(() -> 0), KEY);
        }
        return route.submit(call(() -> 4), KEY);
    }

    private static Callable<Integer> waitingFor(Future<Integer> call, CompletableFuture<Thread> waiter) {
        return () -> {
            waiter.complete(Thread.currentThread());
            return call.get();
        };
    }

    private static void untilParked(Future<Thread> waiter) {
        Thread thread = resultOf(waiter);
        until(() -> Caller.isParked(thread));
    }
}
