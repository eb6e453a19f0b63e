package dev.bobbin.runtime.inspect;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.MethodStats;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.snapshot.CallSnapshot;
import dev.bobbin.snapshot.FailureGroup;
import dev.bobbin.snapshot.JobSnapshot;
import dev.bobbin.snapshot.MethodSnapshot;
import dev.bobbin.snapshot.PoolSnapshot;
import dev.bobbin.snapshot.Snapshot;
import dev.bobbin.snapshot.Timings;
import dev.bobbin.snapshot.WaitGroup;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A snapshot as plain maps and lists. */
final class SnapshotMap {
    private final Map<String, Object> fields = new LinkedHashMap<>();

    private SnapshotMap() {}

    static Map<String, Object> of(Snapshot snapshot) {
        return new SnapshotMap()
                .put("taken", snapshot.taken())
                .put("closing", snapshot.closing())
                .put("alarms", snapshot.alarms(), SnapshotMap::alarm)
                .put("pools", snapshot.pools(), SnapshotMap::pool)
                .put("methods", snapshot.methods(), SnapshotMap::method)
                .put("jobs", snapshot.jobs(), SnapshotMap::job)
                .put("failures", snapshot.failures(), SnapshotMap::failures)
                .fields;
    }

    private static SnapshotMap alarm(Alarm alarm) {
        return new SnapshotMap()
                .put("pool", alarm.pool())
                .put("kind", alarm.kind())
                .put("message", alarm.message())
                .put("tasks", alarm.tasks())
                .put("stack", alarm.stack().stream().map(Object::toString).toList());
    }

    private static SnapshotMap pool(PoolSnapshot pool) {
        return new SnapshotMap()
                .put("name", pool.name())
                .put("state", pool.state())
                .put("paused", pool.paused())
                .put("maxThreads", pool.maxThreads())
                .put("queueCapacity", pool.queueCapacity())
                .put("settings", pool.settings())
                .put("stats", stats(pool.stats()))
                .put("timings", timings(pool.timings()))
                .put("running", pool.running(), SnapshotMap::call)
                .put("waiting", pool.waiting(), SnapshotMap::waiting);
    }

    private static SnapshotMap stats(PoolStats stats) {
        return new SnapshotMap()
                .put("threads", stats.threads())
                .put("largestThreads", stats.largestThreads())
                .put("active", stats.active())
                .put("queued", stats.queued())
                .put("scheduled", stats.scheduled())
                .put("submitted", stats.submitted())
                .put("succeeded", stats.succeeded())
                .put("failed", stats.failed())
                .put("rejected", stats.rejected())
                .put("discarded", stats.discarded())
                .put("cancelled", stats.cancelled())
                .put("timedOut", stats.timedOut())
                .put("ranOnCaller", stats.ranOnCaller())
                .put("ended", stats.ended());
    }

    private static SnapshotMap timings(Timings timings) {
        return new SnapshotMap()
                .put("count", timings.count())
                .put("waited", timings.waited())
                .put("ran", timings.ran());
    }

    private static SnapshotMap waiting(WaitGroup group) {
        return new SnapshotMap()
                .put("reason", group.reason())
                .put("count", group.count())
                .put("oldest", group.oldest(), SnapshotMap::call);
    }

    private static SnapshotMap call(CallSnapshot call) {
        return new SnapshotMap()
                .put("id", call.id())
                .put("method", call.method())
                .put("age", call.age())
                .put("cancellable", call.cancellable())
                .put("thread", call.thread())
                .put("key", call.key())
                .put("waitsFor", call.waitsFor());
    }

    private static SnapshotMap method(MethodSnapshot method) {
        MethodStats stats = method.stats();
        return new SnapshotMap()
                .put("id", method.id())
                .put("name", method.name())
                .put("pool", method.pool())
                .put("calls", method.calls())
                .put("failures", method.failures())
                .put("timings", timings(method.timings()))
                .put("stats", stats == null ? null : stats(stats))
                .put("settingsPrefix", method.settingsPrefix())
                .put("settings", method.settings());
    }

    private static SnapshotMap stats(MethodStats stats) {
        return new SnapshotMap()
                .put("attempts", stats.attempts())
                .put("retries", stats.retries())
                .put("recovered", stats.recovered())
                .put("waitingForRetry", stats.waitingForRetry())
                .put("waitingForLimit", stats.waitingForLimit())
                .put("limitWaits", stats.limitWaits())
                .put("limitWaitNanos", stats.limitWaitNanos())
                .put("limitRejections", stats.limitRejections())
                .put("openBreakers", stats.openBreakers())
                .put("breakerOpenings", stats.breakerOpenings())
                .put("breakerRejections", stats.breakerRejections())
                .put("batches", stats.batches())
                .put("batchedCalls", stats.batchedCalls());
    }

    private static SnapshotMap job(JobSnapshot job) {
        return new SnapshotMap()
                .put("id", job.id())
                .put("name", job.name())
                .put("pool", job.pool())
                .put("schedule", job.schedule())
                .put("enabledKey", job.enabledKey())
                .put("enabled", job.enabled())
                .put("durable", job.durable())
                .put("running", job.running())
                .put("lastRun", job.lastRun())
                .put("lastDuration", job.lastDuration())
                .put("lastFailure", job.lastFailure())
                .put("nextRun", job.nextRun());
    }

    private static SnapshotMap failures(FailureGroup group) {
        return new SnapshotMap()
                .put("pool", group.pool())
                .put("method", group.method())
                .put("type", group.type())
                .put("count", group.count())
                .put("last", group.last())
                .put("message", group.message())
                .put("stack", group.stack());
    }

    private <T> SnapshotMap put(String key, List<T> parts, Function<T, SnapshotMap> toMap) {
        return put(key, parts.stream().map(part -> toMap.apply(part).fields).toList());
    }

    private SnapshotMap put(String key, @Nullable Object value) {
        if (value instanceof Duration time) {
            fields.put(key + "Millis", time.getSeconds() * 1e3 + time.getNano() / 1e6);
        } else if (value instanceof Instant || value instanceof Enum) {
            fields.put(key, value.toString());
        } else if (value != null) {
            fields.put(key, value instanceof SnapshotMap part ? part.fields : value);
        }
        return this;
    }
}
