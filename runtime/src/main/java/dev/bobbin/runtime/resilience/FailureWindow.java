package dev.bobbin.runtime.resilience;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The outcomes of the latest attempts, a bit each. Its owner's lock guards it. */
final class FailureWindow {
    private final int size;

    /** Null until an attempt fails. */
    private @Nullable BitSet failed;

    private int failures;
    private int next;
    private boolean full;

    FailureWindow(int size) {
        this.size = size;
    }

    int size() {
        return size;
    }

    void record(boolean failure) {
        if (failure != (failed != null && failed.get(next))) {
            failed = failed != null ? failed : new BitSet();
            failed.flip(next);
            failures += failure ? 1 : -1;
        }
        if (++next == size) {
            next = 0;
            full = true;
        }
    }

    boolean hasFailures() {
        return failures > 0;
    }

    /** Returns whether one more success would change nothing. */
    boolean isAllSuccesses() {
        return full && failures == 0;
    }

    boolean reaches(double failureRate) {
        return full && (double) failures / size >= failureRate;
    }
}
