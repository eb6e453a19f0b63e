package dev.bobbin.runtime.management;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.dispatch.BreakerOptions;
import dev.bobbin.runtime.dispatch.LimitOptions;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class FlightEventsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @TempDir
    Path folder;

    private final Recording recording = new Recording();

    @BeforeEach
    void start() {
        recording.start();
    }

    @AfterEach
    void stop() {
        recording.close();
    }

    @Test
    void recordsEachTaskWithItsThreadAndFailureAlsoInsideAnother() throws Exception {
        resultOf(route(rig.single(), "Not.recorded").submit(voidCall(NOTHING)));
        ThreadPool pool = rig.pool(
                rig.builder().flightRecorder(true), PoolSpec.single("p").queueOrder(QueueOrder.WORK_STEALING));
        Runnable failing = throwing(new ArithmeticException());
        resultOf(route(pool, "Invoices.render")
                .submit(call(() -> route(pool, "Pages.draw")
                        .submit(voidCall(failing))
                        .exceptionally(failure -> "")
                        .join())));

        List<RecordedEvent> tasks = recorded("dev.bobbin.Task");
        assertThat(tasks.stream().map(event -> event.getString("task")).toList())
                .containsExactly("Pages.draw", "Invoices.render")
                .inOrder();
        RecordedEvent inner = tasks.get(0);
        RecordedEvent outer = tasks.get(1);
        assertThat(inner.getClass("failure").getName()).isEqualTo("java.lang.ArithmeticException");
        assertThat(outer.getClass("failure")).isNull();
        assertThat(outer.getString("pool")).isEqualTo("p");
        assertThat(outer.getThread().getJavaName()).startsWith("bobbin-p-");
        assertThat(outer.getDuration("waited").toNanos()).isGreaterThan(0);
        assertThat(outer.getStartTime()).isLessThan(inner.getStartTime());
        assertThat(outer.getEndTime()).isAtLeast(inner.getEndTime());
    }

    @Test
    void recordsRejectionsAndAlarms() throws Exception {
        ThreadPool pool = rig.pool(
                rig.builder().flightRecorder(true), PoolSpec.single("p").queueCapacity(0));
        Hold hold = rig.occupy(pool);
        failureOf(route(pool, "Pages.draw").submit(voidCall(NOTHING)));
        until(() -> rig.log().text().contains("has stopped rejecting"));
        hold.release();
        rig.close();

        RecordedEvent rejection = recorded("dev.bobbin.Refusal").get(0);
        assertThat(rejection.getString("task")).isEqualTo("Pages.draw");
        assertThat(rejection.getStackTrace().getFrames().toString()).contains("recordsRejectionsAndAlarms");
        RecordedEvent alarm = recorded("dev.bobbin.Alarm").get(0);
        assertThat(alarm.getString("kind")).isEqualTo("REFUSALS");
        assertThat(alarm.getBoolean("recovered")).isFalse();
    }

    @Test
    void recordsRetriesWaitsForALimitAndABreakersChanges() throws Exception {
        ThreadPool pool = rig.pool(rig.builder().flightRecorder(true), PoolSpec.single("p"));
        Route guarded = route(pool, "Hooks.deliver")
                .with(method -> method.retry(new RetryOptions()
                                .attempts(2)
                                .delay(Duration.ofMillis(1))
                                .jitter(0))
                        .limit(new LimitOptions().concurrent(1))
                        .circuitBreaker(new BreakerOptions().window(3).failureRate(0.3)));
        pool.pause();
        var calls = List.of(
                guarded.submit(voidCall(NOTHING)), guarded.submit(voidCall(throwing(new ArithmeticException()))));
        pool.resume();
        failureOf(calls.get(1));

        RecordedEvent retry = recorded("dev.bobbin.Retry").get(0);
        assertThat(retry.getString("task")).isEqualTo("Hooks.deliver");
        assertThat(retry.getDuration("delay")).isEqualTo(Duration.ofMillis(1));
        assertThat(retry.getClass("failure").getName()).isEqualTo("java.lang.ArithmeticException");
        assertThat(recorded("dev.bobbin.LimitWait").get(0).getDuration("waited").toNanos())
                .isGreaterThan(0);
        assertThat(recorded("dev.bobbin.Breaker").get(0).getString("state")).isEqualTo("OPEN");
    }

    private static Route route(ThreadPool pool, String method) {
        return Route.of(pool, method, Policy.ABORT);
    }

    private List<RecordedEvent> recorded(String type) throws IOException {
        Path file = folder.resolve(type + ".jfr");
        recording.dump(file);
        return RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals(type))
                .toList();
    }
}
