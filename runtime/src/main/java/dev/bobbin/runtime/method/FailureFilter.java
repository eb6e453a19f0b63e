package dev.bobbin.runtime.method;

import java.util.List;
import java.util.Set;

/** The {@code on} and {@code except} of a retry or a breaker. Each type stands for its subtypes too. */
public record FailureFilter(Set<Class<? extends Throwable>> on, Set<Class<? extends Throwable>> except) {
    /** Every {@code Exception}. */
    public static final FailureFilter DEFAULT = of(List.of(Exception.class), List.of());

    public static FailureFilter of(List<Class<? extends Throwable>> on, List<Class<? extends Throwable>> except) {
        return new FailureFilter(Set.copyOf(on), Set.copyOf(except));
    }

    public boolean matches(Throwable failure) {
        return isAny(on, failure) && !excepts(failure);
    }

    boolean excepts(Throwable failure) {
        return isAny(except, failure);
    }

    private static boolean isAny(Set<Class<? extends Throwable>> types, Throwable failure) {
        for (Class<? extends Throwable> type : types) {
            if (type.isInstance(failure)) {
                return true;
            }
        }
        return false;
    }
}
