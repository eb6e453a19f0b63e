package dev.bobbin.processor.read;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeVariableName;
import dev.bobbin.processor.model.ClassNames;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Reads what every kind of output needs to know about its source type. */
final class SourceReader {
    private static final List<String> NULLNESS =
            List.of("org.jspecify.annotations.NullMarked", "org.jspecify.annotations.NullUnmarked");

    private SourceReader() {}

    /** Also declares the type's variables in the copier. */
    static Source read(Round round, TypeElement type, TypeCopier copier) {
        List<TypeElement> nesting = nesting(type);
        nesting.forEach(copier::noteSuppressions);
        List<TypeVariableName> variables = copier.declare(typeParameters(type), Map.of());
        List<ExecutableElement> constructors = injectable(ElementFilter.constructorsIn(type.getEnclosedElements()));
        return new Source(
                type,
                ClassName.get(type),
                classNames(type, copier),
                copier.copy(new ScopedType(type.asType(), Map.of())),
                variables,
                nesting.stream().allMatch(level -> level.getModifiers().contains(Modifier.PUBLIC)),
                nesting.stream()
                        .flatMap(level -> NULLNESS.stream().map(name -> Annotations.find(level, name)))
                        .filter(Objects::nonNull)
                        .limit(1)
                        .map(AnnotationSpec::get)
                        .toList(),
                !constructors.isEmpty(),
                round.libraries(type).dagger()
                        && ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                                .anyMatch(one -> Annotations.has(one, RuntimeTypes.ASSISTED_INJECT.canonicalName())),
                injected(type, constructors),
                round.libraries(type));
    }

    /** Notes in the copier any name that is not known yet. */
    static ClassNames classNames(TypeElement type, TypeCopier copier) {
        AnnotationMirror chosen = Annotations.find(type, Annotations.GENERATED_NAMES);
        return new ClassNames(
                ClassName.get(type),
                chosen == null
                        ? List.of()
                        : new AnnotationValues(chosen, new Location(type, chosen, null), copier).generatedNames());
    }

    /** The type and those around it, innermost first. */
    static List<TypeElement> nesting(TypeElement type) {
        List<TypeElement> nesting = new ArrayList<>(2);
        for (Element level = type; level instanceof TypeElement enclosing; level = level.getEnclosingElement()) {
            nesting.add(enclosing);
        }
        return nesting;
    }

    /** The type's parameters, after those of the instances that enclose it. */
    static List<TypeParameterElement> typeParameters(TypeElement type) {
        List<TypeParameterElement> parameters = new ArrayList<>();
        for (TypeElement level : nesting(type)) {
            parameters.addAll(0, level.getTypeParameters());
            if (level.getKind() != ElementKind.CLASS || level.getModifiers().contains(Modifier.STATIC)) {
                break;
            }
        }
        return parameters;
    }

    /** Lombok may not have added its constructors yet, so these feed advice and never the generated code. */
    private static List<VariableElement> injected(TypeElement type, List<ExecutableElement> constructors) {
        List<? extends Element> members = type.getEnclosedElements();
        List<VariableElement> injected = new ArrayList<>(injectable(ElementFilter.fieldsIn(members)));
        constructors.forEach(constructor -> injected.addAll(constructor.getParameters()));
        injectable(ElementFilter.methodsIn(members)).forEach(method -> injected.addAll(method.getParameters()));
        injected.removeIf(point -> point.getAnnotationMirrors().stream()
                .anyMatch(annotation -> Annotations.hasInject(Annotations.typeOf(annotation), "Qualifier")));
        return injected;
    }

    private static <E extends Element> List<E> injectable(List<E> members) {
        return members.stream()
                .filter(member -> Annotations.hasInject(member, "Inject"))
                .toList();
    }
}
