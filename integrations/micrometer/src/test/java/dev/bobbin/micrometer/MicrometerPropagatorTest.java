package dev.bobbin.micrometer;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ThreadLocalAccessor;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

@SuppressWarnings("try") // A span's scope is only opened and closed.
@ParameterizedClass
@ValueSource(classes = {Slf4jThreadLocalAccessor.class, LogbackMdcAccessor.class})
class MicrometerPropagatorTest {
    private final ContextRegistry registry = new ContextRegistry();
    private final Bobbin bobbin = Bobbin.builder()
            .propagator(new MicrometerPropagator(registry))
            .pool(PoolSpec.single("p").queueCapacity(2).policy(Policy.CALLER_RUNS))
            .build();
    private final ThreadPool pool = bobbin.pool("p");
    private final SdkTracerProvider tracing = SdkTracerProvider.builder()
            .addSpanProcessor(SimpleSpanProcessor.create(SpanExporter.composite()))
            .build();
    private final Tracer tracer = tracing.get("test");

    MicrometerPropagatorTest(Class<?> mdc) {
        registry.registerThreadLocalAccessor(
                        mdc == LogbackMdcAccessor.class ? new LogbackMdcAccessor() : new Slf4jThreadLocalAccessor())
                .registerThreadLocalAccessor(new OpenTelemetryAccessor());
    }

    @AfterEach
    void close() {
        bobbin.close();
        tracing.close();
        MDC.clear();
    }

    @Test
    void logbackWritesTheCallersRequestIdOnEveryWayIn() throws Exception {
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        Logger log = (Logger) LoggerFactory.getLogger("every-way-in");
        AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                lines.add(event.getMDCPropertyMap() + " " + event.getMessage());
            }
        };
        appender.start();
        log.setAdditive(false);
        log.addAppender(appender);

        MDC.put("request", "1");
        pool.execute(() -> log.info("execute"));
        MDC.put("request", "2");
        pool.submit(() -> log.info("submit")).join();
        MDC.put("request", "3");
        pool.schedule(() -> log.info("schedule"), 1, MILLISECONDS).get();
        MDC.clear();
        pool.submit(() -> log.info("none")).join();

        assertThat(lines)
                .containsExactly("{request=1} execute", "{request=2} submit", "{request=3} schedule", "{} none")
                .inOrder();
    }

    @Test
    void whatOneRunPutsInTheMdcReachesNeitherTheNextNorTheCaller() throws Exception {
        BlockingQueue<Map<String, String>> seen = new LinkedBlockingQueue<>();
        MDC.put("request", "1");
        Runnable job = () -> {
            seen.add(MDC.getCopyOfContextMap());
            MDC.put("litter", "x");
        };
        pool.scheduleWithFixedDelay(job, 0, 1, MILLISECONDS);

        assertThat(List.of(seen.take(), seen.take(), MDC.getCopyOfContextMap()))
                .containsExactly(Map.of("request", "1"), Map.of("request", "1"), Map.of("request", "1"));
    }

    @Test
    void aTasksSpanIsAChildOfTheCallers() {
        Span request = tracer.spanBuilder("request").startSpan();
        try (Scope scope = request.makeCurrent()) {
            assertThat(pool.submit(this::parentOfNewSpan).join())
                    .isEqualTo(request.getSpanContext().getSpanId());
        }
        assertThat(pool.submit(() -> Span.current().getSpanContext().isValid()).join())
                .isFalse();
    }

    @Test
    void underCallerRunsTheCallerKeepsItsMdcAndItsSpan() {
        pool.pause();
        for (int i = 0; i < 3; i++) {
            pool.execute(() -> {});
        }
        Span request = tracer.spanBuilder("request").startSpan();
        try (Scope scope = request.makeCurrent()) {
            MDC.put("request", "1");
            CompletableFuture<List<Object>> seen = pool.submit(() -> {
                List<Object> inside = List.of(Thread.currentThread(), MDC.get("request"), parentOfNewSpan());
                MDC.put("request", "changed");
                return inside;
            });

            assertThat(seen.join())
                    .containsExactly(
                            Thread.currentThread(),
                            "1",
                            request.getSpanContext().getSpanId());
            assertThat(MDC.get("request")).isEqualTo("1");
            assertThat(Span.current()).isSameInstanceAs(request);
        }
    }

    @Test
    void aTaskWhoseCallerHadNothingDoesNotSeeTheContextOfItsJoiner() {
        pool.pause();
        CompletableFuture<CompletableFuture<String>> handOver = new CompletableFuture<>();
        MDC.put("request", "joiner");
        CompletableFuture<String> both = pool.submit(() -> handOver.join().join() + " " + MDC.get("request"));
        MDC.clear();
        handOver.complete(pool.submit(() -> MDC.get("request")));
        pool.resume();

        assertThat(both.join()).isEqualTo("null joiner");
    }

    @Test
    void anAccessorThatThrowsFailsTheTaskAndLeavesNothingOnTheWorker() {
        RuntimeException broken = new IllegalStateException("broken");
        Map<Thread, String> values = new ConcurrentHashMap<>(Map.of(Thread.currentThread(), "caller's"));
        AtomicInteger mostThreads = new AtomicInteger();
        registry.registerThreadLocalAccessor(
                "sound",
                () -> values.get(Thread.currentThread()),
                value -> {
                    values.put(Thread.currentThread(), value);
                    mostThreads.set(values.size());
                },
                () -> values.remove(Thread.currentThread()));
        registry.registerThreadLocalAccessor(
                "broken",
                () -> "value",
                value -> {
                    throw broken;
                },
                () -> {});

        CompletableFuture<String> call = pool.submit(() -> "ran");

        assertThat(assertThrows(CompletionException.class, call::join))
                .hasCauseThat()
                .isSameInstanceAs(broken);
        assertThat(mostThreads.get()).isEqualTo(2);
        assertThat(values).containsExactly(Thread.currentThread(), "caller's");
    }

    private String parentOfNewSpan() {
        Span span = tracer.spanBuilder("task").startSpan();
        span.end();
        return ((ReadableSpan) span).getParentSpanContext().getSpanId();
    }

    /** OpenTelemetry's scopes must be closed in the reverse of their order, which makes this a strict accessor. */
    private static final class OpenTelemetryAccessor implements ThreadLocalAccessor<Context> {
        private static final ThreadLocal<Deque<Scope>> SCOPES = ThreadLocal.withInitial(ArrayDeque::new);

        @Override
        public Object key() {
            return "otel";
        }

        @Override
        public Context getValue() {
            return Context.current();
        }

        @SuppressWarnings("MustBeClosedChecker") // Closed by restore.
        @Override
        public void setValue(Context context) {
            SCOPES.get().push(context.makeCurrent());
        }

        @Override
        public void restore(Context previous) {
            SCOPES.get().pop().close();
        }
    }
}
