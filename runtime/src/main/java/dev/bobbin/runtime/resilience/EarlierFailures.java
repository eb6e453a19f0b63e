package dev.bobbin.runtime.resilience;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The failures of a call's earlier attempts: the first, and the latest few after it. The first is kept apart, so that a
 * call that has failed once needs no array. The arrays are never changed.
 */
final class EarlierFailures {
    static final Throwable[] NONE = {};

    private static final int MOST = 8;

    private EarlierFailures() {}

    /** Returns the failures after the first, with one more. */
    static Throwable[] with(Throwable[] later, Throwable failure) {
        int kept = Math.min(later.length, MOST - 2);
        Throwable[] more = Arrays.copyOfRange(later, later.length - kept, later.length + 1);
        more[more.length - 1] = failure;
        return more;
    }

    static void suppress(@Nullable Throwable first, Throwable[] later, Throwable last) {
        if (first != null) {
            suppress(first, last);
        }
        for (Throwable failure : later) {
            suppress(failure, last);
        }
    }

    /** One instance may be thrown by any number of calls, so the bound is on all that it has, and no cycle is made. */
    static void suppress(Throwable earlier, Throwable last) {
        if (!refersTo(earlier, last) && !refersTo(last, earlier) && last.getSuppressed().length < MOST) {
            last.addSuppressed(earlier);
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
