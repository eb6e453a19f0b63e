package dev.bobbin.stress.property;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.stress.Calls;
import dev.bobbin.stress.Patience;
import dev.bobbin.stress.Route;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Mixed traffic through one Bobbin, in laps. After each, the live heap and the threads are as after the first. */
class SoakTest {
    private static final long TASKS = Long.getLong("stress.tasks", 500_000);
    private static final int LAPS = 10;
    private static final int MOST_THREADS = 4;
    private static final int MOST_TIMEOUT_THREADS = 256;
    private static final int BURST = 2_000;

    /** Over the long soak, a fiftieth of a byte per task. */
    private static final long HEAP_SLACK_BYTES = 2 << 20;

    private final LongAdder thrown = new LongAdder();
    private final LongAdder reported = new LongAdder();

    @Test
    @Timeout(86_400) // The number of tasks is open, and each wait gives up by itself.
    void heapAndThreadsStayFlat() throws Exception {
        Bobbin.Builder builder = Bobbin.builder().failureHandler(failure -> reported.increment());
        for (QueueOrder order : QueueOrder.values()) {
            builder.pool(PoolSpec.fixed(order.name(), MOST_THREADS)
                    .queueOrder(order)
                    .queueCapacity(2 * BURST)
                    .policy(Policy.BLOCK)
                    .blockTimeout(Patience.LIMIT));
        }
        ExecutorService senders = Executors.newFixedThreadPool(2);
        try (Bobbin bobbin = builder.build()) {
            long sent = 0;
            long firstHeap = 0;
            for (int lap = 0; lap < LAPS; lap++) {
                List<Future<Long>> shares = new ArrayList<>();
                for (int sender = 0; sender < 2; sender++) {
                    SplittableRandom random = new SplittableRandom(2L * lap + sender);
                    shares.add(senders.submit(() -> send(bobbin, random, TASKS / LAPS / 2)));
                }
                for (Future<Long> share : shares) {
                    sent += share.get();
                }
                settle(bobbin, sent);
                long heap = liveHeap();
                firstHeap = lap == 0 ? heap : firstHeap;
                System.out.printf("%,d tasks: %,d KB live, %d threads%n", sent, heap >> 10, threads("bobbin"));
                assertThat(heap).isLessThan(firstHeap + HEAP_SLACK_BYTES);
            }
            assertThat(sent).isAtLeast(TASKS);
        } finally {
            senders.shutdownNow();
        }
        assertThat(reported.sum()).isEqualTo(thrown.sum());
    }

    private long send(Bobbin bobbin, SplittableRandom random, long tasks) {
        long sent = 0;
        while (sent < tasks) {
            ThreadPool pool = bobbin.pool(
                    Scenario.pick(random, List.of(QueueOrder.values())).name());
            if (random.nextInt(20) == 0) {
                int max = 1 + random.nextInt(MOST_THREADS);
                pool.reconfigure(pool.spec().threads(random.nextInt(max + 1), max));
            }
            sendBurst(pool, random);
            sent += BURST;
        }
        return sent;
    }

    private void sendBurst(ThreadPool pool, SplittableRandom random) {
        boolean byPriority = pool.spec().queueOrder() == QueueOrder.PRIORITY;
        Route route = Route.of(pool, "Soak.call", Policy.POOL_DEFAULT).withPriority(byPriority ? random.nextInt(4) : 0);
        Route discarding = Route.of(pool, "Soak.discarding", Policy.DISCARD_OLDEST);
        Route timed = route.withTimeout(Duration.ofDays(1));
        Route expiring = route.withTimeout(Duration.ofMillis(1));
        CompletableFuture<?> chain = CompletableFuture.completedFuture(null);
        for (int i = 0; i < BURST; i++) {
            // Each task holds some memory, so that keeping any part of them shows.
            byte[] argument = new byte[32];
            switch (random.nextInt(40)) {
                case 0 -> pool.execute(this::fail);
                case 1 -> route.submit(Calls.of(() -> argument)).cancel(true);
                case 2 -> route.submit(Calls.of(() -> argument), random.nextLong());
                case 3 -> route.submit(Calls.of(() -> argument), random.nextInt(4));
                case 4 -> timed.submit(Calls.of(() -> argument));
                case 5 -> pool.schedule(() -> argument, 1, DAYS).cancel(false);
                case 6 -> pool.schedule(() -> argument, random.nextInt(500), MICROSECONDS);
                case 7 -> route.submit(Calls.ofStage(() -> CompletableFuture.completedFuture(argument)));
                case 8 -> discarding.submit(Calls.of(() -> argument));
                case 9 -> chain = route.submit(Calls.of(() -> argument)).thenCombine(chain, (own, earlier) -> own);
                case 10 -> pool.submit(() -> argument);
                case 11 ->
                    (i % 50 == 0 ? expiring : timed)
                            .submit(Calls.ofStage(() -> CompletableFuture.completedFuture(argument)))
                            .exceptionally(timeout -> null);
                default -> route.submit(Calls.of(() -> argument));
            }
        }
        assertWithMessage("The chain ended in %s", pool.name())
                .that(Patience.await(chain::isDone))
                .isTrue();
    }

    private void fail() {
        thrown.increment();
        throw new Planned.PlannedException(null);
    }

    private static void settle(Bobbin bobbin, long sent) throws InterruptedException {
        boolean allEnded = Patience.await(() -> total(bobbin, PoolStats::ended) == sent);
        assertWithMessage("%s tasks ended in %s", sent, bobbin.pools())
                .that(allEnded)
                .isTrue();
        assertThat(bobbin.awaitIdle(Patience.LIMIT)).isTrue();
        assertThat(total(bobbin, PoolStats::submitted)).isEqualTo(sent);
        // The workers, the timer and the housekeeper. Timeout threads come and go, and linger for seconds.
        int most = QueueOrder.values().length * MOST_THREADS + 2;
        assertWithMessage("No more than %s threads", most)
                .that(Patience.await(() -> threads("bobbin") - threads("bobbin-relay") <= most))
                .isTrue();
        assertThat(threads("bobbin-relay")).isAtMost(MOST_TIMEOUT_THREADS);
    }

    private static long total(Bobbin bobbin, ToLongFunction<PoolStats> figure) {
        return bobbin.pools().stream().map(ThreadPool::stats).mapToLong(figure).sum();
    }

    private static long threads(String prefix) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(prefix))
                .count();
    }

    private static long liveHeap() {
        var memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
