package dev.bobbin.runtime.dispatch;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.untilCollected;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Rig;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RouteTest {
    private static final int RETURN = 0;
    private static final int AWAIT = 1;
    private static final int LIST_SLOTS = 2;

    @RegisterExtension
    final Rig rig = new Rig();

    private static final class Methods extends Dispatcher {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws Throwable {
            return switch (id) {
                case AWAIT -> await((Future<?>) a);
                case LIST_SLOTS -> Arrays.asList(m, n, a, b, c);
                default -> a;
            };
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
        Route route = new RouteBuilder(pool, "", "A", "run").to(methods, RETURN);
        futures.add(route.submit(1, null));
        futures.add(route.submit(0, x));
        futures.add(route.submit(1, x));
        futures.add(route.submit(1, 2, x, x, x));
        return List.of(new WeakReference<>(x), new WeakReference<>(methods));
    }

    @Test
    void everySlotArrivesWhicheverOfTheOthersAreEmpty() {
        Route route = new RouteBuilder(rig.single(), "", "A", "run").to(new Methods(), LIST_SLOTS);

        for (long m : new long[] {0, -1, Integer.MIN_VALUE, 1L << 31, Long.MIN_VALUE}) {
            for (int filled = 0; filled < 16; filled++) {
                long n = filled & 1;
                Object a = (filled & 2) == 0 ? null : "a";
                Object b = (filled & 4) == 0 ? null : "b";
                Object c = (filled & 8) == 0 ? null : "c";

                assertThat(resultOf(route.<Object>submit(m, n, a, b, c))).isEqualTo(Arrays.asList(m, n, a, b, c));
                assertThat(resultOf(route.<Object>submit(m, a))).isEqualTo(Arrays.asList(m, 0L, a, null, null));
            }
        }
    }

    @Test
    void aMethodWithoutAnOrderKeyIsNotOrderedByNull() {
        Route route = new RouteBuilder(rig.pool(PoolSpec.fixed("p", 2)), "", "A", "run").to(new Methods(), AWAIT);
        CompletableFuture<String> gate = new CompletableFuture<>();
        route.executeKeyed(null, "limit", 0, 0, gate, null, null);

        Future<String> second = route.submitKeyed(null, "limit", 0, 0, completedFuture("second"), null, null);

        assertThat(resultOf(second)).isEqualTo("second");
        gate.complete("first");
    }
}
