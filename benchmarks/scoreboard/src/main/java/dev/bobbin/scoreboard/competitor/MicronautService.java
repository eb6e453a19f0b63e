package dev.bobbin.scoreboard.competitor;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.micronaut.context.ApplicationContext;
import io.micronaut.scheduling.annotation.Async;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The service under Micronaut's {@code @Async}, on a fixed executor from its configuration. */
@Singleton
public class MicronautService implements FrameworkService {
    private static final String POOL = "bench";

    /** Starts an application context that holds the service. */
    public static Competitor start(int threads) {
        String prefix = "micronaut.executors." + POOL;
        ApplicationContext context = ApplicationContext.builder()
                .deduceEnvironment(false)
                .banner(false)
                .properties(Map.of(prefix + ".type", "fixed", prefix + ".number-of-threads", threads))
                .start();
        return FrameworkService.competitor(context.getBean(MicronautService.class), context);
    }

    @Async(POOL)
    @Override
    public CompletableFuture<Integer> square(int n) {
        return completedFuture(Work.square(n));
    }

    @Async(POOL)
    @Override
    public CompletableFuture<Integer> blend(int a, int b) {
        return completedFuture(Work.blend(a, b));
    }

    @Async(POOL)
    @Override
    public CompletableFuture<Integer> length(String text) {
        return completedFuture(Work.length(text));
    }

    @Async(POOL)
    @Override
    public void run(Runnable task) {
        task.run();
    }
}
