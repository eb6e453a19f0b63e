package dev.bobbin.processor.read;

import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.SpringAnnotation;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Looks for Spring's annotations where Spring does: on all declarations, on all supertypes, and inside annotations. */
final class SpringAnnotations {
    private static final String PACKAGE = "org.springframework.scheduling.annotation.";
    private static final Map<String, String> NAMES =
            Map.of(PACKAGE + "Async", "Async", PACKAGE + "Scheduled", "Scheduled", PACKAGE + "Schedules", "Scheduled");

    private SpringAnnotations() {}

    /** The one that applies to a method of the first of these types, if any does. */
    static @Nullable SpringAnnotation applyingTo(List<Declaration> method, List<Ancestor> hierarchy) {
        TypeElement source = hierarchy.get(0).element();
        Declaration nearest = method.get(0);
        Location location = Location.of(nearest.owner().element().equals(source) ? nearest.method() : source);
        Set<Element> seen = new HashSet<>();
        String name = null;
        for (int i = 0; name == null && i < method.size(); i++) {
            name = on(method.get(i).method(), seen);
        }
        for (int i = 0; name == null && i < hierarchy.size(); i++) {
            name = on(hierarchy.get(i).element(), seen);
        }
        return name == null ? null : new SpringAnnotation(name, location);
    }

    private static @Nullable String on(Element element, Set<Element> seen) {
        for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
            TypeElement type = Annotations.typeOf(annotation);
            String name = NAMES.get(type.getQualifiedName().toString());
            if (name == null && seen.add(type)) {
                name = on(type, seen);
            }
            if (name != null) {
                return name;
            }
        }
        return null;
    }
}
