package dev.bobbin.runtime.resilience;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A batched method of one object, as one facade reaches it. */
public interface BatchTarget {
    /** Returns the object. Calls may share a batch only if this is the very same for them. */
    Object service();

    /** Calls the method, and returns what it does. */
    @Nullable
    Object invoke(Collection<?> elements) throws Throwable;

    /** As {@link Recoverable#recover}. */
    @Nullable
    Object recover(Collection<?> elements, Throwable cause) throws Throwable;
}
