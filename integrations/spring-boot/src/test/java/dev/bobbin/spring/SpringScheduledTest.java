package dev.bobbin.spring;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.spring.SpringAsyncTest.Reported;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Spring's own {@code @Scheduled}, and its {@code TaskScheduler}. */
class SpringScheduledTest extends Applications {
    static class Ticks {
        final BlockingQueue<String> threads = new LinkedBlockingQueue<>();

        @Scheduled(fixedDelay = 5, scheduler = "${scheduler:}")
        void tick() {
            threads.add(thread());
        }
    }

    static class Failing {
        @Scheduled(fixedRate = 5)
        void tick() {
            throw new IllegalStateException("broken");
        }
    }

    @Test
    void aJobRunsOnIoOrOnThePoolThatItNames() throws Exception {
        start(Ticks.class);
        assertThat(next(bean(Ticks.class).threads)).startsWith("bobbin-io-");

        start(Ticks.class, "scheduler=cpu", "spring.main.lazy-initialization=true");
        assertThat(next(bean(Ticks.class).threads)).startsWith("bobbin-cpu-");

        assertThat(failureToStart(Ticks.class, "scheduler=cpus")).contains("Did you mean \"cpu\"");
    }

    @Test
    void springsSchedulingPropertiesGiveJobsAPoolOfTheirOwn() throws Exception {
        start(Ticks.class, "spring.task.scheduling.pool.size=1", "spring.task.scheduling.thread-name-prefix=job-");

        assertThat(next(bean(Ticks.class).threads)).isEqualTo("job-1");
        assertThat(spec("scheduling").maxThreads()).isEqualTo(1);
    }

    static class OwnScheduler {
        @Bean
        ThreadPoolTaskScheduler own() {
            return new ThreadPoolTaskScheduler();
        }
    }

    @Test
    void aSchedulerOfTheApplicationIsLeftAlone() throws Exception {
        start(Ticks.class, OwnScheduler.class);

        assertThat(next(bean(Ticks.class).threads)).startsWith("own-");
    }

    @Test
    void aFailureIsReportedUnderTheMethodsNameAndTheJobGoesOn() throws Exception {
        start(Failing.class, Reported.class);

        for (int i = 0; i < 2; i++) {
            assertThat(next(bean(Reported.class).failures).task()).isEqualTo("SpringScheduledTest.Failing.tick");
        }
    }

    @Test
    void aTriggerIsAskedAfterEachRunUntilItHasNoMore() throws Exception {
        start();
        AtomicInteger runs = new AtomicInteger();
        List<Boolean> hadRun = new CopyOnWriteArrayList<>();

        ScheduledFuture<?> job = bean(TaskScheduler.class).schedule(runs::incrementAndGet, history -> {
            hadRun.add(history.lastCompletion() != null);
            return runs.get() < 3 ? Instant.now() : null;
        });

        assertThat(job.get()).isNull();
        assertThat(job.isCancelled()).isFalse();
        assertThat(hadRun).containsExactly(false, true, true, true).inOrder();
        assertThat(bean(TaskScheduler.class).schedule(() -> {}, history -> null))
                .isNull();
    }

    @Test
    void aSingleRunTellsHowItEndedAndIsReportedAtOnce() throws Exception {
        start(Reported.class);
        RuntimeException cause = new IllegalStateException();

        ScheduledFuture<?> run = bean(TaskScheduler.class)
                .schedule(
                        () -> {
                            throw cause;
                        },
                        Instant.EPOCH);

        assertThat(next(bean(Reported.class).failures).cause()).isSameInstanceAs(cause);
        assertThat(assertThrows(ExecutionException.class, run::get))
                .hasCauseThat()
                .isSameInstanceAs(cause);
    }

    @Test
    void aSingleRunThatIsDueSurvivesClosingAndItsFailureIsReportedOnce() {
        start(Reported.class);
        Reported reported = bean(Reported.class);
        bobbin().pool("io").pause();
        bean(TaskScheduler.class)
                .schedule(
                        () -> {
                            throw new IllegalStateException();
                        },
                        Instant.EPOCH);

        context.close();

        assertThat(reported.failures).hasSize(1);
    }

    @Test
    void aRunThatIsNotDueCanBeCancelled() {
        start();
        ScheduledFuture<?> run =
                bean(TaskScheduler.class).schedule(() -> {}, Instant.now().plusSeconds(5400));

        assertThat(run.getDelay(TimeUnit.HOURS)).isEqualTo(1);
        assertThat(run.cancel(false)).isTrue();
        assertThat(run.isCancelled()).isTrue();
        assertThrows(CancellationException.class, run::get);
    }

    @Test
    void jobsDoNotShareAPoolThatWasSizedForSpringsExecutor() throws Exception {
        start(Ticks.class, "spring.task.execution.pool.core-size=1");

        assertThat(next(bean(Ticks.class).threads)).startsWith("bobbin-scheduling-");
    }
}
