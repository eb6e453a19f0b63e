package dev.bobbin.runtime.durable;

import dev.bobbin.pool.ThreadPool;
import java.lang.reflect.Type;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A durable method of one facade or schedule. */
public interface DurableMethod {
    /** One parameter, with its type as declared. */
    record Parameter(String name, Type type) {}

    /** An attempt that has been handed to its pool. */
    interface Attempt {
        /** Ends the attempt as {@link AttemptResult.NotRun}, unless it has started. */
        void withdraw();
    }

    /** Returns the name that stored calls know it by. */
    String storedName();

    /** Returns the name in failures, such as {@code Mailer.send}. */
    String displayName();

    /** Returns the type, name and parameter types, which no other method shares. */
    String signature();

    List<Parameter> parameters();

    ThreadPool pool();

    int priority();

    /** Returns how many of its calls this node could have under way at once. */
    int concurrency();

    /**
     * Submits one attempt, without blocking. The listener is told once, when the body and any stage that it returned have
     * ended or are sure never to start. It must not block.
     *
     * @param number counts from 1
     */
    Attempt attempt(@Nullable Object[] arguments, int number, Consumer<AttemptResult> listener);

    /** Passes a failure to the failure handler, on this thread. */
    void report(Throwable failure);
}
