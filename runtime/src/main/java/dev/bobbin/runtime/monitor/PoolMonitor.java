package dev.bobbin.runtime.monitor;

import dev.bobbin.Workload;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.core.PoolEvents;
import dev.bobbin.runtime.failure.Log;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Connects a pool to its alarms and, while it is mixed, to its tuner. */
public final class PoolMonitor {
    private final PoolSampler sampler;
    private final Log log;
    private final PoolEvents events;
    private volatile @Nullable ThreadLimitTuner tuner;
    private volatile boolean everTuned;

    /** Made on the housekeeper's first visit, which keeps its classes out of start-up. Only the housekeeper uses it. */
    private @Nullable Alarms alarms;

    public PoolMonitor(PoolSampler sampler, Log log, PoolEvents events) {
        this.sampler = sampler;
        this.log = log;
        this.events = events;
    }

    /** Follows a change of the spec. One thread at a time calls this, and then {@link #applyLimit}. */
    public void setSpec(PoolSpec spec) {
        if (spec.workload() != Workload.MIXED) {
            tuner = null;
        } else if (tuner == null) {
            everTuned = true;
            tuner = new ThreadLimitTuner(sampler, spec);
        }
    }

    /**
     * Passes the limit on to the workers. That may start threads, so no lock is held. Instead each caller re-checks, and
     * so a tick that races with a change of workload cannot leave a stale limit behind.
     */
    public void applyLimit() {
        if (everTuned) {
            int applied;
            do {
                applied = limit();
                sampler.workers().tune(applied);
            } while (applied != limit());
        }
    }

    /** The housekeeper's periodic visit. */
    public void tick(long now) {
        sampler.stamp(now);
        ThreadLimitTuner present = tuner;
        if (present != null && present.tick(sampler.pool().spec(), now)) {
            applyLimit();
        }
        if (alarms == null) {
            alarms = new Alarms(sampler, log, new Consumer<>() {
                @Override
                public void accept(Alarm alarm) {
                    events.alarm(alarm);
                }
            });
        }
        alarms.tick(now);
    }

    /** The housekeeper's last visit for now, or if {@code closed}, for good. */
    public void endAlarms(boolean closed) {
        if (alarms != null) {
            alarms.end(closed);
        }
    }

    private int limit() {
        ThreadLimitTuner present = tuner;
        return present == null ? Integer.MAX_VALUE : present.limit();
    }
}
