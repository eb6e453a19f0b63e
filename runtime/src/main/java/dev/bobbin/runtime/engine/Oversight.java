package dev.bobbin.runtime.engine;

import dev.bobbin.Workload;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.monitor.Alarms;
import dev.bobbin.runtime.monitor.Probe;
import dev.bobbin.runtime.monitor.Tuner;
import org.jspecify.annotations.Nullable;

/** Connects a pool to its alarms and, while it is mixed, to its tuner. */
final class Oversight {
    private final Engine engine;
    private volatile @Nullable Tuner tuner;
    private volatile boolean everTuned;

    /** Made on the keeper's first visit, which keeps its classes out of start-up. Only the keeper uses it. */
    private @Nullable Alarms alarms;

    Oversight(Engine engine) {
        this.engine = engine;
    }

    /** Follows a change of the spec. One thread at a time calls this, and then {@link #applyLimit}. */
    void adopt(PoolSpec spec) {
        if (spec.workload() != Workload.MIXED) {
            tuner = null;
        } else if (tuner == null) {
            everTuned = true;
            tuner = new Tuner(probe(), spec);
        }
    }

    /**
     * Passes the limit on to the workers. That may start threads, so no lock is held. Instead each caller re-checks, and
     * so a tick that races with a change of workload cannot leave a stale limit behind.
     */
    void applyLimit() {
        if (everTuned) {
            int applied;
            do {
                applied = limit();
                engine.workers.tune(applied);
            } while (applied != limit());
        }
    }

    /** The keeper's periodic visit. */
    void tick(long now) {
        Tuner present = tuner;
        if (present != null && present.tick(engine.spec(), now)) {
            applyLimit();
        }
        if (alarms == null) {
            alarms = new Alarms(
                    probe(),
                    engine.host.log,
                    alarm -> engine.announce("PoolListener.onAlarm", listener -> listener.onAlarm(alarm)));
        }
        alarms.tick(now);
    }

    /** The keeper's last visit for now, or if {@code closed}, for good. */
    void leave(boolean closed) {
        if (alarms != null) {
            alarms.end(closed);
        }
    }

    Probe probe() {
        return new Probe(engine.pool, engine.workers, engine.queue);
    }

    private int limit() {
        Tuner present = tuner;
        return present == null ? Integer.MAX_VALUE : present.limit();
    }
}
