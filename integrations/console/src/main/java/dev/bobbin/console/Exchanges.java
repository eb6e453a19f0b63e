package dev.bobbin.console;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Runs the HTTP server's exchanges so that slow clients can neither keep a thread nor lock others out.
 *
 * <p>The JDK's server has timeouts only for the whole JVM. But it reads a request, from the first byte, and writes the
 * answer on its executor's thread, through a blocking channel that an interrupt closes. So an exchange is cut off by
 * interrupting it: when its time is up, or when all the room is taken and another arrives. Room is made at the cost of the
 * oldest exchange that has not shown the token. A prompt request is read long before it has become the oldest.
 *
 * <p>These threads only use their socket and wait for {@link Workers}, so an interrupt ends them at once and harms nothing.
 * All state is guarded by this object's monitor.
 */
final class Exchanges implements Executor, AutoCloseable {
    static final int MAX_OPEN = 64;

    private static final ThreadLocal<Exchange> CURRENT = new ThreadLocal<>();

    private final long limitNanos;
    private final ExecutorService threads;
    private final ScheduledThreadPoolExecutor timer;

    /** The oldest first. */
    private final Set<Exchange> open = new LinkedHashSet<>();

    Exchanges(ThreadFactory factory, Duration timeLimit) {
        limitNanos = timeLimit.toNanos();
        threads = Executors.newCachedThreadPool(factory);
        timer = new ScheduledThreadPoolExecutor(1, factory);
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(60, SECONDS);
        timer.allowCoreThreadTimeOut(true);
    }

    /** Called by the server's one dispatcher, which closes the connection if this throws. */
    @Override
    public synchronized void execute(Runnable work) {
        makeRoom();
        Exchange exchange = new Exchange(work);
        // It cannot begin before this method lets go of the monitor.
        threads.execute(exchange);
        open.add(exchange);
        exchange.restartClock();
    }

    /** Notes that this thread's request is complete and has the token. Its clock stops, as the work has a limit of its own. */
    synchronized void trustCurrent() {
        Exchange exchange = requireNonNull(CURRENT.get());
        exchange.trusted = true;
        exchange.stopClock();
    }

    /** Gives this thread's client the whole time limit to read its answer. */
    synchronized void restartClockOfCurrent() {
        requireNonNull(CURRENT.get()).restartClock();
    }

    @Override
    public synchronized void close() {
        open.forEach(Exchange::cutOff);
        threads.shutdown();
        timer.shutdownNow();
    }

    /** Waiting for the one that is cut off keeps the number of threads down, however fast connections come. */
    private void makeRoom() {
        while (open.size() >= MAX_OPEN) {
            open.stream().min(comparing(exchange -> exchange.trusted)).ifPresent(Exchange::cutOff);
            try {
                wait();
            } catch (InterruptedException e) {
                throw new RejectedExecutionException(e);
            }
        }
    }

    private final class Exchange implements Runnable {
        private final Runnable work;
        private @Nullable Thread thread;
        private @Nullable Future<?> deadline;
        private boolean trusted;
        private boolean isCutOff;

        Exchange(Runnable work) {
            this.work = work;
        }

        @Override
        public void run() {
            synchronized (Exchanges.this) {
                thread = Thread.currentThread();
                if (isCutOff) {
                    // It has to run all the same, since nothing else would close its connection.
                    thread.interrupt();
                }
            }
            try {
                CURRENT.set(this);
                work.run();
            } finally {
                CURRENT.remove();
                synchronized (Exchanges.this) {
                    thread = null;
                    stopClock();
                    open.remove(this);
                    Exchanges.this.notifyAll();
                }
            }
        }

        void cutOff() {
            synchronized (Exchanges.this) {
                isCutOff = true;
                if (thread != null) {
                    thread.interrupt();
                }
            }
        }

        void restartClock() {
            stopClock();
            deadline = timer.schedule(this::cutOff, limitNanos, NANOSECONDS);
        }

        void stopClock() {
            if (deadline != null) {
                deadline.cancel(false);
            }
        }
    }
}
