package dev.bobbin.runtime.resilience;

import dev.bobbin.runtime.method.MethodShape;
import dev.bobbin.runtime.task.Completions;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The elements of one batch: what its method is given, and how its result is shared out. Both may run users' code. */
final class BatchContents {
    private final MethodShape.Batch shape;
    private final List<@Nullable Object> elements;

    /** Takes one element for each call, in their order. */
    BatchContents(MethodShape.Batch shape, List<@Nullable Object> elements) {
        this.shape = shape;
        this.elements = elements;
    }

    /** Returns a new collection each time, so that an attempt may do with it what it likes. */
    Collection<?> argument() {
        if (shape.takesSet()) {
            return new LinkedHashSet<>(elements);
        }
        return new ArrayList<>(
                shape.result() == MethodShape.BatchResult.MAP ? new LinkedHashSet<>(elements) : elements);
    }

    /** Ends each call with its part of the method's result, or all of them with a failure if that does not fit. */
    void shareOut(@Nullable Object result, List<Task<@Nullable Object>> calls, String method) {
        IntFunction<@Nullable Object> results;
        try {
            results = byIndex(result, method);
        } catch (Throwable misfit) {
            failAll(calls, Outcome.FAILED, misfit);
            return;
        }
        Completions.forEach(calls.size(), index -> {
            try {
                calls.get(index).succeedIfNotStarted(results.apply(index));
            } catch (Throwable lookUpFailed) {
                calls.get(index).failIfNotStarted(Outcome.FAILED, lookUpFailed);
            }
        });
    }

    /** It is one failure, so of the calls that have no future only the first reports it. */
    static void failAll(List<Task<@Nullable Object>> calls, Outcome outcome, Throwable failure) {
        boolean[] reported = {false};
        Completions.forEach(calls.size(), index -> {
            Task<?> call = calls.get(index);
            if (!call.isDetached()) {
                call.failIfNotStarted(outcome, failure);
            } else if (reported[0]) {
                call.failQuietlyIfNotStarted(outcome, failure);
            } else {
                reported[0] = call.failIfNotStarted(outcome, failure);
            }
        });
    }

    private IntFunction<@Nullable Object> byIndex(@Nullable Object result, String method) {
        if (shape.result() == MethodShape.BatchResult.NOTHING) {
            return index -> null;
        }
        if (result == null) {
            throw new IllegalStateException(method + " returned null for a batch. Return a result for each element.");
        }
        if (shape.result() == MethodShape.BatchResult.MAP) {
            return byElement((Map<?, ?>) result);
        }
        @Nullable Object[] results = ((List<?>) result).toArray();
        Collection<?> asked = shape.takesSet() ? argument() : elements;
        if (results.length != asked.size()) {
            throw new IllegalStateException(method + " returned " + results.length + " results for a batch of "
                    + asked.size() + ". Return one for each element, in their order, or return a Map.");
        }
        if (asked.size() == elements.size()) {
            return index -> results[index];
        }
        Map<@Nullable Object, @Nullable Object> paired = new HashMap<>();
        for (Object element : asked) {
            paired.put(element, results[paired.size()]);
        }
        return byElement(paired);
    }

    private IntFunction<@Nullable Object> byElement(Map<?, ?> results) {
        return index -> {
            Object element = elements.get(index);
            try {
                return results.get(element);
            } catch (NullPointerException e) {
                if (element != null) {
                    throw e;
                }
                // A map that cannot hold null has no result for it.
                return null;
            }
        };
    }
}
