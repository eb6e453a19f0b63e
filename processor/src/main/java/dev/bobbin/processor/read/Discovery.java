package dev.bobbin.processor.read;

import dev.bobbin.processor.model.OutputKind;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Decides, cheaply, what each type of a compilation needs generated. Every type is looked at, because a subclass that
 * only inherits its async methods has no annotation by which the compiler could report it.
 */
public final class Discovery {
    private final Map<TypeElement, Set<OutputKind>> inheritable = new HashMap<>();

    /** The kinds of output that the type's own annotations ask for. Any obstacle to one of these is an error. */
    public static Set<OutputKind> requested(TypeElement type) {
        Set<OutputKind> kinds = fromMethods(type);
        if (Annotations.has(type, Annotations.ASYNC_PROXY)) {
            kinds.add(OutputKind.PROXY);
        }
        if (Annotations.has(type, Annotations.POOL) || Annotations.has(type, Annotations.POOL_LIST)) {
            kinds.add(OutputKind.POOLS);
        }
        return kinds;
    }

    /** Whether the type renames its classes, and so expects those that it merely inherits too. */
    public static boolean namesItsOutput(TypeElement type) {
        return Annotations.has(type, Annotations.GENERATED_NAMES);
    }

    /** The kinds of output that the type may have through its supertypes. One that is still missing may bring any. */
    public Set<OutputKind> inherited(TypeElement type) {
        return Annotations.isGenerated(type) ? Set.of() : fromSupertypes(type);
    }

    private Set<OutputKind> fromSupertypes(TypeElement type) {
        Set<OutputKind> kinds = EnumSet.noneOf(OutputKind.class);
        for (TypeMirror supertype : Ancestor.supertypes(type)) {
            if (supertype.getKind() == TypeKind.DECLARED) {
                kinds.addAll(inheritableFrom((TypeElement) ((DeclaredType) supertype).asElement()));
            } else {
                kinds.addAll(Set.of(OutputKind.FACADE, OutputKind.SCHEDULE));
            }
        }
        return kinds;
    }

    private Set<OutputKind> inheritableFrom(TypeElement type) {
        Set<OutputKind> kinds = inheritable.get(type);
        if (kinds == null) {
            kinds = EnumSet.noneOf(OutputKind.class);
            inheritable.put(type, kinds); // First, so that cyclic inheritance, which ECJ lets through, ends.
            if (!type.getQualifiedName().toString().startsWith("java.")) {
                kinds.addAll(fromMethods(type));
                kinds.addAll(fromSupertypes(type));
            }
        }
        return kinds;
    }

    /** An annotation that may apply to nothing asks for a facade too, since the facade's checks report that. */
    private static Set<OutputKind> fromMethods(TypeElement type) {
        Set<OutputKind> kinds = EnumSet.noneOf(OutputKind.class);
        addFor(type, kinds);
        for (Element member : type.getEnclosedElements()) {
            if (member instanceof ExecutableElement executable) {
                addFor(executable, kinds);
                executable.getParameters().forEach(parameter -> addFor(parameter, kinds));
            }
        }
        return kinds;
    }

    private static void addFor(Element element, Set<OutputKind> kinds) {
        for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
            String name = Annotations.typeOf(annotation).getQualifiedName().toString();
            boolean either = Annotations.RESILIENCE.contains(name) || name.equals(Annotations.DURABLE);
            if (either
                    || name.equals(Annotations.ASYNC)
                    || name.equals(Annotations.BATCHED)
                    || Annotations.KEYS.contains(name)) {
                kinds.add(OutputKind.FACADE);
            }
            if (either || name.equals(Annotations.SCHEDULED)) {
                kinds.add(OutputKind.SCHEDULE);
            }
        }
    }
}
