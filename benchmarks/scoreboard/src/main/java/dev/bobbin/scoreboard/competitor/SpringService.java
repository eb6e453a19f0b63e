package dev.bobbin.scoreboard.competitor;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.springframework.aop.interceptor.AsyncUncaughtExceptionHandler;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.AsyncConfigurer;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** The service under Spring's {@code @Async}, on a {@code ThreadPoolTaskExecutor}. */
public class SpringService implements FrameworkService {
    /** Starts an application context that holds the service. */
    public static Competitor start(int threads, Consumer<Throwable> onFailure) {
        ThreadPoolTaskExecutor pool = new ThreadPoolTaskExecutor();
        return start(pool, pool, threads, onFailure);
    }

    /** The same, where calls reach the pool through {@code entrance}. */
    static Competitor start(
            ThreadPoolTaskExecutor pool, Executor entrance, int threads, Consumer<Throwable> onFailure) {
        pool.setCorePoolSize(threads);
        pool.setMaxPoolSize(threads);
        pool.setQueueCapacity(Competitor.CAPACITY);
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.registerBean(ThreadPoolTaskExecutor.class, () -> pool);
        context.registerBean(Settings.class, () -> new Settings(entrance, onFailure));
        context.registerBean(SpringService.class);
        context.refresh();
        return FrameworkService.competitor(context.getBean(FrameworkService.class), context);
    }

    @Async
    @Override
    public CompletableFuture<Integer> square(int n) {
        return completedFuture(Work.square(n));
    }

    @Async
    @Override
    public CompletableFuture<Integer> blend(int a, int b) {
        return completedFuture(Work.blend(a, b));
    }

    @Async
    @Override
    public CompletableFuture<Integer> length(String text) {
        return completedFuture(Work.length(text));
    }

    @Async
    @Override
    public void run(Runnable task) {
        task.run();
    }

    @EnableAsync(proxyTargetClass = true)
    record Settings(Executor pool, Consumer<Throwable> onFailure) implements AsyncConfigurer {
        @Override
        public Executor getAsyncExecutor() {
            return pool;
        }

        @Override
        public AsyncUncaughtExceptionHandler getAsyncUncaughtExceptionHandler() {
            return (failure, method, arguments) -> onFailure.accept(failure);
        }
    }
}
