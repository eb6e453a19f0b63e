package dev.bobbin.runtime.dispatch;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.untilCollected;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Rig;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EndpointTest {
    private static final int RETURN = 0;
    private static final int AWAIT = 1;

    @RegisterExtension
    final Rig rig = new Rig();

    private static final class Methods extends Dispatcher {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws Throwable {
            return id == AWAIT ? await((Future<?>) a) : a;
        }
    }

    @Test
    void aCancelledCallLetsGoOfItsTargetAndArguments() {
        ThreadPool pool = rig.single();
        rig.occupy(pool);
        List<Future<?>> futures = new ArrayList<>();
        List<Reference<?>> held = submitEveryShape(pool, futures);

        futures.forEach(future -> assertThat(future.cancel(false)).isTrue());

        held.forEach(reference -> untilCollected(reference));
        assertThat(futures.stream().allMatch(Future::isCancelled)).isTrue(); // Keeps the calls reachable.
    }

    private static List<Reference<?>> submitEveryShape(ThreadPool pool, List<Future<?>> futures) {
        Object x = new Object();
        Methods methods = new Methods();
        Endpoint endpoint = Route.of(pool, "A.run").to(methods, RETURN);
        for (Call<?> call : List.of(
                endpoint.call(),
                endpoint.call(x),
                endpoint.call(x, x, x),
                endpoint.callInt(1, x, x),
                endpoint.callInts(1, 2, x),
                endpoint.callLong(1, x),
                endpoint.callLongs(1, 2, x, x, x))) {
            futures.add(endpoint.submit(call));
        }
        return List.of(new WeakReference<>(x), new WeakReference<>(methods));
    }

    @Test
    void aReturnedStageIsChainedWithoutHoldingTheWorker() {
        Route route = Route.of(rig.single(), "A.run");
        Endpoint chained = route.toStage(new Methods(), RETURN);
        Endpoint plain = route.to(new Methods(), RETURN);
        CompletableFuture<String> stage = new CompletableFuture<>();

        Future<String> result = chained.submit(chained.call(stage));
        assertThat(resultOf(plain.<Object>submit(plain.call(stage)))).isSameInstanceAs(stage);
        stage.complete("done");

        assertThat(resultOf(result)).isEqualTo("done");
    }

    @Test
    void anAwaitedFutureGivesItsResultOrItsFailure() {
        Endpoint endpoint = Route.of(rig.single(), "A.run").to(new Methods(), AWAIT);
        IOException failure = new IOException();

        Future<String> done = endpoint.submit(endpoint.call(CompletableFuture.completedFuture("done")));
        Future<String> missing = endpoint.submit(endpoint.call(null));
        Future<String> failed = endpoint.submit(endpoint.call(CompletableFuture.failedFuture(failure)));

        assertThat(resultOf(done)).isEqualTo("done");
        assertThat(resultOf(missing)).isNull();
        assertThat(failureOf(failed)).isSameInstanceAs(failure);
    }
}
