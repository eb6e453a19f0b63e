package dev.bobbin.testing.resilience;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.BreakerEvent;
import dev.bobbin.pool.LimitEvent;
import dev.bobbin.pool.MethodStats;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.RetryEvent;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.testing.TestBobbin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.AfterEach;

/** A test's Bobbin, with what its listener has heard and when its bodies have started. */
abstract class Scripted implements PoolListener {
    final TestBobbin test = TestBobbin.create(builder -> builder.listener(this));
    final List<String> heard = new ArrayList<>();

    /** In milliseconds from the test's start. */
    final List<Long> starts = new ArrayList<>();

    private final long origin = test.clock().millis();

    @AfterEach
    void everyCallIsCountedOnceAndNothingWaits() {
        test.close();
        for (ThreadPool pool : test.bobbin().pools()) {
            assertThat(pool.stats().ended()).isEqualTo(pool.stats().submitted());
            assertThat(pool.isTerminated()).isTrue();
        }
        for (MethodStats method : test.bobbin().methodStats()) {
            assertThat(method.waitingForRetry() + method.waitingForLimit()).isEqualTo(0);
        }
    }

    /** Returns a body that notes its start. */
    <T> Callable<T> noting(Callable<T> body) {
        return () -> {
            starts.add(test.clock().millis() - origin);
            return body.call();
        };
    }

    Callable<String> ok() {
        return noting(() -> "ok");
    }

    <T> Callable<T> failing() {
        return noting(() -> {
            throw new IOException("attempt " + starts.size());
        });
    }

    void set(String key, String value) {
        test.bobbin().reconfigure(Map.of("bobbin.method." + getClass().getSimpleName() + ".Service." + key, value));
    }

    MethodStats stats(String method) {
        List<MethodStats> named = test.bobbin().methodStats().stream()
                .filter(stats -> stats.method().endsWith("." + method))
                .toList();
        assertThat(named).hasSize(1);
        return named.get(0);
    }

    PoolStats poolStats() {
        return test.bobbin().pool("io").stats();
    }

    static Throwable failureOf(CompletableFuture<?> done) {
        assertThat(done.isDone()).isTrue();
        return assertThrows(CompletionException.class, done::join).getCause();
    }

    @Override
    public void onRetry(RetryEvent event) {
        heard.add("retry " + event.attempt() + " in " + event.delayNanos() / 1_000_000);
    }

    @Override
    public void onLimitWait(LimitEvent event) {
        heard.add("waited " + event.waitNanos() / 1_000_000);
    }

    @Override
    public void onBreakerChange(BreakerEvent event) {
        heard.add(event.state().name());
    }

    @Override
    public void onAlarm(Alarm alarm) {
        heard.add(alarm.kind() + (alarm.recovered() ? " over" : ""));
    }
}
