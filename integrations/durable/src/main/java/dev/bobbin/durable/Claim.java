package dev.bobbin.durable;

import com.github.kagkarlsson.scheduler.task.Execution;
import dev.bobbin.runtime.durable.DurableMethod;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row that this node holds, from its claim until the outcome is committed. */
final class Claim {
    final Lane lane;
    final DurableMethod method;
    final Execution row;
    final long claimedAt = System.nanoTime();
    final Instant claimedOn = Instant.now();

    /** What ends the heartbeats. */
    volatile Runnable stopHeartbeats = () -> {};

    private volatile DurableMethod.@Nullable Attempt attempt;
    private volatile boolean withdrawn;

    Claim(Lane lane, DurableMethod method, Execution row) {
        this.lane = lane;
        this.method = method;
        this.row = row;
    }

    void submitted(DurableMethod.Attempt started) {
        attempt = started;
        // Re-check: a withdrawal that came first did not find the attempt.
        if (withdrawn) {
            started.withdraw();
        }
    }

    /** Has the row given back, unless its body has started. */
    void withdraw() {
        withdrawn = true;
        DurableMethod.Attempt current = attempt;
        if (current != null) {
            current.withdraw();
        }
    }

    boolean isWithdrawn() {
        return withdrawn;
    }
}
