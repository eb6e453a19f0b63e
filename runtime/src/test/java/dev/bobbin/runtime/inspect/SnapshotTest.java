package dev.bobbin.runtime.inspect;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilCollected;
import static dev.bobbin.runtime.rig.Calls.METHOD;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.BatchOptions;
import dev.bobbin.runtime.dispatch.LimitOptions;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import dev.bobbin.snapshot.CallSnapshot;
import dev.bobbin.snapshot.PoolSnapshot;
import dev.bobbin.snapshot.Snapshot;
import dev.bobbin.snapshot.WaitGroup;
import dev.bobbin.snapshot.WaitReason;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What runs and what waits, and cancelling it. */
class SnapshotTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private Bobbin bobbin;

    private ThreadPool pool(PoolSpec spec) {
        bobbin = rig.bobbin(spec);
        return bobbin.pool(spec.name());
    }

    private PoolSnapshot look() {
        List<PoolSnapshot> pools = bobbin.snapshot().pools();
        return pools.get(pools.size() - 1);
    }

    private Map<WaitReason, Long> counts() {
        Map<WaitReason, Long> counts = new HashMap<>();
        look().waiting().forEach(group -> counts.put(group.reason(), group.count()));
        return counts;
    }

    private List<CallSnapshot> oldest(WaitReason reason) {
        return look().waiting().stream()
                .filter(group -> group.reason() == reason)
                .flatMap(group -> group.oldest().stream())
                .toList();
    }

    @Test
    void showsWhatRunsOldestFirstWithItsStack() {
        ThreadPool pool = pool(PoolSpec.fixed("p", 2));
        Hold hold = rig.hold();
        route(pool).execute(voidCall(hold));
        hold.awaitEntered(1);
        until(() -> look().running().get(0).age().toMillis() >= 50);
        pool.execute(hold);
        hold.awaitEntered(2);

        List<CallSnapshot> running = look().running();
        assertThat(running.stream().map(CallSnapshot::method).toList())
                .containsExactly(METHOD, Hold.class.getName())
                .inOrder();
        for (int i = 0; i < 2; i++) {
            assertThat(running.get(i).thread()).isEqualTo(hold.threads().get(i).getName());
            assertThat(look().running().get(i).id()).isEqualTo(running.get(i).id());
            assertThat(bobbin.stackOf(running.get(i).id()).toString()).contains("Hold.run");
        }
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void theHousekeeperAgesWhatIsQueued(QueueOrder order) {
        ThreadPool pool = pool(PoolSpec.fixed("p", 1).queueOrder(order));
        pool.pause();
        pool.submit(NOTHING);
        until(() -> oldest(WaitReason.WORKER).get(0).age().toMillis() >= 200);
        route(pool).submit(voidCall(NOTHING));

        List<CallSnapshot> queued = oldest(WaitReason.WORKER);
        assertThat(queued.get(1).method()).isEqualTo(METHOD);
        assertThat(queued.get(0).age().minus(queued.get(1).age())).isAtLeast(ofMillis(200));
    }

    @Test
    void countsEachKindOfWait() {
        ThreadPool pool = pool(PoolSpec.fixed("p", 1));
        List<CompletableFuture<?>> calls = new ArrayList<>();
        Route paced = route(pool).with(method -> method.limit(new LimitOptions().rate("1/h")));
        Route retried = route(pool).with(method -> method.retry(new RetryOptions().delay(ofMinutes(5))));
        resultOf(paced.submit(voidCall(NOTHING)));
        calls.add(retried.submit(voidCall(throwing(new IllegalStateException()))));
        for (int i = 0; i < 2; i++) {
            calls.add(route(pool).submit(stageCall(CompletableFuture::new), i));
        }
        for (int i = 0; i < 3; i++) {
            calls.add(paced.submit(voidCall(NOTHING)));
        }
        for (int i = 0; i < 4; i++) {
            calls.add(route(pool).submit(voidCall(NOTHING), i % 2));
        }
        Route batched = route(pool).with(method -> method.batched(new BatchOptions().maxDelay(ofMinutes(5))));
        for (int i = 0; i < 5; i++) {
            calls.add(batched.submit(voidCall(NOTHING)));
        }
        rig.occupy(pool);
        for (int i = 0; i < 30; i++) {
            pool.execute(NOTHING);
        }

        assertThat(counts())
                .containsExactly(
                        WaitReason.RETRY, 1L,
                        WaitReason.STAGE, 2L,
                        WaitReason.LIMIT, 3L,
                        WaitReason.KEY, 4L,
                        WaitReason.BATCH, 5L,
                        WaitReason.WORKER, 30L);
        assertThat(oldest(WaitReason.WORKER)).hasSize(20);
        calls.forEach(call -> call.cancel(true));
        assertThat(counts()).containsExactly(WaitReason.WORKER, 30L);
    }

    @Test
    void namesTheHolderOfAKeyAndHidesTheKey() {
        ThreadPool pool = pool(PoolSpec.fixed("p", 2));
        Hold hold = rig.hold();
        for (int i = 0; i < 3; i++) {
            route(pool).execute(voidCall(hold), "ada@example.com");
        }
        hold.awaitEntered(1);

        CallSnapshot holder = look().running().get(0);
        assertThat(holder.key()).matches("#[0-9a-f]{6}");
        assertThat(oldest(WaitReason.KEY).stream()
                        .map(waiter -> waiter.waitsFor() + waiter.key())
                        .toList())
                .containsExactly(holder.id() + holder.key(), holder.id() + holder.key());
        assertThat(bobbin.snapshot() + " " + bobbin.snapshot().toMap()).doesNotContain("ada@");
    }

    @Test
    void showsKeysIfAskedAndKeepsThemOnTheirLine() {
        bobbin = rig.build(rig.builder().settings(Map.of("bobbin.show-keys", "true")));
        Hold hold = rig.hold();
        route(bobbin.pool("io")).execute(voidCall(hold), "ada\nPool forged");
        hold.awaitEntered(1);

        assertThat(look().running().get(0).key()).isEqualTo("ada\nPool forged");
        assertThat(bobbin.snapshot().toString()).contains("key ada Pool forged\n");
    }

    @Test
    void namesTheCallThatARunningOneJoins() {
        ThreadPool pool = pool(PoolSpec.fixed("p", 2));
        Hold hold = rig.hold();
        CompletableFuture<?> inner = route(pool).submit(voidCall(hold));
        hold.awaitEntered(1);
        String id = look().running().get(0).id();
        pool.submit(inner::join);

        until(() -> look().running().stream().anyMatch(joiner -> id.equals(joiner.waitsFor())));
    }

    @Test
    void cancellingInterruptsACallAndReportsIt() throws InterruptedException {
        ThreadPool pool = pool(PoolSpec.single("p"));
        Hold hold = rig.hold();
        route(pool).execute(voidCall(hold));
        hold.awaitEntered(1);
        String id = look().running().get(0).id();

        assertThat(bobbin.cancel(" " + id.toUpperCase(Locale.ROOT))).isTrue();
        hold.awaitInterrupted(1);
        rig.settle();
        assertThat(rig.causes()).hasSize(1);
        assertThat(rig.causes().get(0)).isInstanceOf(CancellationException.class);
        assertThat(bobbin.cancel(id)).isFalse();
        assertThat(bobbin.cancel("nonsense")).isFalse();
        assertThat(bobbin.stackOf(id)).isEmpty();
    }

    @Test
    void aPlainRunnableCannotBeCancelled() {
        ThreadPool pool = pool(PoolSpec.single("p"));
        Hold hold = rig.hold();
        // From now on it is wrapped in a task, to be timed.
        look();
        pool.execute(hold);
        hold.awaitEntered(1);

        CallSnapshot running = look().running().get(0);
        assertThat(running.cancellable()).isFalse();
        assertThat(bobbin.cancel(running.id())).isFalse();
    }

    @Test
    void cancellingFreesAKeyWhoseStageWillNotStop() {
        ThreadPool pool = pool(PoolSpec.single("p"));
        CompletableFuture<?> holder =
                route(pool).submit(stageCall(() -> new CompletableFuture<>().minimalCompletionStage()), "key");
        CompletableFuture<String> next = route(pool).submit(call(() -> "ran"), "key");
        // The one worker gets to this when the holder has left its body for its stage.
        resultOf(pool.submit(NOTHING));
        holder.cancel(true);

        // It has ended, but it is what the key waits for.
        assertThat(counts()).containsExactly(WaitReason.STAGE, 1L, WaitReason.KEY, 1L);
        String id = oldest(WaitReason.KEY).get(0).waitsFor();
        assertThat(oldest(WaitReason.STAGE).get(0).id()).isEqualTo(id);
        assertThat(bobbin.cancel(id)).isTrue();
        assertThat(resultOf(next)).isEqualTo("ran");
        assertThat(counts()).isEmpty();
    }

    @Test
    void theKeyIsFreeBeforeTheCancelledCallsCallbacksRun() {
        ThreadPool pool = pool(PoolSpec.single("p"));
        CompletableFuture<Object> holder = route(pool).submit(stageCall(CompletableFuture::new), "key");
        CompletableFuture<Object> fallback =
                holder.exceptionally(failure -> resultOf(route(pool).submit(call(() -> "ran"), "key")));
        until(() -> counts().containsKey(WaitReason.STAGE)
                && pool.stats().queued() + pool.stats().active() == 0);

        assertThat(bobbin.cancel(oldest(WaitReason.STAGE).get(0).id())).isTrue();
        assertThat(resultOf(fallback)).isEqualTo("ran");
    }

    @Test
    void cancellingStopsAndReportsAStageThatWasLeftToRun() {
        ThreadPool pool = pool(PoolSpec.single("p"));
        CompletableFuture<Object> stage = new CompletableFuture<>();
        CompletableFuture<Object> holder = route(pool).submit(stageCall(() -> stage), "key");
        resultOf(pool.submit(NOTHING));
        holder.cancel(false);

        assertThat(bobbin.cancel(oldest(WaitReason.STAGE).get(0).id())).isTrue();
        assertThat(stage.isCancelled()).isTrue();
        assertThat(rig.causes()).hasSize(1);
    }

    @Test
    void aCancelledBodyGivesUpItsKeyWhateverItReturns() {
        ThreadPool pool = pool(PoolSpec.single("p"));
        Hold hold = rig.hold();
        route(pool).submit(stageCall(() -> hold.then(new CompletableFuture<>().minimalCompletionStage())), "key");
        CompletableFuture<String> next = route(pool).submit(call(() -> "ran"), "key");
        hold.awaitEntered(1);

        assertThat(bobbin.cancel(look().running().get(0).id())).isTrue();
        assertThat(resultOf(next)).isEqualTo("ran");
    }

    @Test
    void staysSmallWithManyWaitingCallsAndKeys() {
        ThreadPool pool = pool(PoolSpec.single("p").queueCapacity(Integer.MAX_VALUE));
        Route keyed = route(pool);
        pool.pause();
        for (int i = 0; i < 200_000; i++) {
            keyed.execute(voidCall(NOTHING), i / 2);
        }

        assertThat(counts()).containsExactly(WaitReason.WORKER, 100_000L, WaitReason.KEY, 100_000L);
        assertThat(bobbin.snapshot().toMap().toString().length()).isLessThan(10_000);
    }

    @Test
    void keepsNoCallAlive() throws InterruptedException {
        ThreadPool pool = pool(PoolSpec.single("p"));
        Hold hold = rig.hold();
        WeakReference<?> future = new WeakReference<>(pool.submit(hold));
        hold.awaitEntered(1);
        Snapshot kept = bobbin.snapshot();
        hold.release();
        rig.settle();

        untilCollected(future);
        assertThat(kept.pools().get(2).running()).hasSize(1);
    }

    @Test
    void looksAndCancelsWhileEverythingMoves() throws InterruptedException {
        ThreadPool pool = pool(PoolSpec.fixed("p", 3));
        Route limited = route(pool)
                .with(method ->
                        method.limit(new LimitOptions().concurrent(2)).retry(new RetryOptions().delay(Duration.ZERO)));
        CompletableFuture<?> traffic = bobbin.pool("io").submit(() -> {
            for (int round = 0; round < 300; round++) {
                List<CompletableFuture<?>> calls = new ArrayList<>();
                for (int i = 0; i < 50; i++) {
                    calls.add(limited.submit(stageCall(() -> pool.submit(() -> 1)), i % 5));
                }
                calls.forEach(call -> call.handle((value, failure) -> null).join());
            }
        });
        do {
            for (WaitGroup group : look().waiting()) {
                bobbin.cancel(group.oldest().get(0).id());
            }
        } while (!traffic.isDone());

        resultOf(traffic);
        rig.settle();
        assertThat(counts()).isEmpty();
        assertThat(rig.causes().stream()
                        .filter(cause -> !(cause instanceof CancellationException))
                        .toList())
                .isEmpty();
    }
}
