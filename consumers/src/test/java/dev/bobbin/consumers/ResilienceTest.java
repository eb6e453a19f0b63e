package dev.bobbin.consumers;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bobbin.Async;
import dev.bobbin.Batched;
import dev.bobbin.CircuitBreaker;
import dev.bobbin.Limit;
import dev.bobbin.LimitedBy;
import dev.bobbin.OrderedBy;
import dev.bobbin.Retry;
import dev.bobbin.Scheduled;
import dev.bobbin.runtime.Bobbin;
import java.io.EOFException;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Retry, limits, breakers and batching, through generated code. */
class ResilienceTest {
    @CircuitBreaker(on = IOException.class, except = EOFException.class)
    static class Hooks {
        final CompletableFuture<String> swept = new CompletableFuture<>();

        @Async(timeout = "5m")
        @Retry(attempts = 5, delay = "200ms", on = IOException.class, recover = "park")
        @Limit(concurrent = 3, rate = "50/s", queued = 1000)
        String deliver(@OrderedBy @LimitedBy String customer, long event) {
            return customer + event;
        }

        String park(String customer, long event, Throwable cause) {
            return "parked";
        }

        @Async
        @Batched(maxSize = 200)
        @Limit(name = "db", concurrent = 2)
        Map<Long, String> load(List<Long> ids) {
            return Map.of();
        }

        @Scheduled(fixedDelay = "1h", timeout = "1m")
        @Retry
        @Limit(name = "db", concurrent = 2)
        void sweep() {
            swept.complete("swept");
        }
    }

    @Test
    void whatTheProcessorAcceptsIsCreatedAgainAndAgainAndRuns() throws Exception {
        Hooks hooks = new Hooks();
        try (Bobbin bobbin = Bobbin.builder().build();
                ResilienceTest_HooksSchedule schedule = ResilienceTest_HooksSchedule.create(hooks, bobbin)) {
            schedule.start();

            for (long event = 0; event < 2; event++) {
                assertThat(ResilienceTest_HooksAsync.create(hooks, bobbin)
                                .deliver("c", event)
                                .get(30, SECONDS))
                        .isEqualTo("c" + event);
            }
            assertThat(hooks.swept.get(30, SECONDS)).isEqualTo("swept");
        }
    }

    static class Sizes {
        @Async
        @Batched(maxSize = 2, maxDelay = "1h")
        List<Integer> ofBatch(List<String> elements) {
            return Collections.nCopies(elements.size(), elements.size());
        }
    }

    @Test
    void theFacadesOfOneObjectFillTheSameBatch() throws Exception {
        Sizes sizes = new Sizes();
        try (Bobbin bobbin = Bobbin.create()) {
            CompletableFuture<Integer> first =
                    ResilienceTest_SizesAsync.create(sizes, bobbin).ofBatch("a");
            CompletableFuture<Integer> second =
                    ResilienceTest_SizesAsync.create(sizes, bobbin).ofBatch("b");

            assertThat(first.get(30, SECONDS)).isEqualTo(2);
            assertThat(second.get(30, SECONDS)).isEqualTo(2);
        }
    }
}
