package dev.bobbin.runtime.resilience;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.runtime.admission.CallTimeout;
import dev.bobbin.runtime.executor.CallServices;
import dev.bobbin.runtime.task.MethodConfig;
import dev.bobbin.runtime.task.Milestone;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.task.TaskHooks;
import dev.bobbin.runtime.task.TaskList;
import dev.bobbin.runtime.task.TaskScheduler;
import dev.bobbin.runtime.task.TaskState;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An attempt under an {@code attemptTimeout}. The body runs as a task inside the call's own, so that it can be timed out
 * and interrupted while the call goes on. The attempt is over when that part has a result and its work has ended too, so
 * one that ignores its interrupt, or whose stage cannot be cancelled, still never overlaps the next.
 */
final class TimedAttempt extends TaskHooks {
    private final Task<?> call;
    private final Part part = new Part();
    private final CallTimeout timeout;

    // Guarded by this object's monitor.
    private boolean published;
    private boolean workEnded;
    private @Nullable Throwable failure;

    /** What the call waits for, if the attempt outlasts {@link #run}. */
    private @Nullable Milestone end;

    /** {@code onExpiry} is told just before the attempt is timed out, on a thread that may run callbacks. */
    TimedAttempt(Task<?> call, MethodConfig method, CallServices pool, Consumer<TimeoutException> onExpiry) {
        this.call = call;
        part.bind(method, false);
        part.attach(this);
        part.initState(TaskState.HANDED_OFF);
        part.expectReader();
        timeout = new CallTimeout(part, pool.shared().mode().timer(), pool.timeoutExecutor()) {
            @Override
            protected void expire(TimeoutException expiry) {
                if (!part.isDecided()) {
                    onExpiry.accept(expiry);
                    part.timeOut(Outcome.TIMED_OUT, expiry);
                }
            }
        };
    }

    /** Returns the pool as a part sees it: the call is what counts there, so the part's books keep nothing. */
    static TaskEnvironment withoutBooks(TaskEnvironment pool) {
        return new TaskEnvironment(new NoBooks(), pool.joins(), pool.failures(), pool.propagators(), pool.recovery());
    }

    /** Runs the body. Returns the stage of its result, or throws its failure if that is known already. */
    @Nullable
    CompletionStage<?> run() throws Throwable {
        timeout.arm();
        // Re-check: a cancellation that came first did not find this attempt, or found its timeout not yet armed.
        if (call.wasToldToStop()) {
            followCall();
            timeout.disarm();
        }
        requireNonNull(RunContext.ofCallingThread()).runPart(part);
        synchronized (this) {
            if (!published || !workEnded) {
                end = new Milestone(part);
                return end;
            }
            if (isFailure()) {
                throw requireNonNull(failure);
            }
        }
        return failure == null ? CompletableFuture.completedFuture(part.join()) : null;
    }

    /** Stops the attempt, if its call has been told to stop. */
    void followCall() {
        if (call.wasToldToStop()) {
            part.tryCancel(true);
        }
    }

    /** Being stopped is no news once the call has its result, and must not be reported as a second failure. */
    private boolean isFailure() {
        return failure != null && !(part.wasImposed() && call.isDecided());
    }

    @Override
    protected void decided() {
        timeout.disarm();
    }

    @Override
    protected void workEnded() {
        synchronized (this) {
            workEnded = true;
        }
        passOn();
    }

    @Override
    protected void afterPublishing(@Nullable Scope scope, @Nullable Throwable outcome) {
        if (outcome instanceof CancellationException && part.wasImposed()) {
            // A stopping pool may get to the part before the call, which must not take that for a failed attempt.
            call.tryCancel(true);
        }
        synchronized (this) {
            published = true;
            failure = outcome;
        }
        passOn();
    }

    private void passOn() {
        CompletableFuture<@Nullable Object> awaited;
        synchronized (this) {
            if (!published || !workEnded || end == null) {
                return;
            }
            awaited = end;
            end = null;
        }
        if (isFailure()) {
            awaited.completeExceptionally(requireNonNull(failure));
        } else {
            awaited.complete(failure == null ? part.join() : null);
        }
    }

    @Override
    protected boolean blocksOthers() {
        return true;
    }

    private final class Part extends Task<@Nullable Object> {
        @Override
        public @Nullable Object invoke() throws Throwable {
            return call.invoke();
        }
    }

    private static final class NoBooks implements TaskScheduler {
        @Override
        public void count(@Nullable Outcome outcome) {}

        @Override
        public void withdrawn(byte state, @Nullable Outcome outcome) {}

        @Override
        public void releasePermit() {}

        @Override
        public void reacquirePermit() {}

        @Override
        public TaskList.Entry track(Task<?> task) {
            return new TaskList().add(task, 0);
        }

        @Override
        public void finished(TaskList.@Nullable Entry tracked) {}
    }
}
