package dev.bobbin.runtime.admission;

import dev.bobbin.runtime.context.CapturedContext;
import dev.bobbin.runtime.core.Cohort;
import dev.bobbin.runtime.core.DrainGate;
import dev.bobbin.runtime.core.Rejections;
import dev.bobbin.runtime.task.FunctionTask;
import dev.bobbin.runtime.task.MethodConfig;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.thread.StackGuard;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** The way into a pool for every caller's task. */
public final class Admission {
    /** Stands for the key of a call that has none, since null is a key. */
    public static final Object UNORDERED = new Object();

    private final MethodConfig executorMethod;
    private final CallContexts contexts;
    private final KeyOrder keys;
    private final Acceptor acceptor;
    private final SaturationHandler saturation;
    private final Rejections rejections;
    private final DrainGate drainGate;

    /** The calls that an overflowing stack has left half made. Guarded by this object's monitor. */
    private @Nullable CallContext unfinished;

    public Admission(
            MethodConfig executorMethod,
            CallContexts contexts,
            KeyOrder keys,
            Acceptor acceptor,
            SaturationHandler saturation,
            Rejections rejections,
            DrainGate drainGate) {
        this.executorMethod = executorMethod;
        this.contexts = contexts;
        this.keys = keys;
        this.acceptor = acceptor;
        this.saturation = saturation;
        this.rejections = rejections;
        this.drainGate = drainGate;
    }

    /** Returns what the tasks are bound to that come through the executor's own methods. */
    public MethodConfig executorMethod() {
        return executorMethod;
    }

    public KeyOrder keys() {
        return keys;
    }

    /** Queues the {@code Runnable} as it is, unless something needs a task around it. */
    public void execute(Runnable runnable) {
        int weight = executorMethod.tally().sample();
        if (weight != 0
                || contexts.areNeeded()
                || !(acceptor.tryAcceptUnwrapped(runnable) || saturation.settleUnwrapped(runnable))) {
            Task<?> task = new FunctionTask<>(runnable);
            task.bind(executorMethod, true);
            submit(task, weight, true);
        }
    }

    /** Submits a bound task. If it is rejected, that is thrown, or else put in its future. */
    public void submit(Task<?> task, boolean throwsRejection) {
        submit(task, task.method().tally().sample(), throwsRejection);
    }

    private void submit(Task<?> task, int weight, boolean throwsRejection) {
        if (weight != 0 || task.method().timeoutNanos() != 0 || contexts.areNeeded()) {
            submit(contexts.plain(task, weight), null, UNORDERED, null, null, throwsRejection);
            return;
        }
        RejectedExecutionException rejection;
        try {
            rejection = acceptor.tryAccept(task, null, 0) ? null : saturation.admit(task, null);
        } catch (RejectedExecutionException e) {
            rejection = e;
        }
        if (rejection != null) {
            reject(task, rejection, throwsRejection);
        }
    }

    /** As {@link #submit(Task, boolean)}, for a call that has a key, or a setup and its subject, or both. */
    public void submit(
            Task<?> task,
            @Nullable Object key,
            @Nullable CallSetup setup,
            @Nullable Object subject,
            boolean throwsRejection) {
        submit(
                contexts.conditional(task, setup == null || setup.listsWaitingCalls()),
                null,
                key,
                setup,
                subject,
                throwsRejection);
    }

    /** Submits the function of a stage, which has the context of the thread that attached it. */
    public void submitStage(Task<?> task, @Nullable CapturedContext context) {
        if (context == null) {
            submit(task, false);
        } else {
            submit(contexts.plain(task, 0), context, UNORDERED, null, null, false);
        }
    }

    private void submit(
            CallContext call,
            @Nullable CapturedContext context,
            @Nullable Object key,
            @Nullable CallSetup setup,
            @Nullable Object subject,
            boolean throwsRejection) {
        Task<?> task = call.task();
        RejectedExecutionException rejection = null;
        try {
            try {
                contexts.captureCaller(call, context);
                if (key != UNORDERED) {
                    ((ConditionalCall) call).require(keys.turnFor((ConditionalCall) call, key));
                }
                if (setup != null) {
                    setup.prepare((ConditionalCall) call, subject);
                }
                rejection = admit(task, call);
            } catch (RejectedExecutionException e) {
                rejection = e;
            } catch (Throwable e) {
                // From a propagator, from a key's hashCode or equals, or for want of memory, stack or a timer thread.
                StackGuard.checkDeep();
                task.failIfNotStarted(Outcome.FAILED, e);
            }
            if (rejection != null) {
                StackGuard.checkShallow();
                reject(task, rejection, throwsRejection);
            }
        } catch (VirtualMachineError e) {
            synchronized (this) {
                call.nextUnfinished = unfinished;
                unfinished = call;
            }
            throw e;
        }
        Cohort cohort = call.cohort();
        if (cohort != null) {
            drainGate.awaitCall(cohort, task.environment());
        }
    }

    private @Nullable RejectedExecutionException admit(Task<?> task, CallContext call) {
        if (drainGate.isDraining()) {
            if (drainGate.rejectsCall(task.environment())) {
                return rejections.of(task, Rejections.SHUT_DOWN, null);
            }
            contexts.joinCallersCohort(call);
        }
        return acceptor.tryAccept(task, call, 0) ? null : saturation.admit(task, call);
    }

    private void reject(Task<?> task, RejectedExecutionException rejection, boolean thrown) {
        if (thrown) {
            rejections.throwToCaller(task, rejection);
        } else {
            rejections.putInFuture(task, rejection);
        }
    }

    /** The housekeeper's visit: ends what errors have left half done. Their callers got the error, and no future. */
    public void repair() {
        acceptor.repair();
        CallContext call;
        while ((call = unfinished()) != null) {
            call.task().cancelIfNotStarted(Outcome.FAILED, "The call met an error of the JVM.");
            remove(call);
        }
    }

    private synchronized @Nullable CallContext unfinished() {
        return unfinished;
    }

    private synchronized void remove(CallContext call) {
        if (unfinished == call) {
            unfinished = call.nextUnfinished;
        }
    }
}
