package dev.bobbin.runtime.core;

import dev.bobbin.runtime.context.Propagators;
import dev.bobbin.runtime.durable.DurableStore;
import dev.bobbin.runtime.failure.FailureHistory;
import dev.bobbin.runtime.failure.FailureRouter;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.failure.Recovery;
import dev.bobbin.runtime.failure.UnreadFailures;
import dev.bobbin.runtime.timer.CoarseClock;
import org.jspecify.annotations.Nullable;

/** What the pools of one Bobbin have in common. None of it knows a pool. */
public record SharedServices(
        Log log,
        FailureRouter router,
        UnreadFailures unread,
        Recovery recovery,
        Propagators propagators,
        Listeners listeners,
        Housekeeper housekeeper,
        DrainGate drainGate,
        ExecutionMode mode,
        CoarseClock clock,
        FailureHistory history,
        boolean showKeys,
        @Nullable DurableStore durableStore) {}
