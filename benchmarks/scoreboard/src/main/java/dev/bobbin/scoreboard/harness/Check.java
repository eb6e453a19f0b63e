package dev.bobbin.scoreboard.harness;

/** Fails a benchmark whose results are wrong. */
public final class Check {
    private Check() {}

    public static void equal(long expected, long actual, String what) {
        if (expected != actual) {
            throw new IllegalStateException(what + ": expected " + expected + ", got " + actual);
        }
    }
}
