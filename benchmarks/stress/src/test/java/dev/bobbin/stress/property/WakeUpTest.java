package dev.bobbin.stress.property;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.stress.Patience;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Under steady traffic the next task makes up for a lost wake-up. Here nothing more is sent until a round has ended,
 * and rounds begin at random moments while the workers spin, park or retire.
 */
class WakeUpTest {
    private static final int ROUNDS = 100 * Integer.getInteger("stress.trials", 20);

    private final SplittableRandom random = new SplittableRandom(Long.getLong("stress.seed", 1));

    @ParameterizedTest
    @EnumSource
    void tasksThatNeedEachOtherAllStart(QueueOrder order) {
        rounds(PoolSpec.fixed("pool", 3).queueOrder(order), pool -> {
            int tasks = 1 + random.nextInt(3);
            CountDownLatch together = new CountDownLatch(tasks);
            AtomicInteger ended = new AtomicInteger();
            for (int i = 0; i < tasks; i++) {
                pool.execute(() -> {
                    together.countDown();
                    awaitOthers(together);
                    ended.incrementAndGet();
                });
            }
            awaitCount(pool, ended, tasks);
        });
    }

    @ParameterizedTest
    @EnumSource
    void resumingStartsTheTaskSentWhilePaused(QueueOrder order) {
        rounds(PoolSpec.single("pool").queueOrder(order), pool -> {
            AtomicInteger ran = new AtomicInteger();
            pool.pause();
            pool.execute(ran::incrementAndGet);
            dawdle();
            assertThat(ran.get()).isEqualTo(0);
            pool.resume();
            awaitCount(pool, ran, 1);
        });
    }

    @Test
    void blockedCallerGetsThePermitThatIsFreed() {
        PoolSpec onePermit = PoolSpec.single("pool").queueCapacity(0).policy(Policy.BLOCK);
        rounds(onePermit.blockTimeout(Patience.LIMIT), pool -> {
            long start = System.nanoTime();
            long nanos = random.nextInt(2_000);
            AtomicInteger ran = new AtomicInteger();
            for (int i = 0; i < 4; i++) {
                pool.execute(() -> {
                    Patience.spin(nanos);
                    ran.incrementAndGet();
                });
            }
            awaitCount(pool, ran, 4);
            // A caller that nobody woke finds the permit when its time is up.
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Patience.LIMIT);
        });
    }

    @Test
    void timerWakesForAnEarlierDeadline() {
        rounds(PoolSpec.single("pool"), pool -> {
            AtomicInteger ran = new AtomicInteger();
            var distant = pool.schedule(ran::incrementAndGet, Long.MAX_VALUE / 2, NANOSECONDS);
            pool.schedule(ran::incrementAndGet, 1 + random.nextInt(20_000), NANOSECONDS);
            awaitCount(pool, ran, 1);
            assertThat(distant.cancel(false)).isTrue();
        });
    }

    private void rounds(PoolSpec spec, Consumer<ThreadPool> round) {
        try (Bobbin bobbin = Bobbin.builder().pool(spec).build()) {
            ThreadPool pool = bobbin.pool(spec.name());
            for (int i = 0; i < ROUNDS; i++) {
                if (i == ROUNDS * 3 / 4) {
                    pool.reconfigure(spec.coreThreadsTimeOut(true).keepAlive(Duration.ZERO));
                }
                round.accept(pool);
                dawdle();
            }
        }
    }

    /** Waits for up to 65 µs, each order of magnitude as often as the next. */
    private void dawdle() {
        Patience.spin(random.nextInt(1 << random.nextInt(6, 17)));
    }

    private static void awaitCount(ThreadPool pool, AtomicInteger count, int expected) {
        if (!Patience.await(() -> count.get() == expected)) {
            String figures = pool.toString();
            pool.shutdownNow();
            assertWithMessage("A task was stranded in %s", figures).fail();
        }
    }

    private static void awaitOthers(CountDownLatch together) {
        try {
            together.await();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
