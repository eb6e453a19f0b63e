package dev.bobbin.runtime.task;

import java.util.function.IntConsumer;

/** Completes many futures in turn. If a callback of one blocks, the rest are completed first, as it may need them. */
public final class Completions implements Runnable {
    /** Each callback that blocks stays on the stack while the rest run. */
    private static final int MAX_DEPTH = 32;

    private final int count;
    private final IntConsumer complete;
    private int next;
    private int depth;

    private Completions(int count, IntConsumer complete) {
        this.count = count;
        this.complete = complete;
    }

    /** Calls {@code complete} once with each index below {@code count}, in order, on this thread. */
    public static void forEach(int count, IntConsumer complete) {
        Dependents.fireNested(new Completions(count, complete));
    }

    @Override
    public void run() {
        if (next + 1 < count && ++depth < MAX_DEPTH) {
            Dependents.postpone(this);
        }
        while (next < count) {
            complete.accept(next++);
        }
    }
}
