package dev.bobbin.runtime.resilience;

import dev.bobbin.runtime.admission.KeyTable;
import dev.bobbin.runtime.timer.Timer;
import dev.bobbin.runtime.timer.TimerEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The state of a limit or a breaker: one for each {@code @LimitedBy} key, or else a single one.
 *
 * <p>A call pins its key's state from when it is made until it has ended. When the last call has gone, the state says
 * how long it still matters, and is dropped at once or by a later sweep. The sweep's timer entry is no scheduled task,
 * so it keeps neither a drain waiting nor the JVM up.
 */
final class KeyedStates<S extends KeyedStates.State> extends TimerEntry implements Runnable {
    private static final long MIN_SWEEP_GAP_NANOS = 1_000_000_000;

    /** A sweep visits every key, so the more there are, the rarer it is. */
    private static final long SWEEP_GAP_NANOS_PER_KEY = 10_000;

    /** With the table's sixteen stripes, about a thousand keys. */
    private static final int CROWDED_STRIPE = 64;

    /** Makes the state of a key, to be guarded by {@code lock}. */
    interface Factory<S> {
        S create(@Nullable Object key, int hash, Object lock);
    }

    /** What is kept for one key. */
    abstract static class State extends KeyTable.Entry {
        final Object lock;
        private int pins;
        private long expiresAt;

        State(@Nullable Object key, int hash, Object lock) {
            super(key, hash);
            this.lock = lock;
        }

        /**
         * Called under the lock when the key's last call has gone. Returns until when to keep this, or 0 for not at all.
         *
         * @param crowded whether there are so many keys that only what matters should be kept
         */
        abstract long keepUntil(boolean crowded);

        /** Called under no lock, and off the timer's thread, when a sweep has dropped this. */
        void expired() {}
    }

    private final Factory<S> factory;
    private final Timer timer;
    private final Executor offTimer;
    private final KeyTable<S> table = new KeyTable<>();
    private final @Nullable S single;

    // Written under this object's monitor.
    private volatile long sweepAt = Long.MAX_VALUE;
    private volatile long noSweepBefore;

    KeyedStates(boolean perKey, Factory<S> factory, Timer timer, Executor offTimer) {
        this.factory = factory;
        this.timer = timer;
        this.offTimer = offTimer;
        this.single = perKey ? null : factory.create(null, 0, new Object());
    }

    /** Returns the key's state. Throws what its {@code hashCode} or {@code equals} throws. Without keys it takes no lock. */
    S pin(@Nullable Object key) {
        if (single != null) {
            return single;
        }
        int hash = KeyTable.hash(key);
        KeyTable.Stripe<S> stripe = table.stripe(hash);
        synchronized (stripe) {
            S state = stripe.find(key, hash);
            if (state == null) {
                state = factory.create(key, hash, stripe);
                stripe.add(state);
            }
            ((State) state).pins++;
            return state;
        }
    }

    void unpin(State state) {
        if (single != null) {
            return;
        }
        KeyTable.Stripe<S> stripe = table.stripe(state.hash());
        long until;
        synchronized (stripe) {
            if (--state.pins > 0) {
                return;
            }
            until = state.keepUntil(stripe.size() > CROWDED_STRIPE);
            if (until == 0) {
                stripe.remove(state);
                return;
            }
            state.expiresAt = until;
        }
        try {
            sweepBy(until);
        } catch (OutOfMemoryError noTimerThread) {
            // The next idle key tries again.
        }
    }

    /** Returns the states that calls have pinned. */
    List<S> inUse() {
        if (single != null) {
            return List.of(single);
        }
        List<S> states = new ArrayList<>();
        table.forEach(state -> {
            if (((State) state).pins > 0) {
                states.add(state);
            }
        });
        return states;
    }

    private void sweepBy(long expiry) {
        if (Math.max(expiry, noSweepBefore) >= sweepAt) {
            return;
        }
        synchronized (this) {
            long time = Math.max(expiry, noSweepBefore);
            if (time < sweepAt) {
                sweepAt = Long.MAX_VALUE;
                timer.disarm(this);
                timer.arm(this, time);
                sweepAt = time;
            }
        }
    }

    @Override
    protected void fire() {
        offTimer.execute(this);
    }

    /** The sweep. */
    @Override
    public void run() {
        long now = timer.now();
        // First, so that a key that falls idle behind the sweep arms the next.
        synchronized (this) {
            noSweepBefore = Timer.after(now, Math.max(MIN_SWEEP_GAP_NANOS, table.size() * SWEEP_GAP_NANOS_PER_KEY));
            sweepAt = Long.MAX_VALUE;
        }
        long[] next = {Long.MAX_VALUE};
        List<S> dropped = table.removeIf(entry -> {
            State state = entry;
            if (state.pins == 0 && state.expiresAt > now) {
                next[0] = Math.min(next[0], state.expiresAt);
            }
            return state.pins == 0 && state.expiresAt <= now;
        });
        sweepBy(next[0]);
        dropped.forEach(State::expired);
    }
}
