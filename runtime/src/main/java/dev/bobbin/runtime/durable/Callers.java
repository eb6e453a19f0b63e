package dev.bobbin.runtime.durable;

import dev.bobbin.runtime.task.RunContext;
import org.jspecify.annotations.Nullable;

/** Tells apart the tasks that share a thread, as they do when one waits for another or runs it as its caller. */
public final class Callers {
    private Callers() {}

    /** Returns how many tasks the calling thread is inside. */
    public static int depth() {
        @Nullable RunContext context = RunContext.ofCallingThread();
        return context == null ? 0 : context.running().size();
    }
}
