package dev.bobbin.runtime.engine;

import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.PoolListener;
import java.util.ArrayList;
import java.util.List;

/**
 * The listeners and propagators at one moment. A task keeps those of its call, so every hook that hears of its start
 * also hears of its end.
 *
 * @param listeners all listeners
 * @param taskListeners those that want to hear of every task
 * @param timed whether any of those wants times
 */
public record Observers(
        List<ContextPropagator<?>> propagators,
        List<PoolListener> listeners,
        List<PoolListener> taskListeners,
        boolean timed) {
    static final Observers NONE = of(List.of(), List.of());

    public static Observers of(List<ContextPropagator<?>> propagators, List<PoolListener> listeners) {
        List<PoolListener> ofTasks = new ArrayList<>();
        boolean timed = false;
        for (PoolListener listener : listeners) {
            if (listener.wantsTasks()) {
                ofTasks.add(listener);
                timed |= listener.wantsTimes();
            }
        }
        return new Observers(List.copyOf(propagators), List.copyOf(listeners), List.copyOf(ofTasks), timed);
    }

    boolean watchTasks() {
        return !propagators.isEmpty() || !taskListeners.isEmpty();
    }
}
