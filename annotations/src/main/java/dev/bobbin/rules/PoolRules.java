package dev.bobbin.rules;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;

/**
 * What a pool's name and values may be, for {@code PoolSpec} and {@code @Pool} alike.
 *
 * <p>Each method is one rule, takes the pool's name for its message, and throws {@link IllegalArgumentException} if the
 * rule is broken. The processor applies a rule only when the annotation gives every value that the rule takes, which
 * leaves whatever depends on the number of processors to run time.
 */
public final class PoolRules {
    private PoolRules() {}

    /** A name is any one line of text that is not blank, has no space around it, and is no built-in one in capitals. */
    public static String name(String name) {
        Objects.requireNonNull(name, "name");
        if (name.isBlank()) {
            throw badName(name, "is blank. Give the pool a name, such as \"io\" or \"db-read\".");
        }
        if (!name.strip().equals(name)) {
            throw badName(name, "has space around it. Write " + Spelling.quote(name.strip()) + ".");
        }
        String lower = name.toLowerCase(Locale.ROOT);
        if (!lower.equals(name) && (lower.equals("io") || lower.equals("cpu"))) {
            throw badName(name, "would be a second pool beside the built-in one. Write \"" + lower + "\".");
        }
        for (int i = 0; i < name.length(); i++) {
            if (Character.isISOControl(name.charAt(i))) {
                throw badName(name, "holds a control character, which would garble thread names and logs. Remove it.");
            }
        }
        return name;
    }

    /** Zero or more. */
    public static int coreThreads(String pool, int threads) {
        return atLeast(0, pool, "coreThreads", threads, "");
    }

    /** One or more. */
    public static int maxThreads(String pool, int threads) {
        return atLeast(1, pool, "maxThreads", threads, "");
    }

    /** Both are valid, and the core is no higher than the maximum. */
    public static void threads(String pool, int core, int max) {
        maxThreads(pool, max);
        coreThreads(pool, core);
        if (core > max) {
            throw broken(pool, "coreThreads is " + core + ", but must be no more than maxThreads, which is " + max);
        }
    }

    /** A finite number, zero or more. */
    public static double waitRatio(String pool, double ratio) {
        if (!Double.isFinite(ratio) || ratio < 0) {
            throw broken(
                    pool,
                    "waitRatio is " + ratio + ", but must be a finite number, 0 or more"
                            + " (a task's waiting time divided by its computing time)");
        }
        return ratio;
    }

    /** One definition sets the maximum in one way: directly or by a wait ratio. */
    public static void oneMaximum(String pool, boolean givesMaxThreads, boolean givesWaitRatio) {
        if (givesMaxThreads && givesWaitRatio) {
            throw broken(pool, "maxThreads and waitRatio both set the maximum number of threads. Give only one");
        }
    }

    /** Zero or more. */
    public static int queueCapacity(String pool, int tasks) {
        return atLeast(0, pool, "queueCapacity", tasks, " (0 hands off directly; Integer.MAX_VALUE is unbounded)");
    }

    /** One or more. */
    public static int scheduleCapacity(String pool, int tasks) {
        return atLeast(1, pool, "scheduleCapacity", tasks, "");
    }

    /** Zero or more. */
    public static int queueAlarm(String pool, int tasks) {
        return atLeast(0, pool, "queueAlarm", tasks, " (0 turns the alarm off)");
    }

    /** Every duration of a pool is zero or more. */
    public static Duration duration(String pool, String setting, Duration value) {
        if (Objects.requireNonNull(value, setting).isNegative()) {
            throw broken(pool, setting + " is " + Durations.format(value) + ", but must be zero or more");
        }
        return value;
    }

    /** A pool's own policy is a real one. */
    public static Policy policy(String pool, Policy policy) {
        if (Objects.requireNonNull(policy, "policy") == Policy.POOL_DEFAULT) {
            throw broken(
                    pool,
                    "policy is POOL_DEFAULT, which only a call can ask for. A pool takes ABORT, CALLER_RUNS, BLOCK,"
                            + " DISCARD, DISCARD_OLDEST or NEW_THREAD");
        }
        return policy;
    }

    /** Work stealing needs workers that outlive a task. */
    public static QueueOrder queueOrder(String pool, Workload workload, QueueOrder order) {
        if (Objects.requireNonNull(order, "queueOrder") == QueueOrder.WORK_STEALING && workload == Workload.VIRTUAL) {
            throw broken(
                    pool,
                    "queueOrder is WORK_STEALING, but a VIRTUAL pool starts a fresh thread for each task, so it has no"
                            + " workers to steal from. Use FIFO or PRIORITY");
        }
        return order;
    }

    /** The maximum can be reached. A pool with work always has one thread, even if its core is zero. */
    public static void growth(String pool, Growth growth, int queueCapacity, int core, int max) {
        if (growth == Growth.QUEUE_FIRST && queueCapacity == Integer.MAX_VALUE && max > Math.max(core, 1)) {
            throw broken(
                    pool,
                    "growth is QUEUE_FIRST, which adds threads only when the queue is full, but the queue is unbounded,"
                            + " so the pool would never grow from coreThreads " + core + " to maxThreads " + max
                            + ". Use EAGER, bound the queueCapacity, or make the two sizes equal");
        }
    }

    private static int atLeast(int least, String pool, String setting, int value, String note) {
        if (value < least) {
            throw broken(pool, setting + " is " + value + ", but must be " + least + " or more" + note);
        }
        return value;
    }

    private static IllegalArgumentException badName(String name, String problem) {
        return new IllegalArgumentException("The pool name " + Spelling.quote(name) + " " + problem);
    }

    private static IllegalArgumentException broken(String pool, String problem) {
        return new IllegalArgumentException("Pool " + Spelling.quote(pool) + ": " + problem + ".");
    }
}
