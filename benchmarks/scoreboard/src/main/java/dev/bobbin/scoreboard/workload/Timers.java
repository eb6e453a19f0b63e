package dev.bobbin.scoreboard.workload;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Heap;
import dev.bobbin.scoreboard.harness.Readings;
import dev.bobbin.scoreboard.harness.Sizes;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.TimerTask;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Timers that are cancelled before they are due, as most timeouts are, with 100,000 pending. */
@State(Scope.Benchmark)
public class Timers {
    private static final int PENDING = 100_000;

    /** Time for a timer's own thread to take in what was armed or cancelled. */
    private static final long SETTLE_MILLIS = 200;

    /** Off for the benchmark that arms them itself. */
    @Param("true")
    public boolean filled;

    private final Sizes sizes = new Sizes();
    private final AtomicInteger fired = new AtomicInteger();
    private Pending<?> pending;
    private AutoCloseable owner;

    @Setup
    public void start(Trial trial) throws Exception {
        Clock<?> clock;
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
        pending = new Pending<>(clock);
        if (filled) {
            pending.fill();
        }
    }

    @TearDown
    public void stop() throws Exception {
        owner.close();
        Check.equal(0, fired.get(), "Timers fired");
    }

    /** Arms a few timers, and cancels those. */
    @Benchmark
    public void brief(Tasks done) {
        int size = sizes.between(1, 64);
        pending.armAndCancel(size);
        done.tasks += size;
    }

    /** Cancels the oldest timer for each that it arms. */
    @Benchmark
    public void lasting(Tasks done) {
        int size = sizes.between(1, 64);
        pending.replaceOldest(size);
        done.tasks += size;
    }

    /** Reads the heap that each pending timer holds, with its share of the timer's own tables. */
    @Benchmark
    public void held(Readings readings) throws InterruptedException {
        long empty = Heap.liveBytes();
        pending.fill();
        Thread.sleep(SETTLE_MILLIS);
        readings.add(0, (double) (Heap.liveBytes() - empty) / PENDING);
        pending.cancelAll();
    }

    private long delayMillis() {
        return sizes.between(600_000, 3_600_000);
    }

    private final class Pending<T> {
        private final Clock<T> clock;
        private final List<T> ring = new ArrayList<>(PENDING);
        private int oldest;

        Pending(Clock<T> clock) {
            this.clock = clock;
        }

        void fill() {
            for (int i = 0; i < PENDING; i++) {
                ring.add(clock.arm(delayMillis()));
            }
        }

        void armAndCancel(int size) {
            List<T> timers = new ArrayList<>(size);
            for (int i = 0; i < size; i++) {
                timers.add(clock.arm(delayMillis()));
            }
            cancel(timers);
        }

        void replaceOldest(int size) {
            int cancelled = 0;
            for (int i = 0; i < size; i++) {
                cancelled += clock.cancel(ring.set(oldest, clock.arm(delayMillis()))) ? 1 : 0;
                oldest = (oldest + 1) % PENDING;
            }
            Check.equal(size, cancelled, "Timers cancelled");
        }

        void cancelAll() {
            cancel(ring);
            ring.clear();
        }

        private void cancel(List<T> timers) {
            int cancelled = 0;
            for (T timer : timers) {
                cancelled += clock.cancel(timer) ? 1 : 0;
            }
            Check.equal(timers.size(), cancelled, "Timers cancelled");
        }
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
