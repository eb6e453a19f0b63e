package dev.bobbin.runtime.pools;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What is particular to virtual pools. They also pass the whole executor contract. */
class VirtualPoolTest {
    private static final InheritableThreadLocal<String> TENANT = new InheritableThreadLocal<>();

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    @EnabledForJreRange(maxVersion = 20)
    void anOlderJvmGetsAClearErrorAndNoThreadIsLeft() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Bobbin.Builder builder =
                rig.builder().pool(PoolSpec.single("a").prestart(true)).pool(PoolSpec.virtual("web"));

        String message =
                assertThrows(IllegalStateException.class, builder::build).getMessage();

        assertThat(message).contains("\"web\"");
        assertThat(message).contains("Java 21");
        assertThat(Rig.threadsSince(before)).isEmpty();
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void eachTaskGetsAFreshVirtualThreadAlsoFromTheQueue() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.virtual("p").maxThreads(2));

        List<Thread> threads = resultOf(Futures.all(Stream.generate(() -> pool.submit(Thread::currentThread))
                .limit(200)
                .toList()));

        assertThat(threads).containsNoDuplicates();
        for (Thread thread : threads) {
            assertThat(Thread.class.getMethod("isVirtual").invoke(thread)).isEqualTo(true);
            assertThat(thread.getName()).startsWith("bobbin-p-");
        }
        until(() -> pool.stats().threads() == 0);
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void tenThousandRunAtOnceAndAsManyWait() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.virtual("p"));
        Hold hold = rig.occupy(pool);
        for (int i = 0; i < 10_000; i++) {
            pool.execute(NOTHING);
        }

        assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));
        hold.release();
        rig.settle();

        assertThat(pool.stats().succeeded()).isEqualTo(20_000);
        assertThat(pool.stats().largestThreads()).isEqualTo(10_000);
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void itsThreadsTakeNothingFromTheirCallers() {
        ThreadPool pool = rig.pool(PoolSpec.virtual("p"));

        List<Object> seen = resultOf(Caller.start(() -> {
            TENANT.set("acme");
            Thread.currentThread().setContextClassLoader(new ClassLoader() {});
            return pool.submit(() -> Arrays.<Object>asList(
                            TENANT.get(), Thread.currentThread().getContextClassLoader()))
                    .get();
        }));

        assertThat(seen).containsExactly(null, Thread.currentThread().getContextClassLoader());
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void keysPausingAndJoiningWorkAsOnAnyPool() {
        ThreadPool pool = rig.pool(PoolSpec.virtual("p").maxThreads(1));
        List<Integer> ran = new CopyOnWriteArrayList<>();
        pool.pause();
        IntStream.range(0, 50).forEach(i -> route(pool).execute(voidCall(() -> ran.add(i)), "key"));
        CompletableFuture<Integer> last =
                route(pool).submit(call(() -> pool.submit(ran::size).join()), "key");
        assertThat(pool.stats().threads()).isEqualTo(0);

        pool.resume();

        assertThat(resultOf(last)).isEqualTo(50);
        assertThat(ran).isInStrictOrder();
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void aVirtualThreadMayStartAPlatformWorker() {
        Bobbin bobbin = rig.bobbin(PoolSpec.virtual("p"));

        Thread worker = resultOf(bobbin.pool("p")
                .submit(() -> bobbin.pool("cpu").submit(Thread::currentThread).join()));

        assertThat(worker.getName()).isEqualTo("bobbin-cpu-1");
    }
}
