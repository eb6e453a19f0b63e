package dev.bobbin.runtime.task;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What an unfinished future rarely needs: the demands that have reached it, and a count of its obsolete dependents. */
final class Watchers {
    private static final int MIN_WORTH_PRUNING = 8;

    private final Set<AtomicReference<@Nullable Demand>> marks = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private int pruneAt = MIN_WORTH_PRUNING;
    private int untilSweep = MIN_WORTH_PRUNING;

    /** The wait that looks behind this future for the others of its pool. */
    private @Nullable Wait leader;

    /** Returns false if the future has a leader already. */
    synchronized boolean tryLead(Wait wait) {
        boolean first = leader == null;
        leader = first ? wait : leader;
        return first;
    }

    synchronized @Nullable Wait leader() {
        return leader;
    }

    /** Returns whether this wait was the leader. */
    synchronized boolean dropLeader(Wait wait) {
        boolean led = leader == wait;
        leader = led ? null : leader;
        return led;
    }

    /** Returns false if the demand was here already. */
    synchronized boolean add(AtomicReference<@Nullable Demand> mark) {
        if (marks.size() >= pruneAt) {
            marks.removeIf(old -> old.get() == null);
            pruneAt = Math.max(MIN_WORTH_PRUNING, 2 * marks.size());
        }
        return marks.add(mark);
    }

    void spreadFrom(BobbinFuture<?> future) {
        List<AtomicReference<@Nullable Demand>> all;
        synchronized (this) {
            all = new ArrayList<>(marks);
        }
        for (AtomicReference<@Nullable Demand> mark : all) {
            Demand demand = mark.get();
            if (demand != null) {
                demand.spreadFrom(future);
            }
        }
    }

    /**
     * Counts a dependent that has become obsolete. Now and then it drops them all, at constant cost for each. It
     * allocates nothing, since an error would lose the dependents that it has in hand.
     *
     * @return the dependents that the caller has to fire, because the future has ended meanwhile
     */
    synchronized @Nullable Dependent countObsolete(BobbinFuture<?> future) {
        if (--untilSweep > 0) {
            return null;
        }
        untilSweep = MIN_WORTH_PRUNING;
        Dependent oldestFirst = null;
        for (Dependent next = future.takeDependents(), rest; next != null; next = rest) {
            rest = next.next();
            if (!next.isObsolete()) {
                next.setNext(oldestFirst);
                oldestFirst = next;
                untilSweep++;
            }
        }
        Dependent toFire = null;
        for (Dependent next = oldestFirst, rest; next != null; next = rest) {
            rest = next.next();
            toFire = Dependents.concat(future.pushUnlessDone(next), toFire);
        }
        return toFire;
    }
}
