package dev.bobbin.scoreboard.harness;

/** Sizes that look random, and are the same for every competitor. For one thread. */
public final class Sizes {
    private int state = 1;

    public int between(int least, int most) {
        state = state * 1_664_525 + 1_013_904_223;
        return least + (int) ((Integer.toUnsignedLong(state) * (most - least + 1)) >>> 32);
    }
}
