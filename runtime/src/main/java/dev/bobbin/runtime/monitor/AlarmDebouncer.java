package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.Alarm;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a condition, sampled on every tick, into alarms and recoveries in strict turn. Trouble that flickers is one
 * alarm, and trouble that keeps coming back is one alarm per interval, which counts the times in between.
 */
final class AlarmDebouncer {
    static final long CLEAR_NANOS = 1_000_000_000;
    static final long INTERVAL_NANOS = 10_000_000_000L;

    private final String pool;
    private final Alarm.Kind kind;
    private final String recovery;
    private final Consumer<Alarm> out;
    private @Nullable Alarm raised;
    private boolean everRaised;
    private long raisedAt;
    private long troubleAt;

    /** Whether there is trouble that came too soon after the last alarm. */
    private boolean heldBack;

    private int unreported;

    /** What is wrong, as the rest of a sentence that starts with the pool. */
    record Trouble(String text, List<String> tasks, List<StackTraceElement> stack) {

        Trouble(String text) {
            this(text, List.of(), List.of());
        }
    }

    AlarmDebouncer(String pool, Alarm.Kind kind, String recovery, Consumer<Alarm> out) {
        this.pool = pool;
        this.kind = kind;
        this.recovery = recovery;
        this.out = out;
    }

    /** Notes that the condition holds. It is described only if that raises an alarm. */
    void trouble(long now, Supplier<Trouble> description) {
        troubleAt = now;
        heldBack = raised == null && isTooSoon(now);
        if (raised != null || heldBack) {
            return;
        }
        Trouble trouble = description.get();
        String earlier =
                unreported == 0 ? "" : " Times that this came and went since the last alarm: " + unreported + ".";
        Alarm alarm = new Alarm(pool, kind, false, about(trouble.text()) + earlier, trouble.tasks(), trouble.stack());
        raised = alarm;
        everRaised = true;
        raisedAt = now;
        unreported = 0;
        out.accept(alarm);
    }

    /** Notes that the condition does not hold. */
    void clear(long now) {
        if (now - troubleAt >= CLEAR_NANOS) {
            end(false);
        }
    }

    /** Ends the trouble at once. A Bobbin that has closed may have left it behind unsolved, so that is all it says. */
    void end(boolean closed) {
        unreported += heldBack ? 1 : 0;
        heldBack = false;
        Alarm ended = raised;
        raised = null;
        if (ended != null) {
            String text = closed ? "has closed, which ends its " + kind + " alarm." : recovery;
            out.accept(new Alarm(pool, kind, true, about(text), ended.tasks(), List.of()));
        }
    }

    /** Returns whether this owes no recovery and holds back no alarm. */
    boolean isSpent(long now) {
        return raised == null && !isTooSoon(now);
    }

    private boolean isTooSoon(long now) {
        return everRaised && now - raisedAt < INTERVAL_NANOS;
    }

    private String about(String text) {
        return "Pool \"" + pool + "\" " + text;
    }
}
