package dev.bobbin.runtime.engine;

import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The body of a periodic job. */
public interface Job {
    /** Runs once. If it returns a stage, the run lasts until that is complete. */
    @Nullable
    CompletionStage<?> run() throws Throwable;
}
