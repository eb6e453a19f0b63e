package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;

/** Everything needed to check and write one {@link OutputKind} of one source type. */
public sealed interface Plan permits Facade, Proxy, Schedule, Pools {
    /** The type that the class is generated from. */
    Source source();

    /** What the generated code copies from the user's. */
    ReferencedTypes references();

    /** The name of the generated class. */
    ClassName name();

    /** The methods that the generated class declares routes for. */
    default List<? extends RoutedMethod> routes() {
        return List.of();
    }

    /** The pools of those routes, in the order of the constructor's parameters. */
    default List<String> pools() {
        return routes().stream().map(RoutedMethod::pool).distinct().sorted().toList();
    }

    /** Whether there is nothing to check or write, as when the annotated methods of a supertype are not inherited. */
    default boolean isEmpty() {
        return false;
    }
}
