package dev.bobbin.runtime.pools;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Named.named;

import dev.bobbin.Growth;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.FlakyThreads;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The kinds of pool, and when their threads come. */
class PoolKindsTest {
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    @RegisterExtension
    final Rig rig = new Rig();

    static Stream<Arguments> kinds() {
        return Stream.of(
                Arguments.of(named("cpu", PoolSpec.cpu("p")), PROCESSORS + 1),
                Arguments.of(named("io", PoolSpec.io("p")), Math.max(64, 2 * PROCESSORS + 1)),
                Arguments.of(named("waitRatio", PoolSpec.io("p").waitRatio(2)), 3 * PROCESSORS),
                Arguments.of(named("single", PoolSpec.single("p")), 1),
                Arguments.of(named("fixed", PoolSpec.fixed("p", 3)), 3),
                Arguments.of(named("workStealing", PoolSpec.workStealing("p")), PROCESSORS));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aPoolStartsItsThreadsOnDemandAndThenQueuesTenThousandTasks(PoolSpec spec, int threads) {
        ThreadPool pool = rig.pool(spec);
        assertThat(pool.stats().threads()).isEqualTo(0);
        Hold hold = rig.hold();

        for (int i = 0; i < threads + 10_000; i++) {
            pool.execute(i < threads ? hold : NOTHING);
        }

        hold.awaitEntered(threads);
        assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));
        assertThat(hold.threads().stream().map(Thread::getName).toList())
                .containsExactlyElementsIn(IntStream.rangeClosed(1, threads)
                        .mapToObj(n -> "bobbin-p-" + n)
                        .toList());
    }

    @Test
    void aBobbinHasTheBuiltInPoolsAndStartsNoThreadUntilItIsUsed() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();

        Bobbin bobbin = rig.bobbin(PoolSpec.single("mail"));

        assertThat(bobbin.pools().stream().map(ThreadPool::spec).toList())
                .containsExactly(PoolSpec.cpu("cpu"), PoolSpec.io("io"), PoolSpec.single("mail"))
                .inOrder();
        assertThat(Rig.threadsSince(before)).isEmpty();
    }

    @Test
    void anUnknownPoolIsNamedWithTheKnownOnes() {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("mail"));

        String message = assertThrows(IllegalArgumentException.class, () -> bobbin.pool("mial"))
                .getMessage();

        assertThat(message).contains("\"mial\"");
        assertThat(message).contains("cpu, io, mail");
    }

    @Test
    void aLaterLevelOfDefinitionWinsAndTwoAtOneLevelFail() {
        Bobbin bobbin = rig.build(rig.builder()
                .pool(PoolSpec.fixed("io", 3))
                .customize(builder -> builder.define(PoolSpec.fixed("io", 2)).define(PoolSpec.fixed("cpu", 2))));

        assertThat(bobbin.pools().stream().map(pool -> pool.spec().maxThreads()).toList())
                .containsExactly(2, 3)
                .inOrder();
        Bobbin.Builder twice = rig.builder().pool(PoolSpec.single("p")).pool(PoolSpec.single("p"));
        assertThat(assertThrows(IllegalStateException.class, twice::build))
                .hasMessageThat()
                .contains("\"p\" is defined twice");
    }

    @Test
    void theOrderOfCustomizersNeverPicksTheFailureHandler() {
        Bobbin.Builder builder = rig.builder().customize(first -> first.failureHandler(failure -> {}));
        builder.customize(unrelated -> unrelated.pool(PoolSpec.single("p")));

        Bobbin.Customizer rival = second -> second.failureHandler(failure -> {});
        assertThat(assertThrows(IllegalStateException.class, () -> builder.customize(rival)))
                .hasMessageThat()
                .contains("Two customizers");
    }

    @Test
    void aCachedPoolHasNoQueueAndKeepsNoThread() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 3).keepAlive(Duration.ofMillis(1)));
        Hold hold = rig.occupy(pool);

        assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));
        hold.release();

        until(() -> pool.stats().threads() == 0);
    }

    @Test
    void prestartStartsTheCoreAndNoMore() throws Exception {
        FlakyThreads threads = new FlakyThreads();

        rig.pool(PoolSpec.io("p").threads(3, 9).prestart(true).threadFactory(threads));
        rig.settle();

        assertThat(threads.made()).isEqualTo(3);
    }

    @Test
    void aQueueFirstPoolWithoutACoreStillRunsItsTasks() {
        ThreadPool pool = rig.pool(PoolSpec.io("p").threads(0, 4).growth(Growth.QUEUE_FIRST));

        assertThat(resultOf(pool.submit(() -> 1))).isEqualTo(1);
    }

    @Test
    void anIdleWorkerStealsTheOldestTaskOfABusyOne() {
        ThreadPool pool = rig.pool(PoolSpec.workStealing("p").threads(2, 2));
        Hold thief = rig.hold();
        Hold victim = rig.hold();
        List<Integer> ran = new CopyOnWriteArrayList<>();
        pool.execute(thief);
        thief.awaitEntered(1);
        pool.execute(() -> {
            IntStream.range(0, 3).forEach(i -> pool.execute(() -> ran.add(i)));
            victim.run();
        });
        victim.awaitEntered(1);

        thief.release();

        until(() -> ran.size() == 3);
        assertThat(ran).isInStrictOrder();
    }

    @SuppressWarnings("ThreadPriorityCheck") // It reads back what the factory was told.
    @Test
    void aUsersFactoryMakesTheThreads() {
        NamedThreadFactory factory =
                new NamedThreadFactory("mailer").daemon(false).priority(3);

        Thread thread =
                resultOf(rig.pool(PoolSpec.single("p").threadFactory(factory)).submit(Thread::currentThread));

        assertThat(List.of(thread.getName(), thread.isDaemon(), thread.getPriority()))
                .containsExactly("mailer-1", false, 3);
        assertThrows(IllegalArgumentException.class, () -> factory.priority(11));
        assertThrows(IllegalArgumentException.class, () -> factory.prefix(" "));
    }

    @Test
    void awaitIdleWaitsForWorkThatMovesBetweenPools() throws Exception {
        Bobbin bobbin = rig.bobbin();
        Hold hold = rig.occupy(bobbin.pool("cpu"));
        assertThat(bobbin.awaitIdle(Duration.ofMillis(1))).isFalse();
        Thread.currentThread().interrupt();
        assertThrows(InterruptedException.class, () -> bobbin.awaitIdle(Duration.ofDays(1)));
        AtomicInteger left = new AtomicInteger(2_000);
        bounce(bobbin, left);
        hold.release();

        assertThat(bobbin.awaitIdle(Duration.ofSeconds(Long.MAX_VALUE))).isTrue();

        assertThat(left.get()).isEqualTo(0);
        assertThat(resultOf(bobbin.pool("io").submit(() -> bobbin.awaitIdle(Duration.ofDays(1)))))
                .isTrue();
    }

    private static void bounce(Bobbin bobbin, AtomicInteger left) {
        int turn = left.decrementAndGet();
        if (turn > 0) {
            bobbin.pool(turn % 2 == 0 ? "cpu" : "io").execute(() -> bounce(bobbin, left));
        }
    }
}
