package dev.bobbin.stress.property;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The conditions of one {@link Trial}. The seed fixes them and each thread's steps, but not how the threads interleave.
 *
 * @param flakyThreads whether the thread factory often fails
 * @param hooks whether there are a propagator and a listener; they and the failure handler then often throw
 * @param handler whether a rejection handler sometimes overrules the policy
 * @param endsEarly whether the ending races with the submitters, or follows them
 */
record Scenario(
        long seed,
        QueueOrder order,
        Policy policy,
        boolean virtual,
        boolean flakyThreads,
        boolean hooks,
        boolean handler,
        Ending ending,
        boolean endsEarly) {

    enum Ending {
        SHUTDOWN,
        SHUTDOWN_NOW,
        CLOSE_POOL,
        CLOSE_BOBBIN
    }

    static Scenario of(long seed, QueueOrder order, Policy policy) {
        SplittableRandom random = new SplittableRandom(seed ^ (order + " " + policy).hashCode());
        return new Scenario(
                seed,
                order,
                policy,
                random.nextInt(6) == 0
                        && order != QueueOrder.WORK_STEALING
                        && Runtime.version().feature() >= 21,
                random.nextInt(4) == 0,
                random.nextInt(3) == 0,
                random.nextInt(4) == 0,
                pick(random, List.of(Ending.values())),
                random.nextBoolean());
    }

    static <T> T pick(SplittableRandom random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns the spec with new sizes, small enough that the pool is often full and often empty. */
    static PoolSpec resized(PoolSpec spec, SplittableRandom random) {
        int max = 1 + random.nextInt(4);
        int capacity = pick(random, List.of(0, 1, 4, 16, 64, Integer.MAX_VALUE));
        return spec.growth(Growth.EAGER)
                .threads(random.nextInt(max + 1), max)
                .queueCapacity(capacity)
                .growth(capacity < Integer.MAX_VALUE && random.nextInt(3) == 0 ? Growth.QUEUE_FIRST : Growth.EAGER)
                .keepAlive(pick(random, List.of(Duration.ZERO, Duration.ofNanos(100_000), Duration.ofHours(1))))
                .coreThreadsTimeOut(random.nextBoolean())
                .prestart(random.nextInt(4) == 0);
    }

    /** Returns whether the pool may stop tasks that nobody has cancelled. */
    boolean stopsTasks() {
        return ending == Ending.SHUTDOWN_NOW;
    }
}
