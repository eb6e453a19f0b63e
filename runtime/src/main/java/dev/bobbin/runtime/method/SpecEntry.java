package dev.bobbin.runtime.method;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A method, a limit or a breaker within one Bobbin: its current spec, and the state that outlives any facade. */
public sealed class SpecEntry<S> permits MethodEntry {
    private final S declared;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final Map<Class<?>, Object> states = new ConcurrentHashMap<>(2);
    private volatile S spec;

    SpecEntry(S declared, S spec) {
        this.declared = declared;
        this.spec = spec;
    }

    /** Returns the declared spec with settings applied. */
    public final S spec() {
        return spec;
    }

    /** Returns the spec as the annotations give it. */
    public final S declared() {
        return declared;
    }

    /**
     * Runs the listener after each change of the spec, outside any lock, on the thread that made the change. Two
     * changes may overlap, so a listener should take its own lock and then read {@link #spec}. To miss no change, add
     * it before the first reading. The entry lives as long as the Bobbin, so a facade's own listener would leak.
     */
    public final void addListener(Runnable listener) {
        listeners.add(listener);
    }

    public final void removeListener(Runnable listener) {
        listeners.remove(listener);
    }

    /** Returns the state of this type, if there is any yet. */
    public final <T> @Nullable T state(Class<T> type) {
        return type.cast(states.get(type));
    }

    /** Returns the state of this type. The first caller makes it, and may ask for other state as it does so. */
    public final <T> T state(Class<T> type, Supplier<? extends T> factory) {
        T state = state(type);
        if (state != null) {
            return state;
        }
        synchronized (states) {
            state = state(type);
            if (state == null) {
                state = factory.get();
                states.put(type, state);
            }
            return state;
        }
    }

    /** Sets the spec, under the registry's lock. If it has changed, adds the listeners to those that are due. */
    final void update(S next, List<Runnable> due) {
        if (!next.equals(spec)) {
            spec = next;
            due.addAll(listeners);
        }
    }
}
