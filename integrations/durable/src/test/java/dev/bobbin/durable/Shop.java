package dev.bobbin.durable;

import dev.bobbin.Async;
import dev.bobbin.CircuitBreaker;
import dev.bobbin.Durable;
import dev.bobbin.Limit;
import dev.bobbin.LimitedBy;
import dev.bobbin.Policy;
import dev.bobbin.Retry;
import dev.bobbin.Scheduled;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Durable methods of every kind. Each notes what it was given, and then does what the test has set. */
class Shop {
    static final String POOL = "shop";

    record Receipt(long id, BigDecimal total, ZonedDateTime at, List<String> items) {
        public boolean isEmpty() {
            return items.isEmpty();
        }
    }

    interface Behaviour {
        void run(String value) throws Exception;
    }

    final Queue<Object> seen = new ConcurrentLinkedQueue<>();
    final BlockingQueue<CompletableFuture<Void>> stages = new LinkedBlockingQueue<>();
    volatile Behaviour behaviour = value -> {};

    private void note(String value) throws Exception {
        seen.add(value);
        behaviour.run(value);
    }

    @Async(pool = POOL)
    @Durable
    void mail(String to, Receipt receipt, Map<String, List<Receipt>> earlier, int copies, double... weights) {
        seen.add(Arrays.asList(to, receipt, earlier, copies, Arrays.toString(weights)));
    }

    @Async(pool = POOL, policy = Policy.DISCARD)
    @Durable(name = "plain")
    void plain(String value) throws Exception {
        note(value);
    }

    @Async
    @Durable
    void elsewhere(String value) {
        seen.add(value);
    }

    @Async(pool = POOL)
    @Durable
    @Retry(attempts = 3, delay = "1ms", except = IllegalStateException.class)
    void retried(String value) throws Exception {
        note(value);
    }

    @Async(pool = POOL)
    @Durable
    @Retry(attempts = 2, delay = "1h", jitter = 0)
    void patient(String value) throws Exception {
        note(value);
    }

    @Async(pool = POOL)
    @Durable
    @Retry(attempts = 2, delay = "0", recover = "park")
    void recovered(String value, long number) throws Exception {
        note(value);
    }

    void park(String value, long number, IOException cause) {
        seen.add("parked " + value + " " + number + " " + cause.getMessage());
    }

    @Async(pool = POOL, timeout = "50ms")
    @Durable
    @Retry(attempts = 2, delay = "0")
    void hurried(String value) throws Exception {
        note(value);
    }

    @Async(pool = POOL)
    @Durable
    CompletionStage<Void> staged() {
        CompletableFuture<Void> stage = new CompletableFuture<>();
        stages.add(stage);
        return stage;
    }

    @Async(pool = POOL)
    @Durable
    @Limit(concurrent = 1)
    void limited(int number, @LimitedBy String value) throws Exception {
        note(value);
    }

    @Async(pool = POOL)
    @Durable
    @Retry(attempts = 4, delay = "0")
    @CircuitBreaker(window = 2, openFor = "1h")
    void guarded(String value) throws Exception {
        note(value);
    }

    @Scheduled(pool = POOL, fixedRate = "1h")
    @Durable(name = "sweep")
    void sweep() throws Exception {
        note("sweep");
    }
}
