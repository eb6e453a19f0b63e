package dev.bobbin.runtime.monitor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Workload;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Samplers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The tuner's limit on a real pool. */
class MixedPoolTest {
    private static final PoolSpec MIXED = PoolSpec.mixed("p").threads(2, 8);

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void startsAtItsCore() {
        assertHeldAtTheCore(rig.pool(MIXED));
    }

    @Test
    void startsAtItsCoreOnBecomingMixed() {
        ThreadPool pool = rig.pool(PoolSpec.io("p").threads(2, 8));
        pool.reconfigure(pool.spec().workload(Workload.MIXED));
        assertHeldAtTheCore(pool);
    }

    @Test
    void losesItsLimitOnBecomingAnotherKind() {
        ThreadPool pool = rig.pool(MIXED);
        pool.reconfigure(pool.spec().workload(Workload.IO));
        rig.occupy(pool);
        assertThat(pool.stats().active()).isEqualTo(8);
    }

    @Test
    void acceptsExactlyItsMaximumAndItsCapacityWhateverTheLimit() {
        ThreadPool pool = rig.pool(MIXED.queueCapacity(3));
        Hold hold = rig.hold();
        for (int i = 0; i < 8 + 3; i++) {
            pool.execute(hold);
        }
        assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));

        hold.awaitEntered(8);
        assertThat(pool.stats().threads()).isEqualTo(8);
    }

    @Test
    void runsTasksWithACoreOfZero() {
        assertThat(resultOf(rig.pool(MIXED.threads(0, 4)).submit(() -> 7))).isEqualTo(7);
    }

    @Test
    void aWorkerAtTheLimitCanJoinItsOwnPool() {
        ThreadPool pool = rig.pool(MIXED.threads(1, 8));
        assertThat(resultOf(pool.submit(() -> pool.submit(() -> 7).join()))).isEqualTo(7);
    }

    @Test
    void growsOutOfAWaitThatItCannotSeeInto() {
        ThreadPool pool = rig.pool(MIXED.threads(1, 8));
        CompletableFuture<Integer> outer = pool.submit(() -> {
            CompletableFuture.allOf(pool.submit(NOTHING)).join();
            return 7;
        });
        assertThat(resultOf(outer)).isEqualTo(7);
    }

    @Test
    void tellsAThreadThatReadsFromOneThatComputes() throws IOException {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 3));
        Pipe pipe = Pipe.open();
        AtomicBoolean spin = new AtomicBoolean(true);
        try (Pipe.SourceChannel source = pipe.source();
                Pipe.SinkChannel sink = pipe.sink()) {
            CompletableFuture<Integer> read = pool.submit(() -> source.read(ByteBuffer.allocate(1)));
            pool.execute(rig.hold());
            pool.execute(() -> {
                while (spin.get()) {
                    Thread.onSpinWait();
                }
            });
            until(() -> Samplers.of(pool).activity().equals(new PoolLoad.Activity(2, 1)));
            sink.write(ByteBuffer.allocate(1));
            assertThat(resultOf(read)).isEqualTo(1);
        } finally {
            spin.set(false);
        }
    }

    /** A third task can start only once the housekeeper has seen a backlog on two ticks, which are 100 ms apart. */
    private void assertHeldAtTheCore(ThreadPool pool) {
        Hold hold = rig.hold();
        long start = System.nanoTime();
        for (int i = 0; i < 3; i++) {
            pool.execute(hold);
        }
        hold.awaitEntered(3);
        assertThat(System.nanoTime() - start).isAtLeast(100_000_000L);
    }
}
