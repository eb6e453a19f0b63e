package dev.bobbin.runtime.engine;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static dev.bobbin.runtime.rig.LocalContext.within;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.LocalContext;
import dev.bobbin.runtime.rig.Rig;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a call carries from its caller, where things go wrong, and what its callbacks see. */
class CallerContextTest {
    private static final PoolSpec SINGLE = PoolSpec.single("p");

    @RegisterExtension
    final Rig rig = new Rig();

    private final RuntimeException broken = new IllegalStateException("broken");

    @Test
    void aCallbackHasTheContextOfTheThreadThatRunsIt() {
        ThreadPool pool = rig.pool(rig.builder().propagator(new LocalContext()), SINGLE);
        Hold hold = rig.hold();
        CompletableFuture<?> call = within("caller", () -> pool.submit(hold));
        CompletableFuture<String> early = within("chainer", () -> call.thenApply(it -> LocalContext.get()));
        CompletableFuture<String> async = within("chainer", () -> call.thenApplyAsync(it -> LocalContext.get(), pool));
        hold.release();

        assertThat(resultOf(early)).isNull();
        assertThat(resultOf(async)).isNull();
        CompletableFuture<String> late = within("late", () -> call.thenApply(it -> LocalContext.get()));
        assertThat(resultOf(late)).isEqualTo("late");
    }

    @Test
    void aTaskThatIsRunByItsJoinerHasItsOwnContext() {
        ThreadPool pool = rig.pool(rig.builder().propagator(new LocalContext()), SINGLE);
        CompletableFuture<List<String>> seen = within(
                "outer",
                () -> pool.submit(() -> {
                    CompletableFuture<String> inner = within("inner", () -> pool.submit(LocalContext::get));
                    return List.of(inner.join(), LocalContext.get());
                }));
        assertThat(resultOf(seen)).containsExactly("inner", "outer").inOrder();
    }

    @Test
    void aTaskWhoseContextCannotBeCarriedFailsWithoutRunning() {
        for (String step : List.of("capture", "attach")) {
            ThreadPool pool = failingAt(step);
            AtomicBoolean ran = new AtomicBoolean();
            pool.pause();
            CompletableFuture<?> call = within("caller", () -> route(pool).submit(voidCall(() -> ran.set(true))));
            CompletableFuture<String> leftBehind = call.handle((value, failure) -> LocalContext.get());
            pool.resume();

            assertThat(resultOf(leftBehind)).isNull();
            assertThat(failureOf(call)).isSameInstanceAs(broken);
            assertThat(ran.get()).isFalse();
        }
    }

    @Test
    void aScopeThatFailsToCloseIsReportedAndTheOthersStillClose() {
        ThreadPool pool = failingAt("close");
        pool.pause();
        CompletableFuture<String> call = within("caller", () -> pool.submit(LocalContext::get));
        CompletableFuture<String> leftBehind = call.thenApply(it -> LocalContext.get());
        pool.resume();

        assertThat(resultOf(leftBehind)).isNull();
        assertThat(resultOf(call)).isEqualTo("caller");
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

    /** Returns a pool with a sound propagator, and after it one that throws at this step. */
    private ThreadPool failingAt(String step) {
        ContextPropagator<String> failing = new ContextPropagator<>() {
            @Override
            public String capture() {
                reach("capture");
                return "";
            }

            @Override
            public Scope attach(String context) {
                reach("attach");
                return () -> reach("close");
            }

            private void reach(String reached) {
                (reached.equals(step) ? throwing(broken) : NOTHING).run();
            }
        };
        return rig.pool(rig.builder().propagator(new LocalContext()).propagator(failing), SINGLE);
    }
}
