package dev.bobbin.durable;

import java.util.concurrent.atomic.LongAdder;

/** The attempts that have ended on this node. */
final class AttemptCounts {
    final LongAdder succeeded = new LongAdder();
    final LongAdder failed = new LongAdder();
}
