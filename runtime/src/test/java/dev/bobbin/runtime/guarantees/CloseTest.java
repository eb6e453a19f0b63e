package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilCollected;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Named.named;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.pool.ThreadPool.State;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.ChildJvm;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Closing drains under one deadline, reports what is left, and leaves nothing behind. */
class CloseTest {
    private static final Duration ENDLESS = Duration.ofDays(1);

    @RegisterExtension
    final Rig rig = new Rig();

    private final AtomicInteger ran = new AtomicInteger();
    private final Runnable counting = ran::incrementAndGet;

    static Stream<Named<Consumer<Bobbin>>> closers() {
        return Stream.of(
                named("the Bobbin", Bobbin::close),
                named("one pool", bobbin -> bobbin.pool("p").close()));
    }

    @ParameterizedTest
    @MethodSource("closers")
    void closingStopsSchedulesResumesAndDrains(Consumer<Bobbin> close) {
        Bobbin bobbin = bobbin(ENDLESS);
        ThreadPool pool = bobbin.pool("p");
        pool.pause();
        for (int i = 0; i < 100; i++) {
            route(pool).execute(voidCall(counting), i % 3);
        }
        Future<?> once = pool.schedule(counting, 1, HOURS);
        Future<?> series = pool.scheduleAtFixedRate(counting, 1, 1, HOURS);

        close.accept(bobbin);

        assertThat(ran.get()).isEqualTo(100);
        assertThat(once.isCancelled() && series.isCancelled()).isTrue();
        assertThat(pool.state()).isEqualTo(State.TERMINATED);
        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void aPoolThatHasTerminatedStartsNoThread() {
        AtomicInteger threads = new AtomicInteger();
        ThreadPool pool = rig.pool(PoolSpec.single("p").threadFactory(worker -> {
            threads.incrementAndGet();
            return new Thread(worker);
        }));
        pool.pause();
        pool.submit(NOTHING).cancel(false);
        pool.shutdown();

        pool.resume();

        assertThat(pool.isTerminated()).isTrue();
        assertThat(threads.get()).isEqualTo(0);
    }

    @ParameterizedTest
    @MethodSource("closers")
    void closingWaitsForAReturnedStage(Consumer<Bobbin> close) {
        Bobbin bobbin = bobbin(ENDLESS);
        CompletableFuture<String> stage = new CompletableFuture<>();
        CompletableFuture<String> future = route(bobbin.pool("p")).submit(stageCall(() -> stage));
        resultOf(bobbin.pool("p").submit(NOTHING));
        Caller<?> closer = Caller.run(() -> close.accept(bobbin)).blocked();

        stage.complete("late");
        resultOf(closer);

        assertThat(future.getNow(null)).isEqualTo("late");
    }

    @ParameterizedTest
    @MethodSource("closers")
    void atTheDeadlineWhatIsLeftIsInterruptedCancelledAndReported(Consumer<Bobbin> close) throws Exception {
        Bobbin bobbin = bobbin(Duration.ofMillis(5));
        ThreadPool pool = bobbin.pool("p");
        Hold hold = rig.hold();
        FutureTask<?> foreign = new FutureTask<>(counting, null);
        List<Future<?>> futures = List.of(
                route(pool).submit(stageCall(CompletableFuture::new)),
                route(pool).submit(voidCall(hold), "key"),
                route(pool).submit(voidCall(counting), "key"),
                pool.submit(counting),
                foreign);
        pool.execute(foreign);
        pool.execute(counting);
        hold.awaitEntered(1);

        close.accept(bobbin);

        futures.forEach(future -> assertThat(future.isCancelled()).isTrue());
        untilTerminated(pool);
        assertThat(hold.interrupts()).isEqualTo(1);
        assertThat(ran.get()).isEqualTo(0);
        assertThat(rig.causes()).hasSize(6);
        rig.causes().forEach(cause -> assertThat(cause).isInstanceOf(CancellationException.class));
    }

    @Test
    void aBodyThatIgnoresItsInterruptDoesNotHoldClosingUp() throws Exception {
        Bobbin bobbin = bobbin(Duration.ZERO);
        Hold deaf = rig.deafHold();
        bobbin.pools().forEach(pool -> pool.execute(deaf));
        deaf.awaitEntered(3);

        bobbin.close();

        deaf.awaitInterrupted(3);
        bobbin.pools().forEach(pool -> assertThat(pool.state()).isEqualTo(State.STOP));
        assertThat(rig.failures()).hasSize(3);
    }

    @ParameterizedTest
    @MethodSource("closers")
    void anInterruptCutsTheDrainShortAndStaysSet(Consumer<Bobbin> close) {
        Bobbin bobbin = bobbin(ENDLESS);
        Hold hold = rig.occupy(bobbin.pool("p"));
        Caller<Boolean> closer = Caller.start(() -> {
            close.accept(bobbin);
            return Thread.interrupted();
        });

        closer.blocked().thread().interrupt();

        assertThat(resultOf(closer)).isTrue();
        hold.awaitInterrupted(1);
    }

    @ParameterizedTest
    @MethodSource("closers")
    void aTaskThatClosesIsNotWaitedForButTheTasksBehindItAre(Consumer<Bobbin> close) throws Exception {
        Bobbin bobbin = bobbin(ENDLESS);
        ThreadPool pool = bobbin.pool("p");

        CompletableFuture<List<Object>> afterClosing = pool.submit(() -> {
            pool.execute(counting);
            pool.execute(counting);
            close.accept(bobbin);
            return List.of(ran.get(), Thread.interrupted());
        });

        assertThat(resultOf(afterClosing)).containsExactly(2, false);
        untilTerminated(pool);
        assertThat(rig.failures()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("closers")
    void theCallsBehindTheKeyOfATaskThatClosesAreReportedInsteadOfWaitedFor(Consumer<Bobbin> close) throws Exception {
        Bobbin bobbin = bobbin(ENDLESS);
        Route route = route(bobbin.pool("p"));

        CompletableFuture<Integer> ranMeanwhile = route.submit(
                call(() -> {
                    route.execute(voidCall(counting), "key");
                    close.accept(bobbin);
                    return ran.get();
                }),
                "key");

        assertThat(resultOf(ranMeanwhile)).isEqualTo(0);
        untilTerminated(bobbin.pool("p"));
        assertThat(rig.causes()).hasSize(1);
        assertThat(rig.causes().get(0)).isInstanceOf(CancellationException.class);
    }

    @ParameterizedTest
    @MethodSource("closers")
    void aCallThatReturnedTheFutureOfATaskThatClosesIsNotWaitedFor(Consumer<Bobbin> close) {
        Bobbin bobbin = bobbin(ENDLESS);
        ThreadPool pool = bobbin.pool("p");

        CompletableFuture<String> outer =
                route(pool).submit(stageCall(() -> pool.submit(() -> close.accept(bobbin), "closed")));

        assertThat(resultOf(outer)).isEqualTo("closed");
        assertThat(rig.failures()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("closers")
    void aCallbackOfACallThatReturnedAStageMayClose(Consumer<Bobbin> close) throws Exception {
        Bobbin bobbin = bobbin(ENDLESS);
        CompletableFuture<String> answer = new CompletableFuture<>();
        Future<?> closed =
                route(bobbin.pool("p")).submit(stageCall(() -> answer)).thenRun(() -> close.accept(bobbin));
        until(() -> answer.getNumberOfDependents() > 0);

        Caller.run(() -> answer.complete("answered"));

        resultOf(closed);
        assertThat(rig.failures()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("closers")
    void aTaskOnAnotherExecutorMayClose(Consumer<Bobbin> close) {
        Bobbin bobbin = rig.build(rig.builder()
                .drainTimeout(ENDLESS)
                .pool(PoolSpec.cached("p", 1).rejectionHandler(rejection -> rejection.runOn(Caller::run))));
        Hold hold = rig.occupy(bobbin.pool("p"));

        resultOf(bobbin.pool("p").submit(() -> {
            hold.release();
            close.accept(bobbin);
        }));

        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void atTheDeadlineNoTaskSlipsIntoAPoolThatWasQuiet() throws Exception {
        Bobbin bobbin = bobbin(Duration.ZERO);
        rig.occupy(bobbin.pool("cpu"));
        CompletableFuture<?> fallback = bobbin.pool("cpu")
                .submit(NOTHING)
                .exceptionallyCompose(cancelled -> bobbin.pool("p").submit(rig.hold(), null));

        bobbin.close();

        assertThat(fallback.isCompletedExceptionally()).isTrue();
        untilTerminated(bobbin.pool("p"));
    }

    @ParameterizedTest
    @MethodSource("closers")
    void aSecondCallerWaitsForTheDrain(Consumer<Bobbin> close) {
        Bobbin bobbin = bobbin(ENDLESS);
        Hold hold = rig.occupy(bobbin.pool("p"));
        bobbin.pool("p").execute(counting);
        Callable<Integer> closing = () -> {
            close.accept(bobbin);
            return ran.get();
        };
        Caller<Integer> first = Caller.start(closing).blocked();
        Caller<Integer> second = Caller.start(closing).blocked();

        hold.release();

        assertThat(List.of(resultOf(first), resultOf(second))).containsExactly(1, 1);
    }

    @ParameterizedTest
    @MethodSource("closers")
    void twoTasksThatCloseAtOnceDoNotWaitForEachOther(Consumer<Bobbin> close) {
        Bobbin bobbin = rig.build(rig.builder().drainTimeout(ENDLESS).pool(PoolSpec.fixed("p", 2)));
        CyclicBarrier both = new CyclicBarrier(2);
        Callable<Boolean> closing = () -> {
            both.await();
            close.accept(bobbin);
            return true;
        };

        List<CompletableFuture<Boolean>> closers =
                List.of(bobbin.pool("p").submit(closing), bobbin.pool("p").submit(closing));

        assertThat(resultOf(Futures.all(closers))).containsExactly(true, true);
    }

    @Test
    void aHandlerOrAListenerMayClose() {
        AtomicReference<Bobbin> bobbin = new AtomicReference<>();
        bobbin.set(rig.build(Bobbin.builder()
                .drainTimeout(ENDLESS)
                .failureHandler(failure -> bobbin.get().close())
                .listener(new PoolListener() {
                    @Override
                    public void onTermination(ThreadPool pool) {
                        bobbin.get().close();
                        ran.incrementAndGet();
                    }
                })));
        resultOf(bobbin.get().pool("cpu").submit(NOTHING));

        bobbin.get().pool("io").execute(throwing(new IllegalStateException()));

        until(() -> ran.get() == 2);
    }

    @Test
    void closingOnePoolLeavesTheOthersRunning() {
        Bobbin bobbin = bobbin(ENDLESS);
        Future<?> elsewhere = bobbin.pool("io").schedule(NOTHING, 1, HOURS);
        bobbin.pool("p").schedule(NOTHING, 1, HOURS);

        bobbin.pool("p").close();

        assertThat(elsewhere.isDone()).isFalse();
        assertThat(resultOf(bobbin.pool("io").submit(() -> 1))).isEqualTo(1);
    }

    @Test
    void aClosedBobbinLeavesNoThread() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Bobbin bobbin = rig.bobbin(PoolSpec.fixed("p", 3).prestart(true));
        bobbin.pool("cpu").pause();
        failureOf(route(bobbin.pool("cpu")).withTimeout(Duration.ofMillis(1)).submit(voidCall(NOTHING)));
        rig.occupy(bobbin.pool("p")).release();
        bobbin.pool("io").scheduleAtFixedRate(NOTHING, 0, 1, MILLISECONDS);

        bobbin.close();

        assertThat(Rig.threadsSince(before)).isEmpty();
    }

    /** A hook, a thread or a thread-local that stayed behind would each keep the loader. */
    @Test
    void aClosedBobbinLetsItsClassLoaderBeCollected() throws Exception {
        untilCollected(runInOwnLoader());
    }

    private static Reference<ClassLoader> runInOwnLoader() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (Path entry : ChildJvm.classPath()) {
            classPath.add(entry.toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Class<?> application = loader.loadClass(Application.class.getName());
            assertThat(application).isNotSameInstanceAs(Application.class);
            ((Runnable) application.getConstructor().newInstance()).run();
            return new WeakReference<>(loader);
        }
    }

    /** Uses what touches a caller's thread or a shared structure, from a thread that lives on. */
    public static final class Application implements Runnable {
        @Override
        public void run() {
            PoolSpec spec = PoolSpec.cached("p", 1).policy(Policy.CALLER_RUNS);
            try (Bobbin bobbin =
                    Bobbin.builder().pool(spec).failureHandler(failure -> {}).build()) {
                ThreadPool pool = bobbin.pool("p");
                pool.submit(NOTHING).thenRun(NOTHING).join();
                pool.pause();
                route(pool).withTimeout(Duration.ofHours(1)).submit(voidCall(NOTHING), "key");
                pool.execute(throwing(new IllegalStateException()));
                pool.execute(new Thread(NOTHING));
                pool.submit(throwing(new IllegalStateException()));
                pool.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
            }
        }
    }

    private Bobbin bobbin(Duration drainTimeout) {
        return rig.build(rig.builder().drainTimeout(drainTimeout).pool(PoolSpec.single("p")));
    }
}
