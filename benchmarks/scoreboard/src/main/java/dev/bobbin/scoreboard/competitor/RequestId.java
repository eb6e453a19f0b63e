package dev.bobbin.scoreboard.competitor;

import dev.bobbin.pool.ContextPropagator;
import java.util.concurrent.Executor;

/** One thread-local value, carried from caller to task in Bobbin's way and in a plain executor's. */
public final class RequestId {
    private static final ThreadLocal<String> CURRENT = ThreadLocal.withInitial(() -> "");

    private RequestId() {}

    public static String get() {
        return CURRENT.get();
    }

    public static void set(String id) {
        CURRENT.set(id);
    }

    static ContextPropagator<String> propagator() {
        return new ContextPropagator<>() {
            @Override
            public String capture() {
                return CURRENT.get();
            }

            @Override
            public Scope attach(String id) {
                String previous = CURRENT.get();
                CURRENT.set(id);
                return () -> CURRENT.set(previous);
            }
        };
    }

    public static Executor carriedOver(Executor executor) {
        return task -> {
            String id = CURRENT.get();
            executor.execute(() -> {
                String previous = CURRENT.get();
                CURRENT.set(id);
                try {
                    task.run();
                } finally {
                    CURRENT.set(previous);
                }
            });
        };
    }
}
