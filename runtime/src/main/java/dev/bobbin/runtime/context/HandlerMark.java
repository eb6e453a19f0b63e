package dev.bobbin.runtime.context;

import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.ContextPropagator.Scope;

/**
 * Tells which threads are working for a failure handler. A handler may call facades, whose failures would come back to
 * it for ever. So the mark travels with its calls as any context does, and failures under the mark go to the log.
 */
public final class HandlerMark implements ContextPropagator<Boolean> {
    /** A JDK type, so that a thread that outlives Bobbin does not pin its class loader. */
    private static final ThreadLocal<boolean[]> MARKS = new ThreadLocal<>();

    /** Spares callers the thread-local until there is a mark. Plain: only a thread's own write matters to it. */
    private boolean everSet;

    public boolean isSet() {
        if (!everSet) {
            return false;
        }
        boolean[] mark = MARKS.get();
        return mark != null && mark[0];
    }

    /** Marks or unmarks the calling thread. Returns what it was. */
    public boolean set(boolean marked) {
        boolean[] mark = MARKS.get();
        if (mark == null) {
            mark = new boolean[1];
            MARKS.set(mark);
        }
        if (!everSet) {
            everSet = true;
        }
        boolean was = mark[0];
        mark[0] = marked;
        return was;
    }

    @Override
    public Boolean capture() {
        return isSet();
    }

    @Override
    public Scope attach(Boolean marked) {
        boolean was = set(marked);
        return () -> set(was);
    }
}
