package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Defines a pool. A type {@code AppPools} that bears this gets a generated {@code AppPoolsCustomizer}, to pass to {@code
 * Bobbin.Builder.customize}, and with Dagger an {@code AppPoolsModule}, to list in the root component.
 *
 * <p>A setting that you leave out is unset, and takes the value that the {@link #workload} implies. Values are checked
 * at compile time.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
@Repeatable(Pool.List.class)
public @interface Pool {
    /** The name by which {@link Async#pool} and {@link Scheduled#pool} refer to this pool. */
    String name();

    /** What the tasks spend their time on. Left out, it is {@code IO}, except that the pool "cpu" stays {@code CPU}. */
    Workload workload() default Workload.IO;

    /**
     * Whether this replaces, as a whole, a definition of the same name made elsewhere. That is implied for {@code "io"}
     * and {@code "cpu"}.
     */
    boolean override() default false;

    /** The threads kept while idle. Given alone, it raises the derived maximum to fit. */
    int coreThreads() default -1;

    /** The most threads at once. Given alone, it lowers the derived core to fit. */
    int maxThreads() default -1;

    /** A task's waiting time divided by its computing time, from which the maximum is derived. */
    double waitRatio() default -1;

    /** The most tasks that may wait. Zero hands tasks directly to threads; {@code Integer.MAX_VALUE} is unbounded. */
    int queueCapacity() default -1;

    /** The most scheduled tasks that are not yet due. */
    int scheduleCapacity() default -1;

    /** The order in which waiting tasks start. */
    QueueOrder queueOrder() default QueueOrder.FIFO;

    /** When the pool grows beyond its core threads. */
    Growth growth() default Growth.EAGER;

    /** What happens to a call when the pool is full, unless the call has a policy of its own. */
    Policy policy() default Policy.POOL_DEFAULT;

    /** How long a caller waits for room under {@link Policy#BLOCK}, such as {@code "5s"}. */
    String blockTimeout() default "";

    /** How long an idle thread beyond the core stays, such as {@code "30s"}. */
    String keepAlive() default "";

    /** Whether idle core threads also leave after the keep-alive. */
    boolean coreThreadsTimeOut() default false;

    /** Whether the core threads start with the pool rather than on demand. */
    boolean prestart() default false;

    /** Whether a failure also shows the stack of the thread that made the call. That costs a stack trace per call. */
    boolean traceCallers() default false;

    /** The number of waiting tasks at which an alarm is raised. Zero turns it off. */
    int queueAlarm() default -1;

    /** How long a task may run before an alarm is raised, such as {@code "30s"}. {@code "0"} turns it off. */
    String slowTaskAlarm() default "";

    /** How long tasks may wait with none starting or ending before an alarm is raised. {@code "0"} turns it off. */
    String stallAlarm() default "";

    /** Holds the definitions of a type that bears several. The compiler writes it for you. */
    @Retention(RetentionPolicy.CLASS)
    @Target(ElementType.TYPE)
    @interface List {
        /** The definitions. */
        Pool[] value();
    }
}
