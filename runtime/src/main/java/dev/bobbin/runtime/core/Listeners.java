package dev.bobbin.runtime.core;

import dev.bobbin.pool.PoolListener;
import java.util.ArrayList;
import java.util.List;

/** The listeners of one Bobbin. A task keeps those of its call, so every hook that hears of its start hears of its end. */
public final class Listeners {
    private volatile Snapshot snapshot;

    public Listeners(List<PoolListener> listeners) {
        snapshot = Snapshot.of(listeners);
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public synchronized void set(PoolListener listener, boolean listening) {
        List<PoolListener> next = new ArrayList<>(snapshot.all);
        boolean unused = listening ? next.add(listener) : next.remove(listener);
        snapshot = Snapshot.of(next);
    }

    /**
     * The listeners at one moment.
     *
     * @param ofTasks those that want to hear of every task
     * @param timed whether any of those wants times
     */
    public record Snapshot(List<PoolListener> all, List<PoolListener> ofTasks, boolean timed) {
        static Snapshot of(List<PoolListener> listeners) {
            List<PoolListener> ofTasks = new ArrayList<>();
            boolean timed = false;
            for (PoolListener listener : listeners) {
                if (listener.wantsTasks()) {
                    ofTasks.add(listener);
                    timed |= listener.wantsTimes();
                }
            }
            return new Snapshot(List.copyOf(listeners), List.copyOf(ofTasks), timed);
        }
    }
}
