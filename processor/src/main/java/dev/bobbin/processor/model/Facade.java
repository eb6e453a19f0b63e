package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plan of an {@code XxxAsync}.
 *
 * @param typeAnnotation the {@code @Async} on the source itself
 * @param typeAnnotationApplies whether the source declares any method of the kind that such an annotation covers
 * @param unusedAnnotations those of the source that apply to no method, be it async or scheduled
 * @param proxied whether a proxy is built on this facade
 */
public record Facade(
        Source source,
        ReferencedTypes references,
        List<AsyncMethod> methods,
        @Nullable AsyncValues typeAnnotation,
        boolean typeAnnotationApplies,
        List<UnusedAnnotation> unusedAnnotations,
        boolean proxied)
        implements Plan {

    @Override
    public ClassName name() {
        return source.generated().of(OutputKind.FACADE);
    }

    @Override
    public boolean isEmpty() {
        return methods.isEmpty() && typeAnnotation == null && unusedAnnotations.isEmpty();
    }

    @Override
    public List<AsyncMethod> routes() {
        return methods;
    }

    /**
     * The facade's method that a proxy calls. A {@code void} interface method has nowhere to put a future, so an
     * awaitable one gets a second method that throws a rejection and passes a failure to the handler.
     */
    public String entryForProxy(AsyncMethod method) {
        String name = method.signature().name();
        if (!proxied || method.returns() != ReturnKind.NOTHING || !method.awaitable()) {
            return name;
        }
        StringBuilder unawaited = new StringBuilder(name + "Unawaited");
        while (methods.stream().anyMatch(other -> other.signature().name().contentEquals(unawaited))) {
            unawaited.append('_');
        }
        return unawaited.toString();
    }
}
