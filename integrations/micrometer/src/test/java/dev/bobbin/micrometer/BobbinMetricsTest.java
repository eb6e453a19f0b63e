package dev.bobbin.micrometer;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.micrometer.BobbinMetrics.Timing;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BobbinMetricsTest {
    private final PrometheusMeterRegistry registry =
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT).throwExceptionOnRegistrationFailure();
    private final Bobbin bobbin =
            Bobbin.builder().pool(PoolSpec.single("p").queueCapacity(2)).build();
    private final ThreadPool pool = bobbin.pool("p");

    @AfterEach
    void close() {
        bobbin.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"TOTALS", "STANDARD", "DISTRIBUTIONS"})
    void hasEveryMeterOfMicrometersOwnBinderAndSharesARegistryWithIt(Timing timing) {
        ExecutorService jdk = Executors.newFixedThreadPool(1);
        try {
            ExecutorServiceMetrics.monitor(registry, jdk, "jdk");
            new BobbinMetrics(bobbin, Tags.empty(), timing).bindTo(registry);
            call("Invoices.render", () -> 7).join();

            assertThat(executorMeters("jdk")).hasSize(9);
            assertThat(executorMeters("p")).containsExactlyElementsIn(executorMeters("jdk"));
            assertThat(scrape())
                    .containsAtLeast(
                            "executor_seconds_count{name=\"jdk\"} 0",
                            "executor_seconds_count{name=\"p\"} 1",
                            "executor_pool_max_threads{name=\"jdk\"} 1.0",
                            "executor_pool_max_threads{name=\"p\"} 1.0");
        } finally {
            jdk.shutdown();
        }
    }

    @Test
    void aScrapeShowsTheQueueAndEachOutcome() throws Exception {
        new BobbinMetrics(bobbin).bindTo(registry);
        pool.pause();
        call("Invoices.render", () -> 7).cancel(false);
        CompletableFuture<?> late =
                call(method("Invoices.render", Policy.ABORT).timeout(Duration.ofMillis(1)), () -> 7);
        assertThrows(CompletionException.class, late::join);
        call("Invoices.render", () -> 7);
        assertThat(scrape()).contains("executor_queue_remaining_tasks{name=\"p\"} 1.0");
        call("Invoices.render", () -> 7);
        CompletableFuture<?> failing = call("Mailer.send", () -> Integer.parseInt("x"));
        assertThrows(CompletionException.class, call("Mailer.send", () -> 7)::join);
        call(method("Mailer.send", Policy.DISCARD), () -> 7);
        assertThat(scrape())
                .containsAtLeast(
                        "executor_queued_tasks{name=\"p\"} 3.0", "executor_queue_remaining_tasks{name=\"p\"} 0.0");

        pool.resume();
        assertThrows(CompletionException.class, failing::join);
        assertThat(scrape())
                .containsAtLeast(
                        "bobbin_submitted_tasks_total{name=\"p\"} 7.0",
                        "bobbin_ended_tasks_total{name=\"p\",outcome=\"succeeded\"} 2.0",
                        "bobbin_ended_tasks_total{name=\"p\",outcome=\"failed\"} 1.0",
                        "bobbin_ended_tasks_total{name=\"p\",outcome=\"rejected\"} 1.0",
                        "bobbin_ended_tasks_total{name=\"p\",outcome=\"discarded\"} 1.0",
                        "bobbin_ended_tasks_total{name=\"p\",outcome=\"cancelled\"} 1.0",
                        "bobbin_ended_tasks_total{name=\"p\",outcome=\"timed_out\"} 1.0",
                        "executor_completed_tasks_total{name=\"p\"} 3.0",
                        "executor_pool_size_threads{name=\"p\"} 1.0",
                        "executor_seconds_count{name=\"p\"} 3",
                        "executor_idle_seconds_count{name=\"p\"} 3",
                        "bobbin_method_run_seconds_count{method=\"Invoices.render\",name=\"p\"} 2",
                        "bobbin_method_wait_seconds_count{method=\"Mailer.send\",name=\"p\"} 1");
    }

    @Test
    void timeInTheQueueAndTimeInTheMethodAreToldApart() {
        new BobbinMetrics(bobbin).bindTo(registry);
        pool.pause();
        call("Slow.run", () -> {
            Thread.sleep(50);
            return 7;
        });
        CompletableFuture<?> behind = call("Behind.run", () -> 7);
        pool.resume();
        behind.join();

        double slowRan = total("bobbin.method.run", "Slow.run");
        assertThat(slowRan).isAtLeast(50);
        assertThat(total("bobbin.method.wait", "Behind.run")).isAtLeast(slowRan);
        assertThat(registry.get("executor").tag("name", "p").timer().totalTime(MILLISECONDS))
                .isWithin(0.001)
                .of(slowRan + total("bobbin.method.run", "Behind.run"));
    }

    @Test
    void distributionsAddAMaximumPerPoolAndPerMethod() {
        new BobbinMetrics(bobbin, Tags.of("app", "shop"), Timing.DISTRIBUTIONS).bindTo(registry);
        call("Invoices.render", () -> 7).join();
        assertThat(registry.scrape()).contains("executor_seconds_max{app=\"shop\",name=\"p\"}");
        assertThat(registry.scrape())
                .contains("bobbin_method_run_seconds_max{app=\"shop\",method=\"Invoices.render\",name=\"p\"}");
    }

    @Test
    void withoutTimingThereAreCountsButNoTimers() {
        new BobbinMetrics(bobbin, Tags.empty(), Timing.NONE).bindTo(registry);
        call("Invoices.render", () -> 7).join();
        assertThat(scrape()).contains("executor_completed_tasks_total{name=\"p\"} 1.0");
        assertThat(registry.scrape()).doesNotContain("_seconds");
    }

    @Test
    void bindingTwiceCountsOnceAndClosingLeavesOnlyTheExecutorTimers() {
        try (BobbinMetrics metrics = new BobbinMetrics(bobbin)) {
            metrics.bindTo(registry);
            metrics.bindTo(registry);
            call("Invoices.render", () -> 7).join();
            assertThat(scrape()).contains("executor_seconds_count{name=\"p\"} 1");
            pool.pause();
            call("Mailer.send", () -> 7);
        }
        bobbin.close();
        assertThat(registry.getMeters().stream()
                        .map(meter -> meter.getId().getName())
                        .distinct())
                .containsExactly("executor", "executor.idle");
    }

    @Test
    void metersOutliveABinderThatNobodyKeeps() {
        new BobbinMetrics(bobbin).bindTo(registry);
        call("Invoices.render", () -> 7).join();
        System.gc();
        call("Invoices.render", () -> 7).join();
        assertThat(scrape())
                .containsAtLeast(
                        "executor_completed_tasks_total{name=\"p\"} 2.0",
                        "bobbin_method_run_seconds_count{method=\"Invoices.render\",name=\"p\"} 2");
    }

    @Test
    void aRegistryDoesNotKeepAClosedBobbinAliveAndKeepsItsCounts() {
        WeakReference<ThreadPool> gone = poolOfClosedBobbin();
        while (!gone.refersTo(null)) {
            System.gc();
            assertThat(Thread.currentThread().isInterrupted()).isFalse();
        }
        assertThat(scrape())
                .containsAtLeast(
                        "executor_completed_tasks_total{name=\"io\"} 1.0",
                        "executor_pool_max_threads{name=\"io\"} 0.0");
    }

    private WeakReference<ThreadPool> poolOfClosedBobbin() {
        try (Bobbin other = Bobbin.create()) {
            new BobbinMetrics(other).bindTo(registry);
            other.pool("io").submit(() -> 7).join();
            assertThat(scrape()).contains("executor_completed_tasks_total{name=\"io\"} 1.0");
            return new WeakReference<>(other.pool("io"));
        }
    }

    @Test
    void methodsBeyondAThousandShareOneName() {
        new BobbinMetrics(bobbin).bindTo(registry);
        for (int i = 0; i < 1_005; i++) {
            call("Generated.method" + i, () -> 7).join();
        }
        assertThat(registry.find("bobbin.method.run").meters()).hasSize(1_001);
        assertThat(scrape()).contains("bobbin_method_run_seconds_count{method=\"other\",name=\"p\"} 5");
    }

    @Test
    void anAlarmIsCountedAndItsRecoveryIsNot() {
        new BobbinMetrics(bobbin).bindTo(registry);
        CompletableFuture<Alarm> raised = new CompletableFuture<>();
        CompletableFuture<Alarm> recovered = new CompletableFuture<>();
        bobbin.addListener(new PoolListener() {
            @Override
            public void onAlarm(Alarm alarm) {
                (alarm.recovered() ? recovered : raised).complete(alarm);
            }
        });
        pool.reconfigure(pool.spec().queueAlarm(1));
        pool.pause();
        call("Invoices.render", () -> 7);
        call("Invoices.render", () -> 7);
        raised.join();
        pool.resume();
        recovered.join();
        assertThat(scrape()).contains("bobbin_alarms_total{kind=\"queue\",name=\"p\"} 1.0");
    }

    /** Returns the name, type, unit and tag keys of each. */
    private List<String> executorMeters(String executor) {
        return registry.getMeters().stream()
                .map(meter -> meter.getId())
                .filter(id -> id.getName().startsWith("executor") && executor.equals(id.getTag("name")))
                .map(id -> id.getName() + " " + id.getType() + " " + id.getBaseUnit() + " "
                        + id.getTags().stream().map(Tag::getKey).toList())
                .toList();
    }

    private double total(String meter, String method) {
        FunctionTimer timer = registry.get(meter).tag("method", method).functionTimer();
        return timer.totalTime(MILLISECONDS);
    }

    private List<String> scrape() {
        return registry.scrape().lines().toList();
    }

    private RouteBuilder method(String name, Policy policy) {
        int dot = name.lastIndexOf('.');
        return new RouteBuilder(pool, "", name.substring(0, dot), name.substring(dot + 1)).policy(policy);
    }

    private CompletableFuture<Integer> call(String name, Callable<Integer> body) {
        return call(method(name, Policy.ABORT), body);
    }

    private static CompletableFuture<Integer> call(RouteBuilder method, Callable<Integer> body) {
        Dispatcher dispatcher = new Dispatcher() {
            @Override
            protected Object run(int id, long m, long n, Object a, Object b, Object c) throws Exception {
                return body.call();
            }
        };
        return method.to(dispatcher, 0).submit(0, null);
    }
}
