package dev.bobbin.runtime.admission;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.task.BobbinFuture;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.snapshot.WaitReason;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs calls with equal keys one at a time. A busy key has a lane: a list of calls, of which only the first goes on
 * towards the queue. The others wait here, so they hold up no worker and no other key. A lane goes with its last call.
 */
public final class KeyOrder {
    /** With sixteen stripes, a survey finds the oldest of up to 65,536 keys that calls wait for. */
    private static final int MAX_SURVEYED_PER_STRIPE = 4_096;

    private final KeyTable<Lane> lanes = new KeyTable<>();

    /** Returns a call's claim on a key, which has yet to join its lane. Throws what the key's {@code hashCode} throws. */
    StartCondition turnFor(ConditionalCall call, @Nullable Object key) {
        int hash = KeyTable.hash(key);
        return new Claim(call, key, hash, lanes.stripe(hash));
    }

    /** Returns the calls in every lane, last ones first, so that ending them lets none go ahead. */
    public List<Task<?>> calls() {
        List<Task<?>> tasks = new ArrayList<>();
        lanes.forEach(lane -> {
            for (Claim claim = lane.last; claim != null; claim = claim.earlier) {
                tasks.add(claim.call.task());
            }
        });
        return tasks;
    }

    /** Counts the calls that wait for a key, and offers the oldest. */
    public void survey(WaitCensus census) {
        census.count(lanes.surveyWaiting(MAX_SURVEYED_PER_STRIPE, lane -> {
            if (lane.first == lane.last) {
                return false;
            }
            Claim next = requireNonNull(lane.first).later;
            while (next != null && census.offer(next.call.task(), next.call.madeAt())) {
                next = next.later;
            }
            return true;
        }));
    }

    private static final class Lane extends KeyTable.Entry {
        @Nullable
        Claim last;

        @Nullable
        Claim first;

        Lane(@Nullable Object key, int hash) {
            super(key, hash);
        }
    }

    @SuppressWarnings("SynchronizeOnNonFinalField") // The stripe is never replaced.
    private static final class Claim extends StartCondition {
        // Not final, which would cost a fence per call. The stripe's lock publishes them.
        private ConditionalCall call;
        private KeyTable.Stripe<Lane> stripe;
        private @Nullable Object key;
        private int hash;

        private @Nullable Lane lane;
        private @Nullable Claim earlier;
        private @Nullable Claim later;

        Claim(ConditionalCall call, @Nullable Object key, int hash, KeyTable.Stripe<Lane> stripe) {
            this.call = call;
            this.key = key;
            this.hash = hash;
            this.stripe = stripe;
        }

        @Override
        protected boolean acquire(boolean waits) {
            synchronized (stripe) {
                if (lane != null || call.task().isDecided()) {
                    return lane != null && earlier == null;
                }
                Lane joined = stripe.find(key, hash);
                if (joined == null) {
                    joined = new Lane(key, hash);
                    stripe.add(joined);
                    joined.first = this;
                } else if (!waits) {
                    return false;
                }
                earlier = joined.last;
                if (earlier != null) {
                    earlier.later = this;
                    stripe.waiting++;
                }
                joined.last = this;
                lane = joined;
                return earlier == null;
            }
        }

        @Override
        protected void release() {
            Claim after;
            boolean wasFirst;
            synchronized (stripe) {
                Lane left = lane;
                if (left == null) {
                    return;
                }
                after = later;
                wasFirst = earlier == null;
                if (wasFirst && after == null) {
                    stripe.remove(left);
                } else {
                    stripe.waiting--;
                }
                if (after != null) {
                    after.earlier = earlier;
                } else {
                    left.last = earlier;
                }
                if (earlier != null) {
                    earlier.later = after;
                } else {
                    left.first = after;
                }
                lane = null;
                earlier = null;
                later = null;
            }
            // If that call has been ended meanwhile, whoever ended it finds it first in the lane, and lets the next go.
            if (after != null && wasFirst) {
                after.call.proceed();
            } else if (after != null) {
                after.call.task().sourcesChanged();
            }
        }

        @Override
        protected WaitReason reason() {
            return WaitReason.KEY;
        }

        @Override
        protected CallKey key() {
            return new CallKey(key, hash);
        }

        @Override
        protected boolean holdsUpOthers() {
            synchronized (stripe) {
                return lane != null && earlier == null && later != null;
            }
        }

        @Override
        protected @Nullable Task<?> holder() {
            synchronized (stripe) {
                return lane == null || earlier == null
                        ? null
                        : requireNonNull(lane.first).call.task();
            }
        }

        @Override
        protected void callEnded() {
            key = null;
        }

        @Override
        protected boolean addBlockers(List<BobbinFuture<?>> blockers) {
            synchronized (stripe) {
                if (earlier != null) {
                    blockers.add(earlier.call.task());
                }
            }
            return true;
        }

        @Override
        protected boolean isHeldByCaller() {
            Claim first;
            synchronized (stripe) {
                Lane busy = stripe.find(key, hash);
                first = busy == null ? null : busy.first;
            }
            return first != null && isOnCallersStack(first.call.task());
        }
    }
}
