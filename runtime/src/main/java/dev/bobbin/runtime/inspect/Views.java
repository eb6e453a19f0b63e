package dev.bobbin.runtime.inspect;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.MethodStats;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.method.MethodTally;
import dev.bobbin.snapshot.CallSnapshot;
import dev.bobbin.snapshot.FailureGroup;
import dev.bobbin.snapshot.JobSnapshot;
import dev.bobbin.snapshot.MethodSnapshot;
import dev.bobbin.snapshot.PoolSnapshot;
import dev.bobbin.snapshot.Snapshot;
import dev.bobbin.snapshot.Timings;
import dev.bobbin.snapshot.WaitGroup;
import dev.bobbin.snapshot.WaitReason;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The snapshot's interfaces, as records. */
final class Views {
    private Views() {}

    record Whole(
            Instant taken,
            boolean closing,
            List<Alarm> alarms,
            List<PoolSnapshot> pools,
            List<MethodSnapshot> methods,
            List<JobSnapshot> jobs,
            List<FailureGroup> failures)
            implements Snapshot {
        @Override
        public Map<String, Object> toMap() {
            return SnapshotMap.of(this);
        }

        @Override
        public String toString() {
            return SnapshotText.of(this);
        }
    }

    record OfPool(
            String name,
            ThreadPool.State state,
            boolean paused,
            int maxThreads,
            int queueCapacity,
            Map<String, String> settings,
            PoolStats stats,
            Timings timings,
            List<CallSnapshot> running,
            List<WaitGroup> waiting)
            implements PoolSnapshot {}

    record OfWait(WaitReason reason, long count, List<CallSnapshot> oldest) implements WaitGroup {}

    record OfCall(
            String id,
            String method,
            Duration age,
            boolean cancellable,
            @Nullable String thread,
            @Nullable String key,
            @Nullable String waitsFor)
            implements CallSnapshot {}

    record OfTimes(long count, Duration waited, Duration ran) implements Timings {
        static Timings of(MethodTally.Reading reading) {
            return new OfTimes((long) reading.timed(), duration(reading.waitedNanos()), duration(reading.ranNanos()));
        }

        /** The waits of a busy pool add up to more nanoseconds than a {@code long} holds. */
        private static Duration duration(double nanos) {
            return Duration.ofSeconds((long) (nanos / 1e9), (long) (nanos % 1e9));
        }
    }

    record OfMethod(
            String id,
            String name,
            String pool,
            long calls,
            long failures,
            Timings timings,
            @Nullable MethodStats stats,
            String settingsPrefix,
            Map<String, String> settings)
            implements MethodSnapshot {}

    record OfJob(
            String id,
            String name,
            String pool,
            String schedule,
            @Nullable String enabledKey,
            boolean enabled,
            boolean durable,
            boolean running,
            @Nullable Instant lastRun,
            @Nullable Duration lastDuration,
            @Nullable String lastFailure,
            @Nullable Instant nextRun)
            implements JobSnapshot {}

    record OfFailures(
            String pool, String method, String type, long count, Instant last, String message, List<String> stack)
            implements FailureGroup {}
}
