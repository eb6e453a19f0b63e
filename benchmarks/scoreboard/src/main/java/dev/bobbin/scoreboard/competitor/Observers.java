package dev.bobbin.scoreboard.competitor;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.bobbin.micrometer.BobbinMetrics;
import dev.bobbin.micrometer.BobbinMetrics.Timing;
import dev.bobbin.micrometer.LogbackMdcAccessor;
import dev.bobbin.micrometer.MicrometerPropagator;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.TaskEvent;
import dev.bobbin.runtime.Bobbin;
import io.micrometer.context.ContextRegistry;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import jdk.jfr.Recording;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Pools that something watches. The checks on closing catch an observer that cost nothing because it saw nothing. */
final class Observers {
    private static final String REQUEST = "request";

    private Observers() {}

    static Competitor listened(Bobbin.Builder builder) {
        LongAdder hooks = new LongAdder();
        builder.listener(new PoolListener() {
            @Override
            public void beforeTask(TaskEvent event) {
                hooks.increment();
            }

            @Override
            public void afterTask(TaskEvent event) {
                hooks.increment();
            }
        });
        return Bobbins.plain(builder.build()).beforeClosing(() -> require(hooks.sum() > 0, "The listener"));
    }

    static Competitor hookedJdkPool(int threads) {
        LongAdder hooks = new LongAdder();
        ExecutorService pool =
                new ThreadPoolExecutor(
                        threads, threads, 60, TimeUnit.SECONDS, new LinkedBlockingQueue<>(Competitor.CAPACITY)) {
                    @Override
                    protected void beforeExecute(Thread thread, Runnable task) {
                        hooks.increment();
                    }

                    @Override
                    protected void afterExecute(Runnable task, Throwable failure) {
                        hooks.increment();
                    }
                };
        return Competitor.of(pool).beforeClosing(() -> require(hooks.sum() > 0, "The hook"));
    }

    static Competitor metered(Bobbin.Builder builder, Timing timing) {
        Bobbin bobbin = builder.build();
        MeterRegistry registry = new SimpleMeterRegistry();
        new BobbinMetrics(bobbin, Tags.empty(), timing).bindTo(registry);
        return Bobbins.plain(bobbin).beforeClosing(() -> requireTimings(registry));
    }

    static Competitor meteredJdkPool(int threads) {
        MeterRegistry registry = new SimpleMeterRegistry();
        return Competitor.of(ExecutorServiceMetrics.monitor(registry, JdkPools.linked(threads), Bobbins.POOL))
                .beforeClosing(() -> requireTimings(registry));
    }

    static Competitor meteredWithMdc(Bobbin.Builder builder) {
        fillMdc();
        ContextRegistry context = new ContextRegistry().registerThreadLocalAccessor(new LogbackMdcAccessor());
        return checkingMdc(metered(builder.propagator(new MicrometerPropagator(context)), Timing.STANDARD));
    }

    /** Spring with Micrometer's two timers, and a decorator that copies the MDC and nothing else. */
    static Competitor springWithBoth(int threads, Consumer<Throwable> onFailure) {
        fillMdc();
        ThreadPoolTaskExecutor pool = new ThreadPoolTaskExecutor();
        pool.setTaskDecorator(Observers::withMdc);
        MeterRegistry registry = new SimpleMeterRegistry();
        Executor timed = ExecutorServiceMetrics.monitor(registry, pool, Bobbins.POOL);
        return checkingMdc(SpringService.start(pool, timed, threads, onFailure))
                .beforeClosing(() -> requireTimings(registry));
    }

    /** With a recording that takes an event for every task, into memory. */
    static Competitor recorded(Bobbin.Builder builder) {
        Recording recording = new Recording();
        recording.enable("dev.bobbin.Task");
        recording.setToDisk(false);
        recording.start();
        return Bobbins.plain(builder.flightRecorder(true).build()).beforeClosing(recording);
    }

    /** Puts one entry into Logback's MDC on this thread: JMH makes its calls from the one that set it up. */
    private static void fillMdc() {
        // The other forks silence SLF4J, which would leave the MDC empty.
        System.clearProperty("slf4j.provider");
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.WARN);
        MDC.put(REQUEST, "42");
    }

    private static Runnable withMdc(Runnable task) {
        Map<String, String> context = MDC.getCopyOfContextMap();
        return () -> {
            MDC.setContextMap(context);
            try {
                task.run();
            } finally {
                MDC.clear();
            }
        };
    }

    private static Competitor checkingMdc(Competitor competitor) {
        return competitor.beforeClosing(() -> require(
                "42"
                        .equals(supplyAsync(() -> MDC.get(REQUEST), competitor.executor())
                                .get()),
                "The MDC"));
    }

    private static void requireTimings(MeterRegistry registry) {
        // A timer's first measurement is its count, whichever kind it is.
        Meter timer = registry.get("executor.idle").tag("name", Bobbins.POOL).meter();
        require(timer.measure().iterator().next().getValue() > 0, "The timer");
    }

    private static void require(boolean sawTasks, String observer) {
        if (!sawTasks) {
            throw new IllegalStateException(observer + " saw no task");
        }
    }
}
