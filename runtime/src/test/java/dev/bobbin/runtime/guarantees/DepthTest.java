package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A chain of any length ends, fails and is cancelled without a deep stack. */
class DepthTest {
    private static final int DEPTH = 100_000;

    @RegisterExtension
    final Rig rig = new Rig();

    private final ThreadPool pool = rig.single();
    private final Route route = route(pool);
    private final CompletableFuture<Object> innermost = new CompletableFuture<>();

    /** What each step of a chain is. */
    enum Step {
        RETURNED_CALL,
        RETURNED_STAGE_OF_A_CALL,
        RETURNED_ALL,
        ALL,
        THEN_APPLY,
        THEN_COMPOSE
    }

    @ParameterizedTest
    @EnumSource(Step.class)
    void aResultComesOutOfALongChain(Step step) {
        CompletableFuture<?> outermost = built(step);

        innermost.complete("end");

        Object result = resultOf(outermost);
        while (result instanceof List<?> list) {
            result = list.get(0);
        }
        assertThat(result).isEqualTo("end");
    }

    @ParameterizedTest
    @EnumSource(Step.class)
    void aFailureComesOutOfALongChainAndCountsAsRead(Step step) {
        CompletableFuture<?> outermost = built(step);
        IOException failure = new IOException();

        innermost.completeExceptionally(failure);

        assertThat(failureOf(outermost)).isSameInstanceAs(failure);
        rig.close();
        assertThat(rig.failures()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"RETURNED_CALL", "RETURNED_ALL"})
    void aCancellationReachesTheEndOfALongChain(Step step) {
        CompletableFuture<?> outermost = built(step);

        assertThat(outermost.cancel(true)).isTrue();

        until(innermost::isCancelled);
        until(() -> pool.stats().cancelled() == DEPTH + 1);
    }

    @Test
    void aFailureBesideNestedAllsCancelsTheInnermost() {
        CompletableFuture<Object> sibling = new CompletableFuture<>();
        CompletableFuture<?> outermost = Futures.all(List.of(built(Step.ALL), sibling));

        sibling.completeExceptionally(new IOException());

        assertThat(failureOf(outermost)).isInstanceOf(IOException.class);
        until(innermost::isCancelled);
    }

    /** A joiner that looked through the whole chain again for each step would not end in time. */
    @ParameterizedTest
    @EnumSource(Step.class)
    void theOnlyWorkerMayJoinALongChain(Step step) {
        innermost.complete("end");

        assertThat(resultOf(pool.submit(() -> chain(step).join() != null))).isTrue();
    }

    /** Returns a chain all of whose steps are waiting for the innermost. */
    private CompletableFuture<?> built(Step step) {
        CompletableFuture<?> outermost = chain(step);
        until(() -> innermost.getNumberOfDependents() > 0);
        return outermost;
    }

    private CompletableFuture<?> chain(Step step) {
        return switch (step) {
            case RETURNED_CALL -> recurse(DEPTH, next -> next);
            case RETURNED_STAGE_OF_A_CALL -> recurse(DEPTH, next -> next.thenApply(value -> value));
            case RETURNED_ALL -> recurse(DEPTH, next -> Futures.all(List.of(next)));
            case ALL -> wrap(inner -> Futures.all(List.of(inner)));
            case THEN_APPLY -> wrap(inner -> inner.thenApply(value -> value));
            case THEN_COMPOSE -> wrap(inner -> inner.thenCompose(value -> pool.submit(() -> value)));
        };
    }

    @SuppressWarnings("unchecked") // Nothing is put into the stage through this type.
    private CompletableFuture<?> recurse(int depth, UnaryOperator<CompletableFuture<?>> link) {
        return route.submit(stageCall(
                () -> depth == 0 ? innermost : (CompletableFuture<Object>) link.apply(recurse(depth - 1, link))));
    }

    private CompletableFuture<?> wrap(UnaryOperator<CompletableFuture<?>> link) {
        CompletableFuture<?> chain = route.submit(stageCall(() -> innermost));
        for (int i = 0; i < DEPTH; i++) {
            chain = link.apply(chain);
        }
        return chain;
    }
}
