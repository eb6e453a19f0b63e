package dev.bobbin.runtime.failure;

import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.FailureHandler;
import dev.bobbin.runtime.context.CapturedContext;
import dev.bobbin.runtime.context.HandlerMark;
import java.lang.Thread.UncaughtExceptionHandler;
import org.jspecify.annotations.Nullable;

/** Takes a failure to the first of: the pool's handler, the Bobbin's, an uncaught-exception handler, the log. */
public final class FailureRouter {
    private final @Nullable FailureHandler handler;
    private final HandlerMark handlerMark;
    private final Log log;

    public FailureRouter(@Nullable FailureHandler handler, HandlerMark handlerMark, Log log) {
        this.handler = handler;
        this.handlerMark = handlerMark;
        this.log = log;
    }

    /** Returns whether a failure in this context goes straight to the log, so that a handler cannot feed itself. */
    boolean isFromHandler(@Nullable CapturedContext context) {
        return handlerMark.isSet() || (context != null && context.isFromHandler());
    }

    /** Reports a failure, once, in the context of the call that failed. */
    void report(
            @Nullable FailureHandler poolHandler, Failure failure, @Nullable CapturedContext context, boolean onlyLog) {
        Scope scope = attachIfPossible(context);
        try {
            if (onlyLog) {
                log.failure(failure.pool(), failure.task(), failure.cause());
            } else {
                deliver(poolHandler != null ? poolHandler : handler, failure);
            }
        } finally {
            try (scope) {
                // Apart from the report, which would be made again if what this throws got out.
            } catch (Throwable notRestored) {
                log.failure(failure.pool(), PoolFailures.SCOPE_CLOSE, notRestored);
            }
        }
    }

    private void deliver(@Nullable FailureHandler chosen, Failure failure) {
        handlerMark.set(true);
        try {
            if (chosen != null) {
                chosen.handle(failure);
            } else if (!deliverAsUncaught(failure.cause())) {
                log.failure(failure.pool(), failure.task(), failure.cause());
            }
        } catch (Throwable handlerFailure) {
            log.failure(failure.pool(), failure.task(), failure.cause());
            log.failure(failure.pool(), "The failure handler", handlerFailure);
        } finally {
            handlerMark.set(false);
        }
    }

    private static boolean deliverAsUncaught(Throwable cause) {
        Thread thread = Thread.currentThread();
        UncaughtExceptionHandler installed = thread.getUncaughtExceptionHandler();
        if (installed instanceof ThreadGroup) {
            // A thread without a handler answers with its group.
            installed = Thread.getDefaultUncaughtExceptionHandler();
        }
        if (installed != null) {
            installed.uncaughtException(thread, cause);
        }
        return installed != null;
    }

    /** The failure may be that this very context cannot be attached, and has to be reported all the same. */
    private static @Nullable Scope attachIfPossible(@Nullable CapturedContext context) {
        try {
            return context == null ? null : context.attach();
        } catch (Throwable broken) {
            return null;
        }
    }
}
