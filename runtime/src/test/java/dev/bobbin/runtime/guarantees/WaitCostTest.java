package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilCollected;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Following what a wait depends on keeps no finished work alive, and takes no longer than that work. */
class WaitCostTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aLongWaitDoesNotCollectTheCallsThatEndDuringIt() {
        ThreadPool pool = rig.single();
        Hold rest = rig.hold();
        CompletableFuture<Reference<Object>> early = new CompletableFuture<>();
        Runnable manyCalls = () -> {
            early.complete(new WeakReference<>(pool.submit(Object::new).join()));
            // Enough for the queue to sweep its tombstones, too.
            for (int i = 0; i < 2_100; i++) {
                pool.submit(NOTHING).join();
            }
            rest.run();
        };

        pool.execute(() -> pool.submit(manyCalls).join());
        rest.awaitEntered(1);

        untilCollected(resultOf(early));
    }

    @Test
    void neitherAFinishedFutureNorItsPoolKeepsThoseWhoWaitedForIt() {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("p"), PoolSpec.single("q"));
        bobbin.pool("q").pause();
        CompletableFuture<?> cached = bobbin.pool("q").submit(NOTHING);
        CompletableFuture<Thread> waiter = new CompletableFuture<>();
        CompletableFuture<Reference<Object>> result = new CompletableFuture<>();
        bobbin.pool("p").submit(() -> {
            Object own = new Object();
            result.complete(new WeakReference<>(own));
            waiter.complete(Thread.currentThread());
            cached.join();
            return own;
        });
        Thread thread = resultOf(waiter);
        until(() -> Caller.isParked(thread));

        bobbin.pool("q").resume();
        resultOf(bobbin.pool("p").submit(NOTHING));

        untilCollected(resultOf(result));
        assertThat(cached.isDone()).isTrue();
    }

    /** Each call checking the whole rest of the chain for a cycle would not end in time. */
    @Test
    void aLongChainOfCallsWithKeysOfTheirOwnEnds() {
        assertThat(resultOf(countDown(route(rig.single()), 100_000))).isEqualTo("end");
    }

    @Test
    void aCycleThroughSeveralKeysIsFound() {
        Route route = route(rig.single());

        Future<String> holder = route.submit(stageCall(() -> countDown(route, 5)), 0);

        assertThat(failureOf(holder)).hasMessageThat().contains("@OrderedBy");
    }

    /** Each waiter looking past all those that left before it would not end in time. */
    @Test
    void manyWaitersOfOneCallMayGiveUpNewestFirst() {
        ThreadPool pool = rig.single();
        pool.pause();
        CompletableFuture<?> shared = pool.submit(NOTHING);
        List<CompletableFuture<Object>> siblings =
                Stream.generate(CompletableFuture<Object>::new).limit(300_000).toList();
        siblings.forEach(sibling -> Futures.all(List.of(shared, sibling)));

        resultOf(Caller.start(() -> {
            for (int i = siblings.size() - 1; i > 0; i--) {
                siblings.get(i).cancel(false);
            }
            return null;
        }));

        assertThat(shared.isDone()).isFalse();
        siblings.get(0).cancel(false);
        assertThat(shared.isCancelled()).isTrue();
    }

    private static CompletableFuture<String> countDown(Route route, int left) {
        return route.submit(
                stageCall(() -> left == 0 ? CompletableFuture.completedFuture("end") : countDown(route, left - 1)),
                left);
    }
}
