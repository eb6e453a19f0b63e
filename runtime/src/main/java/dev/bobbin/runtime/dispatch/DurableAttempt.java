package dev.bobbin.runtime.dispatch;

import dev.bobbin.Policy;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.admission.Admission;
import dev.bobbin.runtime.admission.CallObserver;
import dev.bobbin.runtime.admission.CallSetup;
import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.durable.AttemptResult;
import dev.bobbin.runtime.durable.DurableMethod;
import dev.bobbin.runtime.executor.CallServices;
import dev.bobbin.runtime.method.MethodSpec;
import dev.bobbin.runtime.method.MethodTally;
import dev.bobbin.runtime.task.MethodConfig;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.timer.TimerEntry;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One attempt of a durable call, or its {@code recover} method, as a task. Its failure goes to its listener alone. */
final class DurableAttempt extends Task<@Nullable Object> implements DurableMethod.Attempt, CallObserver {
    interface Body {
        @Nullable
        Object run() throws Throwable;
    }

    private final CallServices pool;
    private final MethodSpec spec;
    private final MethodTally tally;
    private final Body body;
    private final Consumer<AttemptResult> listener;
    private boolean observed;
    private volatile boolean started;
    private volatile @Nullable Deadline deadline;

    DurableAttempt(Route route, Body body, Consumer<AttemptResult> listener) {
        this.pool = route.pool();
        this.spec = route.method().spec();
        this.tally = route.method().tally();
        this.body = body;
        this.listener = listener;
    }

    /** Whatever the method's policy, a full pool rejects the attempt: the call is safer in its store than anywhere else. */
    void submit(boolean returnsStage, @Nullable CallSetup conditions, @Nullable Object limitKey) {
        bind(
                new MethodConfig(
                        pool.environment(),
                        spec.id().displayName(),
                        Policy.ABORT,
                        spec.priority(),
                        0,
                        returnsStage,
                        tally),
                false);
        expectReader();
        CallSetup setup = (ConditionalCall call, @Nullable Object key) -> {
            call.observe(this);
            observed = true;
            if (conditions != null) {
                conditions.prepare(call, key);
            }
        };
        pool.admission().submit(this, Admission.UNORDERED, setup, limitKey, false);
        if (!observed) {
            // A propagator has failed the task before it had its observer.
            try {
                join();
            } catch (CompletionException | CancellationException e) {
                ended(e.getCause() != null ? e.getCause() : e);
            }
        }
    }

    @Override
    public @Nullable Object invoke() throws Throwable {
        return body.run();
    }

    @Override
    public void withdraw() {
        cancelIfNotStarted(Outcome.CANCELLED, "The durable call was given back.");
    }

    /** The time counts from here, since how long a node holds a call beforehand says nothing about the call. */
    @Override
    public void started() {
        started = true;
        long ofCall = spec.timeoutNanos();
        long ofAttempt = spec.retry() == null ? 0 : spec.retry().attemptTimeoutNanos();
        long nanos = ofCall == 0 || ofAttempt == 0 ? Math.max(ofCall, ofAttempt) : Math.min(ofCall, ofAttempt);
        if (nanos != 0) {
            Deadline entry = new Deadline(nanos);
            deadline = entry;
            pool.shared().mode().timer().armAfter(entry, nanos);
        }
    }

    @Override
    public void ended(@Nullable Throwable failure) {
        Deadline entry = deadline;
        if (entry != null) {
            pool.shared().mode().timer().disarm(entry);
        }
        if (failure == null) {
            listener.accept(new AttemptResult.Succeeded());
        } else {
            listener.accept(counts(failure) ? new AttemptResult.Failed(failure) : new AttemptResult.NotRun());
        }
    }

    private boolean counts(Throwable failure) {
        if (!started) {
            return !(failure instanceof RejectedExecutionException || failure instanceof CancellationException);
        }
        return !(failure instanceof CancellationException
                && pool.events().pool().isShutdown());
    }

    private final class Deadline extends TimerEntry {
        private final long nanos;

        Deadline(long nanos) {
            this.nanos = nanos;
        }

        @Override
        protected void fire() {
            pool.timeoutExecutor()
                    .execute(() -> timeOut(
                            Outcome.TIMED_OUT,
                            new TimeoutException(taskName() + " did not end within "
                                    + Durations.format(Duration.ofNanos(nanos)) + ".")));
        }
    }
}
