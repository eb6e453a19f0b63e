package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.untilDone;
import static dev.bobbin.runtime.rig.Calls.METHOD;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.futureCall;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Call;
import dev.bobbin.runtime.rig.FlakyThreads;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A failure that has no future goes, once, to the nearest handler, and costs no thread. */
class FailureRoutingTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final RuntimeException failure = new IllegalStateException("ledger is closed");
    private final List<String> heard = new CopyOnWriteArrayList<>();

    @Test
    void aVoidCallsFailureNamesItsPoolAndMethod() throws Exception {
        IOException checked = new IOException();

        route(rig.single()).execute(call(() -> {
            throw checked;
        }));
        rig.settle();
        rig.close();

        assertThat(rig.failures()).containsExactly(new Failure("p", METHOD, checked));
        assertThat(rig.log().messages()).isEmpty();
    }

    @Test
    void aPeriodicRunsFailureIsReportedOnce() {
        Future<?> series = rig.single().scheduleWithFixedDelay(throwing(failure), 0, 1, MILLISECONDS);

        untilDone(series);
        rig.close();

        assertThat(rig.causes()).containsExactly(failure);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pool", "bobbin", "thread", "default", "log"})
    void onlyTheFirstHandlerInLineHears(String first) throws Exception {
        List<String> line = List.of("pool", "bobbin", "thread", "default", "log");
        List<String> present = line.subList(line.indexOf(first), line.size());
        PoolSpec spec = PoolSpec.single("p");
        Bobbin.Builder builder = Bobbin.builder();
        if (present.contains("pool")) {
            spec = spec.failureHandler(reported -> heard.add("pool"));
        }
        if (present.contains("bobbin")) {
            builder.failureHandler(reported -> heard.add("bobbin"));
        }
        if (present.contains("thread")) {
            spec = spec.threadFactory(
                    new NamedThreadFactory("t").uncaughtExceptionHandler((thread, e) -> heard.add("thread")));
        }
        Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
        Thread.setDefaultUncaughtExceptionHandler(
                present.contains("default") ? (thread, e) -> heard.add("default") : null);
        try {
            rig.pool(builder, spec).execute(throwing(failure));
            rig.settle();
        } finally {
            Thread.setDefaultUncaughtExceptionHandler(before);
        }

        rig.log().causes().forEach(cause -> heard.add("log"));
        assertThat(heard).containsExactly(first);
    }

    @Test
    void aFutureFailsWithTheOriginalException() {
        ThreadPool pool = rig.single();
        Route route = route(pool);
        Error error = new StackOverflowError();

        assertThat(seenByACallback(pool.submit(throwing(failure)))).isSameInstanceAs(failure);
        assertThat(failureOf(pool.submit(throwing(error)))).isSameInstanceAs(error);
        CompletableFuture<Object> failed = CompletableFuture.failedFuture(failure);
        for (Call<Object> call : List.of(stageCall(() -> failed.thenApply(x -> x)), futureCall(() -> failed))) {
            assertThat(seenByACallback(route.submit(call))).isSameInstanceAs(failure);
        }
        rig.close();

        assertThat(rig.failures()).isEmpty();
        assertThat(pool.stats().failed()).isEqualTo(4);
    }

    @Test
    void aBodyThatFailsAfterItsFutureWasCompletedFromOutsideIsReported() throws Exception {
        Hold hold = rig.hold();
        CompletableFuture<String> future = rig.single().submit(() -> {
            hold.run();
            throw failure;
        });
        hold.awaitEntered(1);

        future.complete("fallback");
        hold.release();
        rig.settle();

        assertThat(rig.causes()).containsExactly(failure);
    }

    @Test
    void neitherErrorsNorBrokenHandlersCostAThread() throws Exception {
        FlakyThreads threads = new FlakyThreads();
        Error broken = new AssertionError("broken handler");
        ThreadPool pool = rig.pool(PoolSpec.single("p").threadFactory(threads).failureHandler(reported -> {
            throw broken;
        }));
        Error error = new OutOfMemoryError("pretended");

        pool.execute(throwing(error));
        pool.execute(NOTHING);
        rig.settle();

        assertThat(threads.made()).isEqualTo(1);
        assertThat(rig.log().causes()).containsExactly(error, broken);
        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void theLogIsRateLimitedPerMethodAndCountsWhatItLeftOut() throws Exception {
        ThreadPool pool = rig.pool(Bobbin.builder(), PoolSpec.single("p"));

        for (int i = 0; i < 1_000; i++) {
            route(pool).execute(voidCall(throwing(failure)));
        }
        Route.of(pool, "Mailer.send", Policy.ABORT).execute(voidCall(throwing(failure)));
        rig.close();

        assertThat(rig.log().messages().size()).isLessThan(50);
        assertThat(rig.log().text()).contains("Mailer.send failed on pool \"p\"");
        assertThat(rig.log().failuresAccountedFor()).isEqualTo(1_001);
    }

    @Test
    void argumentsAreNeverLogged() throws Exception {
        record Login(String password, RuntimeException failure) implements Runnable {
            @Override
            public void run() {
                throw failure;
            }
        }
        Login login = new Login("hunter2", failure);
        ThreadPool pool = rig.pool(Bobbin.builder(), PoolSpec.single("p"));

        pool.execute(login);
        pool.submit(login);
        route(pool).execute(voidCall(login), "hunter2");
        rig.close();
        String rejection = assertThrows(RejectedExecutionException.class, () -> pool.execute(login))
                .getMessage();

        assertThat(rig.log().causes()).hasSize(3);
        assertThat(rig.log().text()).contains("Login");
        assertThat(rig.log().text() + rejection).doesNotContain("hunter2");
    }

    @Test
    void theFailuresOfAHandlersOwnCallsGoToTheLogInsteadOfLooping() throws Exception {
        AtomicReference<Bobbin> bobbin = new AtomicReference<>();
        Runnable failing = throwing(new UnsupportedOperationException());
        bobbin.set(rig.build(Bobbin.builder().failureHandler(reported -> {
            heard.add(reported.task());
            ThreadPool io = bobbin.get().pool("io");
            io.execute(failing);
            io.submit(failing);
            io.execute(() -> route(bobbin.get().pool("cpu")).execute(voidCall(failing)));
            io.scheduleAtFixedRate(failing, 0, 1, HOURS);
        })));

        route(bobbin.get().pool("cpu")).execute(voidCall(throwing(failure)));
        rig.settle();
        rig.close();

        assertThat(heard).containsExactly(METHOD);
        assertThat(rig.log().causes()).hasSize(4);
    }

    @Test
    void aWorkerThatHasServedAHandlerStillReportsToIt() throws Exception {
        AtomicReference<ThreadPool> pool = new AtomicReference<>();
        pool.set(rig.pool(PoolSpec.single("p").failureHandler(reported -> {
            heard.add(reported.task());
            pool.get().execute(NOTHING);
        })));

        for (int i = 0; i < 3; i++) {
            route(pool.get()).execute(voidCall(throwing(failure)));
            rig.settle();
        }

        assertThat(heard).containsExactly(METHOD, METHOD, METHOD);
    }

    @Test
    void anErrorFromClosingTheHandlersContextNeitherRepeatsNorLosesAReport() {
        ContextPropagator<String> failsAfterAReport = new ContextPropagator<>() {
            @Override
            public String capture() {
                return "";
            }

            @Override
            public Scope attach(String context) {
                int before = rig.failures().size();
                return () -> (rig.failures().size() > before ? throwing(new AssertionError()) : NOTHING).run();
            }
        };
        ThreadPool pool = rig.pool(rig.builder().propagator(failsAfterAReport), PoolSpec.single("p"));
        route(pool).execute(voidCall(throwing(failure)));
        untilDone(pool.submit(throwing(failure)));
        untilDone(pool.submit(throwing(failure)));

        rig.close();

        assertThat(rig.causes().stream().filter(failure::equals).toList()).hasSize(3);
    }

    private static Throwable seenByACallback(CompletableFuture<?> future) {
        return resultOf(future.handle((value, e) -> e));
    }
}
