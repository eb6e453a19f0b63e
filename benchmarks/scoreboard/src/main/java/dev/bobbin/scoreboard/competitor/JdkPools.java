package dev.bobbin.scoreboard.competitor;

import static java.util.concurrent.CompletableFuture.supplyAsync;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;

/** The JDK's executors, and the nearest that they come to each of Bobbin's features. */
final class JdkPools {
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    private JdkPools() {}

    static Competitor start(String variant, int threads) {
        return switch (variant) {
            case "linked" -> Competitor.of(linked(threads));
            case "array" -> Competitor.of(fixed(threads, new ArrayBlockingQueue<>(Competitor.CAPACITY)));
            case "unbounded" -> Competitor.of(Executors.newFixedThreadPool(threads));
            case "N+1" -> Competitor.of(linked(PROCESSORS + 1));
            case "2N+1" -> Competitor.of(linked(2 * PROCESSORS + 1));
            case "scheduled" -> {
                ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(threads);
                pool.setRemoveOnCancelPolicy(true);
                yield Competitor.of(pool);
            }
            case "cached" ->
                Competitor.of(new ThreadPoolExecutor(
                        0, threads, 60, SECONDS, new SynchronousQueue<>(), new ThreadPoolExecutor.CallerRunsPolicy()));
            case "timeout" -> {
                ExecutorService pool = linked(threads);
                yield Competitor.of(
                        pool, n -> supplyAsync(() -> Work.answer(n), pool).orTimeout(30, SECONDS));
            }
            case "context" -> {
                ExecutorService pool = linked(threads);
                yield Competitor.of(pool, Caller.on(RequestId.carriedOver(pool)));
            }
            case "tracing" -> {
                ExecutorService pool = linked(threads);
                yield Competitor.of(pool, n -> traced(n, pool));
            }
            case "listener" -> Observers.hookedJdkPool(threads);
            case "metrics" -> Observers.meteredJdkPool(threads);
            case "priority" -> priority(threads);
            default -> {
                ThreadPoolExecutor pool = linked(threads);
                pool.setRejectedExecutionHandler(policy(variant));
                yield Competitor.of(pool);
            }
        };
    }

    static Competitor forkJoin(int threads, boolean fifo) {
        return Competitor.of(new ForkJoinPool(threads, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, fifo));
    }

    static Competitor virtual() throws ReflectiveOperationException {
        return Competitor.of((ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null));
    }

    static ThreadPoolExecutor linked(int threads) {
        return fixed(threads, new LinkedBlockingQueue<>(Competitor.CAPACITY));
    }

    private static ThreadPoolExecutor fixed(int threads, BlockingQueue<Runnable> queue) {
        return new ThreadPoolExecutor(threads, threads, 60, SECONDS, queue);
    }

    private static RejectedExecutionHandler policy(String name) {
        return switch (name) {
            case "abort" -> new ThreadPoolExecutor.AbortPolicy();
            case "caller-runs" -> new ThreadPoolExecutor.CallerRunsPolicy();
            case "discard" -> new ThreadPoolExecutor.DiscardPolicy();
            case "discard-oldest" -> new ThreadPoolExecutor.DiscardOldestPolicy();
            case "new-thread" -> (task, pool) -> new Thread(task).start();
            case "block" -> JdkPools::waitForRoom;
            default -> throw new IllegalArgumentException("No JDK pool is called " + name);
        };
    }

    private static void waitForRoom(Runnable task, ThreadPoolExecutor pool) {
        try {
            pool.getQueue().put(task);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RejectedExecutionException(e);
        }
    }

    private static CompletableFuture<Integer> traced(int n, Executor pool) {
        Exception caller = new Exception("Called from here");
        return supplyAsync(
                () -> {
                    try {
                        return Work.answer(n);
                    } catch (RuntimeException e) {
                        e.addSuppressed(caller);
                        throw e;
                    }
                },
                pool);
    }

    private static Competitor priority(int threads) {
        ExecutorService pool = fixed(threads, new PriorityBlockingQueue<>());
        AtomicLong arrivals = new AtomicLong();
        Executor urgent = task -> pool.execute(new Ranked(task, 1, arrivals.getAndIncrement()));
        Executor idle = task -> pool.execute(new Ranked(task, -1, arrivals.getAndIncrement()));
        return Competitor.of(pool, n -> supplyAsync(() -> Work.answer(n), (n & 1) == 0 ? urgent : idle));
    }

    /** Higher priorities first and ties in order of arrival, as in Bobbin. */
    private record Ranked(Runnable task, int priority, long arrival) implements Runnable, Comparable<Ranked> {
        @Override
        public void run() {
            task.run();
        }

        @Override
        public int compareTo(Ranked other) {
            return priority == other.priority
                    ? Long.compare(arrival, other.arrival)
                    : Integer.compare(other.priority, priority);
        }
    }
}
