package dev.bobbin.runtime.worker;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Every worker from just before its thread starts to that thread's end. Its monitor is the package's lock. */
final class WorkerRegistry {
    private static final int MIN_WORTH_PRUNING = 8;

    /** Each worker knows its index here, so that removing it needs neither a search nor a hash. */
    private final List<Worker> present = new ArrayList<>();

    /** Threads that have deregistered but may not have ended, which a closing pool has to wait for. */
    private final List<Thread> exiting = new ArrayList<>();

    private int pruneAt = MIN_WORTH_PRUNING;
    private int overflowThreads;

    void add(Worker worker) {
        present.add(worker);
        worker.registryIndex = present.size() - 1;
        overflowThreads += worker.role == Worker.Role.OVERFLOW ? 1 : 0;
    }

    void remove(Worker worker) {
        Worker last = present.remove(present.size() - 1);
        if (last != worker) {
            last.registryIndex = worker.registryIndex;
            present.set(last.registryIndex, last);
        }
        overflowThreads -= worker.role == Worker.Role.OVERFLOW ? 1 : 0;
        try {
            if (worker.hasStarted()) {
                addExiting(worker.thread());
            }
        } catch (OutOfMemoryError e) {
            // A close may then return a moment before this thread has ended.
        }
    }

    private void addExiting(Thread thread) {
        if (exiting.size() >= pruneAt) {
            exiting.removeIf(earlier -> !earlier.isAlive());
            pruneAt = Math.max(MIN_WORTH_PRUNING, 2 * exiting.size());
        }
        exiting.add(thread);
    }

    int size() {
        return present.size();
    }

    int overflowThreads() {
        return overflowThreads;
    }

    void forEach(Consumer<Worker> action) {
        present.forEach(action);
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

    List<Worker> neverRun() {
        List<Worker> found = new ArrayList<>();
        for (Worker worker : present) {
            if (worker.wasNeverRun()) {
                found.add(worker);
            }
        }
        return found;
    }

    List<Thread> exiting() {
        return new ArrayList<>(exiting);
    }
}
