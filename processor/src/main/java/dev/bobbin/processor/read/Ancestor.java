package dev.bobbin.processor.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * A type or one of its supertypes, with the arguments that it has been given on the way up.
 *
 * @param written the supertype as its subtype names it
 * @param raw whether it was reached through a raw type, which erases everything above
 */
record Ancestor(TypeElement element, ScopedType written, Map<Element, ScopedType> scope, boolean raw) {
    /** The type seen from inside, where its variables are free. */
    static Ancestor self(TypeElement type) {
        return new Ancestor(type, new ScopedType(type.asType(), Map.of()), Map.of(), false);
    }

    static Ancestor of(ScopedType written, boolean belowIsRaw) {
        Map<Element, ScopedType> scope = new HashMap<>();
        boolean raw = belowIsRaw;
        TypeMirror level = written.mirror();
        while (level.getKind() == TypeKind.DECLARED) {
            DeclaredType declared = (DeclaredType) level;
            List<? extends TypeParameterElement> parameters = ((TypeElement) declared.asElement()).getTypeParameters();
            List<? extends TypeMirror> arguments = declared.getTypeArguments();
            raw |= arguments.size() != parameters.size();
            for (int i = 0; !raw && i < arguments.size(); i++) {
                scope.put(parameters.get(i), written.with(arguments.get(i)));
            }
            level = declared.getEnclosingType();
        }
        TypeElement element = (TypeElement) ((DeclaredType) written.mirror()).asElement();
        return new Ancestor(element, written, raw ? Map.of() : scope, raw);
    }

    /** The direct supertypes as written, the superclass first. */
    static List<TypeMirror> supertypes(TypeElement type) {
        List<TypeMirror> supertypes = new ArrayList<>(type.getInterfaces());
        if (type.getSuperclass().getKind() != TypeKind.NONE) {
            supertypes.add(0, type.getSuperclass());
        }
        return supertypes;
    }

    /** The direct supertypes that exist. */
    List<Ancestor> parents() {
        List<Ancestor> parents = new ArrayList<>();
        for (TypeMirror supertype : supertypes(element)) {
            if (supertype.getKind() == TypeKind.DECLARED) {
                parents.add(of(new ScopedType(supertype, scope), raw));
            }
        }
        return parents;
    }

    /** This type and every supertype, once each: the classes from here upwards, then the interfaces. */
    List<Ancestor> hierarchy() {
        Map<TypeElement, Ancestor> found = new LinkedHashMap<>();
        collect(found);
        return List.copyOf(found.values());
    }

    private void collect(Map<TypeElement, Ancestor> found) {
        if (found.putIfAbsent(element, this) == null) {
            parents().forEach(parent -> parent.collect(found));
        }
    }

    /** What one of its variables stands for, or a wildcard's upper bound. Null if all that is known is {@code Object}. */
    @Nullable
    ScopedType argument(int index) {
        ScopedType argument = scope.get(element.getTypeParameters().get(index));
        if (argument == null) {
            return null;
        }
        ScopedType resolved = argument.resolve();
        if (resolved.mirror().getKind() == TypeKind.WILDCARD) {
            TypeMirror bound = ((WildcardType) resolved.mirror()).getExtendsBound();
            return bound == null ? null : resolved.with(bound);
        }
        return argument.capturesWildcard() ? null : argument;
    }

    boolean isInterface() {
        return element.getKind().isInterface();
    }

    /** Whether the signatures of its members are erased. */
    boolean erases() {
        return raw && !SourceReader.typeParameters(element).isEmpty();
    }
}
