package dev.bobbin.pool;

/** Hears of each failure that has no caller to go to. It may be called from several threads at once. */
@FunctionalInterface
public interface FailureHandler {
    /** Deals with one failure. Whatever this throws is logged, and is not handed back to a handler. */
    void handle(Failure failure);
}
