package dev.bobbin.processor.read;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Reads one declaration of a method as a member of the source type. */
final class SignatureReader {
    /** Nullness annotations that are not type-use ones come from many libraries, but under few names. */
    private static final Set<String> NULLNESS = Set.of("Nullable", "CheckForNull", "NonNull", "Nonnull", "NotNull");

    private final Types types;
    private final Declaration declaration;
    private final ExecutableElement method;
    private final Location location;
    private final TypeCopier copier;
    private final Map<Element, ScopedType> scope;
    private final List<? extends TypeParameterElement> typeParameters;
    private final List<TypeVariableName> variables;

    SignatureReader(Round round, Source source, TypeCopier sourceCopier, Declaration declaration) {
        this.types = round.types();
        this.declaration = declaration;
        this.method = declaration.method();
        this.location = Location.of(declaration.owner().element().equals(source.element()) ? method : source.element());
        this.copier = sourceCopier.at(location);
        this.scope = new HashMap<>(declaration.owner().scope());
        this.typeParameters = declaration.owner().erases() ? List.of() : method.getTypeParameters();
        List<TypeParameterElement> free = new ArrayList<>();
        for (TypeParameterElement parameter : typeParameters) {
            // "U extends T" cannot be written once T is an array, so U becomes that array.
            List<ScopedType> bounds = scoped(parameter.asType()).bounds();
            if (!bounds.isEmpty() && bounds.get(0).resolve().mirror().getKind() == TypeKind.ARRAY) {
                scope.put(parameter, bounds.get(0).resolve());
            } else {
                free.add(parameter);
            }
        }
        this.variables = copier.declare(free, scope);
        if (declaration.owner().erases()) {
            copier.references().warnings().add("unchecked");
        }
    }

    /** A type from the declaration, as the source sees it. */
    ScopedType scoped(TypeMirror written) {
        boolean erase = declaration.owner().erases() && written.getKind() != TypeKind.VOID;
        return new ScopedType(erase ? types.erasure(written) : written, scope);
    }

    ScopedType returnType() {
        return scoped(method.getReturnType());
    }

    ScopedType parameterType(int index) {
        return scoped(method.getParameters().get(index).asType());
    }

    TypeCopier copier() {
        return copier;
    }

    Signature read() {
        copier.noteSuppressions(method);
        List<AnnotationSpec> annotations = new ArrayList<>();
        AnnotationSpec deprecated = copier.noteDeprecation(method);
        if (deprecated != null) {
            annotations.add(deprecated);
        }
        List<ParameterSpec> parameters = parameters();
        if (method.isVarArgs()
                && !Signature.isPlain(parameters.get(parameters.size() - 1).type())) {
            boolean safe = Annotations.has(method, SafeVarargs.class.getName());
            copier.references().warnings().add(safe ? "varargs" : "unchecked");
            if (safe) {
                annotations.add(AnnotationSpec.builder(SafeVarargs.class).build());
            }
        }
        return new Signature(
                location,
                declaration.owner().element().getSimpleName() + "." + declaration.name() + "()",
                declaration.name(),
                method.getModifiers(),
                copier.canAccess(method),
                variables,
                typeParameters.stream()
                        .map(parameter ->
                                copier.copy(scoped(parameter.asType())).withoutAnnotations())
                        .toList(),
                parameters,
                method.isVarArgs(),
                declaration.erasure(),
                declaration.erasure(Map.of()),
                annotations);
    }

    private List<ParameterSpec> parameters() {
        // A class file from another language may have a parameter named like a Java keyword.
        NameAllocator names = new NameAllocator();
        if (declaration.erasure().contains(TypeName.FLOAT)
                || declaration.erasure().contains(TypeName.DOUBLE)) {
            // The facade calls a static method of java.lang.Float or Double, whose name a parameter would obscure.
            List.of("java", "Float", "Double").forEach(names::newName);
        }
        List<ParameterSpec> parameters = new ArrayList<>();
        for (VariableElement parameter : method.getParameters()) {
            TypeName type = copier.copy(scoped(parameter.asType()));
            ParameterSpec.Builder copy = ParameterSpec.builder(
                    type, names.newName(parameter.getSimpleName().toString()));
            for (AnnotationMirror annotation : parameter.getAnnotationMirrors()) {
                if (isNullnessOfDeclaration(Annotations.typeOf(annotation))) {
                    copy.addAnnotation(copier.copy(annotation));
                }
            }
            parameters.add(copy.build());
        }
        return parameters;
    }

    /** One that may also annotate types has been copied with the type. */
    private static boolean isNullnessOfDeclaration(TypeElement annotation) {
        return NULLNESS.contains(annotation.getSimpleName().toString())
                && Annotations.values(Annotations.find(annotation, "java.lang.annotation.Target")).stream()
                        .noneMatch(target -> target instanceof Element kind
                                && kind.getSimpleName().contentEquals("TYPE_USE"));
    }
}
