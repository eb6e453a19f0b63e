package dev.bobbin.runtime.task;

import org.jspecify.annotations.Nullable;

/** A thread that a pool's workers may be waiting for, and that therefore runs the tasks that it would wait for in vain. */
abstract class Joiner {
    /** Deep enough for any sensible recursion, and shallow enough for a default stack. */
    static final int DEEPEST = 256;

    /** Returns the calling thread's part in any pool's work. */
    static @Nullable Joiner calling() {
        Guest guest = Guest.OF_THREAD.get();
        return guest != null ? guest : Runner.ofCallingThread();
    }

    /** Returns whether this thread may run one more of this pool's tasks inside those that it is running. */
    abstract boolean serves(Owner pool);

    /** Runs a waiting task of a pool that this thread serves, if no worker is free to. Returns whether it tried. */
    protected abstract boolean runForJoiner(Task<?> task);
}
