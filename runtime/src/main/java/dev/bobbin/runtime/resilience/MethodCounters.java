package dev.bobbin.runtime.resilience;

import dev.bobbin.pool.MethodStats;
import dev.bobbin.runtime.method.MethodSpec;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** The figures of one method. */
final class MethodCounters {
    final LongAdder attempts = new LongAdder();
    final LongAdder retries = new LongAdder();
    final LongAdder recovered = new LongAdder();
    final AtomicInteger waitingForRetry = new AtomicInteger();
    final AtomicInteger waitingForLimit = new AtomicInteger();
    final LongAdder limitWaits = new LongAdder();
    final LongAdder limitWaitNanos = new LongAdder();
    final LongAdder limitRejections = new LongAdder();
    final LongAdder breakerOpenings = new LongAdder();
    final LongAdder breakerRejections = new LongAdder();
    final LongAdder batches = new LongAdder();
    final LongAdder batchedCalls = new LongAdder();

    MethodStats snapshot(MethodSpec method, int openBreakers) {
        return new MethodStats(
                method.pool(),
                method.id().displayName(),
                method.id().toString(),
                attempts.sum(),
                retries.sum(),
                recovered.sum(),
                waitingForRetry.get(),
                waitingForLimit.get(),
                limitWaits.sum(),
                limitWaitNanos.sum(),
                limitRejections.sum(),
                openBreakers,
                breakerOpenings.sum(),
                breakerRejections.sum(),
                batches.sum(),
                batchedCalls.sum());
    }
}
