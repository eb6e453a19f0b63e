package dev.bobbin.runtime.monitor;

/**
 * Climbs towards the fewest threads that give the best throughput.
 *
 * <p>A trial sets the settled limit against a rival above or below it, and asks whether the higher of the two is worth
 * its threads. A close result is measured again, turn about, which also cancels a drift in the load. A rival that wins
 * is followed at once by the next.
 *
 * <p>Too few threads cost throughput, and too many cost little. So upward trials take long steps and are repeated soon,
 * while downward ones take short steps, are rare, and need better evidence. That turns round when more threads already seem to
 * compute than there are processors: the higher limit is then in doubt, and has to show a larger gain. It is still
 * measured, since a thread that waits in a native library looks the same.
 */
final class HillClimber {
    // The throughput of the higher limit over that of the lower.
    private static final double SURELY_NO_GAIN = 1.0;
    private static final double NEGLIGIBLE_GAIN = 1.03;
    private static final double WORTHWHILE_GAIN = 1.06;
    private static final double CLEAR_GAIN = 1.10;
    private static final double SURE_GAIN = 1.25;

    private static final int MAX_ROUNDS = 3;
    private static final int MAX_WINDOWS_BETWEEN_RISES = 10;
    private static final int WINDOWS_BETWEEN_FALLS = 15;
    private static final double FALL = 1.5;
    private static final long RISE = 2;

    /** For threads that mostly wait, until a rise has failed. */
    private static final long BOLD_RISE = 4;

    private final PoolLoad load;
    private final int processors;
    private final int least;
    private final int most;
    private int settled;

    /** The same as {@link #settled} between trials. */
    private int rival;

    private boolean rivalsTurn;
    private boolean doubtful;
    private int rounds;
    private double settledSum;
    private double rivalSum;
    private int riseBackoff;
    private int windowsToRise;
    private int windowsToFall = WINDOWS_BETWEEN_FALLS;

    HillClimber(PoolLoad load, int processors, int least, int most, long start) {
        this.load = load;
        this.processors = processors;
        this.least = least;
        this.most = most;
        settled = clamp(start);
        rival = settled;
    }

    boolean spans(int least, int most) {
        return this.least == least && this.most == most;
    }

    /** Returns the limit to measure now. */
    int limit() {
        return rivalsTurn ? rival : settled;
    }

    /** Returns whether {@link #limit} is a rise that should not be kept merely because it has ended the backlog. */
    boolean isInDoubt() {
        return rivalsTurn && doubtful && rival > settled;
    }

    /** Takes the throughput that was measured at {@link #limit}. */
    void record(double throughput) {
        if (rivalsTurn) {
            judge(throughput);
        } else if (rival != settled) {
            settledSum += throughput;
            rivalsTurn = true;
        } else if (settled > least && windowsToFall-- <= 0) {
            beginTrial(false, throughput);
        } else if (settled < most && windowsToRise-- <= 0) {
            beginTrial(true, throughput);
        }
    }

    private void beginTrial(boolean upward, double settledThroughput) {
        PoolLoad.Activity activity = load.activity();
        // A fall has to leave enough for the processors, so it takes a larger surplus to cast doubt.
        doubtful = activity.computing() > (upward ? processors : 2 * processors);
        rival = clamp(upward ? rise(activity) : Math.round(settled / FALL));
        rivalsTurn = rival != settled;
        rounds = 0;
        settledSum = settledThroughput;
        rivalSum = 0;
    }

    private long rise(PoolLoad.Activity activity) {
        if (doubtful || riseBackoff > 0 || activity.waiting() <= activity.computing()) {
            return settled * RISE;
        }
        // A last short step would be slow to prove itself.
        return settled * BOLD_RISE * FALL >= most ? most : settled * BOLD_RISE;
    }

    /** Returns the gain at which the higher limit of this trial wins. */
    private double gainNeeded(boolean upward) {
        if (upward) {
            return doubtful ? SURE_GAIN : WORTHWHILE_GAIN;
        }
        return doubtful ? CLEAR_GAIN : NEGLIGIBLE_GAIN;
    }

    private void judge(double throughput) {
        boolean upward = rival > settled;
        rivalsTurn = false;
        rivalSum += throughput;
        double gain = upward ? rivalSum / settledSum : settledSum / rivalSum;
        if (gain > SURELY_NO_GAIN && gain < SURE_GAIN && ++rounds < MAX_ROUNDS) {
            return;
        }
        boolean rivalWins = (gain >= gainNeeded(upward)) == upward;
        if (rivalWins || !upward) {
            windowsToFall = WINDOWS_BETWEEN_FALLS;
        }
        if (rivalWins) {
            settled = rival;
            windowsToRise = 0;
            riseBackoff = upward && gain >= SURE_GAIN ? 0 : 1;
            beginTrial(upward, throughput);
            return;
        }
        rival = settled;
        if (upward) {
            windowsToRise = riseBackoff;
            riseBackoff = Math.min(2 * riseBackoff + 1, MAX_WINDOWS_BETWEEN_RISES);
        }
    }

    private int clamp(long threads) {
        return (int) Math.max(least, Math.min(threads, most));
    }
}
