package dev.bobbin.runtime.dispatch;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.durable.AttemptResult;
import dev.bobbin.runtime.method.JobSpec;
import dev.bobbin.runtime.method.MethodEntry;
import dev.bobbin.runtime.schedule.ListedJob;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What this node knows of a durable job: its own runs, and the next tick if that follows from the clock alone. */
final class DurableJob implements ListedJob {
    private final MethodEntry method;
    private final Clock clock;
    private volatile boolean running;
    private volatile @Nullable Run last;

    DurableJob(MethodEntry method, Clock clock) {
        this.method = method;
        this.clock = clock;
    }

    /** Notes that an attempt begins, and returns a listener that notes its end first. */
    Consumer<AttemptResult> follow(Consumer<AttemptResult> listener) {
        Instant started = clock.instant();
        running = true;
        return result -> {
            Throwable failure = result instanceof AttemptResult.Failed failed
                    ? failed.failure()
                    : result instanceof AttemptResult.Retry retry ? retry.failure() : null;
            if (!(result instanceof AttemptResult.NotRun)) {
                last = new Run(
                        started,
                        Duration.between(started, clock.instant()),
                        failure == null ? null : failure.getClass().getName());
            }
            running = false;
            listener.accept(result);
        };
    }

    @Override
    public Status status() {
        JobSpec job = requireNonNull(method.spec().job());
        boolean foreseeable = job.enabled() && job.timing() instanceof JobSpec.OnCron;
        Instant next = foreseeable ? new WallTiming(method).first(clock.instant()) : null;
        return new Status(method.id().displayName(), method, null, running, last, next);
    }

    /** Only the store can keep a run from overlapping with another node's. */
    @Override
    public boolean runNow() {
        return false;
    }
}
