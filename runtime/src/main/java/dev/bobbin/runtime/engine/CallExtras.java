package dev.bobbin.runtime.engine;

import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.TaskEvent;
import dev.bobbin.runtime.task.Extras;
import dev.bobbin.runtime.task.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The optional parts of one call, each null or empty unless it is used: context, listeners, timeout, key and trace. */
final class CallExtras extends Extras {
    private static final Object[] NO_CONTEXTS = {};

    private final Engine engine;
    private final Task<?> task;
    private final Observers observers;

    /** Per propagator: its context, until the body starts; then its scope, until the body ends. */
    private @Nullable Object[] contexts = NO_CONTEXTS;

    private int attached;
    private @Nullable CallerTrace trace;
    private boolean forHandler;
    private boolean wasMarked;
    private boolean announced;

    @SuppressWarnings("UnusedVariable") // Only the writing matters.
    private boolean warmed;

    private long calledAt;
    private long startedAt;

    KeyOrder.@Nullable Turn turn;

    @Nullable
    Expiry expiry;

    CallExtras(Engine engine, Task<?> task, Observers observers) {
        this.engine = engine;
        this.task = task;
        this.observers = observers;
        startWaiting();
    }

    /** Takes from the calling thread what the task should carry. Throws what a propagator throws. */
    void captureCaller() {
        forHandler = engine.host.failures.isMarked();
        if (engine.spec().traceCallers()) {
            trace = new CallerTrace();
        }
        List<ContextPropagator<?>> propagators = observers.propagators();
        if (!propagators.isEmpty()) {
            contexts = new Object[propagators.size()];
            for (int i = 0; i < contexts.length; i++) {
                contexts[i] = propagators.get(i).capture();
            }
        }
    }

    /** Takes what another captured, for a run of a periodic job. */
    void inherit(CallExtras original) {
        forHandler = original.forHandler;
        trace = original.trace;
        contexts = original.contexts.clone();
    }

    /** Starts the clock for {@link TaskEvent#waitNanos}. */
    void startWaiting() {
        calledAt = now();
    }

    /** Returns whether the call was made by a failure handler, or on behalf of one. */
    static boolean isForHandler(@Nullable Extras extras) {
        return extras instanceof CallExtras call && call.forHandler;
    }

    @Override
    protected void warm() {
        Object[] captured = contexts;
        // The answer means nothing, but asking for the type fetches the first context too.
        warmed = captured != null && captured.length > 0 && captured[0] instanceof ContextPropagator.Scope;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Each context came from the propagator at its index.
    @Override
    protected void beforeBody() {
        if (turn != null) {
            turn.holder = Thread.currentThread();
        }
        if (forHandler) {
            wasMarked = engine.host.failures.mark(true);
        }
        for (; attached < contexts.length; attached++) {
            var propagator = (ContextPropagator<Object>) observers.propagators().get(attached);
            contexts[attached] = propagator.attach(contexts[attached]);
        }
        if (!observers.taskListeners().isEmpty()) {
            announced = true;
            startedAt = now();
            tell(true, new TaskEvent(engine.name, task.taskName(), startedAt - calledAt, 0, null));
        }
    }

    @Override
    protected void afterBody(@Nullable Throwable failure) {
        if (announced) {
            tell(false, new TaskEvent(engine.name, task.taskName(), startedAt - calledAt, now() - startedAt, failure));
        }
        while (attached > 0) {
            try {
                if (contexts[--attached] instanceof ContextPropagator.Scope scope) {
                    scope.close();
                }
            } catch (Throwable e) {
                engine.report("ContextPropagator.Scope.close", e, this);
            }
        }
        if (forHandler) {
            engine.host.failures.mark(wasMarked);
        }
        if (turn != null) {
            turn.holder = null;
        }
    }

    @Override
    protected void workEnded() {
        contexts = NO_CONTEXTS;
        if (turn != null) {
            turn.end();
        }
    }

    @Override
    protected void decided() {
        if (expiry != null) {
            engine.host.timer.disarm(expiry);
        }
    }

    @Override
    protected void annotate(Throwable failure) {
        if (trace != null) {
            trace.addTo(failure);
        }
    }

    @Override
    protected @Nullable Task<?> blocker() {
        return turn == null ? null : turn.firstInLane();
    }

    @Override
    protected boolean runsOnCallingThread() {
        return turn != null && turn.holder == Thread.currentThread();
    }

    private void tell(boolean before, TaskEvent event) {
        List<PoolListener> listeners = observers.taskListeners();
        for (int i = 0; i < listeners.size(); i++) {
            try {
                if (before) {
                    listeners.get(i).beforeTask(event);
                } else {
                    listeners.get(i).afterTask(event);
                }
            } catch (Throwable e) {
                engine.report(before ? "PoolListener.beforeTask" : "PoolListener.afterTask", e, this);
            }
        }
    }

    private long now() {
        return observers.timed() ? engine.host.timer.now() : 0;
    }
}
