package dev.bobbin.runtime.failure;

import dev.bobbin.pool.Failure;
import dev.bobbin.pool.FailureHandler;
import java.lang.Thread.UncaughtExceptionHandler;
import org.jspecify.annotations.Nullable;

/**
 * Takes a failure to the first of: the pool's handler, the Bobbin's, an uncaught-exception handler, the log.
 *
 * <p>A handler may call facades, whose failures would come back to it for ever. So a thread is marked while it is in a
 * handler, the mark passes to the tasks that it submits, and failures under the mark go straight to the log.
 */
public final class FailureRouter {
    /** A JDK type, so that a thread that outlives Bobbin does not pin its class loader. */
    private static final ThreadLocal<boolean[]> MARKS = new ThreadLocal<>();

    private final @Nullable FailureHandler handler;
    private final Log log;

    /** Spares submitters the thread-local until there is a mark. Plain: only a thread's own write matters to it. */
    private boolean everMarked;

    public FailureRouter(@Nullable FailureHandler handler, Log log) {
        this.handler = handler;
        this.log = log;
    }

    /** Returns whether the calling thread is working for a handler. */
    public boolean isMarked() {
        if (!everMarked) {
            return false;
        }
        boolean[] mark = MARKS.get();
        return mark != null && mark[0];
    }

    /** Marks or unmarks the calling thread. Returns what it was. */
    public boolean mark(boolean marked) {
        boolean[] mark = ownMark();
        boolean was = mark[0];
        mark[0] = marked;
        return was;
    }

    /** Reports a failure, once. Never throws. */
    public void report(@Nullable FailureHandler poolHandler, String pool, String task, Throwable cause) {
        boolean[] mark = ownMark();
        if (mark[0]) {
            log.failure(pool, task, cause);
            return;
        }
        mark[0] = true;
        try {
            deliver(poolHandler != null ? poolHandler : handler, pool, task, cause);
        } catch (Throwable handlerFailure) {
            log.failure(pool, task, cause);
            log.failure(pool, "The failure handler", handlerFailure);
        } finally {
            mark[0] = false;
        }
    }

    private void deliver(@Nullable FailureHandler chosen, String pool, String task, Throwable cause) {
        if (chosen != null) {
            chosen.handle(new Failure(pool, task, cause));
            return;
        }
        Thread thread = Thread.currentThread();
        UncaughtExceptionHandler installed = thread.getUncaughtExceptionHandler();
        if (installed instanceof ThreadGroup) {
            // A thread without a handler answers with its group.
            installed = Thread.getDefaultUncaughtExceptionHandler();
        }
        if (installed != null) {
            installed.uncaughtException(thread, cause);
        } else {
            log.failure(pool, task, cause);
        }
    }

    private boolean[] ownMark() {
        boolean[] mark = MARKS.get();
        if (mark == null) {
            mark = new boolean[1];
            MARKS.set(mark);
        }
        if (!everMarked) {
            everMarked = true;
        }
        return mark;
    }
}
