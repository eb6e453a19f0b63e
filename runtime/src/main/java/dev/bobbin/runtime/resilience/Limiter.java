package dev.bobbin.runtime.resilience;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.admission.CallKey;
import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.core.ExecutionMode;
import dev.bobbin.runtime.executor.CallServices;
import dev.bobbin.runtime.failure.Recovery;
import dev.bobbin.runtime.method.LimitSpec;
import dev.bobbin.runtime.method.SpecEntry;
import dev.bobbin.runtime.task.BobbinFuture;
import dev.bobbin.runtime.timer.Timer;
import dev.bobbin.snapshot.WaitReason;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * One {@code @Limit}, for all the methods that share it. Each key has a lane, with the attempts that hold a slot and
 * those that wait for one, first come, first served. An attempt holds its slot from when it is let through until its
 * body, and any stage that it returned, has ended.
 */
final class Limiter {
    /**
     * Waking the timer and then a worker makes every paced start a little late, which would cost a fast rate much of its
     * throughput. So a start at such a rate counts as on time if it is no later than this.
     */
    private static final long LATENESS_NANOS = 1_000_000;

    private static final long FAST_INTERVAL_NANOS = 10 * LATENESS_NANOS;

    private final SpecEntry<LimitSpec> limit;
    private final ExecutionMode mode;
    private final Timer timer;
    private final Recovery recovery;
    private final KeyedStates<Lane> lanes;

    Limiter(SpecEntry<LimitSpec> limit, CallServices pool) {
        this.limit = limit;
        this.mode = pool.shared().mode();
        this.timer = mode.timer();
        this.recovery = pool.shared().recovery();
        this.lanes = new KeyedStates<>(limit.spec().perKey(), Lane::new, timer, pool.timeoutExecutor());
        limit.addListener(this::followSpec);
    }

    /**
     * Makes a call subject to the limit.
     *
     * @param bounded whether {@code queued} may reject it; if not, and there are no keys, this takes no lock
     */
    void guard(ConditionalCall call, @Nullable Object key, MethodReporter method, boolean bounded) {
        Claim claim = new Claim(call, method);
        call.require(claim);
        Lane lane = lanes.pin(key);
        claim.lane = lane;
        int queued = limit.spec().queued();
        if (bounded && queued != LimitSpec.UNLIMITED && !lane.tryCount(claim, queued)) {
            call.forbidWaiting();
        }
    }

    private void followSpec() {
        lanes.inUse().forEach(Lane::admitWaiters);
        mode.takeOverWork();
    }

    private enum Phase {
        OUTSIDE,
        WAITING,
        HOLDING
    }

    private final class Lane extends KeyedStates.State implements Recovery.Step {
        private final Chain<Claim> holders = new Chain<>();
        private @Nullable Chain<Claim> waiters;
        private @Nullable RateBucket rate;
        private @Nullable WakeUp wakeUp;

        /** What {@code queued} bounds: the waiters, and the calls that have yet to get here from behind their keys. */
        private int counted;

        Lane(@Nullable Object key, int hash, Object lock) {
            super(key, hash, lock);
        }

        boolean tryCount(Claim claim, int queued) {
            synchronized (lock) {
                setCounted(claim, counted < queued);
                return claim.counted;
            }
        }

        boolean acquire(Claim claim, boolean waits) {
            synchronized (lock) {
                if (claim.phase != Phase.OUTSIDE || claim.call.task().isDecided()) {
                    return claim.phase == Phase.HOLDING;
                }
                boolean first = firstWaiter() == null;
                if (first && tryHold(claim, waits)) {
                    return true;
                }
                if (waits) {
                    waiters = waiters != null ? waiters : new Chain<>();
                    claim.waitingSince = timer.now();
                    waiters.add(claim);
                    claim.phase = Phase.WAITING;
                    setCounted(claim, true);
                    claim.method.counters().waitingForLimit.incrementAndGet();
                }
                return false;
            }
        }

        /** Takes the token that the claim has reserved. */
        void start(Claim claim, long now) {
            long interval = limit.spec().intervalNanos();
            boolean paced = claim.waitingSince >= 0 && interval < FAST_INTERVAL_NANOS && mode.hasThreads();
            synchronized (lock) {
                claim.hasToken = false;
                requireNonNull(rate).take(paced ? now - LATENESS_NANOS : now);
            }
            admitWaiters();
        }

        void release(Claim claim) {
            Claim behind = null;
            boolean othersMayGo;
            synchronized (lock) {
                if (claim.phase == Phase.HOLDING) {
                    holders.remove(claim);
                    if (claim.hasToken) {
                        claim.hasToken = false;
                        requireNonNull(rate).unreserve();
                    }
                } else if (claim.phase == Phase.WAITING) {
                    behind = claim.later;
                    leaveWaiters(claim);
                }
                claim.phase = Phase.OUTSIDE;
                othersMayGo = firstWaiter() != null;
            }
            if (behind != null) {
                behind.call.task().sourcesChanged();
            }
            if (othersMayGo) {
                admitWaiters();
            }
        }

        void uncount(Claim claim) {
            synchronized (lock) {
                setCounted(claim, false);
            }
        }

        /** Lets through as many waiters as may go now. */
        void admitWaiters() {
            try {
                Claim admitted;
                Claim behind;
                do {
                    synchronized (lock) {
                        admitted = firstWaiter();
                        behind = admitted == null ? null : admitted.later;
                        if (admitted == null || !tryHold(admitted, true)) {
                            return;
                        }
                    }
                    admitted.call.proceed();
                    if (behind != null) {
                        behind.call.task().sourcesChanged();
                    }
                } while (behind != null);
            } catch (VirtualMachineError e) {
                recovery.defer(this, this);
            }
        }

        @Override
        public void retry(Object self) {
            admitWaiters();
            mode.takeOverWork();
        }

        /** Gives a slot to the claim whose turn it is. If only time is lacking, and it {@code waits}, sets the wake-up. */
        private boolean tryHold(Claim claim, boolean waits) {
            LimitSpec spec = limit.spec();
            if (holders.size() >= spec.concurrent()) {
                return false;
            }
            if (spec.intervalNanos() != 0) {
                rate = rate != null ? rate : new RateBucket();
                long now = timer.now();
                long tokenAt = rate.nextTokenAt(spec, now);
                if (tokenAt > now) {
                    if (waits && tokenAt != WakeUp.NEVER) {
                        wakeUp = wakeUp != null ? wakeUp : new WakeUp(timer, () -> retry(this));
                        wakeUp.set(tokenAt);
                    }
                    return false;
                }
                rate.reserve();
                claim.hasToken = true;
            }
            if (claim.phase == Phase.WAITING) {
                leaveWaiters(claim);
            }
            holders.add(claim);
            claim.phase = Phase.HOLDING;
            setCounted(claim, false);
            return true;
        }

        private void leaveWaiters(Claim claim) {
            requireNonNull(waiters).remove(claim);
            claim.method.counters().waitingForLimit.decrementAndGet();
            setCounted(claim, false);
            if (wakeUp != null && firstWaiter() == null) {
                wakeUp.set(WakeUp.NEVER);
            }
        }

        private void setCounted(Claim claim, boolean counts) {
            if (claim.counted != counts) {
                claim.counted = counts;
                counted += counts ? 1 : -1;
            }
        }

        private @Nullable Claim firstWaiter() {
            return waiters == null ? null : waiters.first();
        }

        private boolean isFull() {
            return holders.size() >= limit.spec().concurrent();
        }

        @Override
        long keepUntil(boolean crowded) {
            return rate == null || rate.fullAt() <= timer.now() ? 0 : rate.fullAt();
        }
    }

    /** One call's part in its lane, over all its attempts. The lane's lock guards the fields. */
    private final class Claim extends Chain.Link<Claim> {
        // Not final, which would cost a fence per call. The lock or the queue publishes them.
        private ConditionalCall call;
        private MethodReporter method;

        /** Null if looking up the key has failed, and then the call never gets as far as {@link #acquire}. */
        private @Nullable Lane lane;

        private Phase phase = Phase.OUTSIDE;
        private boolean counted;
        private boolean hasToken;

        /** Negative unless the present attempt has had to wait. */
        private long waitingSince = -1;

        /** Whether an attempt has succeeded and given back its slot. Spares most calls a lock. */
        private boolean settled;

        Claim(ConditionalCall call, MethodReporter method) {
            this.call = call;
            this.method = method;
        }

        @Override
        protected boolean acquire(boolean waits) {
            return requireNonNull(lane).acquire(this, waits);
        }

        @Override
        protected void attemptStarting() {
            if (hasToken || waitingSince >= 0) {
                long now = timer.now();
                if (hasToken) {
                    requireNonNull(lane).start(this, now);
                }
                if (waitingSince >= 0) {
                    method.waitedForLimit(now - waitingSince);
                }
            }
        }

        @Override
        protected void attemptEnded(@Nullable Throwable failure) {
            release();
            waitingSince = -1;
            // No attempt follows one that has succeeded.
            settled = failure == null;
        }

        @Override
        protected void release() {
            if (lane != null && !settled) {
                lane.release(this);
            }
        }

        @Override
        protected void callEnded() {
            if (lane != null) {
                // The last release has taken the lock, and nothing counts a call after that.
                if (counted) {
                    lane.uncount(this);
                }
                lanes.unpin(lane);
            }
        }

        /** Only the first waiter names the holders, so that a change of those concerns one call and not all. */
        @Override
        protected boolean addBlockers(List<BobbinFuture<?>> blockers) {
            Lane own = requireNonNull(lane);
            synchronized (own.lock) {
                if (phase == Phase.WAITING && earlier != null) {
                    blockers.add(earlier.call.task());
                } else if (phase == Phase.WAITING) {
                    // With a slot free it lacks a token, and those that have reserved one must start first.
                    boolean full = own.isFull();
                    for (Claim holder = own.holders.first(); holder != null; holder = holder.later) {
                        if (full || holder.hasToken) {
                            blockers.add(holder.call.task());
                        }
                    }
                }
            }
            return false;
        }

        @Override
        protected RejectedExecutionException rejectWaiting() {
            return method.limitRejects(limit.spec().queued());
        }

        @Override
        protected WaitReason reason() {
            return WaitReason.LIMIT;
        }

        @Override
        protected @Nullable CallKey key() {
            return lane != null && limit.spec().perKey() ? lane.key() : null;
        }

        /** Only the newest holder says so: for as long as it has been that, nobody has been let through. */
        @Override
        protected boolean holdsUpOthers() {
            Lane own = requireNonNull(lane);
            synchronized (own.lock) {
                return phase == Phase.HOLDING && later == null && own.isFull() && own.firstWaiter() != null;
            }
        }

        @Override
        protected boolean waitsForTime() {
            Lane own = requireNonNull(lane);
            synchronized (own.lock) {
                return phase == Phase.WAITING && !own.isFull();
            }
        }

        @Override
        protected boolean isHeldByCaller() {
            Lane own = requireNonNull(lane);
            synchronized (own.lock) {
                for (Claim holder = own.isFull() ? own.holders.first() : null; holder != null; holder = holder.later) {
                    if (isOnCallersStack(holder.call.task())) {
                        return true;
                    }
                }
                return false;
            }
        }
    }
}
