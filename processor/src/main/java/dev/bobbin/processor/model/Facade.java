package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plan of an {@code XxxAsync}.
 *
 * @param typeMark the {@code @Async} on the source itself
 * @param typeMarkApplies whether the source declares any method of the kind that such a mark covers
 * @param strayKeys {@code @OrderedBy} parameters that belong to no async method
 * @param proxied whether a proxy is built on this facade
 */
public record Facade(
        Source source,
        Mentions mentions,
        List<AsyncMethod> methods,
        @Nullable Mark typeMark,
        boolean typeMarkApplies,
        List<Site> strayKeys,
        boolean proxied)
        implements Plan {

    @Override
    public ClassName name() {
        return Product.FACADE.nameFor(source.name());
    }

    @Override
    public boolean isEmpty() {
        return methods.isEmpty() && typeMark == null && strayKeys.isEmpty();
    }

    /** The pools in use, in the order of the constructor's parameters. */
    public List<String> pools() {
        return methods.stream()
                .map(method -> method.mark().pool())
                .distinct()
                .sorted()
                .toList();
    }

    /**
     * The facade's method that a proxy calls. A {@code void} interface method has nowhere to put a future, so an
     * awaitable one gets a twin that throws a refusal and passes a failure to the handler.
     */
    public String entryForProxy(AsyncMethod method) {
        String name = method.signature().name();
        if (!proxied || method.returns() != AsyncMethod.Returns.NOTHING || !method.awaitable()) {
            return name;
        }
        StringBuilder twin = new StringBuilder(name + "Unawaited");
        while (methods.stream().anyMatch(other -> other.signature().name().contentEquals(twin))) {
            twin.append('_');
        }
        return twin.toString();
    }
}
