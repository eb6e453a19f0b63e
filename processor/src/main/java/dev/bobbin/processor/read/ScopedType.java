package dev.bobbin.processor.read;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * A type as it was written, with the meaning that its type variables have for the class being read.
 *
 * <p>{@code Types.asMemberOf} would substitute them too, but it loses type-use annotations, and javac and ECJ disagree
 * on what it does to a generic method's own variables.
 */
record ScopedType(TypeMirror mirror, Map<Element, ScopedType> scope) {
    /** Another type written in the same place. */
    ScopedType with(TypeMirror other) {
        return new ScopedType(other, scope);
    }

    /** What this stands for, if it is a variable that a subtype has filled in. */
    @Nullable
    ScopedType argument() {
        return mirror.getKind() == TypeKind.TYPEVAR ? scope.get(parameter()) : null;
    }

    /** This type with any chain of filled-in variables followed to its end. */
    ScopedType resolve() {
        ScopedType argument = argument();
        return argument == null ? this : argument.resolve();
    }

    /** The declaration of a variable. ECJ gives each annotated use an element of its own, so it is found by name. */
    TypeParameterElement parameter() {
        TypeParameterElement use = (TypeParameterElement) ((TypeVariable) mirror).asElement();
        if (use.getGenericElement() instanceof Parameterizable owner) {
            for (TypeParameterElement declared : owner.getTypeParameters()) {
                if (declared.getSimpleName().contentEquals(use.getSimpleName())) {
                    return declared;
                }
            }
        }
        return use;
    }

    /** The bounds of a free variable. */
    List<ScopedType> bounds() {
        return parameter().getBounds().stream().map(this::with).toList();
    }

    /** This type as the given class or interface, if it is one. */
    @Nullable
    Ancestor supertype(ClassName wanted) {
        ScopedType type = resolve();
        Stream<@Nullable Ancestor> candidates = switch (type.mirror().getKind()) {
            case DECLARED ->
                Ancestor.of(type, false).hierarchy().stream()
                        .filter(ancestor ->
                                ancestor.element().getQualifiedName().contentEquals(wanted.canonicalName()));
            case TYPEVAR -> type.bounds().stream().map(bound -> bound.supertype(wanted));
            default -> Stream.empty();
        };
        return candidates.filter(Objects::nonNull).findFirst().orElse(null);
    }

    /** Whether some variable in this type stands for a wildcard, so that substituting it would name no true type. */
    boolean capturesWildcard() {
        ScopedType argument = argument();
        if (argument != null) {
            return argument.mirror.getKind() == TypeKind.WILDCARD || argument.capturesWildcard();
        }
        Stream<? extends @Nullable TypeMirror> parts = switch (mirror.getKind()) {
            case DECLARED -> ((DeclaredType) mirror).getTypeArguments().stream();
            case ARRAY -> Stream.of(((ArrayType) mirror).getComponentType());
            case WILDCARD ->
                Stream.of(((WildcardType) mirror).getExtendsBound(), ((WildcardType) mirror).getSuperBound());
            default -> Stream.empty();
        };
        return parts.anyMatch(part -> part != null && with(part).capturesWildcard());
    }

    /** The erased type. An unresolved one keeps its name, which is enough to tell overloads apart. */
    TypeName erasure() {
        ScopedType type = resolve();
        return switch (type.mirror.getKind()) {
            case DECLARED -> ClassName.get((TypeElement) ((DeclaredType) type.mirror).asElement());
            case ARRAY ->
                ArrayTypeName.of(
                        type.with(((ArrayType) type.mirror).getComponentType()).erasure());
            case TYPEVAR ->
                type.bounds().isEmpty()
                        ? ClassName.OBJECT
                        : type.bounds().get(0).erasure();
            case ERROR -> TypeVariableName.get(type.mirror.toString());
            default -> TypeName.get(type.mirror);
        };
    }
}
