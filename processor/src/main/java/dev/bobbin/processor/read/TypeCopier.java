package dev.bobbin.processor.read;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.ReferencedTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * Copies types into generated code, keeping the type-use annotations that JavaPoet's own conversion drops, and notes in
 * a {@link ReferencedTypes} what each copy implies.
 */
final class TypeCopier {
    private final Round round;
    private final TypeElement source;
    private final ReferencedTypes references;
    private final Location location;
    private final Map<Element, String> variableNames;

    TypeCopier(Round round, TypeElement source, ReferencedTypes references) {
        this(round, source, references, Location.of(source), new HashMap<>());
    }

    private TypeCopier(
            Round round,
            TypeElement source,
            ReferencedTypes references,
            Location location,
            Map<Element, String> variableNames) {
        this.round = round;
        this.source = source;
        this.references = references;
        this.location = location;
        this.variableNames = variableNames;
    }

    /** A copier for one method, which knows the variables declared so far and reports problems at the given location. */
    TypeCopier at(Location method) {
        return new TypeCopier(round, source, references, method, new HashMap<>(variableNames));
    }

    ReferencedTypes references() {
        return references;
    }

    /** Declares variables, renaming any that would hide an earlier one: generated classes need both in one list. */
    List<TypeVariableName> declare(List<? extends TypeParameterElement> parameters, Map<Element, ScopedType> scope) {
        for (TypeParameterElement parameter : parameters) {
            String name = parameter.getSimpleName().toString();
            for (int n = 2; variableNames.containsValue(name); n++) {
                name = parameter.getSimpleName().toString() + n;
            }
            variableNames.put(parameter, name);
            references.names().add(name);
        }
        List<TypeVariableName> variables = new ArrayList<>();
        for (TypeParameterElement parameter : parameters) {
            TypeName[] bounds = parameter.getBounds().stream()
                    .map(bound -> copy(new ScopedType(bound, scope)))
                    .toArray(TypeName[]::new);
            variables.add(TypeVariableName.get(variableName(parameter), bounds));
        }
        return variables;
    }

    private String variableName(Element parameter) {
        return variableNames.getOrDefault(parameter, parameter.getSimpleName().toString());
    }

    TypeName copy(ScopedType type) {
        TypeName copy = copyUnannotated(type);
        for (AnnotationMirror annotation : type.mirror().getAnnotationMirrors()) {
            AnnotationSpec spec = copy(annotation);
            // A variable and its argument may both be annotated, as with "@Nullable T" for "@Nullable String".
            if (type.argument() == null
                    || copy.annotations().stream().noneMatch(held -> held.type().equals(spec.type()))) {
                copy = copy.annotated(spec);
            }
        }
        return copy;
    }

    /** Copies what a supertype's variable stands for, as far as that is known. */
    TypeName copyArgument(Ancestor supertype, int index) {
        if (supertype.raw()) {
            references.warnings().add("unchecked");
        }
        ScopedType argument = supertype.argument(index);
        return argument == null ? ClassName.OBJECT : copy(argument);
    }

    private TypeName copyUnannotated(ScopedType type) {
        TypeMirror mirror = type.mirror();
        return switch (mirror.getKind()) {
            case DECLARED -> copyDeclared(type);
            case ARRAY -> ArrayTypeName.of(copy(type.with(((ArrayType) mirror).getComponentType())));
            case WILDCARD -> copyWildcard(type);
            case TYPEVAR -> {
                ScopedType argument = type.argument();
                yield argument == null ? TypeVariableName.get(variableName(type.parameter())) : copy(argument);
            }
            case ERROR -> copyMissing(mirror);
            default -> TypeName.get(mirror);
        };
    }

    private TypeName copyDeclared(ScopedType type) {
        DeclaredType declared = (DeclaredType) type.mirror();
        TypeElement element = (TypeElement) declared.asElement();
        ClassName name = reference(element);
        List<TypeName> arguments = declared.getTypeArguments().stream()
                .map(argument -> copy(type.with(argument)))
                .toList();
        if (arguments.size() != element.getTypeParameters().size()) {
            references.warnings().addAll(List.of("rawtypes", "unchecked"));
        }
        TypeMirror outer = declared.getEnclosingType();
        if (outer.getKind() == TypeKind.DECLARED
                && !element.getModifiers().contains(Modifier.STATIC)
                && copyDeclared(type.with(outer)) instanceof ParameterizedTypeName generic) {
            return generic.nestedClass(name.simpleName(), arguments);
        }
        return arguments.isEmpty() ? name : ParameterizedTypeName.get(name, arguments.toArray(TypeName[]::new));
    }

    private TypeName copyWildcard(ScopedType type) {
        WildcardType wildcard = (WildcardType) type.mirror();
        if (wildcard.getSuperBound() != null) {
            return WildcardTypeName.supertypeOf(copy(type.with(wildcard.getSuperBound())));
        }
        TypeMirror bound = wildcard.getExtendsBound();
        return WildcardTypeName.subtypeOf(bound == null ? ClassName.OBJECT : copy(type.with(bound)));
    }

    private TypeName copyMissing(TypeMirror missing) {
        ClassName announced = round.announced(missing.toString());
        if (announced != null) {
            return announced;
        }
        // javac forgets the name of a missing type that has arguments.
        String name = missing.toString().startsWith("<") ? "a generic type" : "the type " + missing;
        references.unresolved().add(new ReferencedTypes.Use(name, location));
        return ClassName.OBJECT;
    }

    AnnotationSpec copy(AnnotationMirror annotation) {
        if (annotation.getAnnotationType().getKind() == TypeKind.ERROR) {
            copyMissing(annotation.getAnnotationType());
            return AnnotationSpec.builder(ClassName.OBJECT).build();
        }
        ClassName name = reference(Annotations.typeOf(annotation));
        for (Object value : Annotations.values(annotation)) {
            if (Annotations.isUnresolved(value)) {
                references.unresolved().add(new ReferencedTypes.Use("a value of @" + name.simpleName(), location));
                return AnnotationSpec.builder(name).build();
            } else if (value instanceof DeclaredType literal) {
                reference((TypeElement) literal.asElement());
            } else if (value instanceof AnnotationMirror nested) {
                copy(nested);
            }
        }
        return AnnotationSpec.get(annotation);
    }

    /**
     * The class of a class literal. If the annotation comes from a class file, ECJ gives a placeholder that has only a
     * binary name, so the class is looked up by that.
     */
    TypeElement lookUp(DeclaredType literal) {
        TypeElement given = (TypeElement) literal.asElement();
        String name = given.getQualifiedName().toString();
        return Stream.of(name, name.replace('$', '.'))
                .map(candidate -> round.find(round.moduleName(source), candidate))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(given);
    }

    /** The name of a class that generated code is going to use. */
    ClassName reference(TypeElement type) {
        ClassName name = ClassName.get(type);
        references.names().add(name.topLevelClassName().simpleName());
        if (!canName(type)) {
            references.hidden().add(new ReferencedTypes.Use(String.join(".", name.simpleNames()), location));
        }
        SourceReader.nesting(type).forEach(this::noteDeprecation);
        return name;
    }

    boolean canName(TypeElement type) {
        return SourceReader.nesting(type).stream().allMatch(this::canAccess);
    }

    boolean canAccess(Element member) {
        Set<Modifier> modifiers = member.getModifiers();
        return modifiers.contains(Modifier.PUBLIC)
                || (!modifiers.contains(Modifier.PRIVATE) && round.samePackage(member, source));
    }

    /** Returns the {@code @Deprecated} that a copy of the element should have, and keeps its use from warning. */
    @Nullable
    AnnotationSpec noteDeprecation(Element element) {
        if (!round.elements().isDeprecated(element)) {
            return null;
        }
        AnnotationMirror written = Annotations.find(element, Deprecated.class.getName());
        boolean forRemoval = Annotations.values(written).contains(true);
        references.warnings().add(forRemoval ? "removal" : "deprecation");
        AnnotationSpec.Builder copy = AnnotationSpec.builder(Deprecated.class);
        return (forRemoval ? copy.addMember("forRemoval", "true") : copy).build();
    }

    /** A warning that the user has accepted for a declaration must not come back from its copy. */
    void noteSuppressions(Element element) {
        for (Object category : Annotations.values(Annotations.find(element, SuppressWarnings.class.getName()))) {
            references.warnings().add(category.toString());
        }
    }
}
