package dev.bobbin.micrometer;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.BatchOptions;
import dev.bobbin.runtime.dispatch.BreakerOptions;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.LimitOptions;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.dispatch.Route;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import dev.bobbin.testing.TestBobbin;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MethodMetersTest {
    private static final String FAIL = "fail";

    /** Methods that fail if their argument says so, and recover with null. */
    private static final Dispatcher METHODS = new Dispatcher() {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws IOException {
            if (FAIL.equals(a)) {
                throw new IOException("planned");
            }
            return null;
        }

        @Override
        protected Object recover(int id, long m, long n, Object a, Object b, Object c, Throwable cause) {
            return null;
        }
    };

    private final PrometheusMeterRegistry registry =
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT).throwExceptionOnRegistrationFailure();
    private final TestBobbin kit = TestBobbin.create();
    private final BobbinMetrics metrics = new BobbinMetrics(kit.bobbin());

    @AfterEach
    void close() {
        kit.close();
    }

    @Test
    void aScrapeShowsAttemptsRetriesAndRecoveries() {
        Route route =
                deliver().retry(new RetryOptions().attempts(3).recover("park")).to(METHODS, 0);
        metrics.bindTo(registry);

        route.execute(0, FAIL);
        assertThat(figures()).contains("retry_waiting 1.0");

        kit.advance(Duration.ofSeconds(1));
        assertThat(figures())
                .containsAtLeast("attempts_total 3.0", "retries_total 2.0", "recovered_total 1.0", "retry_waiting 0.0");
    }

    @Test
    void aScrapeShowsWhatALimitHoldsBackAndRejects() {
        metrics.bindTo(registry);
        Route route = deliver().limit(new LimitOptions().rate("1/s").queued(2)).to(METHODS, 0);

        for (int i = 0; i < 4; i++) {
            route.submit(0, null).exceptionally(rejection -> null);
        }
        assertThat(figures()).containsAtLeast("limit_waiting 2.0", "limit_rejections_total 1.0");

        kit.advance(Duration.ofSeconds(2));
        assertThat(figures())
                .containsAtLeast("limit_waiting 0.0", "limit_wait_seconds_count 2", "limit_wait_seconds_sum 3.0");
    }

    @Test
    void aScrapeShowsABreakerOpenAndClose() {
        metrics.bindTo(registry);
        Route route = deliver().circuitBreaker(new BreakerOptions().window(2)).to(METHODS, 0);

        for (int i = 0; i < 5; i++) {
            route.submit(0, FAIL).exceptionally(failure -> null);
        }
        assertThat(figures())
                .containsAtLeast("breaker_open 1.0", "breaker_openings_total 1.0", "breaker_rejections_total 3.0");

        kit.advance(Duration.ofMinutes(1));
        route.execute(0, null);
        assertThat(figures()).contains("breaker_open 0.0");
    }

    @Test
    void aScrapeShowsBatchesAndTheirCalls() {
        metrics.bindTo(registry);
        Route route = deliver()
                .batched(new BatchOptions().maxSize(3).maxDelay(Duration.ofSeconds(1)))
                .to(METHODS, 0);

        for (int i = 0; i < 5; i++) {
            route.execute(0, i);
        }
        kit.advance(Duration.ofSeconds(1));

        assertThat(figures()).containsAtLeast("batches_total 2.0", "batched_calls_total 5.0");
    }

    @Test
    void overloadsAndFurtherFacadesAddUpAndOutliveACollection() {
        metrics.bindTo(registry);
        for (String parameter : List.of("int", "long", "long")) {
            deliver()
                    .overload(parameter)
                    .retry(new RetryOptions())
                    .to(METHODS, 0)
                    .execute(0, null);
        }
        System.gc();

        assertThat(figures()).contains("attempts_total 3.0");
    }

    @Test
    void aPlainMethodHasOnlyItsTimers() {
        metrics.bindTo(registry);
        deliver().to(METHODS, 0).execute(0, null);

        assertThat(figures().stream()
                        .map(line -> line.substring(0, line.indexOf('_')))
                        .distinct())
                .containsExactly("wait", "run");
    }

    @Test
    void eachOfManyMethodsHasItsOwnFigures() {
        metrics.bindTo(registry);
        for (int i = 0; i < 300; i++) {
            Route route = method("method" + i).retry(new RetryOptions()).to(METHODS, 0);
            for (int call = 0; call < i % 3; call++) {
                route.execute(0, null);
            }
        }

        for (int i = 0; i < 300; i++) {
            var attempts = registry.get("bobbin.method.attempts").tag("method", "Hooks.method" + i);
            assertThat(attempts.functionCounter().count()).isEqualTo((double) (i % 3));
        }
    }

    @Test
    void aPoolThatASettingDefinesLaterGetsItsMeters() {
        try (Bobbin bobbin = Bobbin.create()) {
            new BobbinMetrics(bobbin).bindTo(registry);

            bobbin.reconfigure(Map.of("bobbin.pool.mail.workload", "io"));
            bobbin.pool("mail").submit(() -> 7).join();

            assertThat(registry.scrape()).contains("executor_seconds_count{name=\"mail\"} 1");
        }
    }

    @Test
    void closingRemovesTheMetersAndALaterFacadeAddsNone() {
        metrics.bindTo(registry);
        deliver().retry(new RetryOptions()).to(METHODS, 0);
        assertThat(figures()).isNotEmpty();

        metrics.close();
        method("later").retry(new RetryOptions()).to(METHODS, 0);

        assertThat(registry.scrape()).doesNotContain("bobbin_");
    }

    private RouteBuilder deliver() {
        return method("deliver");
    }

    private RouteBuilder method(String name) {
        return new RouteBuilder(kit.bobbin().pool("io"), "shop", "Hooks", name);
    }

    /** Returns the scraped lines about {@code Hooks.deliver}, without what they all have in common. */
    private List<String> figures() {
        String tags = "{method=\"Hooks.deliver\",name=\"io\"}";
        return registry.scrape()
                .lines()
                .filter(line -> line.contains(tags))
                .map(line -> line.replace("bobbin_method_", "").replace(tags, ""))
                .toList();
    }
}
