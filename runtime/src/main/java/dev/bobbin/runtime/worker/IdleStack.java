package dev.bobbin.runtime.worker;

import org.jspecify.annotations.Nullable;

/** The parked workers, warmest on top. Changed only under the package's lock. */
final class IdleStack {
    private volatile @Nullable Worker top;
    private int size;

    /** May be called without the lock. */
    boolean isEmpty() {
        return top == null;
    }

    int size() {
        return size;
    }

    void push(Worker worker) {
        Worker below = top;
        worker.colder = below;
        if (below != null) {
            below.warmer = worker;
        }
        worker.idle = true;
        size++;
        top = worker;
    }

    @Nullable
    Worker peek() {
        return top;
    }

    void remove(Worker worker) {
        Worker above = worker.warmer;
        Worker below = worker.colder;
        if (below != null) {
            below.warmer = above;
        }
        if (above != null) {
            above.colder = below;
        } else {
            top = below;
        }
        worker.warmer = null;
        worker.colder = null;
        size--;
        worker.idle = false;
    }
}
