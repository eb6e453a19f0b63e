package dev.bobbin.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.untilDone;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FuturesTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void resultsComeInTheOrderOfTheFutures() {
        CompletableFuture<String> last = new CompletableFuture<>();
        List<CompletableFuture<String>> futures =
                List.of(last, rig.single().submit(() -> null), CompletableFuture.completedFuture("c"));
        CompletableFuture<List<String>> all = Futures.all(futures);
        untilDone(futures.get(1));
        assertThat(all.isDone()).isFalse();

        last.complete("a");

        assertThat(resultOf(all)).containsExactly("a", null, "c").inOrder();
    }

    @Test
    void noFuturesGiveAnEmptyList() {
        assertThat(Futures.all(List.of()).getNow(null)).isEmpty();
    }

    @Test
    void theFirstFailureCancelsTheRest() {
        ThreadPool pool = rig.single();
        Hold hold = rig.hold();
        CompletableFuture<Object> failing = new CompletableFuture<>();
        List<CompletableFuture<?>> futures = List.of(pool.submit(hold), failing, pool.submit(hold));
        CompletableFuture<?> all = Futures.all(futures);
        hold.awaitEntered(1);
        IOException failure = new IOException();

        failing.completeExceptionally(failure);

        assertThat(failureOf(all)).isSameInstanceAs(failure);
        assertThat(futures.get(0).isCancelled() && futures.get(2).isCancelled()).isTrue();
        rig.close();
        assertThat(hold.threads()).hasSize(1);
        assertThat(hold.interrupts()).isEqualTo(1);
    }

    @Test
    void aCancelledFutureCancelsTheRestAndTheWhole() {
        List<CompletableFuture<Object>> futures = List.of(new CompletableFuture<>(), new CompletableFuture<>());
        CompletableFuture<?> all = Futures.all(futures);

        futures.get(1).cancel(false);

        assertThat(all.isCancelled() && futures.get(0).isCancelled()).isTrue();
    }

    @Test
    void aLongListTakesNoDeepStack() {
        List<CompletableFuture<Object>> futures =
                Stream.generate(CompletableFuture::new).limit(20_000).toList();
        CompletableFuture<?> all = Futures.all(futures);

        futures.get(0).completeExceptionally(new IOException());

        assertThat(failureOf(all)).isInstanceOf(IOException.class);
        assertThat(futures.stream().filter(Future::isCancelled).count()).isEqualTo(19_999);
    }
}
