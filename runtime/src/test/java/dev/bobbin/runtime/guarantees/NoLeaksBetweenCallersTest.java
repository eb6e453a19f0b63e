package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.Policy;
import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.LocalContext;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Threads take nothing from whoever starts them, and context lasts for one call. */
class NoLeaksBetweenCallersTest {
    private static final InheritableThreadLocal<String> TENANT = new InheritableThreadLocal<>();

    @RegisterExtension
    final Rig rig = new Rig();

    @SuppressWarnings("ThreadPriorityCheck") // The priority is what must not be passed on.
    @Test
    void noThreadTakesAnythingFromTheCallerThatCausedIt() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.NEW_THREAD));
        ClassLoader builders = Thread.currentThread().getContextClassLoader();
        Hold hold = rig.hold();
        List<String> tenants = new CopyOnWriteArrayList<>();
        Runnable noting = () -> {
            tenants.add(TENANT.get());
            hold.run();
        };
        ThreadGroup group = new ThreadGroup("tenant");
        group.setMaxPriority(2);
        Thread tenant = new Thread(group, () -> {
            TENANT.set("acme");
            pool.execute(noting);
            pool.execute(noting);
            pool.schedule(NOTHING, 1, HOURS);
        });
        tenant.setContextClassLoader(new ClassLoader() {});
        tenant.setPriority(Thread.MIN_PRIORITY);
        tenant.setDaemon(true);

        tenant.start();
        tenant.join();
        hold.awaitEntered(2);

        assertThat(tenants).containsExactly(null, null);
        List<Thread> started = Rig.threadsSince(before);
        assertThat(started.stream().map(Thread::getName).toList())
                .containsExactly("bobbin-p-1", "bobbin-p-2", "bobbin-timer-1", "bobbin-keeper-1");
        for (Thread thread : started) {
            assertThat(thread.getContextClassLoader()).isSameInstanceAs(builders);
            assertThat(thread.getPriority()).isEqualTo(Thread.NORM_PRIORITY);
            assertThat(thread.isDaemon()).isEqualTo(!thread.getName().contains("keeper"));
            assertThat(thread.getThreadGroup()).isNotSameInstanceAs(group);
        }
    }

    @Test
    void contextIsCapturedPerCallOnEveryWayIn() throws Exception {
        ThreadPool pool = poolWithContext(PoolSpec.single("p"));
        Map<String, Consumer<Runnable>> ways = Map.of(
                "execute", pool::execute,
                "submit", pool::submit,
                "call", body -> route(pool).submit(voidCall(body)),
                "void call", body -> route(pool).execute(voidCall(body), "key"),
                "schedule", body -> pool.schedule(body, 1, MILLISECONDS));
        Map<String, String> seen = new ConcurrentHashMap<>();

        ways.forEach((name, way) -> LocalContext.within(name, () -> {
            way.accept(() -> seen.put(name, String.valueOf(LocalContext.get())));
            return null;
        }));

        until(() -> seen.size() == ways.size());
        seen.forEach((name, context) -> assertThat(context).isEqualTo(name));
        assertThat(resultOf(pool.submit(LocalContext::get))).isNull();
    }

    @Test
    void everyRunOfASeriesHasTheContextOfItsCaller() {
        ThreadPool pool = poolWithContext(PoolSpec.single("p"));
        List<String> seen = new CopyOnWriteArrayList<>();

        LocalContext.within(
                "ada", () -> pool.scheduleWithFixedDelay(() -> seen.add(LocalContext.get()), 0, 1, MILLISECONDS));

        until(() -> seen.size() >= 3);
        assertThat(new HashSet<>(seen)).containsExactly("ada");
    }

    @Test
    void aCallerThatRunsItsOwnTaskGetsItsContextBack() {
        ThreadPool pool = poolWithContext(PoolSpec.cached("p", 1).policy(Policy.CALLER_RUNS));
        rig.occupy(pool);

        String after = LocalContext.within("mine", () -> {
            pool.execute(() -> {
                new LocalContext().attach("left behind");
                throw new IllegalStateException();
            });
            return LocalContext.get();
        });

        assertThat(after).isEqualTo("mine");
    }

    @Test
    void aContextClassLoaderThatATaskSetsIsGoneAfterwards() {
        ThreadPool pool = rig.single();
        Callable<ClassLoader> loader = () -> Thread.currentThread().getContextClassLoader();
        ClassLoader original = resultOf(pool.submit(loader));
        List<Consumer<Runnable>> ways = List.of(
                pool::execute,
                pool::submit,
                body -> route(pool).execute(voidCall(body), "key"),
                body -> pool.submit(NOTHING).thenRunAsync(body, pool),
                body -> Route.job(pool, "Job.run", Duration.ZERO, Duration.ofHours(1), Executors.callable(body))
                        .start());

        for (Consumer<Runnable> way : ways) {
            CompletableFuture<Future<ClassLoader>> next = new CompletableFuture<>();
            way.accept(() -> {
                Thread.currentThread().setContextClassLoader(new ClassLoader() {});
                next.complete(pool.submit(loader));
            });
            assertThat(resultOf(resultOf(next))).isSameInstanceAs(original);
        }
    }

    @Test
    void aCallerThatRunsItsOwnTaskGetsItsClassLoaderBack() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.CALLER_RUNS));
        rig.occupy(pool);
        Runnable meddling = () -> Thread.currentThread().setContextClassLoader(new ClassLoader() {});

        Caller<ClassLoader> caller = Caller.start(() -> {
            pool.execute(meddling);
            pool.submit(meddling);
            return Thread.currentThread().getContextClassLoader();
        });

        assertThat(resultOf(caller)).isSameInstanceAs(Thread.currentThread().getContextClassLoader());
    }

    @Test
    void contextsAreAttachedInOrderAndRestoredInReverse() throws Exception {
        List<String> steps = new CopyOnWriteArrayList<>();
        record Noting(String name, List<String> steps) implements ContextPropagator<String> {
            @Override
            public String capture() {
                return name;
            }

            @Override
            public Scope attach(String context) {
                steps.add("attach " + context);
                return () -> steps.add("close " + context);
            }
        }
        Bobbin.Builder builder =
                rig.builder().propagator(new Noting("a", steps)).propagator(new Noting("b", steps));

        rig.pool(builder, PoolSpec.single("p")).submit(() -> steps.add("body"));
        rig.settle();

        assertThat(steps)
                .containsExactly("attach a", "attach b", "body", "close b", "close a")
                .inOrder();
    }

    private ThreadPool poolWithContext(PoolSpec spec) {
        return rig.pool(rig.builder().propagator(new LocalContext()), spec);
    }
}
