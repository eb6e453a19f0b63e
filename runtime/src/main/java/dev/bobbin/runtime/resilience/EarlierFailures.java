package dev.bobbin.runtime.resilience;

import java.util.Arrays;

/** The failures of a call's earlier attempts: the first, and the latest few. The arrays are never changed. */
final class EarlierFailures {
    static final Throwable[] NONE = {};

    private static final int MOST = 8;

    private EarlierFailures() {}

    static Throwable[] with(Throwable[] earlier, Throwable failure) {
        Throwable[] more = Arrays.copyOf(earlier, Math.min(earlier.length + 1, MOST));
        if (earlier.length == MOST) {
            System.arraycopy(earlier, 2, more, 1, MOST - 2);
        }
        more[more.length - 1] = failure;
        return more;
    }

    /** One instance may be thrown by any number of calls, so the bound is on all that it has, and no cycle is made. */
    static void suppress(Throwable[] earlier, Throwable last) {
        for (Throwable failure : earlier) {
            if (!refersTo(failure, last) && !refersTo(last, failure) && last.getSuppressed().length < MOST) {
                last.addSuppressed(failure);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // As a stack trace tells them apart.
    private static boolean refersTo(Throwable one, Throwable other) {
        for (Throwable suppressed : one.getSuppressed()) {
            if (suppressed == other) {
                return true;
            }
        }
        return one == other || one.getCause() == other;
    }
}
