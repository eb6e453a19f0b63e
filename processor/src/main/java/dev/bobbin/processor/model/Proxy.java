package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The plan of an {@code XxxProxy}.
 *
 * @param sealedInterfaces those of the interfaces that do not let the proxy implement them
 * @param memberTypes the simple names of the types that the proxy inherits from its interfaces
 * @param hiddenNeighbours those of these names that the proxy also needs for a type of its own package
 */
public record Proxy(
        Source source,
        Mentions mentions,
        Site site,
        Facade facade,
        List<TypeName> interfaces,
        List<String> sealedInterfaces,
        Set<String> memberTypes,
        List<String> hiddenNeighbours,
        List<Method> methods)
        implements Plan {

    /** An interface's method, with the facade's method that serves it if it is asynchronous. */
    public record Method(
            Signature signature,
            TypeName returns,
            List<TypeName> thrown,
            @Nullable AsyncMethod async) {}

    @Override
    public ClassName name() {
        return Product.PROXY.nameFor(source.name());
    }
}
