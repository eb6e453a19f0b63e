package dev.bobbin.spring;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Finds out what a class may have injected, before Spring has resolved any of it. */
final class Injections {
    private static final Set<String> ANNOTATIONS = Set.of("Autowired", "Inject", "Resource", "Bean");

    private Injections() {}

    /** The types of its constructors' parameters, and of its annotated fields and methods' parameters. */
    static Stream<ResolvableType> typesIn(Class<?> type) {
        Class<?> written = ClassUtils.getUserClass(type);
        try {
            List<ResolvableType> types = new ArrayList<>();
            List<Executable> executables = new ArrayList<>(List.of(written.getDeclaredConstructors()));
            ReflectionUtils.doWithMethods(written, executables::add, Injections::isAnnotated);
            executables.forEach(executable -> Stream.of(executable.getGenericParameterTypes())
                    .map(ResolvableType::forType)
                    .forEach(types::add));
            ReflectionUtils.doWithFields(
                    written, (Field field) -> types.add(ResolvableType.forField(field)), Injections::isAnnotated);
            return types.stream();
        } catch (IllegalStateException | TypeNotPresentException | LinkageError lacksAnOptionalLibrary) {
            return Stream.empty();
        }
    }

    private static boolean isAnnotated(AnnotatedElement member) {
        return Stream.of(member.getDeclaredAnnotations())
                .anyMatch(annotation ->
                        ANNOTATIONS.contains(annotation.annotationType().getSimpleName()));
    }
}
