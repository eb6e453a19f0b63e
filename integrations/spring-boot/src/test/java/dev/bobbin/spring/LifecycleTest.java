package dev.bobbin.spring;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.HOURS;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.spring.SpringAsyncTest.Work;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Closing, stopping and restarting a context. */
class LifecycleTest extends Applications {
    static class Resource implements DisposableBean {
        final List<String> events = new CopyOnWriteArrayList<>();

        @Override
        public void destroy() {
            events.add("destroyed");
        }
    }

    /** Stops when a web server does, after a last request. */
    record Server(Work work, Resource resource) implements SmartLifecycle {
        @Override
        public void start() {}

        @Override
        public void stop() {
            work.run(() -> resource.events.add("last request"));
        }

        @Override
        public boolean isRunning() {
            return true;
        }

        @Override
        public int getPhase() {
            return DEFAULT_PHASE - 2048;
        }
    }

    @Test
    void theBacklogRunsAfterTheServerHasStoppedAndBeforeAnyBeanIsDestroyed() {
        start(Work.class, Resource.class, Server.class, "bobbin.pool.io.max-threads=1");
        List<String> events = bean(Resource.class).events;
        bobbin().pool("io").pause();
        bean(Work.class).run(() -> events.add("backlog"));

        context.close();

        assertThat(events)
                .containsExactly("backlog", "last request", "destroyed")
                .inOrder();
    }

    @Test
    void aStoppedContextPausesItsPoolsAndCanStartAgainOrClose() {
        start(Work.class, Resource.class);
        List<String> events = bean(Resource.class).events;
        Work work = bean(Work.class);
        bobbin().pool("cpu").pause();

        context.stop();
        assertThat(bobbin().pool("io").isPaused()).isTrue();
        context.start();
        assertThat(work.where().join()).startsWith("bobbin-io-");
        assertThat(bobbin().pool("cpu").isPaused()).isTrue();

        context.stop();
        work.run(() -> events.add("backlog"));
        context.close();
        assertThat(events).containsExactly("backlog", "destroyed").inOrder();
    }

    @Test
    void springsTerminationPeriodLimitsTheDrain() throws Exception {
        start(Work.class, "spring.task.execution.shutdown.await-termination-period=10ms");
        CompletableFuture<Object> endless = bean(Work.class).call(CompletableFuture::new);
        long began = System.nanoTime();

        context.close();

        assertThat(endless.isCancelled()).isTrue();
        assertThat(Duration.ofNanos(System.nanoTime() - began)).isLessThan(Duration.ofSeconds(25));
    }

    @Test
    void aClosedContextLeavesNoThreadAndNothingThatHoldsItsBobbin() throws Exception {
        start(Work.class, SpringScheduledTest.Ticks.class, GeneratedBeansTest.Reports.class);
        bean(Work.class).where().join();
        next(bean(SpringScheduledTest.Ticks.class).threads);
        WeakReference<ThreadPool> pool = new WeakReference<>(bobbin().pool("io"));

        closeAll();
        context = null;

        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("bobbin-")) {
                thread.join();
            }
        }
        for (int i = 0; i < 10 && !pool.refersTo(null); i++) {
            System.gc();
        }
        assertThat(pool.get()).isNull();
    }

    static class FailsLate {
        @Bean
        String broken(Work work) {
            work.where().join();
            throw new IllegalStateException("broken");
        }
    }

    @Test
    void aStartThatFailsClosesTheBobbin() throws InterruptedException {
        assertThat(failureToStart(Work.class, FailsLate.class, "bobbin.pool.io.keep-alive=1h"))
                .contains("broken");

        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("bobbin-")) {
                thread.join(60_000);
                assertThat(thread.isAlive()).isFalse();
            }
        }
    }

    /** Its task goes on only once the executor is being shut down. */
    static class LateExecutor {
        final CountDownLatch shuttingDown = new CountDownLatch(1);

        @Bean
        ThreadPoolTaskExecutor late() {
            ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor() {
                private static final long serialVersionUID = 1;

                @Override
                public void shutdown() {
                    shuttingDown.countDown();
                    super.shutdown();
                }
            };
            executor.setWaitForTasksToCompleteOnShutdown(true);
            executor.setAwaitTerminationSeconds(60);
            return executor;
        }
    }

    @Test
    void theBacklogOfTheApplicationsOwnExecutorCanStillCallBobbin() {
        start(Work.class, Resource.class, LateExecutor.class, "spring.task.execution.mode=force");
        List<String> events = bean(Resource.class).events;
        Work work = bean(Work.class);
        CountDownLatch shuttingDown = bean(LateExecutor.class).shuttingDown;
        bean(ThreadPoolTaskExecutor.class).submit(() -> {
            shuttingDown.await();
            work.run(() -> events.add("late"));
            return null;
        });

        context.close();

        assertThat(events).containsExactly("late", "destroyed").inOrder();
    }

    static class Impatient {
        @Bean
        Bobbin.Customizer impatience() {
            return builder -> builder.drainTimeout(Duration.ofMillis(10));
        }
    }

    static class ImpatientBobbin {
        @Bean
        Bobbin own() {
            return Bobbin.builder()
                    .shutdownHook(false)
                    .drainTimeout(Duration.ofMillis(10))
                    .build();
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Impatient.class, ImpatientBobbin.class})
    void aDrainTimeoutFromCodeLimitsTheWaitBeforeTheApplicationsOwnExecutorStops(Class<?> code) {
        start(code, LateExecutor.class);
        CompletableFuture<Boolean> endless = bobbin().pool("io").submit(() -> new CountDownLatch(1).await(1, HOURS));
        long began = System.nanoTime();

        context.close();

        assertThat(endless.isCancelled()).isTrue();
        assertThat(Duration.ofNanos(System.nanoTime() - began)).isLessThan(Duration.ofSeconds(25));
    }

    static class FailsWithABacklog {
        static List<String> events;

        @Bean
        String broken(Work work, Bobbin bobbin, Resource madeLast) {
            events = madeLast.events;
            bobbin.pool("io").pause();
            work.run(() -> events.add("backlog"));
            throw new IllegalStateException("broken");
        }
    }

    @Test
    void aStartThatFailsDrainsBeforeAnyBeanIsDestroyed() {
        failureToStart(FailsWithABacklog.class, Work.class, LazyResource.class);

        assertThat(FailsWithABacklog.events)
                .containsExactly("backlog", "destroyed")
                .inOrder();
    }

    @Lazy
    static class LazyResource extends Resource {}
}
