package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.Alarm;
import dev.bobbin.runtime.monitor.AlarmDebouncer.Trouble;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One kind of alarm for each method of a pool, so that trouble with one method hides no other's. */
final class AlarmsByMethod {
    private static final int MAX_METHODS = 100;

    private final String pool;
    private final Alarm.Kind kind;
    private final String recovery;
    private final Consumer<Alarm> out;
    private final Map<String, AlarmDebouncer> debouncers = new HashMap<>();

    /** The method's name is added to {@code recovery}. */
    AlarmsByMethod(String pool, Alarm.Kind kind, String recovery, Consumer<Alarm> out) {
        this.pool = pool;
        this.kind = kind;
        this.recovery = recovery;
        this.out = out;
    }

    void trouble(String method, long now, Supplier<Trouble> description) {
        AlarmDebouncer debouncer = debouncers.get(method);
        if (debouncer == null && debouncers.size() < MAX_METHODS) {
            debouncer = new AlarmDebouncer(pool, kind, recovery + method + ".", out);
            debouncers.put(method, debouncer);
        }
        if (debouncer != null) {
            debouncer.trouble(now, description);
        }
    }

    /** Notes that all is well with the methods that have had no {@link #trouble} on this tick. */
    void clearOthers(long now) {
        for (Iterator<AlarmDebouncer> each = debouncers.values().iterator(); each.hasNext(); ) {
            AlarmDebouncer debouncer = each.next();
            // One that has just heard of trouble takes no notice.
            debouncer.clear(now);
            if (debouncer.isSpent(now)) {
                each.remove();
            }
        }
    }

    void end(boolean closed) {
        for (AlarmDebouncer debouncer : debouncers.values()) {
            debouncer.end(closed);
        }
    }
}
