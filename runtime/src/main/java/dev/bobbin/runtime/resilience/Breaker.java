package dev.bobbin.runtime.resilience;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.BreakerEvent;
import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.admission.StartCondition;
import dev.bobbin.runtime.executor.CallServices;
import dev.bobbin.runtime.method.BreakerSpec;
import dev.bobbin.runtime.method.SpecEntry;
import dev.bobbin.runtime.timer.Timer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One {@code @CircuitBreaker}, for all the methods that share it. Each key has a circuit.
 *
 * <p>An attempt is checked twice: as a condition, so that it fails without waiting for the limit or a worker, and again
 * as it starts, since the circuit may have opened meanwhile. Only the second check makes it the trial, so a call that
 * is held up on its way keeps no other from testing the circuit.
 */
final class Breaker {
    /** How long an idle key's failures are remembered, after any time for which it is open. */
    private static final long KEEP_FAILURES_NANOS = TimeUnit.MINUTES.toNanos(10);

    /** Forgetting successes only has the window fill again. */
    private static final long KEEP_SUCCESSES_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final SpecEntry<BreakerSpec> breaker;
    private final Timer timer;
    private final CircuitAlarm alarm;
    private final KeyedStates<Circuit> circuits;

    Breaker(SpecEntry<BreakerSpec> breaker, CallServices pool) {
        this.breaker = breaker;
        this.timer = pool.shared().mode().timer();
        this.alarm = new CircuitAlarm(pool.shared().log());
        this.circuits = new KeyedStates<>(breaker.spec().perKey(), Circuit::new, timer, pool.timeoutExecutor());
    }

    /** Makes a call subject to the breaker. */
    void guard(ConditionalCall call, @Nullable Object key, MethodReporter method) {
        Pass pass = new Pass(call, method);
        call.require(pass);
        pass.circuit = circuits.pin(key);
    }

    CircuitAlarm alarm() {
        return alarm;
    }

    private void announce(MethodReporter method, BreakerEvent.@Nullable State change) {
        if (change != null) {
            method.breakerChanged(change);
            alarm.update(method);
        }
    }

    private final class Circuit extends KeyedStates.State {
        /** Counts the outcomes from one closing to the next opening; null while the circuit is not closed. */
        private volatile @Nullable FailureWindow window;

        /** The window, for as long as a success would not change it. Healthy calls then take no lock. */
        private volatile @Nullable FailureWindow spotless;

        private long openedAt;
        private @Nullable MethodReporter openedBy;
        private boolean halfOpen;
        private @Nullable Pass trial;

        Circuit(@Nullable Object key, int hash, Object lock) {
            super(key, hash, lock);
            window = new FailureWindow(breaker.spec().window());
        }

        boolean rejects() {
            if (window != null) {
                return false;
            }
            synchronized (lock) {
                return window == null && !isTrialDue();
            }
        }

        /** Lets an attempt start, or throws. */
        void start(Pass pass) {
            pass.window = window;
            if (pass.window != null) {
                return;
            }
            boolean first;
            synchronized (lock) {
                pass.window = window;
                if (pass.window != null) {
                    return;
                }
                if (!isTrialDue()) {
                    throw pass.method.breakerRejects();
                }
                first = !halfOpen;
                halfOpen = true;
                trial = pass;
                pass.onTrial = true;
            }
            announce(pass.method, first ? BreakerEvent.State.HALF_OPEN : null);
        }

        /** A trial whose call has been given up may never return, and must not keep the circuit open for ever. */
        private boolean isTrialDue() {
            return halfOpen
                    ? trial == null || trial.call.task().isDecided()
                    : timer.now() - openedAt >= breaker.spec().openForNanos();
        }

        /** Counts an attempt that started while the circuit had this window. Returns the new state, if it changes. */
        BreakerEvent.@Nullable State record(FailureWindow startedIn, boolean failed, MethodReporter method) {
            BreakerSpec spec = breaker.spec();
            if (!failed && startedIn == spotless && startedIn.size() == spec.window()) {
                return null;
            }
            synchronized (lock) {
                if (startedIn != window) {
                    return null;
                }
                FailureWindow present = startedIn;
                if (present.size() != spec.window()) {
                    present = new FailureWindow(spec.window());
                    window = present;
                }
                present.record(failed);
                spotless = present.isAllSuccesses() ? present : null;
                if (!present.reaches(spec.failureRate())) {
                    return null;
                }
                window = null;
                alarm.count(1);
                return open(method);
            }
        }

        /** Returns as {@link #record} does. */
        BreakerEvent.@Nullable State endTrial(Pass pass, boolean failed) {
            synchronized (lock) {
                if (trial != pass) {
                    return null;
                }
                trial = null;
                if (failed) {
                    return open(pass.method);
                }
                window = new FailureWindow(breaker.spec().window());
                alarm.count(-1);
                return BreakerEvent.State.CLOSED;
            }
        }

        void abandonTrial(Pass pass) {
            synchronized (lock) {
                trial = trial == pass ? null : trial;
            }
        }

        private BreakerEvent.State open(MethodReporter method) {
            openedAt = timer.now();
            openedBy = method;
            halfOpen = false;
            return BreakerEvent.State.OPEN;
        }

        @Override
        long keepUntil(boolean crowded) {
            FailureWindow present = window;
            if (present == null) {
                long trialAt = Timer.after(openedAt, breaker.spec().openForNanos());
                return Timer.after(Math.max(trialAt, timer.now()), KEEP_FAILURES_NANOS);
            }
            if (present.hasFailures()) {
                return Timer.after(timer.now(), KEEP_FAILURES_NANOS);
            }
            return crowded ? 0 : Timer.after(timer.now(), KEEP_SUCCESSES_NANOS);
        }

        @Override
        void expired() {
            if (window == null) {
                alarm.count(-1);
                announce(requireNonNull(openedBy), BreakerEvent.State.CLOSED);
            }
        }
    }

    /** One call's way through its circuit, over all its attempts. */
    private final class Pass extends StartCondition {
        // Not final, which would cost a fence per call. The queue publishes them.
        private ConditionalCall call;
        private MethodReporter method;

        /** Null if looking up the key has failed, and then the call never gets as far as {@link #acquire}. */
        private @Nullable Circuit circuit;

        // While an attempt is under way, one of these is set.
        private @Nullable FailureWindow window;
        private boolean onTrial;

        Pass(ConditionalCall call, MethodReporter method) {
            this.call = call;
            this.method = method;
        }

        @Override
        protected boolean acquire(boolean waits) {
            if (requireNonNull(circuit).rejects()) {
                call.failAttempt(method.breakerRejects());
            }
            return true;
        }

        @Override
        protected void attemptStarting() {
            requireNonNull(circuit).start(this);
        }

        @Override
        protected void attemptEnded(@Nullable Throwable failure) {
            Circuit own = requireNonNull(circuit);
            FailureWindow startedIn = window;
            window = null;
            // A call that ran out of time says something about the method. One that was cancelled does not.
            boolean ended = call.task().isDecided();
            if ((startedIn != null || onTrial) && (!ended || call.hasTimedOut())) {
                Throwable cause = ended ? new TimeoutException() : failure;
                boolean failed = cause != null && breaker.spec().failures().matches(cause);
                announce(
                        method, startedIn != null ? own.record(startedIn, failed, method) : own.endTrial(this, failed));
            }
            release();
        }

        @Override
        protected void release() {
            if (onTrial) {
                onTrial = false;
                requireNonNull(circuit).abandonTrial(this);
            }
        }

        @Override
        protected void callEnded() {
            if (circuit != null) {
                circuits.unpin(circuit);
            }
        }
    }
}
