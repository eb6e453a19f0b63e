package dev.bobbin.runtime.monitor;

/**
 * Climbs towards the fewest threads that give the best throughput.
 *
 * <p>A trial sets the settled limit against a rival above or below it. Either way the question is the same, whether the
 * higher of the two is worth its threads, so noise cannot ratchet the limit in one direction. A close result is measured
 * again, turn about, which also cancels a drift in the load. A rival that wins is followed at once by the next. One that
 * loses turns the search round, after a rest that grows while nothing changes.
 */
final class Search {
    // The throughput of the higher limit over that of the lower.
    private static final double SURELY_NO_GAIN = 1.02;
    private static final double WORTHWHILE_GAIN = 1.06;
    private static final double SURE_GAIN = 1.25;

    private static final int MOST_ROUNDS = 3;
    private static final int LONGEST_REST_WINDOWS = 10;
    private static final double STEP = 1.5;
    private static final double BOLD_STEP = 2;

    private final int least;
    private final int most;
    private int settled;

    /** The same as {@link #settled} between trials. */
    private int rival;

    private boolean upward = true;
    private boolean rivalsTurn;
    private int rounds;
    private double settledSum;
    private double rivalSum;
    private int rest;
    private int restLeft;

    Search(int least, int most, long start) {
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

    /** Takes the throughput that was measured at {@link #limit}. */
    void record(double throughput) {
        if (rivalsTurn) {
            judge(throughput);
        } else if (rival != settled) {
            settledSum += throughput;
            rivalsTurn = true;
        } else if (restLeft > 0) {
            restLeft--;
        } else {
            upward = settled == least || (upward && settled < most);
            beginTrial(throughput, STEP);
        }
    }

    private void beginTrial(double settledThroughput, double step) {
        rival = clamp(Math.round(upward ? settled * step : settled / step));
        rivalsTurn = rival != settled;
        rounds = 0;
        settledSum = settledThroughput;
        rivalSum = 0;
        if (!rivalsTurn) {
            turnRound();
        }
    }

    private void judge(double throughput) {
        rivalsTurn = false;
        rivalSum += throughput;
        double gain = upward ? rivalSum / settledSum : settledSum / rivalSum;
        if (gain > SURELY_NO_GAIN && gain < SURE_GAIN && ++rounds < MOST_ROUNDS) {
            return;
        }
        if ((gain >= WORTHWHILE_GAIN) == upward) {
            settled = rival;
            rest = 0;
            beginTrial(throughput, gain >= SURE_GAIN ? BOLD_STEP : STEP);
        } else {
            rival = settled;
            turnRound();
        }
    }

    private void turnRound() {
        upward = !upward;
        restLeft = rest;
        rest = Math.min(2 * rest + 1, LONGEST_REST_WINDOWS);
    }

    private int clamp(long threads) {
        return (int) Math.max(least, Math.min(threads, most));
    }
}
