package dev.bobbin.runtime.task;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * What a drain needs to know of callbacks. Those of one future run in turn, on the thread that completes it, so one that
 * blocks holds up the rest. A future is <i>due</i> if it lacks nothing but such a callback's turn, or its return.
 */
public final class DueCallbacks {
    private DueCallbacks() {}

    /** Runs what the calling thread has put off until it blocks, such as giving the rest of a batch their results. */
    public static void runPostponed() {
        Dependents.firePostponed();
    }

    /** Returns the due futures among these tasks, and among what they and these threads wait for. */
    public static Set<BobbinFuture<?>> behind(List<Task<?>> tasks, List<? extends RunContext> threads) {
        List<BobbinFuture<?>> found = new ArrayList<>(tasks);
        for (RunContext thread : threads) {
            Wait waiting = thread.currentWait();
            if (waiting != null) {
                waiting.wakeIfDone();
                found.add(waiting.target());
            }
        }
        Set<BobbinFuture<?>> seen = new HashSet<>();
        Set<BobbinFuture<?>> due = new HashSet<>();
        for (int i = 0; i < found.size(); i++) {
            BobbinFuture<?> next = found.get(i);
            if (seen.add(next) && isDue(next, found)) {
                due.add(next);
            }
        }
        return due;
    }

    /** Adds the future's sources, too. */
    private static boolean isDue(BobbinFuture<?> future, List<BobbinFuture<?>> found) {
        int first = found.size();
        if (future instanceof Task<?> task) {
            // One that has been ended keeps its key until its stage is complete.
            if (task.addPendingStage(found)) {
                return found.get(first).isDone();
            }
            task.addSources(found);
            return false;
        }
        if (future.isDone()) {
            return false;
        }
        if (future instanceof ForeignStage<?> foreign) {
            return foreign.lags();
        }
        boolean needsAll = future.addSources(found);
        int done = 0;
        for (int i = first; i < found.size(); i++) {
            done += found.get(i).isDone() ? 1 : 0;
        }
        // A milestone may come well after its task's result.
        return done > 0 && (!needsAll || done == found.size() - first) && !(future instanceof Milestone);
    }

    /** Returns whether a thread with this frame on its stack may be completing a future, or running its callbacks. */
    public static boolean isCompleting(StackTraceElement frame) {
        String type = frame.getClassName();
        String method = frame.getMethodName();
        return type.equals(Dependents.class.getName())
                || type.equals(Stage.class.getName())
                || type.equals(ForeignStage.class.getName())
                || type.equals(DerivedFuture.class.getName())
                || (type.equals(Task.class.getName()) && method.startsWith("publish"))
                || (type.equals(CompletableFuture.class.getName()) && method.equals("postComplete"));
    }

    /**
     * Takes the steps that follow the callbacks of a tracked task that has its result: its pool stops waiting for it,
     * and if it was told to stop, its stage is given up. Its own thread may take them again.
     */
    public static void skipCallbacks(Task<?> task) {
        TaskHooks hooks = task.hooks();
        if (hooks != null) {
            task.environment().scheduler().finished(hooks.tracked);
            AsyncResult<?> returned = hooks.returned;
            if (returned != null) {
                AsyncResult.giveUp(returned.taskEndedFirst());
            }
        }
    }
}
