package dev.bobbin.runtime.engine;

import dev.bobbin.runtime.task.Phase;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.worker.Worker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs calls with equal keys one at a time. A busy key has a lane: a list of turns, of which only the first is in the
 * pool's queue or running. The others wait here, so they hold up no worker and no other key. A lane goes with its last
 * turn. Keys are spread over a few maps, each of which is the lock for its lanes.
 */
final class KeyOrder {
    private static final int STRIPE_BITS = 4;

    private final Engine engine;
    private final List<Map<Lane, Lane>> stripes = new ArrayList<>();

    KeyOrder(Engine engine) {
        this.engine = engine;
        for (int i = 0; i < 1 << STRIPE_BITS; i++) {
            stripes.add(new HashMap<>());
        }
    }

    /** Returns a turn that has yet to join its lane. Throws what the key's {@code hashCode} throws. */
    Turn turnFor(Task<?> task, @Nullable Object key) {
        return new Turn(task, new Lane(key));
    }

    /** Returns the calls in every lane, last ones first, so that ending them promotes none. */
    List<Task<?>> calls() {
        List<Task<?>> tasks = new ArrayList<>();
        for (Map<Lane, Lane> stripe : stripes) {
            synchronized (stripe) {
                for (Lane lane : stripe.keySet()) {
                    for (Turn turn = lane.last; turn != null; turn = turn.earlier) {
                        tasks.add(turn.task);
                    }
                }
            }
        }
        return tasks;
    }

    /** Returns the calls that cannot start before an excused worker's task has returned, last ones first. */
    List<Task<?>> behindExcusedWorkers() {
        List<Task<?>> tasks = new ArrayList<>();
        for (Worker worker : engine.workers.started()) {
            for (Object entry : worker.isExcused() ? worker.running() : List.of()) {
                if (entry instanceof Task<?> task
                        && task.site().owner() == engine
                        && task.extras() instanceof CallExtras extras
                        && extras.turn != null) {
                    extras.turn.addFollowers(tasks);
                }
            }
        }
        return tasks;
    }

    /** Its own map key, with the hash that the user's key had at first, so that a mutated key cannot strand it. */
    private static final class Lane {
        final @Nullable Object key;
        final int hash;
        boolean ended;

        @Nullable
        Turn first;

        @Nullable
        Turn last;

        Lane(@Nullable Object key) {
            this.key = key;
            this.hash = Objects.hashCode(key);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            // An ended lane is being removed, which goes by identity: the user's equals might throw, or have changed.
            return other == this || (!ended && other instanceof Lane lane && Objects.equals(key, lane.key));
        }
    }

    /** One call's claim on a key. */
    final class Turn {
        private final Task<?> task;
        private final Map<Lane, Lane> stripe;

        /** Before joining, a lane for this key that nobody else has; null once the turn has ended. */
        private @Nullable Lane lane;

        private boolean joined;
        private @Nullable Turn earlier;
        private @Nullable Turn later;

        /** The thread inside the body. Plain: it only matters to a thread whether it finds itself. */
        @Nullable
        Thread holder;

        private Turn(Task<?> task, Lane lane) {
            this.task = task;
            this.lane = lane;
            // The top bits of a scrambled hash, since the map goes by the bottom ones.
            this.stripe = stripes.get((lane.hash * 0x9E3779B9) >>> (Integer.SIZE - STRIPE_BITS));
        }

        /** Joins the lane. Returns whether the key was free; if not, the turn before will queue this one's task. */
        boolean join() {
            return enter(true);
        }

        /** Takes the key only if it is free. */
        boolean tryHold() {
            return enter(false);
        }

        private boolean enter(boolean evenIfBusy) {
            synchronized (stripe) {
                Lane own = lane;
                if (own == null || joined) {
                    return joined;
                }
                Lane busy = stripe.putIfAbsent(own, own);
                if (busy != null && !evenIfBusy) {
                    return false;
                }
                Lane entered = busy != null ? busy : own;
                earlier = entered.last;
                if (earlier != null) {
                    earlier.later = this;
                } else {
                    entered.first = this;
                }
                entered.last = this;
                lane = entered;
                joined = true;
                return busy == null;
            }
        }

        /** Leaves the lane, from any position. May be called before joining, which then does nothing. */
        void end() {
            Turn promoted = unlink();
            // If that task has been ended meanwhile, whoever ended it finds its turn first, and promotes the next.
            if (promoted != null && promoted.task.release(Phase.KEYED)) {
                if (engine.host.driver == null) {
                    engine.admission.enqueue(promoted.task);
                } else {
                    Driving.queueAfter(engine, task, promoted.task);
                }
            }
        }

        /** Adds the calls that wait behind this one, last ones first. */
        private void addFollowers(List<Task<?>> tasks) {
            synchronized (stripe) {
                for (Turn turn = lane == null ? null : lane.last; turn != null && turn != this; turn = turn.earlier) {
                    if (!turn.task.hasLeftQueue()) {
                        tasks.add(turn.task);
                    }
                }
            }
        }

        /** Returns whether the calling thread is inside a call with this key. For a turn that has not joined. */
        boolean isHeldByCaller() {
            synchronized (stripe) {
                Lane busy = stripe.get(lane);
                return busy != null && busy.first != null && busy.first.holder == Thread.currentThread();
            }
        }

        @Nullable
        Task<?> firstInLane() {
            synchronized (stripe) {
                Turn first = lane == null ? null : lane.first;
                return first == null ? null : first.task;
            }
        }

        private @Nullable Turn unlink() {
            synchronized (stripe) {
                Lane left = lane;
                lane = null;
                if (left == null || !joined) {
                    return null;
                }
                Turn before = earlier;
                Turn after = later;
                earlier = null;
                later = null;
                if (after != null) {
                    after.earlier = before;
                } else {
                    left.last = before;
                }
                if (before != null) {
                    before.later = after;
                    return null;
                }
                left.first = after;
                if (after == null) {
                    left.ended = true;
                    stripe.remove(left);
                }
                return after;
            }
        }
    }
}
