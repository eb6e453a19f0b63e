package dev.bobbin.runtime.worker;

import java.util.ArrayList;
import java.util.List;

/** Every worker from its hiring to its thread's end, one-off ones included. Guarded by the lock of {@link Workers}. */
final class Roster {
    private static final int FEWEST_WORTH_PRUNING = 8;

    /** Each worker knows its index here, so that leaving needs neither a search nor a hash. */
    private final List<Worker> present = new ArrayList<>();

    /** Threads that have signed off but may not have ended, which a closing pool has to wait for. */
    private final List<Thread> leaving = new ArrayList<>();

    private int pruneAt = FEWEST_WORTH_PRUNING;

    void add(Worker worker) {
        worker.rosterIndex = present.size();
        present.add(worker);
    }

    void remove(Worker worker) {
        Worker last = present.remove(present.size() - 1);
        if (last != worker) {
            last.rosterIndex = worker.rosterIndex;
            present.set(last.rosterIndex, last);
        }
        if (worker.hasStarted()) {
            if (leaving.size() >= pruneAt) {
                leaving.removeIf(thread -> !thread.isAlive());
                pruneAt = Math.max(FEWEST_WORTH_PRUNING, 2 * leaving.size());
            }
            leaving.add(worker.thread());
        }
    }

    int size() {
        return present.size();
    }

    List<Worker> started() {
        List<Worker> started = new ArrayList<>(present.size());
        for (Worker worker : present) {
            if (worker.hasStarted()) {
                started.add(worker);
            }
        }
        return started;
    }

    List<Worker> stillborn() {
        return present.stream().filter(Worker::isStillborn).toList();
    }

    List<Thread> leaving() {
        return new ArrayList<>(leaving);
    }
}
