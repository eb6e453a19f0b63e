package dev.bobbin.runtime.dispatch;

import dev.bobbin.runtime.resilience.BatchTarget;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A batched method, as a {@link Dispatcher} reaches it. */
record DispatchedBatch(Object service, Dispatcher dispatcher, int id) implements BatchTarget {
    @Override
    public @Nullable Object invoke(Collection<?> elements) throws Throwable {
        return dispatcher.run(id, 0, 0, elements, null, null);
    }

    @Override
    public @Nullable Object recover(Collection<?> elements, Throwable cause) throws Throwable {
        return dispatcher.recover(id, 0, 0, elements, null, null, cause);
    }
}
