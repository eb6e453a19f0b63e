package dev.bobbin.opentelemetry;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("try") // A scope is only opened and closed.
class OpenTelemetryPropagatorTest {
    private final Bobbin bobbin = Bobbin.builder()
            .propagator(new OpenTelemetryPropagator())
            .pool(PoolSpec.single("p").queueCapacity(1).policy(Policy.CALLER_RUNS))
            .build();
    private final ThreadPool pool = bobbin.pool("p");
    private final SdkTracerProvider tracing = SdkTracerProvider.builder()
            .addSpanProcessor(SimpleSpanProcessor.create(SpanExporter.composite()))
            .build();
    private final Tracer tracer = tracing.get("test");
    private final Span request = tracer.spanBuilder("request").startSpan();
    private final String requestId = request.getSpanContext().getSpanId();

    @AfterEach
    void close() {
        bobbin.close();
        tracing.close();
    }

    @Test
    void aTasksSpanIsAChildOfItsCallers() throws Exception {
        try (Scope scope = request.makeCurrent()) {
            assertThat(pool.submit(this::parentOfNewSpan).join()).isEqualTo(requestId);
            assertThat(pool.schedule(this::parentOfNewSpan, 1, MILLISECONDS).get())
                    .isEqualTo(requestId);
        }
        assertThat(pool.submit(Span::current).join()).isSameInstanceAs(Span.getInvalid());
    }

    @Test
    void baggageComesAlong() {
        try (Scope scope = Baggage.builder().put("tenant", "acme").build().makeCurrent()) {
            assertThat(pool.submit(() -> Baggage.current().getEntryValue("tenant"))
                            .join())
                    .isEqualTo("acme");
        }
    }

    @Test
    @SuppressWarnings("MustBeClosedChecker") // Leaving it open is the point.
    void aScopeThatATaskLeavesOpenDoesNotReachItsCaller() {
        pool.pause();
        pool.execute(() -> {});
        pool.execute(() -> {});
        try (Scope scope = request.makeCurrent()) {
            List<Object> seen = pool.submit(() -> {
                        String parent = parentOfNewSpan();
                        tracer.spanBuilder("left open").startSpan().makeCurrent();
                        return List.<Object>of(Thread.currentThread(), parent);
                    })
                    .join();

            assertThat(seen).containsExactly(Thread.currentThread(), requestId);
            assertThat(Span.current()).isSameInstanceAs(request);
        }
        assertThat(Span.current()).isSameInstanceAs(Span.getInvalid());
    }

    private String parentOfNewSpan() {
        Span span = tracer.spanBuilder("task").startSpan();
        span.end();
        return ((ReadableSpan) span).getParentSpanContext().getSpanId();
    }
}
