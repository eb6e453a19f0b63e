package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Stands for a stage that Bobbin did not make, so that everything else deals with one kind of future. */
final class ForeignStage<T extends @Nullable Object> extends DerivedFuture<T>
        implements BiConsumer<T, @Nullable Throwable>, Runnable {
    /**
     * For each shared future that waiters have given up: how many, since their callbacks stay among its dependents,
     * and at how many it is next worth counting those. The types are the JDK's, so this pins no class loader.
     */
    private static final Map<CompletableFuture<?>, int[]> GIVEN_UP = new WeakHashMap<>();

    /** Null once it is complete. */
    private volatile @Nullable CompletionStage<T> foreign;

    private @Nullable TimerTrail timers;
    private boolean givenUp;
    private @Nullable T value;
    private @Nullable Throwable failure;

    private ForeignStage(CompletionStage<T> foreign, @Nullable TaskEnvironment environment) {
        super(environment);
        this.foreign = foreign;
    }

    /** Returns a future of Bobbin's that ends as {@code stage} does: the stage itself, if it is one. */
    static <T extends @Nullable Object> BobbinFuture<T> of(
            CompletionStage<T> stage, @Nullable TaskEnvironment environment) {
        if (requireNonNull(stage) instanceof BobbinFuture<T> own) {
            return own;
        }
        ForeignStage<T> mirror = new ForeignStage<>(stage, environment);
        try {
            if (hasSucceeded(stage)) {
                mirror.accept(valueOf(stage), null);
            } else {
                RunContext own = RunContext.ofCallingThread();
                mirror.timers = own == null ? Dependents.trail(false) : own.trail();
                var unused = stage.whenComplete(mirror);
            }
        } catch (Throwable brokenStage) {
            mirror.trySetFailure(brokenStage);
        }
        return mirror;
    }

    /** Returns whether there is nothing to wait for, as with the {@code completedFuture} of code written for Spring. */
    static boolean hasSucceeded(Object stage) {
        return stage.getClass() == CompletableFuture.class
                && ((CompletableFuture<?>) stage).isDone()
                && !((CompletableFuture<?>) stage).isCompletedExceptionally();
    }

    static <T extends @Nullable Object> T valueOf(CompletionStage<T> succeeded) {
        return ((CompletableFuture<T>) succeeded).join();
    }

    @Override
    public void accept(T value, @Nullable Throwable failure) {
        foreign = null;
        this.value = value;
        this.failure = failure;
        try {
            if (getNumberOfDependents() == 0) {
                run();
            } else {
                Dependents.fireNested(this);
            }
        } catch (VirtualMachineError e) {
            TaskEnvironment environment = environment();
            if (environment == null) {
                throw e;
            }
            environment.recovery().defer(this, this);
        }
    }

    @Override
    public void run() {
        boolean unused = failure == null ? trySetValue(value) : trySetFailure(failure);
        fireDependents(null);
    }

    @Override
    public void retry(Object what) {
        if (what == this) {
            run();
        } else {
            super.retry(what);
        }
    }

    @Nullable
    TimerTrail trail() {
        return timers;
    }

    /** Returns whether the stage is complete and has yet to say so. Only the JDK's own class is sure to answer. */
    boolean lags() {
        CompletionStage<T> pending = foreign;
        return pending != null
                && pending.getClass() == CompletableFuture.class
                && ((CompletableFuture<T>) pending).isDone();
    }

    /** Counts this waiter as gone, too. */
    @SuppressWarnings("CollectionUndefinedEquality") // A future is equal to itself alone.
    @Override
    boolean hasWaiter() {
        if (!(foreign instanceof CompletableFuture<?> shared)) {
            return false;
        }
        synchronized (GIVEN_UP) {
            if (givenUp) {
                return true;
            }
            givenUp = true;
            int[] counts = GIVEN_UP.get(shared);
            int gone = counts == null ? 1 : ++counts[0];
            if (counts != null && gone < counts[1]) {
                return true;
            }
            int dependents;
            try {
                dependents = shared.getNumberOfDependents();
            } catch (UnsupportedOperationException minimalStage) {
                return false;
            }
            if (dependents > gone) {
                GIVEN_UP.put(shared, new int[] {gone, dependents});
            }
            return dependents > gone;
        }
    }

    /** The callback cannot be taken back, but it need not keep the waiter alive. */
    @Override
    void loseDependent() {
        Dependent only = takeDependents();
        if (only != null && !only.isObsolete()) {
            whenDone(only);
        }
    }

    @Override
    void abandon(ArrayDeque<BobbinFuture<?>> abandoned) {
        CompletionStage<T> pending = foreign;
        try {
            if (pending != null) {
                (pending instanceof Future<?> future ? future : pending.toCompletableFuture()).cancel(true);
            }
        } catch (UnsupportedOperationException minimalStage) {
            // It cannot be cancelled, and its waiter has ended without it.
        } catch (RuntimeException brokenStage) {
            TaskEnvironment environment = environment();
            if (environment != null) {
                environment
                        .failures()
                        .report("Cancelling a " + TaskNames.of(requireNonNull(pending)), brokenStage, null);
            }
        }
    }
}
