package dev.bobbin.runtime.admission;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.runtime.context.CapturedContext;
import dev.bobbin.runtime.core.Cohort;
import dev.bobbin.runtime.core.DrainGate;
import dev.bobbin.runtime.core.Listeners;
import dev.bobbin.runtime.core.PoolEvents;
import dev.bobbin.runtime.task.Milestone;
import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskHooks;
import dev.bobbin.runtime.task.TaskState;
import org.jspecify.annotations.Nullable;

/** The optional parts of one call, each null unless it is used: its caller's context, listeners, timeout and cohort. */
public class CallContext extends TaskHooks {
    // Not final, which would cost a fence per call. The queue publishes them.
    private Task<?> task;
    private PoolEvents events;
    private Listeners.Snapshot listeners;
    private long calledAt;

    /** Unless it is 0, the call is timed for its {@link MethodTally}, and stands for so many. */
    private int weight;

    private @Nullable CapturedContext context;
    private @Nullable CallerTrace trace;
    private @Nullable CallTimeout timeout;
    private @Nullable Membership membership;
    private @Nullable Milestone permitReleased;

    /** Whether the call has no caller, so that its thread's own context is what it gets, and what is restored. */
    private boolean ambient;

    private boolean workEnded;

    /** The link in {@link Admission}'s list of calls that an overflowing stack has left half made. */
    @Nullable
    CallContext nextUnfinished;

    CallContext(Task<?> task, PoolEvents events, int weight) {
        this.task = task;
        this.events = events;
        this.listeners = events.listeners();
        this.weight = weight;
        this.calledAt = now();
    }

    public final Task<?> task() {
        return task;
    }

    // Before the task is shared.

    final void setCaller(@Nullable CapturedContext context, @Nullable CallerTrace trace) {
        this.context = context;
        this.trace = trace;
    }

    /** Takes the caller of another call, or if that is null, has none. */
    public final void inheritCaller(@Nullable CallContext original) {
        ambient = original == null;
        if (original != null) {
            setCaller(original.context, original.trace);
        }
    }

    final void setTimeout(CallTimeout timeout) {
        this.timeout = timeout;
    }

    final @Nullable CallTimeout timeout() {
        return timeout;
    }

    final void setCohort(Cohort cohort, DrainGate gate) {
        membership = new Membership(cohort, gate);
    }

    public final @Nullable Cohort cohort() {
        return membership == null ? null : membership.cohort;
    }

    /** Returns whether the call's work has begun, though the task may be waiting again. */
    public boolean hasStarted() {
        return false;
    }

    /** Returns a future that completes when the task gives up its permit. */
    final Milestone untilPermitReleased() {
        permitReleased = new Milestone(task);
        return permitReleased;
    }

    // On the way to the queue.

    /** Starts the wait of a task that has fallen due. */
    final void restartClock() {
        calledAt = now();
    }

    /** Returns the state in which the task starts once it has a permit. */
    public byte firstState() {
        return TaskState.QUEUED;
    }

    final void enterCohort() {
        if (membership != null) {
            membership.enter();
        }
    }

    /** Called once the task is in its {@link #firstState}. Returns whether it is to be queued now. */
    boolean accepted() {
        countPermit();
        armTimeout();
        return true;
    }

    final void countPermit() {
        if (membership != null) {
            membership.countPermit(task);
        }
    }

    final void armTimeout() {
        if (timeout != null) {
            timeout.arm();
        }
    }

    // The task's hooks.

    @Override
    protected final @Nullable CapturedContext context() {
        return context;
    }

    @Override
    protected @Nullable Object runBody(Task<?> same) throws Throwable {
        if (membership != null) {
            requireNonNull(RunContext.ofCallingThread()).setTag(membership.cohort);
        }
        CapturedContext attached = ambient ? task.environment().propagators().capture() : context;
        Scope scope = attached == null ? null : attached.attach();
        try {
            return listeners.ofTasks().isEmpty() && weight == 0 ? invoke() : invokeObserved();
        } finally {
            task.environment().failures().close(scope, attached);
        }
    }

    @Nullable
    Object invoke() throws Throwable {
        return task.invoke();
    }

    private @Nullable Object invokeObserved() throws Throwable {
        long startedAt = now();
        events.beforeTask(listeners, task, startedAt - calledAt);
        Throwable failure = null;
        try {
            return invoke();
        } catch (Throwable e) {
            failure = e;
            throw e;
        } finally {
            long ran = now() - startedAt;
            if (weight != 0) {
                task.method().tally().time(weight, startedAt - calledAt, ran);
            }
            events.afterTask(listeners, task, startedAt - calledAt, ran, failure);
        }
    }

    private long now() {
        return listeners.timed() || weight != 0 ? events.now() : 0;
    }

    @Override
    protected final void releasingPermit() {
        if (membership != null) {
            membership.uncountPermit();
        }
        if (permitReleased != null) {
            permitReleased.reach();
        }
    }

    @Override
    protected void workEnded() {
        workEnded = true;
    }

    @Override
    protected void decided() {
        if (timeout != null) {
            timeout.disarm();
        }
    }

    @Override
    protected final void annotate(Throwable failure) {
        if (trace != null) {
            trace.addTo(failure);
        }
    }

    /** Callbacks of futures that Bobbin did not make run in no scope of their own, and could leave a context behind. */
    @Override
    protected final @Nullable Scope beforePublishing() {
        try {
            CapturedContext own =
                    context == null ? null : task.environment().propagators().capture();
            return own == null ? null : own.attach();
        } catch (Throwable brokenPropagator) {
            // The result must be published all the same, and the next call will fail with this.
            return null;
        }
    }

    @Override
    protected void afterPublishing(@Nullable Scope scope, @Nullable Throwable failure) {
        task.environment().failures().close(scope, context);
        if (workEnded) {
            // Otherwise the body may yet fail, and that would be reported in its context.
            context = null;
        }
        leaveCohort();
    }

    public final void leaveCohort() {
        if (membership != null) {
            membership.leave();
        }
    }

    /** A call's part in the books of a drain. */
    private static final class Membership {
        final Cohort cohort;
        private final DrainGate gate;
        private boolean entered;
        private boolean permitCounted;

        Membership(Cohort cohort, DrainGate gate) {
            this.cohort = cohort;
            this.gate = gate;
        }

        synchronized void enter() {
            if (!entered) {
                cohort.enter();
                entered = true;
            }
        }

        synchronized void leave() {
            if (entered) {
                entered = false;
                cohort.leave();
            }
        }

        synchronized void countPermit(Task<?> task) {
            if (!permitCounted && !task.isDecided()) {
                permitCounted = true;
                gate.countLaterPermit(1);
            }
        }

        synchronized void uncountPermit() {
            if (permitCounted) {
                permitCounted = false;
                gate.countLaterPermit(-1);
            }
        }
    }
}
