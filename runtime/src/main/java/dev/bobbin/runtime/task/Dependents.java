package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Fires dependents, and those of the futures that they complete, without using stack for the length of a chain. */
final class Dependents {
    /** How often a chain may pass through other people's futures, and so through their frames, before it unwinds. */
    private static final int MAX_NESTING = 16;

    /** Set while the thread is in {@link #fireNested}. */
    private static final ThreadLocal<Nesting> NESTING = new ThreadLocal<>();

    private Dependents() {}

    /** Fires a list of dependents of {@code source}. */
    static void fire(BobbinFuture<?> source, Dependent first, @Nullable RunContext on) {
        Dependent current = first;
        Dependent rest = null;
        try {
            for (; current != null; current = rest) {
                rest = current.next();
                current.setNext(null);
                rest = concat(current.fire(on), rest);
            }
        } catch (VirtualMachineError e) {
            TaskEnvironment environment = source.environment();
            if (environment == null) {
                throw e;
            }
            requireNonNull(current).setNext(rest);
            environment.recovery().defer(source, current);
        }
    }

    /** Runs what completes a future from inside code that may in turn have been called by a dependent. */
    static void fireNested(Runnable completion) {
        Nesting nesting = NESTING.get();
        if (nesting == null) {
            fireOutermost(completion);
        } else if (nesting.depth >= MAX_NESTING) {
            nesting.postponed.add(completion);
        } else {
            nesting.depth++;
            try {
                completion.run();
            } finally {
                nesting.depth--;
            }
        }
    }

    /** From within {@link #fireNested}: has {@code rest} run before the thread blocks, or at the latest as it unwinds. */
    static void postpone(Runnable rest) {
        requireNonNull(NESTING.get()).postponed.add(rest);
    }

    /** Called before the thread blocks, since it might be waiting for something that it has postponed. */
    static void firePostponed() {
        Nesting nesting = NESTING.get();
        for (Runnable next; nesting != null && (next = nesting.postponed.poll()) != null; ) {
            next.run();
        }
    }

    /** Returns the trail of a thread that is in no task, which lasts for as long as it is in {@link #fireNested}. */
    static @Nullable TimerTrail trail(boolean create) {
        Nesting nesting = NESTING.get();
        if (nesting != null && nesting.trail == null && create) {
            nesting.trail = new TimerTrail();
        }
        return nesting == null ? null : nesting.trail;
    }

    private static void fireOutermost(Runnable completion) {
        NESTING.set(new Nesting());
        try {
            completion.run();
            firePostponed();
        } finally {
            NESTING.set(null);
        }
    }

    static @Nullable Dependent concat(@Nullable Dependent first, @Nullable Dependent second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        Dependent last = first;
        for (Dependent next; (next = last.next()) != null; ) {
            last = next;
        }
        last.setNext(second);
        return first;
    }

    private static final class Nesting {
        final ArrayDeque<Runnable> postponed = new ArrayDeque<>(0);
        int depth;

        @Nullable
        TimerTrail trail;
    }
}
