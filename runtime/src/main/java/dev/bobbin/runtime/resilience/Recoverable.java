package dev.bobbin.runtime.resilience;

import org.jspecify.annotations.Nullable;

/** A task whose method may name a {@code recover} method. */
public interface Recoverable {
    /** Calls that method with the task's arguments and the cause. Throws the cause if it takes only other kinds. */
    @Nullable
    Object recover(Throwable cause) throws Throwable;
}
