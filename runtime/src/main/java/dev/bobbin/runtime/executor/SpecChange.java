package dev.bobbin.runtime.executor;

import dev.bobbin.Workload;
import dev.bobbin.pool.PoolSpec;

/** The settings that a pool is built around, and so cannot change while it lives. */
final class SpecChange {
    private SpecChange() {}

    /** Throws, naming the setting, if {@code next} changes one of them. */
    static void check(PoolSpec present, PoolSpec next) {
        if (!present.name().equals(next.name())) {
            throw rejected(present, "name", "to \"" + next.name() + "\"");
        }
        if (present.queueOrder() != next.queueOrder()) {
            throw rejected(present, "queueOrder", "from " + present.queueOrder() + " to " + next.queueOrder());
        }
        if (!present.threadFactory().equals(next.threadFactory())) {
            throw rejected(present, "threadFactory", "to another");
        }
        if ((present.workload() == Workload.VIRTUAL) != (next.workload() == Workload.VIRTUAL)) {
            throw rejected(present, "workload", "to or from virtual threads");
        }
    }

    private static IllegalArgumentException rejected(PoolSpec present, String setting, String change) {
        return new IllegalArgumentException("Pool \"" + present.name() + "\" cannot change its " + setting + " "
                + change + " while it runs. Start from pool.spec() to keep it, or set it when the Bobbin is built.");
    }
}
