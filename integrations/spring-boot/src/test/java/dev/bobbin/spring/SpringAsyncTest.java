package dev.bobbin.spring;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.zaxxer.hikari.HikariConfig;
import dev.bobbin.Pool;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.FailureHandler;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.spring.switched.Switched;
import java.io.IOException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.interceptor.AsyncUncaughtExceptionHandler;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.AsyncConfigurer;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.config.TaskManagementConfigUtils;

/** Spring's own {@code @Async}, with nothing added but the starter. */
class SpringAsyncTest extends Applications {
    static class Work {
        @Async
        public CompletableFuture<String> where() {
            return completedFuture(thread());
        }

        @Async
        public <T> CompletableFuture<T> call(Callable<CompletableFuture<T>> body) throws Exception {
            return body.call();
        }

        @Async
        public Future<String> plain(Future<String> result) {
            return result;
        }

        @Async
        public void run(Runnable body) {
            body.run();
        }
    }

    static class Named {
        @Async("${queue:mail}")
        public CompletableFuture<String> where() {
            return completedFuture(thread());
        }
    }

    @Pool(name = "mail")
    static class MailPool {}

    static class Reported implements FailureHandler {
        final BlockingQueue<Failure> failures = new LinkedBlockingQueue<>();

        @Override
        public void handle(Failure failure) {
            failures.add(failure);
        }
    }

    @EnableAsync
    static class Enabled {}

    private Work work() {
        return bean(Work.class);
    }

    @Test
    void aCallRunsOnTheIoPoolWithOrWithoutEnableAsync(CapturedOutput log) {
        start(Work.class);
        assertThat(work().where().join()).startsWith("bobbin-io-");
        assertThat(log.getOut()).contains("a caller waits for room");
        assertThat(log.getOut()).doesNotContain("WARN");

        start(Work.class, Enabled.class);
        assertThat(work().where().join()).startsWith("bobbin-io-");
    }

    @Test
    void anApplicationThatSwitchesAsyncByProfileStaysInCharge() {
        startApplication(Switched.class, Work.class);
        assertThat(work().where().join()).isEqualTo(thread());
        assertThat(context.containsBean(TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME))
                .isFalse();

        startApplication(Switched.class, Work.class, "spring.profiles.active=worker");
        assertThat(work().where().join()).startsWith("bobbin-io-");
    }

    @Test
    void aNameIsAPoolFromAnAnnotationOrFromSettings() {
        start(Named.class, MailPool.class);
        assertThat(bean(Named.class).where().join()).startsWith("bobbin-mail-");

        start(Named.class, "queue=reports", "bobbin.pool.reports.workload=cpu");
        assertThat(bean(Named.class).where().join()).startsWith("bobbin-reports-");
    }

    @Test
    void aMisspeltNameStopsTheStart() {
        assertThat(failureToStart(Named.class, MailPool.class, "queue=mial"))
                .containsMatch("Named.where\\(\\) cannot run.* pool \"mial\". Did you mean \"mail\"");
    }

    static class OwnExecutor {
        @Bean
        ThreadPoolTaskExecutor mail() {
            return new ThreadPoolTaskExecutor();
        }
    }

    @Test
    void anExecutorOfTheApplicationIsLeftAlone() {
        start(Work.class, Named.class, OwnExecutor.class, MailPool.class);

        assertThat(work().where().join()).startsWith("mail-");
        assertThat(bean(Named.class).where().join()).startsWith("mail-");
        assertThat(context.containsBean("applicationTaskExecutor")).isFalse();
    }

    @Test
    void bootsForceModeKeepsThePoolBesideIt() {
        start(Work.class, Named.class, OwnExecutor.class, "spring.task.execution.mode=force");

        assertThat(work().where().join()).startsWith("bobbin-io-");
        assertThat(bean(Named.class).where().join()).startsWith("mail-");
    }

    @EnableScheduling
    static class SecondExecutor {
        @Bean
        ThreadPoolTaskExecutor reports() {
            return new ThreadPoolTaskExecutor();
        }
    }

    @Test
    void whereSpringWouldStartAThreadForEachCallThePoolServes() {
        start(Work.class, OwnExecutor.class, SecondExecutor.class);

        assertThat(work().where().join()).startsWith("bobbin-io-");
    }

    static class OwnConfigurer implements AsyncConfigurer {

        @Override
        public Executor getAsyncExecutor() {
            return task -> new Thread(task, "configured").start();
        }
    }

    @Test
    void anAsyncConfigurerChoosesTheExecutor() {
        start(Work.class, OwnConfigurer.class);

        assertThat(work().where().join()).isEqualTo("configured");
    }

    static class InjectsTheClass {
        @Autowired
        @Qualifier("applicationTaskExecutor")
        ThreadPoolTaskExecutor executor;

        @Autowired
        AsyncTaskExecutor byInterface;
    }

    @Test
    void aBeanThatInjectsSpringsExecutorClassStillStarts(CapturedOutput log) {
        start(Work.class, InjectsTheClass.class);

        assertThat(bean(InjectsTheClass.class)
                        .executor
                        .submitCompletable(() -> thread())
                        .join())
                .startsWith("task-");
        assertThat(bean(InjectsTheClass.class)
                        .byInterface
                        .submitCompletable(() -> thread())
                        .join())
                .startsWith("bobbin-io-");
        assertThat(log.getOut()).contains("and is given Spring's");
    }

    static class Where implements Supplier<CompletableFuture<String>> {
        @Async
        @Override
        public CompletableFuture<String> get() {
            return completedFuture(thread());
        }
    }

    @Test
    void aJdkProxyWorksUnderLazyInitialization() {
        start(Where.class, "spring.aop.auto=false", "spring.main.lazy-initialization=true");
        Supplier<?> proxy = bean(Supplier.class);

        assertThat(AopUtils.isJdkDynamicProxy(proxy)).isTrue();
        assertThat(((CompletableFuture<?>) proxy.get()).join().toString()).startsWith("bobbin-io-");
    }

    @Test
    void aFutureFailsAsItDoesInSpring() throws Exception {
        start(Work.class);
        IOException cause = new IOException();
        CompletableFuture<String> later = new CompletableFuture<>();
        List<CompletableFuture<?>> calls = List.of(
                work().call(() -> {
                    throw cause;
                }),
                work().call(() -> CompletableFuture.failedFuture(cause)),
                work().call(() -> later),
                bean(AsyncTaskExecutor.class).submitCompletable(() -> {
                    throw cause;
                }));
        later.completeExceptionally(cause);

        for (CompletableFuture<?> call : calls) {
            Throwable seen = call.handle((result, failure) -> failure).join();
            assertThat(seen).isInstanceOf(CompletionException.class);
            assertThat(seen).hasCauseThat().isSameInstanceAs(cause);
            assertThat(assertThrows(ExecutionException.class, call::get))
                    .hasCauseThat()
                    .isSameInstanceAs(cause);
        }
    }

    @Test
    void aReturnedFutureHoldsNoThread() throws Exception {
        start(Work.class, "bobbin.pool.io.max-threads=1");
        CompletableFuture<String> later = new CompletableFuture<>();
        CompletableFuture<String> waiting = work().call(() -> later);

        work().where().join();
        later.complete("done");

        assertThat(waiting.join()).isEqualTo("done");
        assertThat(work().call(() -> null).join()).isNull();
        FutureTask<String> plain = new FutureTask<>(() -> "plain");
        plain.run();
        assertThat(work().plain(plain).get()).isEqualTo("plain");
    }

    @Test
    void aFutureFinishesWhenItsTaskIsGivenUp() {
        start(Work.class);
        ThreadPool io = bobbin().pool("io");
        io.pause();
        CompletableFuture<String> call = work().where();
        CompletableFuture<String> submitted = bean(AsyncTaskExecutor.class).submitCompletable(() -> "never");

        io.shutdownNow();

        assertThat(call.isCancelled()).isTrue();
        assertThat(submitted.isCancelled()).isTrue();
    }

    @Test
    void aMethodTakesSettingsByItsName() {
        start(Work.class, "bobbin.method.SpringAsyncTest.Work.where.timeout=1ms");
        bobbin().pool("io").pause();

        assertThat(assertThrows(CompletionException.class, work().where()::join))
                .hasCauseThat()
                .isInstanceOf(TimeoutException.class);
    }

    @Test
    void aFullPoolMakesTheCallerWaitAndLosesNothing() throws Exception {
        start(Work.class, "bobbin.pool.io.max-threads=1", "bobbin.pool.io.queue-capacity=1");
        BlockingQueue<String> threads = new LinkedBlockingQueue<>();

        for (int i = 0; i < 500; i++) {
            work().run(() -> threads.add(thread()));
        }

        for (int i = 0; i < 500; i++) {
            assertThat(next(threads)).startsWith("bobbin-io-");
        }
    }

    @Test
    void aCallerThatHoldsWhatItsTasksNeedIsRejectedAndTheAcceptedOnesRun() throws Exception {
        start(
                Work.class,
                "bobbin.pool.io.max-threads=1",
                "bobbin.pool.io.queue-capacity=1",
                "bobbin.pool.io.block-timeout=10ms");
        BlockingQueue<String> threads = new LinkedBlockingQueue<>();
        Object lock = new Object();
        Runnable needsTheLock = () -> {
            synchronized (lock) {
                threads.add(thread());
            }
        };

        synchronized (lock) {
            work().run(needsTheLock);
            work().run(needsTheLock);
            assertThat(assertThrows(TaskRejectedException.class, () -> work().run(needsTheLock)))
                    .hasMessageThat()
                    .contains("Pool \"io\" rejected SpringAsyncTest.Work.run: it stayed full");
        }

        context.close();
        assertThat(threads).containsExactly("bobbin-io-1", "bobbin-io-1");
    }

    @Test
    void aCallerGivesUpBeforeTheTasksThatWaitForItsConnectionDo(CapturedOutput log) {
        start();

        Duration forAConnection = Duration.ofMillis(new HikariConfig().getConnectionTimeout());
        assertThat(spec("io").blockTimeout()).isLessThan(forAConnection);
        assertThat(spec("cpu").blockTimeout()).isLessThan(forAConnection);
        assertThat(log.getOut()).contains("is rejected after 20s");
    }

    @Test
    void aQueueThatTheApplicationBoundedRejectsAsInSpring() {
        start(Work.class, "spring.task.execution.pool.max-size=1", "spring.task.execution.pool.queue-capacity=1");
        bobbin().pool("io").pause();
        work().where();
        work().where();

        assertThrows(TaskRejectedException.class, () -> work().where());
        assertThrows(TaskRejectedException.class, () -> work().run(() -> {}));
        assertThrows(
                TaskRejectedException.class, () -> bean(AsyncTaskExecutor.class).execute(() -> {}));
    }

    @Test
    void aVoidMethodsFailureGoesToTheFailureHandlerUnderItsName() throws Exception {
        start(Work.class, Reported.class);
        RuntimeException cause = new IllegalStateException();

        work().run(() -> {
            throw cause;
        });

        assertThat(next(bean(Reported.class).failures)).isEqualTo(new Failure("io", "SpringAsyncTest.Work.run", cause));
    }

    static class Uncaught {
        final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

        void hear(Throwable cause, Method method, Object... arguments) {
            heard.add(method.getName() + " " + arguments.length + " " + cause.getMessage());
        }
    }

    static class HandlerAsBean {
        @Bean
        AsyncUncaughtExceptionHandler handler(Uncaught uncaught) {
            return uncaught::hear;
        }
    }

    static class HandlerFromConfigurer implements AsyncConfigurer {
        @Autowired
        Uncaught uncaught;

        @Override
        public AsyncUncaughtExceptionHandler getAsyncUncaughtExceptionHandler() {
            return uncaught::hear;
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {HandlerAsBean.class, HandlerFromConfigurer.class})
    void springsHandlerHearsInsteadAndThePoolStillCounts(Class<?> handler) throws Exception {
        start(Work.class, Reported.class, Uncaught.class, handler);
        ThreadPool io = bobbin().pool("io");
        Reported reported = bean(Reported.class);

        work().run(() -> {
            throw new IllegalStateException("broken");
        });

        assertThat(next(bean(Uncaught.class).heard)).isEqualTo("run 1 broken");
        context.close();
        assertThat(io.stats().failed()).isEqualTo(1);
        assertThat(reported.failures).isEmpty();
    }

    static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    static class Tenants implements TaskDecorator {
        @Override
        public Runnable decorate(Runnable task) {
            String tenant = TENANT.get();
            return () -> {
                TENANT.set(tenant);
                try {
                    task.run();
                } finally {
                    TENANT.remove();
                }
            };
        }
    }

    @Test
    void aTaskDecoratorWrapsEveryKindOfTask() throws Exception {
        start(Work.class, Tenants.class);
        BlockingQueue<String> seen = new LinkedBlockingQueue<>();
        Runnable look = () -> seen.add(String.valueOf(TENANT.get()));
        TENANT.set("acme");
        try {
            work().run(look);
            bean(AsyncTaskExecutor.class).execute(look);
            bean(TaskScheduler.class).schedule(look, Instant.EPOCH);
            seen.add(work().call(() -> completedFuture(TENANT.get())).join());
            seen.add(bean(AsyncTaskExecutor.class).submit(TENANT::get).get());
        } finally {
            TENANT.remove();
        }

        for (int i = 0; i < 5; i++) {
            assertThat(next(seen)).isEqualTo("acme");
        }
    }

    static class PlainExecutor {
        @Bean
        Executor taskExecutor() {
            return task -> new Thread(task, "plain").start();
        }
    }

    @Test
    void aPlainExecutorNamedTaskExecutorIsLeftAlone() {
        start(Work.class, PlainExecutor.class);

        assertThat(work().where().join()).isEqualTo("plain");
    }

    record AsksAProvider(ObjectProvider<ThreadPoolTaskExecutor> executor) {}

    @Test
    void aProviderOfSpringsExecutorClassStillHasOne() {
        start(AsksAProvider.class);

        assertThat(bean(AsksAProvider.class).executor().getIfAvailable()).isNotNull();
    }
}
