package dev.bobbin.runtime.thread;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Counters that have their cache lines to themselves, so that the threads that write them slow nobody else down. A
 * bare array is the one layout that the JVM does not reorder, and costs one indirection less than a wrapper would.
 */
public final class PaddedLongs {
    /** Volatile, opaque and atomic access to an element of a {@code long[]}. */
    public static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);

    /** The distance between groups. A group may use the first half of it; the rest keeps its neighbours away. */
    public static final int STRIDE = 16;

    /** The index of the first group. Group {@code g} starts at {@code FIRST + g * STRIDE}. */
    public static final int FIRST = STRIDE / 2;

    private PaddedLongs() {}

    /** Returns zeroed cells for this many groups. */
    public static long[] groups(int count) {
        return new long[FIRST + count * STRIDE];
    }
}
