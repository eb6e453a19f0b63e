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

    private TaskNames() {}

    /** Returns the name of a {@link Task}, or of a bare {@code Runnable} or {@code Callable}, or of its class. */
    public static String of(Object task) {
        if (task instanceof Task<?> known) {
            return known.taskName();
        }
        return BY_CLASS.get(task instanceof Class<?> type ? type : task.getClass());
    }
}
