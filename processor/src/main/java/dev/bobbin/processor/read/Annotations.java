package dev.bobbin.processor.read;

import dev.bobbin.Async;
import dev.bobbin.AsyncProxy;
import dev.bobbin.OrderedBy;
import dev.bobbin.Pool;
import dev.bobbin.Scheduled;
import dev.bobbin.processor.model.Mark;
import dev.bobbin.processor.model.Mentions;
import dev.bobbin.processor.model.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Finds annotations by name. Mirrors are used throughout, because {@code getAnnotation} throws on a missing constant. */
final class Annotations {
    static final String ASYNC = Async.class.getName();
    static final String ASYNC_PROXY = AsyncProxy.class.getName();
    static final String ORDERED_BY = OrderedBy.class.getName();
    static final String SCHEDULED = Scheduled.class.getName();
    static final String POOL = Pool.class.getName();
    static final String POOL_LIST = POOL + ".List";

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

    static boolean has(Element element, String name) {
        return find(element, name) != null;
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
            annotation.getElementValues().values().forEach(value -> flatten(value, values));
        }
        return values;
    }

    private static void flatten(AnnotationValue value, List<Object> into) {
        if (value.getValue() instanceof List<?> array) {
            array.forEach(item -> flatten((AnnotationValue) item, into));
        } else {
            into.add(value.getValue());
        }
    }

    static boolean isUnresolved(Object value) {
        return UNRESOLVED.equals(value);
    }

    /** Reads the annotation, and notes in {@code mentions} each member whose value is not known yet. */
    static Mark mark(AnnotationMirror annotation, Site site, Mentions mentions) {
        Map<String, Object> values = new HashMap<>();
        annotation.getElementValues().forEach((member, written) -> {
            String name = member.getSimpleName().toString();
            Object value = written.getValue();
            if (isUnresolved(value)) {
                mentions.unresolved().add(new Mentions.Use("the value of " + name, site));
            } else if (value instanceof VariableElement constant) {
                values.put(name, constant.getSimpleName().toString());
            } else {
                values.put(name, value);
            }
        });
        return new Mark(site, values);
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
