package dev.bobbin.runtime.task;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * What a thread does before it blocks on a {@link Promise}. A worker runs the tasks of its own pool that the future
 * waits for, if no other worker can. Whether one can changes without notice (the last free worker may take something
 * else, or the pool may be resumed), so a worker looks again at growing intervals for as long as it might be needed.
 */
final class Joining {
    enum Mode {
        JOIN,
        GET,
        /** Never runs a task, which could take it past its time limit. */
        TIMED_GET
    }

    private static final long FIRST_NAP_NANOS = 50_000;
    private static final long LONGEST_NAP_NANOS = 20_000_000;

    private Joining() {}

    /** Returns when the future is done, or when all that is left is to block on it. */
    static void await(Promise<?> future, Mode mode) {
        if (mode != Mode.JOIN && Thread.currentThread().isInterrupted()) {
            return;
        }
        Joiner joiner = mode == Mode.TIMED_GET ? null : Joiner.calling();
        boolean needed = joiner != null && visit(future, joiner);
        Owner owner = future.owner();
        if (owner != null && !future.isDone()) {
            owner.beforeBlocking(future, mode == Mode.TIMED_GET);
        }
        if (future.isDone()) {
            return;
        }
        if (joiner == null) {
            // Runs nothing, but throws if this thread holds a key that the future waits for.
            visit(future, null);
        } else if (needed) {
            keepVisiting(future, joiner, mode);
        }
    }

    private static void keepVisiting(Promise<?> future, Joiner joiner, Mode mode) {
        Thread self = Thread.currentThread();
        future.observe((value, failure) -> LockSupport.unpark(self));
        boolean interrupted = false;
        try {
            long nap = FIRST_NAP_NANOS;
            while (visit(future, joiner) && !future.isDone()) {
                LockSupport.parkNanos(future, nap);
                nap = Math.min(nap * 2, LONGEST_NAP_NANOS);
                interrupted |= Thread.interrupted();
                if (interrupted && mode == Mode.GET) {
                    return;
                }
            }
        } finally {
            if (interrupted) {
                self.interrupt();
            }
        }
    }

    /** Runs what it may of the tasks behind a future. Returns whether a later visit could find more to run. */
    static boolean visit(Promise<?> future, @Nullable Joiner joiner) {
        if (future instanceof Task<?> task && !task.chainsStage()) {
            return visitTask(task, joiner);
        }
        boolean needed = false;
        Set<Lineage> seen = new HashSet<>();
        ArrayDeque<Step> path = new ArrayDeque<>();
        path.push(new Step(future.lineage()));
        for (Step step = path.peek(); step != null && !future.isDone(); step = path.peek()) {
            Task<?> task = step.lineage.task;
            if (task != null && step.parents == null) {
                needed |= visitTask(task, joiner);
            }
            // Read before the parents, which are set first. Running a source can add one, so they are read each time.
            boolean expectsParent = step.lineage.expectsParent || (task != null && task.mayYetReturnStage());
            Lineage parent = step.nextUnseenParent(seen);
            if (parent != null) {
                path.push(new Step(parent));
            } else {
                needed |= expectsParent;
                path.pop();
            }
        }
        return needed;
    }

    private static boolean visitTask(Task<?> task, @Nullable Joiner joiner) {
        while (!task.hasLeftQueue()) {
            Task<?> first = task.blocker();
            if (first != null && first.runsOnCallingThread()) {
                throw new IllegalStateException(task.taskName() + " cannot be waited for here: this thread holds its"
                        + " @OrderedBy key, in " + first.taskName() + ". Chain on the future instead.");
            }
            Task<?> next = first != null ? first : task;
            if (joiner == null && next.isQueued() && task.owner().driveTowards(next)) {
                continue;
            }
            if (joiner == null || !joiner.serves(task.owner())) {
                return false;
            }
            if (!next.isQueued() || !joiner.runForJoiner(next)) {
                return true;
            }
        }
        return false;
    }

    /** A lineage on the path from the future to a source, and how far the walk has got among its parents. */
    private static final class Step {
        final Lineage lineage;

        @Nullable
        List<Lineage> parents;

        int next;

        Step(Lineage lineage) {
            this.lineage = lineage;
        }

        @SuppressWarnings("ReferenceEquality") // The list is replaced whenever it changes.
        @Nullable
        Lineage nextUnseenParent(Set<Lineage> seen) {
            List<Lineage> present = lineage.parents;
            if (present != parents) {
                parents = present;
                next = 0;
            }
            while (next < present.size()) {
                Lineage parent = present.get(next++);
                if (seen.add(parent)) {
                    return parent;
                }
            }
            return null;
        }
    }
}
