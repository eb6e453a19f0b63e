package dev.bobbin.runtime.context;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilDone;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static dev.bobbin.runtime.rig.LocalContext.within;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Named.named;

import dev.bobbin.QueueOrder;
import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.LocalContext;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a call carries from its caller, who else sees it, and that none of it stays on a worker. */
class CallerContextTest {
    private static final PoolSpec SINGLE = PoolSpec.single("p");
    private static final String WORKERS_OWN = "the worker's own";

    @RegisterExtension
    final Rig rig = new Rig();

    private final RuntimeException broken = new IllegalStateException("broken");
    private final CompletableFuture<String> lastContext = new CompletableFuture<>();

    /** Gives a pool a body in some way. */
    interface Way extends BiConsumer<ThreadPool, Runnable> {}

    static Stream<Named<Way>> waysToFail() {
        return Stream.of(
                named("execute", ThreadPool::execute),
                named("void call", (pool, body) -> route(pool).execute(voidCall(body), "key")),
                named("unread call", (pool, body) -> route(pool).submit(voidCall(body))),
                named("unread schedule", (pool, body) -> pool.schedule(body, 0, MILLISECONDS)),
                named("unread stage", (pool, body) -> pool.submit(NOTHING).thenRun(body)),
                named("series", (pool, body) -> pool.scheduleAtFixedRate(body, 0, 1, HOURS)),
                named(
                        "returned stage",
                        (pool, body) ->
                                route(pool).execute(stageCall(() -> CompletableFuture.runAsync(body, Caller::run)))),
                named(
                        "timeout",
                        (pool, body) -> route(pool)
                                .withTimeout(Duration.ofMillis(1))
                                .execute(stageCall(CompletableFuture::new))));
    }

    @ParameterizedTest
    @MethodSource("waysToFail")
    void aFailureHandlerHasTheFailedCallsContext(Way way) {
        List<String> seen = new CopyOnWriteArrayList<>();

        failAndClose(Bobbin.builder().failureHandler(failure -> seen.add(LocalContext.get())), way);

        assertThat(seen).containsExactly("caller");
    }

    @ParameterizedTest
    @MethodSource("waysToFail")
    void theLogLineHasTheFailedCallsContext(Way way) {
        List<String> seen = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger("dev.bobbin");
        logger.setFilter(line -> seen.add(LocalContext.get()));
        try {
            failAndClose(Bobbin.builder(), way);
        } finally {
            logger.setFilter(null);
        }

        assertThat(seen).containsExactly("caller");
    }

    static Stream<Named<Way>> waysOntoAWorker() {
        return Stream.of(
                named("execute", ThreadPool::execute),
                named("call", (pool, body) -> route(pool).submit(voidCall(body))),
                named("series", (pool, body) -> pool.scheduleAtFixedRate(body, 0, 1, HOURS)),
                named(
                        "job",
                        (pool, body) -> Route.job(
                                        pool, "Job.run", Duration.ZERO, Duration.ofHours(1), Executors.callable(body))
                                .start()),
                named("callback", (pool, body) -> pool.submit(NOTHING).thenRun(body)),
                named(
                        "callback on the pool",
                        (pool, body) -> pool.submit(NOTHING).thenRunAsync(body, pool)),
                named(
                        "callback of Futures.all",
                        (pool, body) ->
                                Futures.all(List.of(pool.submit(NOTHING))).thenRun(body)),
                named(
                        "callback of allOf",
                        (pool, body) ->
                                CompletableFuture.allOf(pool.submit(NOTHING)).thenRun(body)),
                named("failure handler", (pool, body) -> {
                    pool.reconfigure(pool.spec().failureHandler(failure -> body.run()));
                    pool.execute(throwing(new IllegalStateException()));
                }));
    }

    @ParameterizedTest
    @MethodSource("waysOntoAWorker")
    void aWorkerGetsItsOwnContextBackWhateverRanOnIt(Way way) {
        ThreadPool pool = rig.pool(rig.builder().propagator(new LocalContext()), watched());
        CompletableFuture<Thread> ranOn = new CompletableFuture<>();
        pool.pause();
        inContext(
                "caller",
                () -> way.accept(pool, () -> {
                    new LocalContext().attach("left behind");
                    ranOn.complete(Thread.currentThread());
                }));

        pool.resume();

        assertThat(resultOf(ranOn).getName()).isEqualTo(WORKERS_OWN);
        assertThat(workersLastContext()).isEqualTo(WORKERS_OWN);
    }

    @Test
    void aCallbackOfAFutureThatBobbinDidNotMakeGetsNobodysContext() {
        ThreadPool pool = rig.pool(rig.builder().propagator(new LocalContext()), SINGLE);
        pool.pause();
        CompletableFuture<?> call = within("caller", () -> pool.submit(NOTHING));
        CompletableFuture<String> seen =
                within("chainer", () -> CompletableFuture.allOf(call).thenApply(none -> LocalContext.get()));

        pool.resume();

        untilDone(seen);
        assertThat(seen.join()).isNull();
    }

    @Test
    void aCallChainedOnASharedFutureRunsAsWhoeverChainedIt() {
        ThreadPool pool = rig.pool(rig.builder().propagator(new LocalContext()), SINGLE);
        pool.pause();
        CompletableFuture<?> shared = within("ada", () -> pool.submit(NOTHING));
        List<CompletableFuture<String>> chained = Stream.of("bob", null, "eve")
                .map(user -> within(user, () -> shared.thenCompose(none -> pool.submit(LocalContext::get))))
                .toList();

        Future<List<String>> joined =
                within("joiner", () -> pool.submit(() -> Futures.all(chained).join()));
        pool.resume();

        assertThat(resultOf(joined)).containsExactly("bob", null, "eve").inOrder();
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void aJoinedCallHasItsOwnContextAndItsJoinerKeepsItsOwn(QueueOrder order) {
        ThreadPool pool = rig.pool(rig.builder().propagator(new LocalContext()), SINGLE.queueOrder(order));
        CompletableFuture<List<String>> seen = within(
                "outer",
                () -> pool.submit(() -> {
                    CompletableFuture<String> inner = within("inner", () -> pool.submit(LocalContext::get));
                    return List.of(inner.join(), LocalContext.get());
                }));
        assertThat(resultOf(seen)).containsExactly("inner", "outer").inOrder();
    }

    @ParameterizedTest
    @ValueSource(strings = {"capture", "attach"})
    void aTaskWhoseContextCannotBeCarriedFailsWithoutRunning(String step) {
        ThreadPool pool = failingAt(step);
        AtomicBoolean ran = new AtomicBoolean();

        CompletableFuture<?> call = within("caller", () -> route(pool).submit(voidCall(() -> ran.set(true))));

        assertThat(failureOf(call)).isSameInstanceAs(broken);
        assertThat(ran.get()).isFalse();
        assertThat(workersLastContext()).isEqualTo(WORKERS_OWN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"capture", "attach"})
    void aStageWhoseContextCannotBeCarriedFailsWithoutRunning(String step) {
        ThreadPool pool = failingAt(step);
        AtomicBoolean ran = new AtomicBoolean();
        pool.pause();
        CompletableFuture<?> call = pool.submit(NOTHING);

        CompletableFuture<?> stage = within("caller", () -> call.thenRun(() -> ran.set(true)));
        pool.resume();

        assertThat(failureOf(stage)).isSameInstanceAs(broken);
        assertThat(ran.get()).isFalse();
        assertThat(workersLastContext()).isEqualTo(WORKERS_OWN);
    }

    @Test
    void aFailureIsReportedEvenIfItsContextCannotBeAttachedForTheHandler() throws Exception {
        ThreadPool pool = failingAt("attach");

        inContext("caller", () -> pool.execute(NOTHING));
        rig.settle();

        assertThat(rig.causes()).contains(broken);
    }

    @Test
    void aScopeThatFailsToCloseIsReportedAndTheOthersStillClose() {
        ThreadPool pool = failingAt("close");

        CompletableFuture<String> call = within("caller", () -> pool.submit(LocalContext::get));

        assertThat(resultOf(call)).isEqualTo("caller");
        assertThat(workersLastContext()).isEqualTo(WORKERS_OWN);
        assertThat(rig.causes()).containsExactly(broken);
    }

    @Test
    void aFailureShowsItsCallerOnlyOnceThatIsTurnedOn() {
        Bobbin bobbin = rig.bobbin(SINGLE);
        ThreadPool pool = bobbin.pool("p");
        assertThat(failureOf(pool.submit(throwing(broken))).getSuppressed()).isEmpty();

        bobbin.reconfigure(Map.of("bobbin.pool.p.trace-callers", "true"));
        Throwable failure = failureOf(pool.submit(throwing(broken)));
        assertThat(failure).isSameInstanceAs(broken);
        assertThat(failure.getSuppressed()[0])
                .hasMessageThat()
                .contains(Thread.currentThread().getName());
        assertThat(callers(failure)).contains("aFailureShowsItsCallerOnlyOnceThatIsTurnedOn");
    }

    @Test
    void callersAreTracedOnEveryWayIn() {
        ThreadPool pool = rig.pool(SINGLE.traceCallers(true));
        List<Consumer<Runnable>> ways = List.of(
                pool::execute,
                pool::submit,
                body -> route(pool).execute(voidCall(body)),
                body -> route(pool).submit(voidCall(body), "key"),
                body -> route(pool).submit(stageCall(() -> CompletableFuture.runAsync(body, Runnable::run))),
                body -> pool.schedule(body, 1, MILLISECONDS),
                body -> pool.scheduleAtFixedRate(body, 1, 1, MILLISECONDS));
        for (Consumer<Runnable> way : ways) {
            RuntimeException failure = new IllegalStateException("way " + ways.indexOf(way));
            way.accept(throwing(failure));
            until(() -> failure.getSuppressed().length > 0);
            assertThat(callers(failure)).contains("callersAreTracedOnEveryWayIn");
        }
    }

    @Test
    void aTimeoutShowsItsCaller() {
        ThreadPool pool = rig.pool(SINGLE.traceCallers(true));
        pool.pause();
        Throwable timeout =
                failureOf(route(pool).withTimeout(Duration.ofMillis(1)).submit(call(() -> 7)));
        assertThat(callers(timeout)).contains("aTimeoutShowsItsCaller");
    }

    @Test
    void anExceptionThatIsThrownAgainAndAgainKeepsOneTrace() {
        ThreadPool pool = rig.pool(SINGLE.traceCallers(true));
        for (int i = 0; i < 3; i++) {
            failureOf(pool.submit(throwing(broken)));
        }
        assertThat(broken.getSuppressed()).hasLength(1);
    }

    private static List<String> callers(Throwable failure) {
        return Stream.of(failure.getSuppressed())
                .flatMap(trace -> Arrays.stream(trace.getStackTrace()))
                .map(StackTraceElement::getMethodName)
                .toList();
    }

    private static void inContext(String context, Runnable steps) {
        within(context, () -> {
            steps.run();
            return null;
        });
    }

    private void failAndClose(Bobbin.Builder builder, Way way) {
        ThreadPool pool = rig.pool(builder.propagator(new LocalContext()), SINGLE);
        inContext("caller", () -> way.accept(pool, throwing(broken)));
        until(() -> pool.stats().ended() > 0);
        inContext("closer", rig::close);
    }

    /** Returns a spec whose worker has a context of its own. A task cannot see it, since its caller's hides it. */
    private PoolSpec watched() {
        return SINGLE.prestart(true)
                .threadFactory(worker -> new Thread(
                        () -> {
                            new LocalContext().attach(WORKERS_OWN);
                            worker.run();
                            lastContext.complete(LocalContext.get());
                        },
                        WORKERS_OWN));
    }

    private String workersLastContext() {
        rig.close();
        return resultOf(lastContext);
    }

    /** Returns a pool with a sound propagator, and after it one that throws at this step for the context "caller". */
    private ThreadPool failingAt(String step) {
        ContextPropagator<String> failing = new ContextPropagator<>() {
            @Override
            public String capture() {
                reach("capture", LocalContext.get());
                return LocalContext.get();
            }

            @Override
            public Scope attach(String context) {
                reach("attach", context);
                return () -> reach("close", context);
            }

            private void reach(String reached, String context) {
                (reached.equals(step) && "caller".equals(context) ? throwing(broken) : NOTHING).run();
            }
        };
        return rig.pool(rig.builder().propagator(new LocalContext()).propagator(failing), watched());
    }
}
