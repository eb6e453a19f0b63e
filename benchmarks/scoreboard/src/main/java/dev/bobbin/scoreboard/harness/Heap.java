package dev.bobbin.scoreboard.harness;

import java.lang.management.ManagementFactory;

/** What the heap holds. */
public final class Heap {
    private Heap() {}

    /** The bytes in use after a full collection. */
    public static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
