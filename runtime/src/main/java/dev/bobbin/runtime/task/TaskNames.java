package dev.bobbin.runtime.task;

/** Names tasks by their class. {@code toString} could reveal arguments, and would give metrics a name per task. */
public final class TaskNames {
    private static final ClassValue<String> BY_CLASS = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            // What follows this marker in a lambda's class name differs from run to run.
            String marker = "$$Lambda";
            String name = type.getName();
            int at = name.indexOf(marker);
            return at < 0 ? name : name.substring(0, at + marker.length());
        }
    };

    /** Interned now: a literal becomes an object at its first use, which is on a full heap. */
    private static final String UNKNOWN = "A task".intern();

    private TaskNames() {}

    /** Returns the name of a {@link Task}, or of an unwrapped {@code Runnable} or {@code Callable}, or of its class. A name is its own. */
    public static String of(Object task) {
        if (task instanceof String name) {
            return name;
        }
        if (task instanceof Task<?> known) {
            return known.taskName();
        }
        try {
            return BY_CLASS.get(task instanceof Class<?> type ? type : task.getClass());
        } catch (OutOfMemoryError e) {
            // The name may be wanted to report that very error.
            return UNKNOWN;
        }
    }
}
