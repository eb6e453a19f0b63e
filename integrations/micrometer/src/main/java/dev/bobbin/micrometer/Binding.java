package dev.bobbin.micrometer;

import dev.bobbin.micrometer.BobbinMetrics.Timing;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.TaskEvent;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.Map;

/** One Bobbin in one registry: passes each event to the meters of its pool. */
final class Binding implements PoolListener {
    private final Map<String, PoolMeters> pools = new HashMap<>();
    private final boolean timed;

    Binding(Bobbin bobbin, MeterRegistry registry, Tags tags, Timing timing) {
        timed = timing != Timing.NONE;
        for (ThreadPool pool : bobbin.pools()) {
            pools.put(pool.name(), new PoolMeters(pool, registry, tags.and("name", pool.name()), timing));
        }
    }

    @Override
    public boolean wantsTasks() {
        return timed;
    }

    @Override
    public boolean wantsTimes() {
        return timed;
    }

    @Override
    public void afterTask(TaskEvent event) {
        // The test kit makes up pools as they are asked for, and those have no meters.
        PoolMeters meters = pools.get(event.pool());
        if (meters != null) {
            meters.record(event.task(), event.waitNanos(), event.runNanos());
        }
    }

    @Override
    public void onAlarm(Alarm alarm) {
        PoolMeters meters = pools.get(alarm.pool());
        if (meters != null && !alarm.recovered()) {
            meters.count(alarm.kind());
        }
    }

    void removeMeters() {
        pools.values().forEach(PoolMeters::remove);
    }
}
