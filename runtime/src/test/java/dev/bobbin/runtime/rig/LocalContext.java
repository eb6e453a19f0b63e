package dev.bobbin.runtime.rig;

import dev.bobbin.pool.ContextPropagator;
import java.util.function.Supplier;

/** A thread-local, and the propagator that carries it. */
public final class LocalContext implements ContextPropagator<String> {
    private static final ThreadLocal<String> VALUE = new ThreadLocal<>();

    public static String get() {
        return VALUE.get();
    }

    /** Returns what {@code body} returns while the calling thread's context is {@code context}. */
    public static <T> T within(String context, Supplier<T> body) {
        Scope scope = new LocalContext().attach(context);
        try (scope) {
            return body.get();
        }
    }

    @Override
    public String capture() {
        return VALUE.get();
    }

    @Override
    public Scope attach(String context) {
        String before = VALUE.get();
        VALUE.set(context);
        return () -> VALUE.set(before);
    }
}
