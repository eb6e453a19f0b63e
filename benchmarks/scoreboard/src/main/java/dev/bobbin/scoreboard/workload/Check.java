package dev.bobbin.scoreboard.workload;

/** Fails a benchmark whose results are wrong. */
final class Check {
    private Check() {}

    static void equal(long expected, long actual, String what) {
        if (expected != actual) {
            throw new IllegalStateException(what + ": expected " + expected + ", got " + actual);
        }
    }
}
