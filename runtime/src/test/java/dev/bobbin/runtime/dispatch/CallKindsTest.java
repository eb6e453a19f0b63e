package dev.bobbin.runtime.dispatch;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.METHOD;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.futureCall;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a facade gets for each kind of return type. */
class CallKindsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aPlainResultThatIsAStageIsNotChained() {
        CompletableFuture<String> value = new CompletableFuture<>();

        assertThat(resultOf(route(rig.single()).submit(call(() -> value)))).isSameInstanceAs(value);
    }

    @Test
    void aReturnedStageIsChainedWithoutHoldingTheWorker() {
        ThreadPool pool = rig.single();
        CompletableFuture<String> stage = new CompletableFuture<>();
        CompletableFuture<String> future = route(pool).submit(stageCall(stage::minimalCompletionStage));

        resultOf(pool.submit(NOTHING));
        assertThat(future.isDone()).isFalse();
        stage.complete("value");

        assertThat(resultOf(future)).isEqualTo("value");
    }

    @Test
    void aReturnedFutureIsWaitedForOnTheWorker() {
        ThreadPool pool = rig.single();
        FutureTask<String> plain = new FutureTask<>(() -> "value");
        CompletableFuture<String> future = route(pool).submit(futureCall(() -> plain));
        CompletableFuture<Boolean> next = pool.submit(plain::isDone);
        until(() -> pool.stats().active() == 1);

        plain.run();

        assertThat(resultOf(future)).isEqualTo("value");
        assertThat(resultOf(next)).isTrue();
    }

    @Test
    void aNullStageOrFutureIsANullResult() {
        Route route = route(rig.single());

        assertThat(resultOf(route.<String>submit(stageCall(() -> null)))).isNull();
        assertThat(resultOf(route.<String>submit(futureCall(() -> null)))).isNull();
    }

    @Test
    void aMethodThatThrowsInsteadOfReturningItsStageFailsTheFuture() {
        IOException failure = new IOException();

        CompletableFuture<String> future = route(rig.single()).submit(stageCall(() -> {
            throw failure;
        }));

        assertThat(failureOf(future)).isSameInstanceAs(failure);
    }

    @Test
    void aTimeoutMustBePositive() {
        Route route = route(rig.single());

        assertThat(assertThrows(IllegalArgumentException.class, () -> route.withTimeout(Duration.ZERO)))
                .hasMessageThat()
                .contains(METHOD);
    }
}
