package dev.bobbin.runtime.inspect;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilDone;
import static dev.bobbin.runtime.rig.Calls.METHOD;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import com.google.common.collect.Range;
import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.BreakerOptions;
import dev.bobbin.runtime.dispatch.LimitOptions;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import dev.bobbin.snapshot.FailureGroup;
import dev.bobbin.snapshot.JobSnapshot;
import dev.bobbin.snapshot.MethodSnapshot;
import dev.bobbin.snapshot.Snapshot;
import dev.bobbin.snapshot.Timings;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The methods, failures and jobs in a snapshot. */
class FiguresTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final Bobbin bobbin = rig.bobbin(PoolSpec.fixed("p", 2));
    private final ThreadPool pool = bobbin.pool("p");

    private MethodSnapshot method() {
        return bobbin.snapshot().methods().get(0);
    }

    private JobSnapshot job() {
        return bobbin.snapshot().jobs().get(0);
    }

    @Test
    void countsAMethodsCallsExactlyFromTheFirstSnapshot() throws InterruptedException {
        Route plain = route(pool);
        resultOf(plain.submit(voidCall(NOTHING)));
        assertThat(method().calls()).isEqualTo(0);

        for (int i = 0; i < 5_000; i++) {
            resultOf(plain.submit(voidCall(NOTHING)));
        }
        failureOf(plain.submit(voidCall(throwing(new IllegalStateException()))));
        rig.settle();
        assertThat(List.of(method().calls(), method().failures()))
                .containsExactly(5_001L, 1L)
                .inOrder();
        // The last rates pick 32 calls each, so the estimate is off by about a tenth.
        assertThat(method().timings().count()).isIn(Range.closed(1_500L, 15_000L));
    }

    @Test
    void timesEveryCallWhileThereAreFew() throws InterruptedException {
        bobbin.snapshot();
        pool.pause();
        Hold hold = rig.hold();
        route(pool).execute(voidCall(hold));
        pool.execute(NOTHING);
        until(() -> bobbin.snapshot()
                        .pools()
                        .get(2)
                        .waiting()
                        .get(0)
                        .oldest()
                        .get(0)
                        .age()
                        .toMillis()
                >= 30);
        pool.resume();
        hold.awaitEntered(1);
        until(() -> bobbin.snapshot().pools().get(2).running().get(0).age().toMillis() >= 60);
        hold.release();
        rig.settle();

        Timings times = method().timings();
        assertThat(times.count()).isEqualTo(1);
        assertThat(times.waited()).isAtLeast(ofMillis(20));
        assertThat(times.ran()).isAtLeast(ofMillis(50));
        assertThat(bobbin.snapshot().pools().get(2).timings().count()).isEqualTo(2);
    }

    @Test
    void theSettingsThatItShowsChangeNothingIfSetAgain() {
        route(pool)
                .with(method -> method.limit(new LimitOptions().rate("70/m"))
                        .retry(new RetryOptions().delay(ofMillis(1_500)))
                        .circuitBreaker(new BreakerOptions()));
        Route.job(pool, "Reports.refresh", ofMinutes(1), ofMinutes(5), () -> null);
        Snapshot before = bobbin.snapshot();
        Map<String, String> again = new HashMap<>();
        before.pools().get(2).settings().forEach((key, value) -> again.put("bobbin.pool.p." + key, value));
        MethodSnapshot job = before.methods().get(1);
        job.settings().forEach((key, value) -> again.put(job.settingsPrefix() + key, value));
        again.values().removeIf(String::isEmpty);
        bobbin.reconfigure(again);

        assertThat(before.methods().get(0).settings())
                .containsAtLeast("retry.delay", "1s500ms", "limit.rate", "70/m", "limit.concurrent", "unbounded");
        assertThat(job.settings()).containsAtLeast("fixed-delay", "5m", "cron", "");
        assertThat(bobbin.snapshot().methods()).isEqualTo(before.methods());
        assertThat(bobbin.snapshot().pools()).isEqualTo(before.pools());
    }

    @Test
    void groupsFailuresAndCountsEachOnce() throws InterruptedException {
        Route plain = route(pool);
        plain.execute(voidCall(throwing(new IllegalStateException("before anyone looked"))));
        rig.settle();
        assertThat(bobbin.snapshot().failures().get(0).message()).isEqualTo("before anyone looked");

        Runnable failing = throwing(new IllegalStateException("later", new IOException("root")));
        failureOf(plain.submit(voidCall(failing)));
        untilDone(plain.submit(voidCall(failing)));
        rig.close();

        assertThat(rig.causes()).hasSize(2);
        List<FailureGroup> groups = bobbin.snapshot().failures();
        assertThat(groups).hasSize(1);
        assertThat(groups.get(0).method()).isEqualTo(METHOD);
        assertThat(groups.get(0).count()).isEqualTo(3);
    }

    @Test
    void eachFailedAttemptCountsOnce() {
        bobbin.snapshot();
        Route timed = route(pool)
                .with(method -> method.retry(
                        new RetryOptions().attempts(3).delay(Duration.ZERO).attemptTimeout(ofMinutes(5))));
        failureOf(timed.submit(voidCall(throwing(new IllegalStateException()))));

        assertThat(bobbin.snapshot().failures().get(0).count()).isEqualTo(3);
    }

    @Test
    void anExceptionThatCannotBePrintedIsListedAllTheSame() throws InterruptedException {
        pool.execute(throwing(new IllegalStateException() {
            @Override
            public String getMessage() {
                throw new NoClassDefFoundError();
            }
        }));
        rig.settle();

        assertThat(bobbin.snapshot().failures().get(0).message()).contains("cannot be printed");
    }

    @Test
    void anExtraRunThatFailsDoesNotEndAnExecutorsJob() {
        ScheduledFuture<?> hourly =
                pool.scheduleAtFixedRate(throwing(new IllegalStateException()), 1, 1, TimeUnit.HOURS);
        bobbin.runJob(job().id());
        until(() -> job().lastFailure() != null);

        assertThat(hourly.isDone()).isFalse();
    }

    @Test
    void boundsTheFailuresAndTheirText() throws InterruptedException {
        RuntimeException endless = new IllegalStateException("x".repeat(5_000));
        endless.initCause(new IOException("root", endless));
        for (int i = 0; i < 150; i++) {
            Route.of(pool, "Type.method" + i, Policy.POOL_DEFAULT).execute(voidCall(throwing(endless)));
        }
        rig.settle();

        List<FailureGroup> groups = bobbin.snapshot().failures();
        assertThat(groups).hasSize(100);
        assertThat(groups.get(0).message()).hasLength(1_000);
        assertThat(groups.get(0).stack().size()).isAtMost(100);
        assertThat(groups.get(0).stack()).contains("Caused by: java.io.IOException: root");
    }

    @Test
    void anExtraRunOfAJobLeavesItsScheduleAlone() throws InterruptedException {
        Hold hold = rig.hold();
        Route.job(pool, "Reports.refresh", ofMinutes(10), ofMinutes(5), () -> {
                    hold.run();
                    throw new IOException();
                })
                .start();
        JobSnapshot before = job();
        assertThat(before.schedule()).isEqualTo("5m after each run");
        assertThat(before.lastRun()).isNull();

        assertThat(bobbin.runJob(before.id())).isTrue();
        assertThat(job().running()).isTrue();
        assertThat(bobbin.runJob(before.id())).isFalse();
        hold.release();
        until(() -> !job().running());

        assertThat(job().lastFailure()).isEqualTo("java.io.IOException");
        assertThat(job().lastRun()).isNotNull();
        assertThat(Duration.between(before.nextRun(), job().nextRun()).abs()).isLessThan(ofMinutes(1));
        assertThat(pool.stats().scheduled()).isEqualTo(1);
    }

    @Test
    void aRunThatFallsDueDuringAnExtraOneFollowsIt() {
        Hold hold = rig.hold();
        Route.job(pool, "Reports.refresh", ofMinutes(10), ofMinutes(10), () -> hold.then(null))
                .start();
        bobbin.runJob(job().id());
        hold.awaitEntered(1);
        bobbin.reconfigure(Map.of("bobbin.method.Reports.refresh.initial-delay", "0"));

        assertThat(pool.stats().active() + pool.stats().queued()).isEqualTo(1);
        hold.release();
        hold.awaitEntered(2);
    }

    @Test
    void aJobThatIsSwitchedOffIsListedAndCanBeRun() {
        AtomicInteger runs = new AtomicInteger();
        Route.job(pool, "Reports.refresh", ofMinutes(10), ofMinutes(5), runs::incrementAndGet)
                .start();
        bobbin.reconfigure(Map.of(job().enabledKey(), "false"));
        assertThat(job().enabled()).isFalse();
        assertThat(job().nextRun()).isNull();

        String id = job().id();
        assertThat(bobbin.runJob(id)).isTrue();
        until(() -> runs.get() == 1);
        rig.close();
        assertThat(bobbin.runJob(id)).isFalse();
    }

    @Test
    void aCronJobsNextRunIsExact() {
        pool.schedule(NOTHING, "0 3 1 1 *", ZoneId.of("UTC"));
        assertThat(job().nextRun().toString()).endsWith("-01-01T03:00:00Z");
    }

    @Test
    void givesItselfAsTextAndAsAMap() {
        Snapshot snapshot = bobbin.snapshot();
        String text = snapshot.toString();
        Map<String, Object> json = snapshot.toMap();

        assertThat(text).contains("Pool p (RUNNING): threads=0");
        assertThat(json).containsAtLeast("taken", snapshot.taken().toString(), "closing", false, "jobs", List.of());
        assertThat(json.get("pools").toString()).contains("timings={count=0, waitedMillis=0.0, ranMillis=0.0}");
    }

    @Test
    void listsJobsScheduledInCodeUntilTheyAreCancelled() {
        ScheduledFuture<?> hourly = pool.scheduleAtFixedRate(NOTHING, 1, 1, TimeUnit.HOURS);
        assertThat(job().schedule()).isEqualTo("every 1h");
        assertThat(job().enabledKey()).isNull();

        hourly.cancel(false);
        assertThat(bobbin.snapshot().jobs()).isEmpty();
    }
}
