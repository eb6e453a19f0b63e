package dev.bobbin.runtime.task;

import org.jspecify.annotations.Nullable;

/** Something that waits for a future, as a link in that future's list. It is in one list at a time. */
interface Dependent {
    @Nullable
    Dependent next();

    void setNext(@Nullable Dependent next);

    /**
     * Called once the source is done. If an error of the JVM gets out, it is called again later.
     *
     * @param on the calling thread's context, if it is known
     * @return a list to fire next, such as the dependents of a future whose result this has set
     */
    @Nullable
    Dependent fire(@Nullable RunContext on);

    /** Returns whether nothing is left that the source's result could change. */
    boolean isObsolete();

    /** Returns whether someone would miss the source's result if it were cancelled. */
    default boolean isWaiter() {
        return !isObsolete();
    }
}
