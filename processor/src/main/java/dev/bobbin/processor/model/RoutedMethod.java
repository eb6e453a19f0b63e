package dev.bobbin.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method that generated code declares a route for: an async method or a job. */
public sealed interface RoutedMethod permits AsyncMethod, Schedule.Job {
    /** The user's method. */
    Signature signature();

    /** What that returns. */
    ReturnKind returns();

    /** Whether the type has another route of the same name, be it only this method's as a job and as an async method. */
    boolean overloaded();

    /** Its retry, limit and breaker. */
    Resilience resilience();

    /** Its {@code @Durable}, if it has one. */
    @Nullable
    Durability durable();

    /** The annotations about which its supertypes disagree. */
    List<Conflict> conflicts();

    /** The annotation by which Spring would dispatch it too, if there is one. */
    @Nullable
    SpringAnnotation spring();

    /** The name of its pool. */
    String pool();

    /** Whether its limit and breaker are kept per key. */
    boolean hasLimitKey();
}
