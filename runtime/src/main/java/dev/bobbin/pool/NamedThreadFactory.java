package dev.bobbin.pool;

import static java.util.Objects.requireNonNull;

import java.lang.Thread.UncaughtExceptionHandler;
import java.security.PrivilegedAction;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Makes threads named {@code <prefix>-1}, {@code <prefix>-2} and so on, which take nothing from the thread that happens
 * to ask for them: no inheritable thread-local, class loader, thread group, priority or daemon flag. Their context class
 * loader is that of the thread that created the factory.
 *
 * <p>By default they are daemons of normal priority, because Bobbin itself keeps the JVM up while it has work. Each
 * setter returns a new factory.
 */
public final class NamedThreadFactory implements ThreadFactory {
    private final String prefix;
    private final boolean daemon;
    private final int priority;
    private final @Nullable UncaughtExceptionHandler handler;
    private final @Nullable ClassLoader classLoader;
    private final AtomicLong made = new AtomicLong();

    /**
     * Creates a factory of daemon threads.
     *
     * @throws IllegalArgumentException if {@code prefix} is blank
     */
    public NamedThreadFactory(String prefix) {
        this(prefix, true, Thread.NORM_PRIORITY, null, Thread.currentThread().getContextClassLoader());
    }

    private NamedThreadFactory(
            String prefix,
            boolean daemon,
            int priority,
            @Nullable UncaughtExceptionHandler handler,
            @Nullable ClassLoader classLoader) {
        if (prefix.isBlank()) {
            throw new IllegalArgumentException("The thread name prefix is blank. Give it at least one character.");
        }
        if (priority < Thread.MIN_PRIORITY || priority > Thread.MAX_PRIORITY) {
            throw new IllegalArgumentException("The thread priority is " + priority + ". Use 1 to 10.");
        }
        this.prefix = prefix;
        this.daemon = daemon;
        this.priority = priority;
        this.handler = handler;
        this.classLoader = classLoader;
    }

    /** Sets the start of the threads' names. */
    public NamedThreadFactory prefix(String prefix) {
        return new NamedThreadFactory(prefix, daemon, priority, handler, classLoader);
    }

    /** Sets whether threads are daemons. Idle threads that are not keep the JVM up until their pool is closed. */
    public NamedThreadFactory daemon(boolean daemon) {
        return new NamedThreadFactory(prefix, daemon, priority, handler, classLoader);
    }

    /** Sets the threads' priority, from 1 to 10. */
    public NamedThreadFactory priority(int priority) {
        return new NamedThreadFactory(prefix, daemon, priority, handler, classLoader);
    }

    /** Sets the threads' handler, which hears of a task's failure when there is no {@link FailureHandler}. */
    public NamedThreadFactory uncaughtExceptionHandler(UncaughtExceptionHandler handler) {
        return new NamedThreadFactory(prefix, daemon, priority, requireNonNull(handler, "handler"), classLoader);
    }

    // Before Java 24 a thread keeps the protection domains, and so the class loaders, of the stack that made it. Only
    // the deprecated doPrivileged cuts that stack short.
    @SuppressWarnings("removal")
    @Override
    public Thread newThread(Runnable task) {
        Order order = new Order(requireNonNull(task, "task"));
        return Runtime.version().feature() < 24 ? java.security.AccessController.doPrivileged(order) : order.run();
    }

    private final class Order implements PrivilegedAction<Thread> {
        private final Runnable task;

        Order(Runnable task) {
            this.task = task;
        }

        @SuppressWarnings("ThreadPriorityCheck") // Left alone, the priority would be the caller's.
        @Override
        public Thread run() {
            Thread thread = new Thread(rootGroup(), task, prefix + "-" + made.incrementAndGet(), 0, false);
            thread.setDaemon(daemon);
            thread.setPriority(priority);
            thread.setContextClassLoader(classLoader);
            thread.setUncaughtExceptionHandler(handler);
            return thread;
        }
    }

    /** Any other group could cap the priority, or be destroyed while the pool has no thread in it. */
    private static ThreadGroup rootGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }
}
