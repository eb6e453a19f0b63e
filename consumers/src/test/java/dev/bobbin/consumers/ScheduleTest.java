package dev.bobbin.consumers;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.Scheduled;
import dev.bobbin.pool.Failure;
import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    static class Chores {
        final Semaphore ticks = new Semaphore(0);
        final Semaphore seconds = new Semaphore(0);
        final AtomicInteger daily = new AtomicInteger();
        final CountDownLatch dailyRan = new CountDownLatch(1);

        @Scheduled(fixedDelay = "1ms", pool = "cpu")
        void tick() throws IOException {
            ticks.release();
            throw new IOException();
        }

        @Scheduled(cron = "* * * * * *", zone = "UTC")
        void everySecond() {
            seconds.release();
        }

        @Scheduled(fixedRate = "1d")
        int daily() {
            dailyRan.countDown();
            return daily.incrementAndGet();
        }
    }

    @Test
    void jobsStartOnceGoOnAfterFailuresAndStopOnClose() throws InterruptedException {
        BlockingQueue<Failure> failures = new LinkedBlockingQueue<>();
        Chores chores = new Chores();
        try (Bobbin bobbin = Bobbin.builder().failureHandler(failures::add).build()) {
            try (ScheduleTest_ChoresSchedule schedule = ScheduleTest_ChoresSchedule.create(chores, bobbin)) {
                assertThat(bobbin.pool("io").stats().submitted()).isEqualTo(0);
                schedule.start();
                schedule.start();
                chores.ticks.acquire(3);
                chores.seconds.acquire();
                chores.dailyRan.await();
            }
            assertThat(bobbin.awaitIdle(Duration.ofMinutes(1))).isTrue();
        }

        assertThat(chores.daily.get()).isEqualTo(1);
        assertThat(failures.take().task()).isEqualTo("ScheduleTest.Chores.tick");
    }
}
