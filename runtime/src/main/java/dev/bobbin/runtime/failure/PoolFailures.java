package dev.bobbin.runtime.failure;

import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.context.CapturedContext;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the failures of one pool go that no caller sees. */
public final class PoolFailures implements Recovery.Step {
    static final String SCOPE_CLOSE = "ContextPropagator.Scope.close";

    private final Supplier<PoolSpec> spec;
    private final FailureRouter router;
    private final UnreadFailures unread;
    private final Recovery recovery;
    private final FailureHistory history;

    public PoolFailures(
            Supplier<PoolSpec> spec,
            FailureRouter router,
            UnreadFailures unread,
            Recovery recovery,
            FailureHistory history) {
        this.spec = spec;
        this.router = router;
        this.unread = unread;
        this.recovery = recovery;
        this.history = history;
    }

    /** Reports a failure that has no future to go to. Never throws. */
    public void report(String task, Throwable cause, @Nullable CapturedContext context) {
        reportOrDefer(task, cause, context, false, false);
    }

    /** Reports a failure later, unless it is marked as read while the result can still be reached. */
    public UnreadFailure watch(String task, Throwable cause, @Nullable CapturedContext context) {
        boolean onlyLog = router.isFromHandler(context);
        boolean noted = noteIfWatched(task, cause);
        return unread.watch(task, cause, () -> reportOrDefer(task, cause, context, onlyLog, noted));
    }

    /** Notes a failure that is not to be reported, if snapshots are being taken. Returns whether they are. */
    public boolean noteIfWatched(String task, Throwable cause) {
        boolean watched = history.isWatched();
        if (watched) {
            history.note(spec.get().name(), task, cause);
        }
        return watched;
    }

    /** Closes a scope, and reports what that throws. */
    public void close(@Nullable Scope scope, @Nullable CapturedContext context) {
        try {
            if (scope != null) {
                scope.close();
            }
        } catch (Throwable e) {
            report(SCOPE_CLOSE, e, context);
        }
    }

    /** There was no memory to keep the name and the context in. */
    @Override
    public void retry(Object cause) {
        report("A task", (Throwable) cause, null, false);
    }

    private void reportOrDefer(
            String task, Throwable cause, @Nullable CapturedContext context, boolean onlyLog, boolean noted) {
        try {
            if (!noted) {
                history.note(spec.get().name(), task, cause);
            }
            report(task, cause, context, onlyLog || router.isFromHandler(context));
        } catch (Throwable e) {
            recovery.defer(this, cause);
        }
    }

    private void report(String task, Throwable cause, @Nullable CapturedContext context, boolean onlyLog) {
        PoolSpec pool = spec.get();
        router.report(pool.failureHandler().orElse(null), new Failure(pool.name(), task, cause), context, onlyLog);
    }
}
