package dev.bobbin.processor.read;

import com.palantir.javapoet.TypeName;
import dev.bobbin.processor.model.Conflict;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.ReferencedTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** The methods of a type, inherited ones included, each with all the declarations that it overrides or implements. */
final class Members {
    private final Types types;
    private final TypeElement type;
    private final List<Ancestor> hierarchy;
    private final List<Declaration> declarations = new ArrayList<>();

    /** Notes in {@code references} any supertype that is missing, since it may bring methods of its own. */
    Members(Round round, TypeElement type, ReferencedTypes references) {
        this.types = round.types();
        this.type = type;
        this.hierarchy = Ancestor.self(type).hierarchy();
        for (Ancestor ancestor : hierarchy) {
            for (TypeMirror supertype : Ancestor.supertypes(ancestor.element())) {
                if (supertype.getKind() == TypeKind.ERROR) {
                    references
                            .unresolved()
                            .add(new ReferencedTypes.Use("the supertype " + supertype, Location.of(type)));
                }
            }
            boolean own = ancestor.element().equals(type);
            if (!own && ancestor.element().getQualifiedName().contentEquals("java.lang.Object")) {
                continue;
            }
            boolean samePackage = round.samePackage(ancestor.element(), type);
            for (ExecutableElement method :
                    ElementFilter.methodsIn(ancestor.element().getEnclosedElements())) {
                Declaration declaration = new Declaration(method, ancestor);
                if (own || isInherited(declaration, samePackage)) {
                    declarations.add(declaration);
                }
            }
        }
    }

    private static boolean isInherited(Declaration declaration, boolean samePackage) {
        return !declaration.is(Modifier.STATIC)
                && !declaration.is(Modifier.PRIVATE)
                && (samePackage || declaration.is(Modifier.PUBLIC) || declaration.is(Modifier.PROTECTED));
    }

    List<Ancestor> hierarchy() {
        return hierarchy;
    }

    /**
     * The methods with at least one declaration that passes the test. Each is a list of its declarations, nearest first.
     * They are sorted by name and parameters, since compilers differ in the order in which they list members.
     */
    List<List<Declaration>> with(Predicate<Declaration> test) {
        Set<String> names =
                declarations.stream().filter(test).map(Declaration::name).collect(Collectors.toSet());
        Map<String, List<List<Declaration>>> byErasure = new TreeMap<>();
        for (Declaration declaration : declarations) {
            if (names.contains(declaration.name())) {
                String key = declaration.name() + " "
                        + declaration.erasure().stream().map(TypeName::toString).collect(Collectors.joining(" "));
                join(declaration, byErasure.computeIfAbsent(key, unused -> new ArrayList<>()));
            }
        }
        return byErasure.values().stream()
                .flatMap(List::stream)
                .filter(method -> method.stream().anyMatch(test))
                .toList();
    }

    private void join(Declaration declaration, List<List<Declaration>> methods) {
        for (List<Declaration> method : methods) {
            ExecutableType one = asMember(method.get(0));
            ExecutableType other = asMember(declaration);
            if (types.isSubsignature(one, other) || types.isSubsignature(other, one)) {
                method.add(declaration);
                return;
            }
        }
        methods.add(new ArrayList<>(List.of(declaration)));
    }

    /** Those of a method's declarations that no other one overrides. A class's beats any interface's. */
    List<Declaration> nearest(List<Declaration> method) {
        if (method.size() < 2 || !method.get(0).owner().isInterface()) {
            return method.stream().limit(1).toList();
        }
        return unhidden(method);
    }

    private List<Declaration> unhidden(List<Declaration> method) {
        return method.stream()
                .filter(one -> method.stream().noneMatch(other -> isBelow(other.owner(), one.owner())))
                .toList();
    }

    private boolean isBelow(Ancestor one, Ancestor other) {
        return !one.element().equals(other.element())
                && types.isSubtype(
                        types.erasure(one.element().asType()),
                        types.erasure(other.element().asType()));
    }

    /** The declaration whose signature a caller sees: of several abstract ones, that which satisfies them all. */
    Declaration effective(List<Declaration> method) {
        Declaration best = method.get(0);
        if (method.size() == 1 || (!best.owner().isInterface() && !best.is(Modifier.ABSTRACT))) {
            return best;
        }
        List<Declaration> candidates = unhidden(method);
        best = candidates.get(0);
        for (Declaration candidate : candidates.subList(1, candidates.size())) {
            if (!satisfies(best, candidate)) {
                best = candidate;
            }
        }
        return best;
    }

    /** Whether a method with the one's signature would implement the other. */
    private boolean satisfies(Declaration one, Declaration other) {
        if (!types.isSubsignature(asMember(one), asMember(other))) {
            return false;
        }
        TypeMirror narrow = erase(one, one.method().getReturnType());
        TypeMirror wide = erase(other, other.method().getReturnType());
        if (narrow.getKind() != TypeKind.DECLARED && narrow.getKind() != TypeKind.ARRAY) {
            return true;
        }
        // Each generic method has variables of its own, so there only the erasures can be compared.
        boolean argumentsDecide = types.isSameType(narrow, wide)
                && one.method().getTypeParameters().isEmpty();
        return argumentsDecide
                ? types.isSubtype(asMember(one).getReturnType(), asMember(other).getReturnType())
                : types.isSubtype(narrow, wide);
    }

    /** Whether all the declarations allow an exception that one of them lists. */
    boolean allAllow(List<Declaration> method, Declaration thrower, TypeMirror thrown) {
        return method.stream()
                .allMatch(declaration -> declaration.method().getThrownTypes().stream()
                        .anyMatch(allowed -> types.isSubtype(erase(thrower, thrown), erase(declaration, allowed))));
    }

    private TypeMirror erase(Declaration declaration, TypeMirror written) {
        TypeMirror type =
                new ScopedType(written, declaration.owner().scope()).resolve().mirror();
        return type.getKind() == TypeKind.VOID ? type : types.erasure(type);
    }

    /** Good for comparing signatures and little else: ECJ may answer with a method that overrides the one asked for. */
    private ExecutableType asMember(Declaration declaration) {
        return (ExecutableType) types.asMemberOf((DeclaredType) type.asType(), declaration.method());
    }

    /**
     * Finds the annotation on the nearest of the method's declarations that has one. If there are several, none of which
     * overrides the others, and they disagree, that is added to {@code conflicts}.
     */
    Optional<AnnotationValues> applicable(
            List<Declaration> method, String annotation, TypeCopier copier, List<Conflict> conflicts) {
        List<Declaration> annotated = nearest(
                method.stream().filter(one -> one.annotated(annotation) != null).toList());
        if (annotated.isEmpty()) {
            return Optional.empty();
        }
        List<Location> locations = annotated.stream()
                .map(one -> Objects.requireNonNull(one.annotated(annotation)))
                .toList();
        List<AnnotationMirror> uses = locations.stream()
                .map(location -> Objects.requireNonNull(location.annotation()))
                .toList();
        if (uses.size() > 1
                && uses.stream().map(Annotations::settings).distinct().count() > 1) {
            conflicts.add(new Conflict(
                    Annotations.simpleName(uses.get(0)),
                    annotated.stream()
                            .map(one -> one.owner().element().getSimpleName().toString())
                            .toList()));
        }
        Location location = annotated.get(0).owner().element().equals(type) ? locations.get(0) : Location.of(type);
        return Optional.of(new AnnotationValues(uses.get(0), location, copier));
    }

    /** The names of all the methods. */
    Set<String> names() {
        return declarations.stream().map(Declaration::name).collect(Collectors.toCollection(TreeSet::new));
    }
}
