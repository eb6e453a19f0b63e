package dev.bobbin.micrometer;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.micrometer.BobbinMetrics.Timing;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A registry that also has filters, monitored JDK pools or other Bobbins. */
class SharedRegistryTest {
    private static final Dispatcher METHODS = new Dispatcher() {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) {
            return null;
        }
    };

    private final PrometheusMeterRegistry registry =
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT).throwExceptionOnRegistrationFailure();
    private final Bobbin bobbin = withPool();
    private final ThreadPool pool = bobbin.pool("p");
    private final ExecutorService jdk = Executors.newFixedThreadPool(3);

    enum First {
        BOBBIN,
        MONITOR
    }

    private record Bound(BobbinMetrics metrics, ExecutorService monitored) {}

    static Stream<Arguments> timingsInBothOrders() {
        return Stream.of(Timing.TOTALS, Timing.STANDARD, Timing.DISTRIBUTIONS)
                .flatMap(timing -> Stream.of(First.values()).map(first -> Arguments.of(timing, first)));
    }

    @AfterEach
    void close() {
        jdk.shutdown();
        bobbin.close();
    }

    @Test
    @EnabledIfSystemProperty(named = "micrometer.expected", matches = ".+")
    void theRunOnTheOldestMicrometerHasThatVersion() {
        assertThat(Stream.of(Meter.class, PrometheusMeterRegistry.class)
                        .map(type -> type.getPackage().getImplementationVersion())
                        .distinct())
                .containsExactly(System.getProperty("micrometer.expected"));
    }

    @ParameterizedTest
    @MethodSource("timingsInBothOrders")
    void aHistogramFilterCostsNeitherPoolItsTimers(Timing timing, First first) throws Exception {
        registry.config().meterFilter(new MeterFilter() {
            @Override
            public DistributionStatisticConfig configure(Meter.Id id, DistributionStatisticConfig config) {
                return DistributionStatisticConfig.builder()
                        .percentilesHistogram(true)
                        .build()
                        .merge(config);
            }
        });
        ExecutorService monitored = bind(timing, first, jdk, "jdk").monitored();

        monitored.submit(() -> 7).get();
        call(pool, "render");

        assertThat(scrape())
                .containsAtLeast(
                        "executor_seconds_bucket{name=\"jdk\",le=\"+Inf\"} 1",
                        "executor_idle_seconds_bucket{name=\"jdk\",le=\"+Inf\"} 1",
                        "executor_seconds_count{name=\"p\"} 1",
                        "bobbin_method_run_seconds_count{method=\"Invoices.render\",name=\"p\"} 1");
    }

    @ParameterizedTest
    @MethodSource("timingsInBothOrders")
    void metersThatAFilterMergesAddUp(Timing timing, First first) {
        registry.config().meterFilter(MeterFilter.ignoreTags("method", "outcome"));
        bind(timing, first, jdk, "jdk");

        call(pool, "render");
        call(pool, "send");
        call(pool, "send");
        pool.pause();
        pool.submit(() -> 7).cancel(false);

        assertThat(scrape())
                .containsAtLeast(
                        "bobbin_method_run_seconds_count{name=\"p\"} 3",
                        "bobbin_method_wait_seconds_count{name=\"p\"} 3",
                        "bobbin_method_attempts_total{name=\"p\"} 3.0",
                        "bobbin_ended_tasks_total{name=\"p\"} 4.0");
    }

    @ParameterizedTest
    @EnumSource(names = {"TOTALS", "STANDARD", "DISTRIBUTIONS"})
    void poolsThatAFilterMergesAddUp(Timing timing) {
        registry.config().meterFilter(MeterFilter.ignoreTags("name"));
        new BobbinMetrics(bobbin, Tags.empty(), timing).bindTo(registry);

        call(pool, "render");
        call(bobbin.pool("io"), "render");

        double mostThreads = bobbin.pools().stream()
                .mapToDouble(it -> it.spec().maxThreads())
                .sum();
        assertThat(scrape())
                .containsAtLeast(
                        "executor_seconds_count 2",
                        "executor_completed_tasks_total 2.0",
                        "executor_pool_max_threads " + mostThreads);
    }

    @ParameterizedTest
    @MethodSource("timingsInBothOrders")
    void closingLeavesTheMetersOfAJdkPoolOfTheSameName(Timing timing, First first) throws Exception {
        Bound bound = bind(timing, first, jdk, "p");

        bound.metrics().close();
        bound.monitored().submit(() -> 7).get();

        assertThat(scrape())
                .containsAtLeast("executor_seconds_count{name=\"p\"} 1", "executor_idle_seconds_count{name=\"p\"} 1");
        if (first == First.MONITOR) {
            assertThat(scrape()).contains("executor_pool_max_threads{name=\"p\"} 3.0");
        }
        assertThat(registry.scrape()).doesNotContain("bobbin_");
    }

    @ParameterizedTest
    @EnumSource(names = {"TOTALS", "STANDARD", "DISTRIBUTIONS"})
    void twoBobbinsWithoutTagsAddUpAndClosingOneLeavesTheOther(Timing timing) {
        try (Bobbin other = withPool()) {
            BobbinMetrics earlier = new BobbinMetrics(other, Tags.empty(), timing);
            earlier.bindTo(registry);
            new BobbinMetrics(bobbin, Tags.empty(), timing).bindTo(registry);
            call(other.pool("p"), "render");
            call(pool, "render");
            assertThat(scrape())
                    .containsAtLeast(
                            "executor_completed_tasks_total{name=\"p\"} 2.0",
                            "executor_pool_max_threads{name=\"p\"} 2.0");

            earlier.close();
        }
        call(pool, "render");

        assertThat(scrape())
                .containsAtLeast(
                        "executor_completed_tasks_total{name=\"p\"} 3.0",
                        "executor_pool_max_threads{name=\"p\"} 1.0",
                        "bobbin_method_run_seconds_count{method=\"Invoices.render\",name=\"p\"} 3");
    }

    @Test
    void twoBindersOfOneBobbinCountOnceUntilBothAreClosed() {
        BobbinMetrics one = new BobbinMetrics(bobbin);
        BobbinMetrics another = new BobbinMetrics(bobbin);
        one.bindTo(registry);
        another.bindTo(registry);
        call(pool, "render");
        one.close();
        call(pool, "render");

        assertThat(scrape())
                .containsAtLeast(
                        "executor_seconds_count{name=\"p\"} 2", "executor_completed_tasks_total{name=\"p\"} 2.0");
        another.close();
        assertThat(registry.scrape()).doesNotContain("bobbin_");
    }

    @Test
    void aSecondBinderWithAnotherTimingIsRejected() {
        new BobbinMetrics(bobbin).bindTo(registry);
        BobbinMetrics second = new BobbinMetrics(bobbin, Tags.empty(), Timing.DISTRIBUTIONS);

        assertThat(assertThrows(IllegalStateException.class, () -> second.bindTo(registry)))
                .hasMessageThat()
                .contains("already bound to the registry with Timing.STANDARD");
    }

    @Test
    void closingLeavesWhatAnotherPoolRegisteredAfterTheRegistryWasCleared() {
        BobbinMetrics metrics = new BobbinMetrics(bobbin);
        metrics.bindTo(registry);
        registry.clear();
        ExecutorServiceMetrics.monitor(registry, jdk, "p");

        metrics.close();

        assertThat(scrape()).contains("executor_pool_max_threads{name=\"p\"} 3.0");
    }

    @ParameterizedTest
    @MethodSource("timingsInBothOrders")
    void aBobbinPoolThatIsAlsoMonitoredCountsEachTaskOnce(Timing timing, First first) throws Exception {
        ScheduledExecutorService monitored =
                (ScheduledExecutorService) bind(timing, first, pool, "p").monitored();

        monitored.execute(() -> {});
        monitored.submit(() -> 7).get();
        monitored.schedule(() -> 7, 1, NANOSECONDS).get();
        monitored.schedule(() -> {}, 1, NANOSECONDS).get();
        call(pool, "render");
        pool.shutdown();
        assertThat(pool.awaitTermination(60, SECONDS)).isTrue();

        assertThat(scrape())
                .containsAtLeast(
                        "executor_seconds_count{name=\"p\"} 5",
                        "executor_idle_seconds_count{name=\"p\"} 5",
                        "executor_completed_tasks_total{name=\"p\"} 5.0");
    }

    @ParameterizedTest
    @EnumSource
    void aBobbinPoolThatIsMonitoredUnderAnotherNameKeepsItsOwnCount(First first) throws Exception {
        bind(Timing.STANDARD, first, pool, "checkout")
                .monitored()
                .submit(() -> 7)
                .get();

        assertThat(scrape())
                .containsAtLeast("executor_seconds_count{name=\"p\"} 1", "executor_seconds_count{name=\"checkout\"} 1");
    }

    private Bound bind(Timing timing, First first, ExecutorService executor, String name) {
        BobbinMetrics metrics = new BobbinMetrics(bobbin, Tags.empty(), timing);
        if (first == First.BOBBIN) {
            metrics.bindTo(registry);
        }
        ExecutorService monitored = ExecutorServiceMetrics.monitor(registry, executor, name);
        if (first == First.MONITOR) {
            metrics.bindTo(registry);
        }
        return new Bound(metrics, monitored);
    }

    private List<String> scrape() {
        return registry.scrape().lines().toList();
    }

    private static Bobbin withPool() {
        return Bobbin.builder().pool(PoolSpec.single("p")).build();
    }

    private static void call(ThreadPool pool, String method) {
        new RouteBuilder(pool, "shop", "Invoices", method)
                .retry(new RetryOptions())
                .to(METHODS, 0)
                .submit(0, null)
                .join();
    }
}
