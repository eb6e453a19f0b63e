package dev.bobbin.scoreboard.workload;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.scoreboard.competitor.Competitor;
import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.TimerTask;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Arms a few timers and cancels them, as timeouts that never strike are, while 100,000 others are pending. */
@State(Scope.Benchmark)
public class Timers {
    private static final int PENDING = 100_000;

    private final Sizes sizes = new Sizes();
    private final AtomicInteger fired = new AtomicInteger();
    private Clock<?> clock;
    private AutoCloseable owner;

    @Setup
    public void start(Trial trial) throws Exception {
        if (trial.competitor.equals("netty")) {
            // A tick takes in 100,000 timers at most. At the default 100 ms, most of the work would be left undone.
            HashedWheelTimer wheel = new HashedWheelTimer(5, MILLISECONDS, 4_096);
            TimerTask task = timeout -> fired.incrementAndGet();
            clock = new Wheel(wheel, task);
            owner = wheel::stop;
        } else {
            Competitor competitor = Competitor.start(trial.competitor, trial.threads, Throwable::printStackTrace);
            clock = new Pool((ScheduledExecutorService) competitor.service(), fired::incrementAndGet);
            owner = () -> {
                competitor.service().shutdownNow();
                competitor.owner().close();
            };
        }
        for (int i = 0; i < PENDING; i++) {
            clock.arm(delayMillis());
        }
    }

    @TearDown
    public void stop() throws Exception {
        owner.close();
        Check.equal(0, fired.get(), "Timers fired");
    }

    @Benchmark
    public void run(Tasks done) {
        int size = sizes.between(1, 64);
        armAndCancel(clock, size);
        done.tasks += size;
    }

    private <T> void armAndCancel(Clock<T> clock, int size) {
        List<T> timers = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            timers.add(clock.arm(delayMillis()));
        }
        int cancelled = 0;
        for (T timer : timers) {
            cancelled += clock.cancel(timer) ? 1 : 0;
        }
        Check.equal(size, cancelled, "Timers cancelled");
    }

    private long delayMillis() {
        return sizes.between(600_000, 3_600_000);
    }

    private interface Clock<T> {
        T arm(long delayMillis);

        boolean cancel(T timer);
    }

    private record Pool(ScheduledExecutorService pool, Runnable task) implements Clock<Future<?>> {
        @Override
        public Future<?> arm(long delayMillis) {
            return pool.schedule(task, delayMillis, MILLISECONDS);
        }

        @Override
        public boolean cancel(Future<?> timer) {
            return timer.cancel(false);
        }
    }

    private record Wheel(HashedWheelTimer wheel, TimerTask task) implements Clock<Timeout> {
        @Override
        public Timeout arm(long delayMillis) {
            return wheel.newTimeout(task, delayMillis, MILLISECONDS);
        }

        @Override
        public boolean cancel(Timeout timer) {
            return timer.cancel();
        }
    }
}
