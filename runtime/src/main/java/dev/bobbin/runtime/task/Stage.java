package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.runtime.context.CapturedContext;
import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function chained on a future, and the future of its result. When the source is done, the stage {@linkplain #compute
 * computes}, here or on its executor, and then {@linkplain #settle settles}. Each step leaves in {@code kind} what is
 * still to do, so that the next can be repeated after an error without the function running twice.
 */
final class Stage<T extends @Nullable Object> extends DerivedFuture<T> implements Dependent {
    // Functions of a value.
    static final byte APPLY = 0;
    static final byte ACCEPT = 1;
    static final byte RUN = 2;
    static final byte COMPOSE = 3;

    // Functions of the two values of a Junction.
    static final byte COMBINE = 4;
    static final byte ACCEPT_BOTH = 5;

    // Functions of a value or a failure.
    static final byte HANDLE = 6;
    static final byte WHEN_COMPLETE = 7;

    /** As {@link #WHEN_COMPLETE}, for the JDK's timeouts, which neither read the result nor wait for it. */
    static final byte OBSERVE = 8;

    // Functions of a failure.
    static final byte RECOVER = 9;
    static final byte RECOVER_WITH = 10;

    // No function is left to run: the result is the source's, or is in the field outcome.
    static final byte RELAY = 11;
    private static final byte SUCCEED = 12;
    private static final byte FAIL = 13;

    private static final int NEAR = 32;

    private static final VarHandle SOURCE =
            Handles.field(MethodHandles.lookup(), Stage.class, "source", BobbinFuture.class);

    private byte kind;

    /** Whether the executor is used even if the function does not apply, which shows in where the stage completes. */
    private boolean alwaysHandsOff;

    /** What the stage waits for: its source, then perhaps its task, then perhaps the stage that its function gave. */
    private @Nullable BobbinFuture<?> source;

    private @Nullable Object function;
    private @Nullable Executor executor;
    private @Nullable CapturedContext context;
    private @Nullable Object outcome;
    private @Nullable Dependent next;

    private Stage(BobbinFuture<?> source, byte kind, Object function, @Nullable Executor executor) {
        super(source.environment());
        this.source = source;
        this.kind = kind;
        this.function = requireNonNull(function);
        this.executor = executor;
    }

    static <T extends @Nullable Object> Stage<T> chain(
            BobbinFuture<?> source, byte kind, Object function, @Nullable Executor executor) {
        Stage<T> stage = new Stage<>(source, kind, function, executor);
        stage.alwaysHandsOff = executor != null
                && (kind == RECOVER || (source instanceof Junction<?> junction && junction.failsOnExecutor()));
        TaskEnvironment environment = stage.environment();
        if (environment != null
                && kind != RELAY
                && kind != OBSERVE
                && environment.propagators().areNeeded()) {
            try {
                stage.context = environment.propagators().capture();
            } catch (Throwable e) {
                stage.failWith(e);
                stage.settle();
                return stage;
            }
        }
        if (source.isDone()) {
            Dependent late = stage.fire(null, false);
            if (late != null) {
                Dependents.fire(stage, late, null);
            }
        } else {
            source.whenDone(stage);
        }
        return stage;
    }

    @Override
    public @Nullable Dependent fire(@Nullable RunContext on) {
        return fire(on, true);
    }

    /** Unless the stage is {@code shared}, nobody can be waiting for it. */
    private @Nullable Dependent fire(@Nullable RunContext on, boolean shared) {
        BobbinFuture<?> from = source;
        if (kind < RELAY && from != null && !isDone()) {
            if (!alwaysHandsOff && !appliesTo(from)) {
                kind = RELAY;
            } else if (executor == null) {
                computeInContext(from, on == null && shared ? RunContext.ofCallingThread() : on);
            } else if (handOff(from, executor)) {
                return null;
            }
        }
        return settle();
    }

    private boolean appliesTo(BobbinFuture<?> from) {
        return from.isCompletedExceptionally() ? kind >= HANDLE : kind < RECOVER;
    }

    /** Returns false if the executor has thrown. */
    private boolean handOff(BobbinFuture<?> from, Executor to) {
        try {
            if (to instanceof StageExecutor pool) {
                StageTask task = new StageTask(this, from, pool.executorMethod());
                SOURCE.setRelease(this, (BobbinFuture<?>) task);
                pool.submitStage(task, context);
            } else {
                // Until it runs, the stage waits for the executor, and for no future.
                SOURCE.setRelease(this, (BobbinFuture<?>) null);
                to.execute(new Computation(this, from));
            }
        } catch (Throwable e) {
            failWith(e);
            return false;
        }
        sourcesChanged();
        return true;
    }

    private void computeInContext(BobbinFuture<?> from, @Nullable RunContext on) {
        CapturedContext attached = context;
        Scope scope = null;
        Stage<?> outer = on == null ? null : on.enterStage(this);
        try {
            scope = attached == null ? null : attached.attach();
            compute(from);
        } catch (Throwable e) {
            failWith(e);
        }
        if (on != null) {
            on.leaveStage(this, outer);
        }
        if (scope != null) {
            requireNonNull(environment()).failures().close(scope, attached);
        }
    }

    /** Runs the function on the result of {@code from}. */
    @SuppressWarnings({"unchecked", "NullAway"}) // The method that chose the kind took a function of that type.
    void compute(BobbinFuture<?> done) {
        BobbinFuture<?> from = alwaysHandsOff && done instanceof Junction<?> junction ? junction.input() : done;
        if (alwaysHandsOff && !appliesTo(from)) {
            relay(from);
            return;
        }
        Object fn = function;
        Throwable failure = null;
        try {
            failure = kind >= HANDLE && from.isCompletedExceptionally() ? from.failure() : null;
            Object value = failure == null ? from.value() : null;
            if (failure != null && kind != OBSERVE) {
                from.markRead();
            }
            Object result = null;
            switch (kind) {
                case APPLY -> result = ((Function<Object, ?>) fn).apply(value);
                case ACCEPT -> ((Consumer<Object>) fn).accept(value);
                case RUN -> ((Runnable) fn).run();
                case COMBINE ->
                    result = ((BiFunction<Object, Object, ?>) fn).apply(Junction.first(value), Junction.second(value));
                case ACCEPT_BOTH ->
                    ((BiConsumer<Object, Object>) fn).accept(Junction.first(value), Junction.second(value));
                case HANDLE -> result = ((BiFunction<Object, Throwable, ?>) fn).apply(value, failure);
                case RECOVER -> result = ((Function<Throwable, ?>) fn).apply(failure);
                case COMPOSE, RECOVER_WITH -> {
                    follow(((Function<Object, CompletionStage<?>>) fn).apply(kind == COMPOSE ? value : failure));
                    return;
                }
                default -> {
                    ((BiConsumer<Object, Throwable>) fn).accept(value, failure);
                    relay(from);
                    return;
                }
            }
            outcome = result;
            kind = SUCCEED;
        } catch (Throwable e) {
            if (failure != null && kind == WHEN_COMPLETE) {
                // The source's failure stands, as the JDK has it.
                if (e != failure) {
                    failure.addSuppressed(e);
                }
                relay(from);
            } else {
                failWith(e);
            }
        }
    }

    private void follow(CompletionStage<?> returned) {
        if (ForeignStage.hasSucceeded(returned)) {
            outcome = ForeignStage.valueOf(returned);
            kind = SUCCEED;
        } else {
            relay(ForeignStage.of(returned, environment()));
        }
    }

    private void relay(BobbinFuture<?> from) {
        SOURCE.setRelease(this, from);
        kind = RELAY;
    }

    private void failWith(Throwable failure) {
        outcome = failure;
        kind = FAIL;
    }

    /** Sets the result, or waits for the stage that is to give it. Returns as {@link #fire} does. */
    @SuppressWarnings("unchecked") // The function, or the source that is relayed, gives a T.
    private @Nullable Dependent settle() {
        BobbinFuture<?> from = source;
        if (kind == SUCCEED) {
            trySetValue((T) outcome);
        } else if (kind == FAIL) {
            settleOwnFailure((Throwable) requireNonNull(outcome));
        } else if (from != null && !isDone()) {
            if (!from.isDone()) {
                Dependent late = from.pushUnlessDone(this);
                sourcesChanged();
                return late;
            }
            if (from.isCompletedExceptionally()) {
                fail(wrap(from.failure()), from.unread());
            } else {
                trySetValue((T) from.value());
            }
        }
        source = null;
        function = null;
        executor = null;
        context = null;
        outcome = null;
        return takeDependents();
    }

    private void settleOwnFailure(Throwable failure) {
        TaskEnvironment environment = environment();
        Throwable wrapped = wrap(failure);
        if (environment != null && !hasReader() && unread() == null) {
            carry(environment.failures().watch(name(), unwrap(failure), context));
        }
        trySetFailure(wrapped);
    }

    /** Returns what a chain of stages is waiting for, if that is near: a chain may also be a ring. */
    static BobbinFuture<?> firstSource(BobbinFuture<?> future) {
        BobbinFuture<?> first = future;
        for (int i = 0; i < NEAR && first instanceof Stage<?> stage && !stage.isDone(); i++) {
            BobbinFuture<?> from = (BobbinFuture<?>) SOURCE.getAcquire(stage);
            first = from != null ? from : stage;
        }
        return first;
    }

    /** Returns, as a hint, the executor other than Bobbin's that has yet to run the function. */
    @Nullable
    Executor awaitedExecutor() {
        return source == null ? executor : null;
    }

    String name() {
        Object fn = function;
        return TaskNames.of(fn == null ? Stage.class : fn);
    }

    @Override
    boolean addSources(List<BobbinFuture<?>> sources) {
        BobbinFuture<?> from = (BobbinFuture<?>) SOURCE.getAcquire(this);
        if (from != null) {
            sources.add(from);
        }
        return super.addSources(sources);
    }

    @Override
    public @Nullable Dependent next() {
        return next;
    }

    @Override
    public void setNext(@Nullable Dependent next) {
        this.next = next;
    }

    @Override
    public boolean isObsolete() {
        return isDone();
    }

    @Override
    public boolean isWaiter() {
        return kind != OBSERVE && !isDone();
    }

    /** A stage's function, for an executor that is not Bobbin's. */
    private record Computation(Stage<?> stage, BobbinFuture<?> from) implements Runnable, AsynchronousCompletionTask {
        @Override
        public void run() {
            SOURCE.setRelease(stage, from);
            RunContext on = RunContext.ofCallingThread();
            if (!stage.isDone()) {
                stage.computeInContext(from, on);
            }
            Dependents.fireNested(() -> Dependents.fire(stage, stage, on));
        }
    }
}
