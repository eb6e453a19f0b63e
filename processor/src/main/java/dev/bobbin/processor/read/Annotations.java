package dev.bobbin.processor.read;

import dev.bobbin.Async;
import dev.bobbin.AsyncProxy;
import dev.bobbin.Batched;
import dev.bobbin.CircuitBreaker;
import dev.bobbin.Durable;
import dev.bobbin.GeneratedNames;
import dev.bobbin.Limit;
import dev.bobbin.LimitedBy;
import dev.bobbin.OrderedBy;
import dev.bobbin.Pool;
import dev.bobbin.Retry;
import dev.bobbin.Scheduled;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Finds annotations by name. Mirrors are used throughout, because {@code getAnnotation} throws on a missing constant. */
final class Annotations {
    static final String ASYNC = Async.class.getName();
    static final String ASYNC_PROXY = AsyncProxy.class.getName();
    static final String ORDERED_BY = OrderedBy.class.getName();
    static final String LIMITED_BY = LimitedBy.class.getName();
    static final String RETRY = Retry.class.getName();
    static final String LIMIT = Limit.class.getName();
    static final String CIRCUIT_BREAKER = CircuitBreaker.class.getName();
    static final String BATCHED = Batched.class.getName();
    static final String DURABLE = Durable.class.getName();
    static final String SCHEDULED = Scheduled.class.getName();
    static final String GENERATED_NAMES = GeneratedNames.class.getName();
    static final String POOL = Pool.class.getName();
    static final String POOL_LIST = POOL + ".List";

    /** The annotations that apply to async methods and jobs alike, and may be put on a type. */
    static final List<String> RESILIENCE = List.of(RETRY, LIMIT, CIRCUIT_BREAKER);

    /** The annotations of parameters. */
    static final List<String> KEYS = List.of(ORDERED_BY, LIMITED_BY);

    /** What compilers give as the value of an expression that they cannot evaluate. */
    private static final String UNRESOLVED = "<error>";

    private Annotations() {}

    static TypeElement typeOf(AnnotationMirror annotation) {
        return (TypeElement) annotation.getAnnotationType().asElement();
    }

    static @Nullable AnnotationMirror find(Element element, String name) {
        for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
            if (typeOf(annotation).getQualifiedName().contentEquals(name)) {
                return annotation;
            }
        }
        return null;
    }

    /** Whether the annotation of this canonical name is one of Bobbin's own. */
    static boolean isBobbins(String name) {
        return name.matches("dev\\.bobbin\\.[A-Z].*");
    }

    static boolean has(Element element, String name) {
        return find(element, name) != null;
    }

    static String simpleName(AnnotationMirror annotation) {
        return typeOf(annotation).getSimpleName().toString();
    }

    /** Whether the element has the annotation of that simple name from either of the two inject APIs. */
    static boolean hasInject(Element element, String simpleName) {
        return has(element, "javax.inject." + simpleName) || has(element, "jakarta.inject." + simpleName);
    }

    /** Whether some tool has marked the element as its output. Each has its own annotation, but all agree on the name. */
    static boolean isGenerated(Element element) {
        for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
            if (typeOf(annotation).getSimpleName().contentEquals("Generated")) {
                return true;
            }
        }
        return false;
    }

    /** The elements of the annotation's only member, whether or not that is an array. */
    static List<Object> values(@Nullable AnnotationMirror annotation) {
        List<Object> values = new ArrayList<>();
        if (annotation != null) {
            annotation.getElementValues().values().forEach(value -> values.addAll(items(value.getValue())));
        }
        return values;
    }

    /** The elements of a member's value if it is an array, and otherwise the value itself. */
    static List<Object> items(Object value) {
        return value instanceof List<?> array
                ? array.stream()
                        .map(item -> ((AnnotationValue) item).getValue())
                        .toList()
                : List.of(value);
    }

    static boolean isUnresolved(Object value) {
        return UNRESOLVED.equals(value);
    }

    /** The written members that differ from their defaults, by which two uses can be compared. */
    static Map<String, String> settings(AnnotationMirror annotation) {
        Map<String, String> settings = new HashMap<>();
        annotation.getElementValues().forEach((member, written) -> {
            AnnotationValue usual = member.getDefaultValue();
            if (usual == null || !usual.getValue().equals(written.getValue())) {
                settings.put(
                        member.getSimpleName().toString(), written.getValue().toString());
            }
        });
        return settings;
    }
}
