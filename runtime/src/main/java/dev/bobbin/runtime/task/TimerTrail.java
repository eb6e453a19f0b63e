package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The timers behind a future that Bobbin did not make. A body or a stage's function that sets a timer and then returns
 * such a future is taken to be waiting for that timer, and for those that the timer's task sets in turn. That is a
 * back-off written by hand, and no reason for an alarm. The same goes for the calls that it makes which may wait for a
 * retry, a rate or a batch, since the future may be the {@code allOf} of those.
 */
public final class TimerTrail {
    private final AtomicInteger pending = new AtomicInteger();

    /** Null while none is unfinished. A worker keeps its latest trail, and must not keep the empty entries with it. */
    private @Nullable TaskList calls;

    private int unfinished;

    public void timerSet() {
        pending.incrementAndGet();
    }

    /** Called once for each timer, when its task has run or it has been cancelled. */
    public void timerEnded() {
        pending.decrementAndGet();
    }

    public synchronized TaskList.Entry callMade(Task<?> call) {
        calls = calls != null ? calls : new TaskList();
        TaskList.Entry entry = calls.add(call, 0);
        unfinished++;
        return entry;
    }

    /** Called once for each call. */
    public synchronized void callEnded(TaskList.Entry entry) {
        requireNonNull(calls).remove(entry);
        if (--unfinished == 0) {
            calls = null;
        }
    }

    /** Adds the latest calls. Many bodies' stages may share one trail, so a look at each cannot afford them all. */
    synchronized void addCalls(List<BobbinFuture<?>> futures, int most) {
        if (calls != null) {
            futures.addAll(calls.newest(most));
        }
    }

    boolean hasPending() {
        return pending.get() > 0;
    }
}
