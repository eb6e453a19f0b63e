package dev.bobbin.scoreboard.workload;

/** Sizes that look random, and are the same for every competitor. For one thread. */
final class Sizes {
    private int state = 1;

    int between(int least, int most) {
        state = state * 1_664_525 + 1_013_904_223;
        return least + (int) ((Integer.toUnsignedLong(state) * (most - least + 1)) >>> 32);
    }
}
