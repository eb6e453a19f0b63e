package dev.bobbin.runtime.thread;

/**
 * Decides whether a wait should begin with a spin. Spins that end in vain run up a debt, and while it is high only an
 * occasional wait spins, to find out whether traffic has changed. So light traffic and a busy machine pay next to
 * nothing. The fields are hints, shared without ordering, and are not written while spinning keeps paying.
 */
public final class SpinBudget {
    /** The longest spin: about what it costs to park and be woken. */
    public static final long SPIN_NANOS = 20_000;

    private static final int TOLERATED_DEBT = 4;
    private static final int MAX_DEBT = 12;

    // With one processor, the thread that is waited for cannot run while this one spins.
    private final boolean possible = Runtime.getRuntime().availableProcessors() > 1;
    private int debt;
    private int skips;

    /** Returns whether to spin. If so, the caller reports back with {@link #paid} or {@link #wasted}. */
    public boolean allows() {
        if (skips > 0) {
            skips--;
            return false;
        }
        return possible;
    }

    /** The wait ended during the spin. */
    public void paid() {
        if (debt > 0) {
            debt--;
        }
    }

    /** The spin ran out. */
    public void wasted() {
        int owed = Math.min(debt + 2, MAX_DEBT);
        debt = owed;
        skips = owed > TOLERATED_DEBT ? 1 << (owed - TOLERATED_DEBT) : 0;
    }
}
