package dev.bobbin.runtime.task;

import dev.bobbin.runtime.context.Propagators;
import dev.bobbin.runtime.failure.PoolFailures;
import dev.bobbin.runtime.failure.Recovery;

/** What a task or a stage is given by its pool. There is one for each pool, so it also tells whose a task is. */
public record TaskEnvironment(
        TaskScheduler scheduler, JoinSupport joins, PoolFailures failures, Propagators propagators, Recovery recovery) {
    @SuppressWarnings("ReferenceEquality") // A Bobbin has one.
    public boolean isOfSameBobbinAs(TaskEnvironment other) {
        return propagators == other.propagators;
    }
}
