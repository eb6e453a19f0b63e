package dev.bobbin.runtime.resilience;

import static java.util.Objects.requireNonNull;

import dev.bobbin.Policy;
import dev.bobbin.runtime.admission.CallInterceptor;
import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.admission.StartCondition;
import dev.bobbin.runtime.core.DrainGate;
import dev.bobbin.runtime.executor.CallServices;
import dev.bobbin.runtime.method.MethodEntry;
import dev.bobbin.runtime.method.MethodShape;
import dev.bobbin.runtime.method.MethodTally;
import dev.bobbin.runtime.method.RetrySpec;
import dev.bobbin.runtime.task.MethodConfig;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.timer.Timer;
import dev.bobbin.runtime.timer.TimerEntry;
import dev.bobbin.snapshot.WaitReason;
import java.lang.invoke.VarHandle;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One method's {@code @Retry}. An attempt may give a value and the next a stage, as when {@code recover} differs from the
 * body or {@code attemptTimeout} is switched on, so the calls of such a method are told that every attempt gives a stage.
 */
final class Retrier {
    private final MethodEntry method;
    private final MethodShape shape;
    private final MethodReporter reporter;
    private final CallServices pool;
    private final Timer timer;
    private final DrainGate gate;
    private final TaskEnvironment ofParts;
    private final MethodTally uncounted = new MethodTally();

    Retrier(MethodEntry method, MethodShape shape, MethodReporter reporter, CallServices pool) {
        this.method = method;
        this.shape = shape;
        this.reporter = reporter;
        this.pool = pool;
        this.timer = pool.shared().mode().timer();
        this.gate = pool.shared().drainGate();
        this.ofParts = TimedAttempt.withoutBooks(pool.environment());
    }

    /** Has a call try again. Its task must be {@link Recoverable}. */
    void guard(ConditionalCall call) {
        Attempts attempts = new Attempts(call);
        call.require(attempts);
        call.intercept(attempts);
    }

    private RetrySpec spec() {
        return requireNonNull(method.spec().retry());
    }

    private static @Nullable Object asStage(@Nullable Object result, boolean isStage) {
        return isStage || result == null ? result : CompletableFuture.completedFuture(result);
    }

    /** One call's attempts, and as its condition, the wait between them. */
    private final class Attempts extends StartCondition implements CallInterceptor {
        // Not final, which would cost a fence per call. The task's changes of state publish the plain fields.
        private ConditionalCall call;
        private int failed;
        private long delayNanos;

        // The earlier failures. A timeout reads them at any moment, and may miss the latest.
        private @Nullable Throwable first;
        private Throwable[] later = EarlierFailures.NONE;

        /** Set once the attempts are used up and {@code recover} is to run. */
        private @Nullable Throwable cause;

        /** Guarded by this object's monitor. */
        private @Nullable Backoff backoff;

        private volatile @Nullable TimedAttempt timed;

        Attempts(ConditionalCall call) {
            this.call = call;
        }

        @Override
        public @Nullable Object attempt() throws Throwable {
            Task<?> task = call.task();
            if (cause != null) {
                return asStage(((Recoverable) task).recover(cause), shape.recovery() == MethodShape.Recovery.STAGE);
            }
            long limit = spec().attemptTimeoutNanos();
            if (limit == 0) {
                return asStage(task.invoke(), shape.returnsStage());
            }
            MethodConfig part = new MethodConfig(
                    ofParts, reporter.method(), Policy.POOL_DEFAULT, 0, limit, shape.returnsStage(), uncounted);
            TimedAttempt attempt = new TimedAttempt(task, part, pool, this::attemptExpired);
            timed = attempt;
            return attempt.run();
        }

        /** With nothing to follow, the caller need not wait for an attempt that may be slow to stop. */
        private void attemptExpired(TimeoutException expiry) {
            if (!mayRetry(spec(), failed + 1, expiry) && !mayRecover(expiry)) {
                call.timeOut(Outcome.FAILED, expiry);
            }
        }

        @Override
        public boolean retriesAfter(Throwable failure) {
            if (cause != null) {
                EarlierFailures.suppress(cause, failure);
                return false;
            }
            RetrySpec spec = spec();
            if (mayRetry(spec, ++failed, failure)) {
                remember(failure);
                delayNanos =
                        spec.backoffNanos(failed, ThreadLocalRandom.current().nextDouble());
                reporter.retrying(failed, delayNanos, failure);
                noteOvercome(failure);
                return true;
            }
            EarlierFailures.suppress(first, later, failure);
            cause = mayRecover(failure) ? failure : null;
            if (cause != null) {
                noteOvercome(failure);
            }
            return cause != null;
        }

        private void remember(Throwable failure) {
            if (first == null) {
                VarHandle.storeStoreFence();
                first = failure;
            } else {
                Throwable[] more = EarlierFailures.with(later, failure);
                VarHandle.storeStoreFence();
                later = more;
            }
        }

        /** No future or handler will see this failure as the call's, yet it is what an operator looks for. */
        private void noteOvercome(Throwable failure) {
            pool.environment().failures().noteIfWatched(reporter.method(), failure);
        }

        private boolean mayRetry(RetrySpec spec, int attemptsMade, Throwable failure) {
            return attemptsMade < spec.attempts() && spec.retries(failure) && !gate.isClosed();
        }

        private boolean mayRecover(Throwable failure) {
            return shape.recovery() != MethodShape.Recovery.NONE && !(failure instanceof VirtualMachineError);
        }

        @Override
        public void givingUp(Throwable why) {
            EarlierFailures.suppress(first, later, why);
        }

        @Override
        public void decided() {
            TimedAttempt attempt = timed;
            if (attempt != null) {
                attempt.followCall();
            }
        }

        @Override
        protected boolean acquire(boolean waits) {
            if (cause != null) {
                call.skipOtherConditions();
                return true;
            }
            // Re-check, now that the call has its permit: a close that came first did not wait, and stops the timer.
            if (first != null && gate.isClosed()) {
                call.failAttempt(later.length == 0 ? first : later[later.length - 1]);
                return true;
            }
            if (delayNanos == 0) {
                return true;
            }
            synchronized (this) {
                if (!call.task().isDecided()) {
                    Backoff fresh = new Backoff();
                    timer.arm(fresh, Timer.after(timer.now(), delayNanos));
                    backoff = fresh;
                    reporter.counters().waitingForRetry.incrementAndGet();
                }
                return false;
            }
        }

        @Override
        protected void attemptEnded(@Nullable Throwable failure) {
            if (timed != null) {
                timed = null;
            }
            if (cause != null && failure == null && !call.task().isDecided()) {
                reporter.counters().recovered.increment();
            }
        }

        @Override
        protected void release() {
            Backoff armed = delayNanos == 0 ? null : endBackoff();
            if (armed != null) {
                timer.disarm(armed);
            }
        }

        @Override
        protected WaitReason reason() {
            return WaitReason.RETRY;
        }

        @Override
        protected synchronized boolean waitsForTime() {
            return backoff != null;
        }

        private synchronized @Nullable Backoff endBackoff() {
            Backoff ended = backoff;
            if (ended != null) {
                backoff = null;
                reporter.counters().waitingForRetry.decrementAndGet();
            }
            return ended;
        }

        private final class Backoff extends TimerEntry {
            @Override
            protected void fire() {
                if (endBackoff() != null) {
                    call.proceed();
                    call.afterHandOver();
                }
            }
        }
    }
}
