package dev.bobbin.runtime.thread;

/**
 * Brings a {@link StackOverflowError} forward. A series of steps that must not stop halfway checks first that the stack
 * has room for all of them, so that an overflow comes while nothing has changed.
 */
public final class StackGuard {
    /** About 3 KB once compiled: enough for Bobbin's own calls, even if those are interpreted. */
    private static final int FEW_FRAMES = 40;

    /** Enough to start a thread or to load a class. */
    private static final int MANY_FRAMES = 600;

    private StackGuard() {}

    public static void checkShallow() {
        long unused = descend(FEW_FRAMES, 1, 2, 3, 4, 5, 6, 7);
    }

    public static void checkDeep() {
        long unused = descend(MANY_FRAMES, 1, 2, 3, 4, 5, 6, 7);
    }

    /** The numbers are needed after the call, so even a compiled frame has to make room for them. */
    private static long descend(int frames, long a, long b, long c, long d, long e, long f, long g) {
        return frames == 0 ? 0 : ((((((descend(frames - 1, g + 1, a, b, c, d, e, f) ^ a) + b) ^ c) + d) ^ e) + f) ^ g;
    }
}
