package dev.bobbin.scoreboard.workload;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Sizes;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RecursiveTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Fibonacci's lopsided tree, of 2,000 to 8,400 nodes, grown from inside the pool. */
@State(Scope.Benchmark)
public class Recursion {
    private static final int[] FIBONACCI = {
        0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987, 1597, 2584, 4181
    };

    private final Sizes sizes = new Sizes();

    /**
     * Each node starts one child as a future and computes the other. Bobbin joins the future. A {@code ForkJoinPool}
     * answers that with spare threads, so it composes the futures instead, or uses its own kind of task.
     */
    @Benchmark
    public void futures(Trial trial, Stage stage, Tasks done) {
        int n = sizes.between(15, 18);
        ExecutorService pool = stage.competitor.service();
        int result = switch (trial.competitor) {
            case "forkjoin:composing" -> forkAndCompose(pool, n).join();
            case "forkjoin:recursive-task" -> ((ForkJoinPool) pool).invoke(new Forking(n));
            default -> fork((ThreadPool) pool, n).join();
        };
        Check.equal(FIBONACCI[n], result, "Fibonacci number");
        done.tasks += FIBONACCI[n + 1];
    }

    /** Each node hands both children to {@code execute}, and the later child carries their sum upwards. */
    @Benchmark
    public void execute(Stage stage, Tasks done) {
        int n = sizes.between(15, 18);
        CompletableFuture<Integer> result = new CompletableFuture<>();
        Executor pool = stage.competitor.executor();
        pool.execute(new Node(pool, null, n, result));
        Check.equal(FIBONACCI[n], result.join(), "Fibonacci number");
        done.tasks += 2L * FIBONACCI[n + 1] - 1;
    }

    private static CompletableFuture<Integer> fork(ThreadPool pool, int n) {
        return pool.submit(() -> compute(pool, n));
    }

    private static int compute(ThreadPool pool, int n) {
        if (n < 2) {
            return n;
        }
        CompletableFuture<Integer> larger = fork(pool, n - 1);
        return compute(pool, n - 2) + larger.join();
    }

    private static CompletableFuture<Integer> forkAndCompose(Executor pool, int n) {
        return CompletableFuture.completedFuture(n).thenComposeAsync(same -> compose(pool, n), pool);
    }

    private static CompletableFuture<Integer> compose(Executor pool, int n) {
        return n < 2
                ? CompletableFuture.completedFuture(n)
                : forkAndCompose(pool, n - 1).thenCombine(compose(pool, n - 2), Integer::sum);
    }

    private static final class Forking extends RecursiveTask<Integer> {
        private static final long serialVersionUID = 1;

        private final int size;

        Forking(int size) {
            this.size = size;
        }

        @Override
        protected Integer compute() {
            return compute(size);
        }

        private static int compute(int n) {
            if (n < 2) {
                return n;
            }
            ForkJoinTask<Integer> larger = new Forking(n - 1).fork();
            return compute(n - 2) + larger.join();
        }
    }

    /** Holds -1 until the first of its children leaves a sum in it. */
    @SuppressWarnings("serial") // An AtomicInteger only to save an object a node; never serialized.
    private static final class Node extends AtomicInteger implements Runnable {
        private final Executor pool;
        private final @Nullable Node parent;
        private final int n;
        private final CompletableFuture<Integer> result;

        Node(Executor pool, @Nullable Node parent, int n, CompletableFuture<Integer> result) {
            this.pool = pool;
            this.parent = parent;
            this.n = n;
            this.result = result;
            setPlain(-1);
        }

        @Override
        public void run() {
            if (n >= 2) {
                pool.execute(new Node(pool, this, n - 1, result));
                pool.execute(new Node(pool, this, n - 2, result));
                return;
            }
            int sum = n;
            for (Node above = parent; above != null; above = above.parent) {
                int sibling = above.getAndSet(sum);
                if (sibling < 0) {
                    return;
                }
                sum += sibling;
            }
            result.complete(sum);
        }
    }
}
