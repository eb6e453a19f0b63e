package dev.bobbin.runtime.worker;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All the {@link WorkerCounters} of a pool. They pass from worker to worker, so that no count moves while it is summed. */
public final class WorkerCounterSet {
    private volatile WorkerCounters[] all = {};
    private final List<WorkerCounters> unused = new ArrayList<>();

    /** The caller must not change the array. */
    public WorkerCounters[] all() {
        return all;
    }

    /** Returns how many bodies the workers have got through. It only rises. */
    public long bodies() {
        long sum = 0;
        for (WorkerCounters counters : all) {
            sum += counters.bodies();
        }
        return sum;
    }

    synchronized WorkerCounters borrow() {
        if (!unused.isEmpty()) {
            return unused.remove(unused.size() - 1);
        }
        WorkerCounters[] more = Arrays.copyOf(all, all.length + 1);
        more[more.length - 1] = new WorkerCounters(all.length);
        all = more;
        return more[more.length - 1];
    }

    synchronized void giveBack(WorkerCounters counters) {
        unused.add(counters);
    }
}
