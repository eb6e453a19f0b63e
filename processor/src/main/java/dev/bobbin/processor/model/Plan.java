package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;

/** Everything needed to check and write one {@link Product} of one source type. */
public sealed interface Plan permits Facade, Proxy, Schedule, Pools {
    /** The type that the product is generated from. */
    Source source();

    /** What the generated code copies from the user's. */
    Mentions mentions();

    /** The name of the generated class. */
    ClassName name();

    /** Whether there is nothing to check or write, as when the annotated methods of a supertype are not inherited. */
    default boolean isEmpty() {
        return false;
    }
}
