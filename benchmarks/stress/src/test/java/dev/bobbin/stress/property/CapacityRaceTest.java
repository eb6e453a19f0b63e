package dev.bobbin.stress.property;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.stress.Patience;
import java.util.SplittableRandom;
import java.util.concurrent.Phaser;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A pool's own workers and an outsider fill it at once. It is large enough for workers to take permits in batches. */
class CapacityRaceTest {
    private static final int WORKERS = 2;
    private static final int ROUNDS = 2 * Integer.getInteger("stress.trials", 20);

    private final SplittableRandom random = new SplittableRandom(Long.getLong("stress.seed", 1));

    @ParameterizedTest
    @EnumSource
    void outsiderIsRejectedOnlyWhenEveryPermitHasATask(QueueOrder order) throws InterruptedException {
        PoolSpec spec = PoolSpec.fixed("pool", WORKERS).queueOrder(order);
        try (Bobbin bobbin = Bobbin.builder().pool(spec).build()) {
            ThreadPool pool = bobbin.pool("pool");
            for (int round = 0; round < ROUNDS; round++) {
                int capacity = random.nextInt(4_000);
                pool.reconfigure(spec.queueCapacity(capacity));

                assertThat(acceptedUntilFull(pool, capacity)).isEqualTo(capacity);
                assertThat(bobbin.awaitIdle(Patience.LIMIT)).isTrue();
                assertThat(pool.stats().ended()).isEqualTo(pool.stats().submitted());
            }
        }
    }

    /** The workers stay in their tasks throughout, so no permit is freed. They may stop early, leaving some unused. */
    private int acceptedUntilFull(ThreadPool pool, int capacity) {
        AtomicInteger accepted = new AtomicInteger();
        Phaser everyone = new Phaser(WORKERS + 1);
        for (int i = 0; i < WORKERS; i++) {
            int share = random.nextInt(capacity + 1);
            pool.execute(() -> fill(pool, share, accepted, everyone));
        }
        fill(pool, 2 * capacity + 1, accepted, everyone);
        return accepted.get();
    }

    private static void fill(ThreadPool pool, int most, AtomicInteger accepted, Phaser everyone) {
        everyone.arriveAndAwaitAdvance();
        try {
            for (int i = 0; i < most; i++) {
                pool.execute(() -> {});
                accepted.incrementAndGet();
            }
        } catch (RejectedExecutionException full) {
            // The count tells whether it was.
        }
        everyone.arriveAndAwaitAdvance();
    }
}
