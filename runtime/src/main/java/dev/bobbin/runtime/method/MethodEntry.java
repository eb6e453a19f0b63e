package dev.bobbin.runtime.method;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** One method within one Bobbin, whichever facade calls it. */
public final class MethodEntry extends SpecEntry<MethodSpec> {
    private final @Nullable SpecEntry<LimitSpec> limit;
    private final @Nullable SpecEntry<BreakerSpec> breaker;

    private final MethodTally tally = new MethodTally();
    private final IdentityHashMap<Object, Object> schedules = new IdentityHashMap<>(1);

    MethodEntry(
            MethodSpec declared,
            MethodSpec spec,
            @Nullable SpecEntry<LimitSpec> limit,
            @Nullable SpecEntry<BreakerSpec> breaker) {
        super(declared, spec);
        this.limit = limit;
        this.breaker = breaker;
    }

    public MethodTally tally() {
        return tally;
    }

    public MethodId id() {
        return declared().id();
    }

    /** Returns the method's limit, if it has one. Methods that give a limit the same name get the same entry. */
    public @Nullable SpecEntry<LimitSpec> limit() {
        return limit;
    }

    /** Returns the method's breaker, if it has one. Methods that give a breaker the same name get the same entry. */
    public @Nullable SpecEntry<BreakerSpec> breaker() {
        return breaker;
    }

    /** Makes the schedule the one that runs this job for the service, unless another does. Returns whether it is. */
    public synchronized boolean claim(Object service, Object schedule) {
        return schedules.putIfAbsent(service, schedule) == null;
    }

    /** Returns the schedule that runs this job for the service, if one does. */
    public synchronized @Nullable Object scheduleOf(Object service) {
        return schedules.get(service);
    }

    /** Gives up the schedule's claim, if it has one. */
    public synchronized void release(Object service, Object schedule) {
        schedules.remove(service, schedule);
    }
}
