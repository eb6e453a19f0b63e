package dev.bobbin.runtime.admission;

import dev.bobbin.runtime.task.Awaited;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.snapshot.WaitReason;
import org.jspecify.annotations.Nullable;

/** What a call holds or waits for, as snapshots and alarms ask it. Every answer is a hint, read while the call goes on. */
public final class Claims {
    private Claims() {}

    /** Returns what other calls are waiting for this one to give back, if any are. */
    public static @Nullable WaitReason wantedFrom(Task<?> task) {
        for (StartCondition condition = first(task); condition != null; condition = condition.next) {
            if (condition.holdsUpOthers()) {
                return condition.reason();
            }
        }
        CallObserver observer = task.hooks() instanceof ConditionalCall call ? call.observer() : null;
        return observer != null && observer.holdsUpOthers() ? WaitReason.BATCH : null;
    }

    /** Returns what people are shown of the call's order key, or else of its limit's key, if it has either. */
    public static @Nullable String keyLabel(Task<?> task, boolean showKeys) {
        for (StartCondition condition = first(task); condition != null; condition = condition.next) {
            CallKey key = condition.key();
            if (key != null) {
                return key.label(showKeys);
            }
        }
        return null;
    }

    /** Returns the call that has the key for which this one waits, or else the nearest that it depends on. */
    public static @Nullable Task<?> awaitedBy(Task<?> task) {
        StartCondition first = first(task);
        Task<?> holder = first == null ? null : first.holder();
        return holder != null
                ? holder
                : Awaited.by(task, Awaited.Until.ANY_TASK).nearest();
    }

    /** Returns what the call waits for, unless that is its key or its batch, which list their own. */
    static @Nullable WaitReason listedUnder(Task<?> task) {
        StartCondition awaited = task.hooks() instanceof ConditionalCall call ? call.awaited() : null;
        WaitReason reason = awaited == null ? null : awaited.reason();
        return reason == WaitReason.KEY ? null : reason;
    }

    private static @Nullable StartCondition first(Task<?> task) {
        return task.hooks() instanceof ConditionalCall call ? call.conditions() : null;
    }
}
