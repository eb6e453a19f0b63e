package dev.bobbin.springbench;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.concurrent.CompletableFuture;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;

/** The same application for every contender. */
@EnableAutoConfiguration
@EnableAsync
@Import(Application.Doubler.class)
class Application {
    static class Doubler {
        @Async
        public CompletableFuture<Integer> twice(int value) {
            return completedFuture(2 * value);
        }

        @Async
        public CompletableFuture<Thread> thread() {
            return completedFuture(Thread.currentThread());
        }
    }
}
