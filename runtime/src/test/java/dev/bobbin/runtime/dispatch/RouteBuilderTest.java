package dev.bobbin.runtime.dispatch;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static java.time.Duration.ofSeconds;

import dev.bobbin.Batched;
import dev.bobbin.CircuitBreaker;
import dev.bobbin.Limit;
import dev.bobbin.Retry;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.method.BatchSpec;
import dev.bobbin.runtime.method.BreakerSpec;
import dev.bobbin.runtime.method.FailureFilter;
import dev.bobbin.runtime.method.JobSpec;
import dev.bobbin.runtime.method.LimitSpec;
import dev.bobbin.runtime.method.MethodShape;
import dev.bobbin.runtime.method.MethodShape.BatchResult;
import dev.bobbin.runtime.method.MethodShape.Recovery;
import dev.bobbin.runtime.method.MethodSpec;
import dev.bobbin.runtime.method.RetrySpec;
import dev.bobbin.runtime.rig.Rig;
import java.io.EOFException;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RouteBuilderTest {
    private static final long SECOND = 1_000_000_000;

    private static final Dispatcher METHODS = new Dispatcher() {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws Throwable {
            if (c instanceof Throwable failure) {
                throw failure;
            }
            return null;
        }

        @Override
        protected Object recover(int id, long m, long n, Object a, Object b, Object c, Throwable cause)
                throws Throwable {
            return List.of(id, m, n, a, b, c, castOrThrow(IOException.class, cause));
        }
    };

    @RegisterExtension
    final Rig rig = new Rig();

    private static RouteBuilder deliver(ThreadPool pool) {
        return new RouteBuilder(pool, "shop", "Web.Hooks", "deliver");
    }

    @Test
    void everyOptionReachesTheSpecOrTheShape() {
        Route route = deliver(rig.single())
                .overload("long", "java.lang.String")
                .timeout(ofSeconds(9))
                .retry(new RetryOptions()
                        .attempts(5)
                        .delay(ofSeconds(1))
                        .multiplier(3)
                        .maxDelay(ofSeconds(2))
                        .jitter(0.5)
                        .attemptTimeout(ofSeconds(4))
                        .on(List.of(IOException.class))
                        .except(List.of(EOFException.class))
                        .recoverWithStage("park"))
                .limit(new LimitOptions()
                        .name("l")
                        .concurrent(3)
                        .rate("1/s")
                        .burst(4)
                        .queued(5))
                .circuitBreaker(new BreakerOptions()
                        .name("b")
                        .failureRate(0.25)
                        .window(8)
                        .openFor(ofSeconds(6))
                        .on(List.of(IOException.class))
                        .except(List.of(EOFException.class)))
                .batched(new BatchOptions()
                        .maxSize(7)
                        .maxDelay(ofSeconds(8))
                        .takesSet()
                        .givesMap())
                .cron("@daily")
                .zone("Europe/Paris")
                .initialDelay(ofSeconds(3))
                .limitedByKey()
                .to(METHODS, 0);

        MethodSpec spec = route.method().spec();
        FailureFilter failures = FailureFilter.of(List.of(IOException.class), List.of(EOFException.class));
        assertThat(spec.id().toString()).isEqualTo("shop.Web.Hooks.deliver(long,java.lang.String)");
        assertThat(spec.id().displayName()).isEqualTo("Web.Hooks.deliver");
        assertThat(spec.overloaded()).isTrue();
        assertThat(spec.timeoutNanos()).isEqualTo(9 * SECOND);
        assertThat(spec.retry()).isEqualTo(new RetrySpec(5, SECOND, 3, 2 * SECOND, 0.5, 4 * SECOND, failures, "park"));
        assertThat(spec.limit()).isEqualTo(new LimitSpec("l", true, 3, SECOND, 4, 5));
        assertThat(spec.breaker()).isEqualTo(new BreakerSpec("b", true, 0.25, 8, 6 * SECOND, failures));
        assertThat(spec.batch()).isEqualTo(new BatchSpec(7, 8 * SECOND));
        assertThat(spec.job())
                .isEqualTo(new JobSpec(JobSpec.cron("@daily").timing(), ZoneId.of("Europe/Paris"), 3 * SECOND, true));
        assertThat(route.shape())
                .isEqualTo(new MethodShape(
                        false, false, true, Recovery.STAGE, new MethodShape.Batch(true, BatchResult.MAP)));
    }

    /** Generated code passes on only the members that were written. */
    @Test
    void anOptionThatIsNotSetHasTheAnnotationsDefault() throws ReflectiveOperationException {
        assertThat(new RetryOptions().spec)
                .isEqualTo(new RetryOptions()
                        .attempts((int) defaultOf(Retry.class, "attempts"))
                        .delay(Durations.parse((String) defaultOf(Retry.class, "delay")))
                        .multiplier((double) defaultOf(Retry.class, "multiplier"))
                        .maxDelay(Durations.parse((String) defaultOf(Retry.class, "maxDelay")))
                        .jitter((double) defaultOf(Retry.class, "jitter"))
                        .spec);
        assertThat(new LimitOptions().spec)
                .isEqualTo(new LimitOptions()
                        .concurrent((int) defaultOf(Limit.class, "concurrent"))
                        .burst((int) defaultOf(Limit.class, "burst"))
                        .queued((int) defaultOf(Limit.class, "queued"))
                        .spec);
        assertThat(new BreakerOptions().spec)
                .isEqualTo(new BreakerOptions()
                        .failureRate((double) defaultOf(CircuitBreaker.class, "failureRate"))
                        .window((int) defaultOf(CircuitBreaker.class, "window"))
                        .openFor(Durations.parse((String) defaultOf(CircuitBreaker.class, "openFor")))
                        .spec);
        assertThat(new BatchOptions().spec)
                .isEqualTo(new BatchOptions()
                        .maxSize((int) defaultOf(Batched.class, "maxSize"))
                        .maxDelay(Durations.parse((String) defaultOf(Batched.class, "maxDelay")))
                        .spec);
        for (Class<?> annotation : List.of(Retry.class, CircuitBreaker.class)) {
            assertThat(FailureFilter.DEFAULT.on()).containsExactlyElementsIn((Object[]) defaultOf(annotation, "on"));
        }
    }

    private static Object defaultOf(Class<?> annotation, String member) throws NoSuchMethodException {
        return annotation.getMethod(member).getDefaultValue();
    }

    @Test
    void twoFacadesShareTheEntryOfAMethod() {
        ThreadPool pool = rig.single();

        assertThat(deliver(pool).retry(new RetryOptions()).to(METHODS, 0).method())
                .isSameInstanceAs(
                        deliver(pool).retry(new RetryOptions()).to(METHODS, 0).method());
    }

    @Test
    void recoverGetsTheArgumentsAndOnlyTheCausesThatItTakes() throws Throwable {
        Route route = deliver(rig.single())
                .retry(new RetryOptions().attempts(1).recover("park"))
                .to(METHODS, 3);
        Throwable taken = new EOFException();
        Throwable other = new IllegalStateException();

        assertThat(resultOf(route.<Object>submit(1, 2, "a", "b", taken)))
                .isEqualTo(List.of(3, 1L, 2L, "a", "b", taken, taken));
        assertThat(failureOf(route.submit(1, 2, "a", "b", other))).isSameInstanceAs(other);
    }
}
