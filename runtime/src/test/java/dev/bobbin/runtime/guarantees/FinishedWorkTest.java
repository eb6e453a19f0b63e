package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.voidCall;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.ChildJvm;
import dev.bobbin.runtime.rig.Route;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Finished work keeps no memory. Each case has a JVM of its own, where nothing else changes the live heap. */
class FinishedWorkTest {
    private static final int STEPS = 50_000;

    @ParameterizedTest
    @EnumSource(Work.class)
    void theLiveHeapGoesBackToWhatItWas(Work work, @TempDir Path folder) throws Exception {
        try (ChildJvm child = new ChildJvm(
                folder, Map.of(), List.of("-Xmx256m", "-XX:MarkSweepAlwaysCompactCount=1"), Work.class, work.name())) {
            assertThat(child.outputOnExit(0)).contains("released");
        }
    }

    /** Much work, of which only the last future is kept. */
    enum Work {
        A_CHAIN_OF_HANDLED_FAILURES {
            @Override
            CompletableFuture<?> run(ThreadPool pool, int steps) {
                return chain(
                        pool,
                        steps,
                        tail -> tail.thenCompose(any -> failing(pool)).exceptionally(e -> 0));
            }
        },
        A_CHAIN_THAT_STAYS_FAILED {
            @Override
            CompletableFuture<?> run(ThreadPool pool, int steps) {
                return chain(
                        pool,
                        steps,
                        tail -> tail.exceptionallyCompose(e -> failing(pool)).thenCombine(failing(pool), Integer::sum));
            }
        },
        A_CHAIN_OF_SUCCESSES {
            @Override
            CompletableFuture<?> run(ThreadPool pool, int steps) {
                return chain(
                        pool,
                        steps,
                        tail -> Futures.all(List.of(tail, pool.submit(() -> 0))).thenApply(List::size));
            }
        },
        MANY_KEYS_AT_ONCE {
            @Override
            CompletableFuture<?> run(ThreadPool pool, int steps) {
                Route route = route(pool);
                pool.pause();
                for (int key = 0; key < 6 * steps; key++) {
                    route.execute(voidCall(NOTHING), key);
                }
                pool.resume();
                return pool.submit(NOTHING);
            }
        };

        private static final long SLACK_BYTES = 500_000;

        private static CompletableFuture<?> last;

        abstract CompletableFuture<?> run(ThreadPool pool, int steps);

        public static void main(String[] args) throws InterruptedException {
            PoolSpec spec = PoolSpec.single("p").queueCapacity(Integer.MAX_VALUE);
            try (Bobbin bobbin =
                    Bobbin.builder().pool(spec).failureHandler(failure -> {}).build()) {
                Work work = valueOf(args[0]);
                awaitEnd(work.run(bobbin.pool("p"), 100));
                long before = liveHeap();
                last = work.run(bobbin.pool("p"), STEPS);
                awaitEnd(last);
                // Some memory goes back only when the housekeeper next comes by.
                for (int i = 0; i < 100 && liveHeap() - before > SLACK_BYTES; i++) {
                    Thread.sleep(100);
                }
                long kept = liveHeap() - before;
                System.out.println(kept > SLACK_BYTES ? kept + " bytes stayed" : "released");
            }
        }

        private static CompletableFuture<Integer> chain(
                ThreadPool pool, int steps, UnaryOperator<CompletableFuture<Integer>> step) {
            CompletableFuture<Integer> tail = pool.submit(() -> 0);
            for (int i = 0; i < steps; i++) {
                tail = step.apply(tail);
                if (i % 100 == 0) {
                    awaitEnd(tail);
                }
            }
            return tail;
        }

        private static CompletableFuture<Integer> failing(ThreadPool pool) {
            return pool.submit(() -> Integer.parseInt("no number"));
        }

        private static void awaitEnd(CompletableFuture<?> future) {
            future.handle((value, e) -> null).join();
        }

        private static long liveHeap() {
            System.gc();
            return ManagementFactory.getMemoryPoolMXBeans().stream()
                    .map(MemoryPoolMXBean::getCollectionUsage)
                    .filter(Objects::nonNull)
                    .mapToLong(MemoryUsage::getUsed)
                    .sum();
        }
    }
}
