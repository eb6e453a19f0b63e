package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The plan of an {@code XxxProxy}.
 *
 * @param sealedInterfaces the source's sealed interfaces that have async methods. The proxy cannot implement them
 * @param memberTypes the simple names of the types that the proxy inherits from its interfaces
 * @param shadowedTypes those of these names that the proxy also needs for a type of its own package
 */
public record Proxy(
        Source source,
        ReferencedTypes references,
        Location location,
        Facade facade,
        List<TypeName> interfaces,
        List<String> sealedInterfaces,
        Set<String> memberTypes,
        List<String> shadowedTypes,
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
        return source.generated().of(OutputKind.PROXY);
    }
}
