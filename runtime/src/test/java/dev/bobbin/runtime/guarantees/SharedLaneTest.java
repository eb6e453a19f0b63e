package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.dispatch.LimitOptions;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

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

    @Test
    void aWaitFailsOnceACallAheadOfItsOwnNeedsTheLimitThatItHolds() {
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
        Future<Integer> holder = limited.submit(call(waitingFor(last, younger)));
        untilParked(younger);

        head.release();

        assertThat(failureOf(holder)).isInstanceOf(IllegalStateException.class);
        assertThat(resultOf(bystander)).isEqualTo(4);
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
