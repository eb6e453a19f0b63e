package dev.bobbin.runtime.task;

import dev.bobbin.Policy;
import dev.bobbin.runtime.method.MethodTally;

/** What all calls of one method have in common, so that a task needs one field for it. */
public class MethodConfig {
    private final TaskEnvironment environment;
    private final String name;
    private final Policy policy;
    private final int priority;
    private final long timeoutNanos;
    private final boolean returnsStage;
    private final MethodTally tally;

    /** Creates one that leaves everything to the pool. */
    public MethodConfig(TaskEnvironment environment, String name) {
        this(environment, name, Policy.POOL_DEFAULT, 0, 0, false, new MethodTally());
    }

    /**
     * @param name the method, as in {@code Invoices.render}
     * @param timeoutNanos the time from the call to its expiry; 0 for none
     * @param returnsStage whether the body returns a stage in place of its result
     */
    public MethodConfig(
            TaskEnvironment environment,
            String name,
            Policy policy,
            int priority,
            long timeoutNanos,
            boolean returnsStage,
            MethodTally tally) {
        this.environment = environment;
        this.name = name;
        this.policy = policy;
        this.priority = priority;
        this.timeoutNanos = timeoutNanos;
        this.returnsStage = returnsStage;
        this.tally = tally;
    }

    protected MethodConfig(MethodConfig same) {
        this(same.environment, same.name, same.policy, same.priority, same.timeoutNanos, same.returnsStage, same.tally);
    }

    public final TaskEnvironment environment() {
        return environment;
    }

    public final String name() {
        return name;
    }

    public final Policy policy() {
        return policy;
    }

    public final int priority() {
        return priority;
    }

    public final long timeoutNanos() {
        return timeoutNanos;
    }

    public final MethodTally tally() {
        return tally;
    }

    public final boolean returnsStage() {
        return returnsStage;
    }
}
