package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilCollected;
import static dev.bobbin.runtime.rig.Await.untilDone;
import static dev.bobbin.runtime.rig.Calls.METHOD;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Named.named;

import dev.bobbin.Policy;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Await;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A failed future that nobody reads is reported; one that somebody reads or handles is not. */
class UnreadFailuresTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final RuntimeException failure = new IllegalStateException("ledger is closed");

    /** Something done with a future, before or after it has failed. */
    interface Use extends Function<CompletableFuture<Object>, Future<?>> {}

    static Stream<Arguments> waysToIgnore() {
        return beforeAndAfter(
                named("nothing", future -> future),
                named("thenApply", future -> future.thenApply(x -> x)),
                named(
                        "thenAccept, thenRun",
                        future -> future.thenAccept(x -> {}).thenRun(NOTHING)),
                named("thenRunAsync", future -> future.thenRunAsync(NOTHING, Runnable::run)),
                named("thenCompose", future -> future.thenCompose(CompletableFuture::completedFuture)),
                named("thenCombine", future -> future.thenCombine(CompletableFuture.completedFuture(1), (a, b) -> a)),
                named("copy", CompletableFuture::copy),
                named("orTimeout", future -> future.orTimeout(1, HOURS)),
                named("Futures.all", future -> Futures.all(List.of(future))));
    }

    static Stream<Arguments> waysToHandle() {
        return beforeAndAfter(
                named("handle", future -> future.handle((x, e) -> 1)),
                named("handleAsync", future -> future.handleAsync((x, e) -> 1, Runnable::run)),
                named("exceptionally", future -> future.exceptionally(e -> 1)),
                named(
                        "exceptionallyCompose",
                        future -> future.exceptionallyCompose(e -> CompletableFuture.completedFuture(1))),
                named("whenComplete", future -> future.whenComplete((x, e) -> {})),
                named(
                        "on a later stage",
                        future -> future.thenApply(x -> x).thenRun(NOTHING).exceptionally(e -> null)),
                named("on Futures.all", future -> Futures.all(List.of(future)).exceptionally(e -> null)),
                named(
                        "through another's thenCompose",
                        future -> CompletableFuture.completedFuture(1)
                                .thenCompose(x -> future)
                                .exceptionally(e -> 1)));
    }

    @ParameterizedTest
    @MethodSource("waysToIgnore")
    void anIgnoredFailureIsReportedOnceOnClose(Use use, boolean beforeItFails) {
        Future<?> kept = fail(use, beforeItFails);
        assertThat(rig.failures()).isEmpty();

        rig.close();

        assertThat(rig.failures()).containsExactly(new Failure("p", METHOD, failure));
        assertThat(kept.isDone()).isTrue();
    }

    @ParameterizedTest
    @MethodSource("waysToIgnore")
    void readingTheLastStageCountsAsReadingTheCall(Use use, boolean beforeItFails) {
        assertThat(failureOf(fail(use, beforeItFails))).isSameInstanceAs(failure);

        rig.close();

        assertThat(rig.failures()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("waysToHandle")
    void aHandledFailureIsNotReported(Use use, boolean beforeItFails) {
        fail(use, beforeItFails);

        rig.close();

        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void joinGetAndGetNowEachCountAsReading() {
        assertThrows(CompletionException.class, failed()::join);
        assertThrows(ExecutionException.class, failed()::get);
        CompletableFuture<?> third = failed();
        assertThrows(CompletionException.class, () -> third.getNow(null));

        rig.close();

        assertThat(rig.failures()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailureIsFollowedThroughAStageThatRunsOnAPool(boolean read) {
        ThreadPool pool = rig.single();
        CompletableFuture<?> last =
                pool.submit(throwing(failure)).thenRunAsync(NOTHING, pool).thenRun(NOTHING);
        untilDone(last);

        if (read) {
            assertThat(failureOf(last)).isSameInstanceAs(failure);
        }
        rig.close();

        assertThat(rig.causes()).isEqualTo(read ? List.of() : List.of(failure));
    }

    @Test
    void aReaderThatGaveUpWaitingHasNotReadTheFailure() {
        ThreadPool pool = rig.single();
        pool.pause();
        CompletableFuture<?> future = pool.submit(throwing(failure));
        assertThrows(TimeoutException.class, () -> future.get(1, MILLISECONDS));

        rig.close();

        assertThat(rig.causes()).containsExactly(failure);
    }

    @Test
    void aDroppedFutureIsReportedOnceItHasBeenCollected() {
        ThreadPool pool = rig.single();
        pool.schedule(NOTHING, 1, HOURS);
        CompletableFuture<?> kept =
                pool.submit(throwing(new UnsupportedOperationException())).thenRun(NOTHING);
        untilCollected(new WeakReference<>(pool.submit(throwing(failure))));

        until(() -> !rig.failures().isEmpty());

        assertThat(failureOf(kept)).isInstanceOf(UnsupportedOperationException.class);
        rig.close();
        assertThat(rig.causes()).containsExactly(failure);
    }

    @Test
    void anUnreadRejectionOrTimeoutIsReportedButACancellationIsNot() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1));
        pool.pause();
        pool.submit(NOTHING).cancel(true);
        untilDone(route(pool).withTimeout(Duration.ofMillis(1)).submit(voidCall(NOTHING)));
        pool.execute(NOTHING);
        route(pool).submit(voidCall(NOTHING));

        rig.close();

        assertThat(rig.causes().stream().map(Object::getClass).toList())
                .containsExactly(TimeoutException.class, RejectedExecutionException.class);
    }

    @Test
    void aFailureThatPassesThroughTwoCallsIsReportedOnce() {
        Bobbin bobbin = rig.bobbin();

        untilDone(route(bobbin.pool("cpu"))
                .submit(stageCall(() -> bobbin.pool("io").submit(throwing(failure), 1))));
        rig.close();

        assertThat(rig.failures()).containsExactly(new Failure("cpu", METHOD, failure));
    }

    @Test
    void aFloodOfUnreadFailuresIsCountedInsteadOfKept() throws Exception {
        ThreadPool pool = rig.single();
        List<Future<?>> kept = new ArrayList<>();
        for (int i = 0; i < 5_000; i++) {
            kept.add(pool.submit(throwing(failure)));
        }

        rig.close();

        assertThat(rig.failures().size()).isLessThan(2_000);
        assertThat(rig.failures().size() + countedInTheLog()).isEqualTo(kept.size());
    }

    @Test
    void aFloodOfDroppedFuturesIsAccountedForWhileRunningAndNotAgainOnClose() throws Exception {
        ThreadPool pool = rig.single();
        pool.schedule(NOTHING, 1, HOURS);
        List<Future<?>> futures = new ArrayList<>();
        for (int i = 0; i < 5_000; i++) {
            futures.add(pool.submit(throwing(failure)));
        }
        rig.settle();
        List<WeakReference<Object>> dropped =
                futures.stream().map(WeakReference<Object>::new).toList();

        futures.clear();
        untilCollected(dropped.get(4_999));
        until(() -> rig.failures().size() + countedInTheLog() >= 5_000);
        rig.close();

        assertThat(rig.failures().size() + countedInTheLog()).isEqualTo(5_000);
    }

    @Test
    void aNewKindOfFailureIsReportedDespiteAFlood() throws Exception {
        ThreadPool pool = rig.single();
        pool.schedule(NOTHING, 1, HOURS);
        List<Future<?>> kept = new ArrayList<>();
        Route route = route(pool);
        for (int i = 0; i < 3_000; i++) {
            kept.add(route.submit(voidCall(throwing(failure))));
        }
        RuntimeException otherClass = new ArithmeticException();

        untilCollected(new WeakReference<>(route(pool).submit(voidCall(throwing(otherClass)))));
        untilCollected(
                new WeakReference<>(Route.of(pool, "Mailer.send", Policy.ABORT).submit(voidCall(throwing(failure)))));
        until(() -> rig.failures().size() >= 2);

        assertThat(rig.failures())
                .containsExactly(new Failure("p", METHOD, otherClass), new Failure("p", "Mailer.send", failure));
        kept.forEach(Await::failureOf);
    }

    static Stream<Arguments> waysForAStageToThrow() {
        Runnable broken = throwing(new ArithmeticException());
        return beforeAndAfter(
                named("thenRun", future -> future.thenRun(broken)),
                named("thenRun, thenRun", future -> future.thenRun(broken).thenRun(NOTHING)),
                named("thenRunAsync", future -> future.thenRunAsync(broken)),
                named("whenComplete", future -> future.whenComplete((x, e) -> broken.run())),
                named("handle", future -> future.handle((x, e) -> 1 / Integer.parseInt("0"))),
                named(
                        "thenCompose",
                        future ->
                                future.thenCompose(x -> CompletableFuture.completedFuture(1 / Integer.parseInt("0")))),
                named("runAfterBoth", future -> future.runAfterBoth(CompletableFuture.completedFuture(1), broken)));
    }

    @ParameterizedTest
    @MethodSource("waysForAStageToThrow")
    void whatAStagesFunctionThrowsIsReportedOnceIfNobodyReadsIt(Use use, boolean beforeItEnds) {
        end(NOTHING, use, beforeItEnds);

        rig.close();

        assertThat(rig.causes()).hasSize(1);
        assertThat(rig.causes().get(0)).isInstanceOf(ArithmeticException.class);
    }

    @ParameterizedTest
    @MethodSource("waysForAStageToThrow")
    void whatAStagesFunctionThrowsIsNotReportedIfSomebodyReadsIt(Use use, boolean beforeItEnds) {
        assertThat(failureOf(end(NOTHING, use, beforeItEnds))).isInstanceOf(ArithmeticException.class);

        rig.close();

        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void aFloodThatIsReadLateIsNotReported() throws Exception {
        ThreadPool pool = rig.single();
        List<CompletableFuture<?>> futures = new ArrayList<>();
        for (int i = 0; i < 5_000; i++) {
            futures.add(pool.submit(throwing(failure)));
        }
        rig.settle();

        futures.forEach(future -> future.exceptionally(e -> null));
        rig.close();

        assertThat(rig.failures()).isEmpty();
        assertThat(rig.log().messages()).isEmpty();
    }

    @Test
    void aFutureThatIsLeftOutOfAFailedFuturesAllIsNotBlamed() {
        ThreadPool pool = rig.single();
        List<CompletableFuture<?>> futures = List.of(pool.submit(throwing(failure)), pool.submit(throwing(failure)));
        futures.forEach(Await::untilDone);

        assertThat(failureOf(Futures.all(futures))).isSameInstanceAs(failure);
        rig.close();

        assertThat(rig.failures()).isEmpty();
    }

    private CompletableFuture<?> failed() {
        CompletableFuture<?> future = rig.single().submit(throwing(failure));
        untilDone(future);
        return future;
    }

    private long countedInTheLog() {
        return Pattern.compile("(\\d+) more futures failed")
                .matcher(rig.log().text())
                .results()
                .mapToLong(count -> Long.parseLong(count.group(1)))
                .sum();
    }

    private Future<?> fail(Use use, boolean beforeItFails) {
        return end(throwing(failure), use, beforeItFails);
    }

    private Future<?> end(Runnable body, Use use, boolean beforeItEnds) {
        ThreadPool pool = rig.single();
        pool.pause();
        CompletableFuture<Object> future = route(pool).submit(voidCall(body));
        Future<?> early = beforeItEnds ? use.apply(future) : null;
        pool.resume();
        untilDone(future);
        Future<?> last = beforeItEnds ? early : use.apply(future);
        untilDone(last);
        return last;
    }

    @SafeVarargs
    private static Stream<Arguments> beforeAndAfter(Named<Use>... uses) {
        Stream.Builder<Arguments> cases = Stream.builder();
        for (Named<Use> use : uses) {
            cases.add(Arguments.of(use, true)).add(Arguments.of(use, false));
        }
        return cases.build();
    }
}
