package dev.bobbin.stress;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Route;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** As in a server that redeploys an application: the calling thread outlives Bobbin's classes. */
public class ClassLoaderTest {
    @Test
    void closedBobbinLetsItsClassLoaderBeCollected() throws Exception {
        WeakReference<ClassLoader> loader = deployAndClose();

        boolean collected = Patience.await(() -> {
            System.gc();
            return loader.refersTo(null);
        });

        assertWithMessage("The class loader was collected").that(collected).isTrue();
    }

    private static WeakReference<ClassLoader> deployAndClose() throws Exception {
        URL[] path = Stream.of(Policy.class, Bobbin.class, Application.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        Thread self = Thread.currentThread();
        ClassLoader usual = self.getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
            self.setContextClassLoader(loader);
            Class<?> application = loader.loadClass(Application.class.getName());
            Object bobbinsLoader = ((Callable<?>) application.getConstructor().newInstance()).call();
            assertWithMessage("Bobbin's loader").that(bobbinsLoader).isSameInstanceAs(loader);
            return new WeakReference<>(loader);
        } finally {
            self.setContextClassLoader(usual);
        }
    }

    /** Uses workers, the timer, the relay, keys and the caller's own thread, and closes. */
    public static final class Application implements Callable<ClassLoader> {
        @Override
        public ClassLoader call() throws Exception {
            PoolSpec tiny = PoolSpec.single("tiny").queueCapacity(0).policy(Policy.CALLER_RUNS);
            try (Bobbin bobbin =
                    Bobbin.builder().pool(tiny).failureHandler(failure -> {}).build()) {
                ThreadPool io = bobbin.pool("io");
                Route route = Route.of(io, "Application.call", Policy.POOL_DEFAULT);
                route.submit(Calls.of(() -> "keyed"), "key")
                        .thenApply(String::length)
                        .get();
                io.schedule(() -> "due", 1, MILLISECONDS).get();
                io.scheduleAtFixedRate(() -> {}, 1, 1, DAYS);
                io.submit(Application::fail);
                io.pause();
                route.withTimeout(Duration.ofMillis(1))
                        .submit(Calls.of(() -> "never"))
                        .exceptionally(Throwable::toString)
                        .get();

                ThreadPool full = bobbin.pool("tiny");
                full.pause();
                full.execute(() -> {});
                full.execute(Application::fail);
            }
            return Bobbin.class.getClassLoader();
        }

        private static void fail() {
            throw new IllegalStateException("planned");
        }
    }
}
