package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Await;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A running pool takes any valid sizes at once, and loses nothing. */
class ReconfigureTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void anyValidSizesFollowAnyOthersUnderLoad(QueueOrder order) throws Exception {
        ThreadPool pool = rig.pool(
                PoolSpec.fixed("p", 2).queueOrder(order).policy(Policy.BLOCK).keepAlive(Duration.ofMillis(1)));
        AtomicInteger ran = new AtomicInteger();
        Caller<?> load = Caller.run(() -> Caller.together(2, () -> {
            for (int i = 0; i < 1_500; i++) {
                pool.execute(() -> pool.execute(ran::incrementAndGet));
            }
        }));
        Random random = new Random(12);

        until(() -> {
            int max = 1 + random.nextInt(6);
            PoolSpec next = pool.spec()
                    .threads(random.nextInt(max + 1), max)
                    .queueCapacity(random.nextInt(3) * 20)
                    .growth(random.nextBoolean() ? Growth.EAGER : Growth.QUEUE_FIRST);
            pool.reconfigure(next);
            assertThat(pool.spec()).isEqualTo(next);
            return load.isDone();
        });

        resultOf(load);
        rig.settle();
        assertThat(ran.get()).isEqualTo(3_000);
    }

    @ParameterizedTest
    @EnumSource(Growth.class)
    void aBacklogStartsOnNewThreadsAtOnce(Growth growth) {
        ThreadPool pool = rig.pool(PoolSpec.single("p").growth(growth));
        Hold hold = rig.occupy(pool);
        for (int i = 0; i < 9; i++) {
            pool.execute(hold);
        }

        pool.reconfigure(pool.spec().threads(6, 6));

        hold.awaitEntered(6);
        assertThat(pool.stats().queued()).isEqualTo(4);
    }

    @Test
    void surplusThreadsFinishTheirTasksAndTakeNoMore() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 4));
        Hold first = rig.occupy(pool);
        Hold second = rig.hold();
        for (int i = 0; i < 4; i++) {
            pool.execute(second);
        }

        pool.reconfigure(pool.spec().threads(1, 1));
        first.release();

        second.awaitEntered(1);
        until(() -> first.threads().stream().filter(Thread::isAlive).count() == 1);
        assertThat(second.threads()).hasSize(1);
        assertThat(first.interrupts()).isEqualTo(0);
    }

    @Test
    void idleThreadsFollowANewKeepAliveAndPrestartStartsTheNewCore() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2));

        pool.reconfigure(pool.spec().threads(3, 3).prestart(true));
        assertThat(pool.stats().threads()).isEqualTo(3);

        pool.reconfigure(pool.spec().threads(1, 3).keepAlive(Duration.ofMillis(1)));
        until(() -> pool.stats().threads() == 1);
    }

    @Test
    void aQueueShrunkBelowItsLengthKeepsItsTasksAndItsBound() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(10));
        Hold hold = rig.occupy(pool);
        List<CompletableFuture<?>> waiting = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            waiting.add(pool.submit(NOTHING));
        }

        pool.reconfigure(pool.spec().queueCapacity(8));

        for (int i = 0; i < 3; i++) {
            assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));
            assertThat(waiting.remove(0).cancel(false)).isTrue();
        }
        waiting.add(pool.submit(NOTHING));
        assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));
        hold.release();
        assertThat(resultOf(Futures.all(waiting))).hasSize(8);
    }

    @Test
    void aLongerQueueAdmitsTheCallersThatAreBlocked() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.BLOCK));
        rig.occupy(pool);
        List<Caller<?>> callers = Stream.<Caller<?>>generate(
                        () -> Caller.run(() -> pool.execute(NOTHING)).blocked())
                .limit(3)
                .toList();

        pool.reconfigure(pool.spec().queueCapacity(3));

        callers.forEach(Await::resultOf);
        assertThat(pool.stats().queued()).isEqualTo(3);
    }

    @Test
    void aNewPolicyAppliesToTheNextTask() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1));
        Route madeBefore = route(pool);
        rig.occupy(pool);

        pool.reconfigure(pool.spec().policy(Policy.DISCARD));

        assertThat(madeBefore.submit(voidCall(NOTHING)).isCancelled()).isTrue();
    }

    @Test
    void whatCannotChangeIsRejectedByNameAndNothingChanges() {
        ThreadPool pool = rig.single();
        PoolSpec before = pool.spec();
        Map<String, PoolSpec> changes = Map.of(
                "name", PoolSpec.single("q"),
                "queueOrder", before.queueOrder(QueueOrder.PRIORITY),
                "threadFactory", before.threadFactory(Thread::new),
                "virtual", PoolSpec.virtual("p"));

        changes.forEach((setting, spec) -> {
            PoolSpec withMore = spec.queueCapacity(1);
            assertThat(assertThrows(IllegalArgumentException.class, () -> pool.reconfigure(withMore)))
                    .hasMessageThat()
                    .contains(setting);
            assertThat(pool.spec()).isEqualTo(before);
        });
    }

    @Test
    void reconfiguringSeveralPoolsIsAllOrNothing() {
        Bobbin bobbin = rig.bobbin();
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("bobbin.pool.cpu.queue-capacity", "5");
        settings.put("bobbin.pool.io.queue-order", "priority");

        assertThrows(IllegalArgumentException.class, () -> bobbin.reconfigure(settings));
        assertThat(bobbin.pool("cpu").spec().queueCapacity()).isEqualTo(10_000);

        settings.remove("bobbin.pool.io.queue-order");
        bobbin.reconfigure(settings);
        assertThat(bobbin.pool("cpu").spec().queueCapacity()).isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void aTaskSubmittedAfterPauseDoesNotStartBeforeResume(QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2).queueOrder(order));

        for (int i = 0; i < 500; i++) {
            pool.execute(NOTHING);
            pool.pause();
            AtomicBoolean resumed = new AtomicBoolean();
            CompletableFuture<Boolean> started = pool.submit(resumed::get);
            LockSupport.parkNanos(i % 8 == 0 ? 50_000 : 0);
            resumed.set(true);
            pool.resume();

            assertThat(resultOf(started)).isTrue();
        }
    }

    @Test
    void pauseAndResumeWorkAfterShutdown() throws Exception {
        ThreadPool pool = rig.single();
        Hold hold = rig.occupy(pool);
        CompletableFuture<Boolean> startedWhilePaused = pool.submit(pool::isPaused);
        pool.shutdown();

        pool.pause();
        hold.release();
        until(() -> pool.stats().succeeded() >= 1);
        assertThat(pool.awaitTermination(10, MILLISECONDS)).isFalse();
        pool.resume();

        assertThat(resultOf(startedWhilePaused)).isFalse();
        untilTerminated(pool);
    }
}
