package dev.bobbin.runtime.contract;

import static org.junit.jupiter.api.Named.named;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** The methods of this JDK's {@code CompletableFuture}, found by reflection so that a new one is tested too. */
final class FutureMethods {
    private FutureMethods() {}

    /** Returns the instance methods, and the static ones that take futures. */
    static Stream<Named<Method>> all() {
        return Stream.of(CompletableFuture.class.getMethods())
                .filter(method -> method.getDeclaringClass() != Object.class && !method.isBridge())
                .filter(method -> !Modifier.isStatic(method.getModifiers()) || takes(method, CompletableFuture[].class))
                .map(method -> named(signature(method), method))
                .sorted(Comparator.comparing(Named::getName));
    }

    static boolean takes(Method method, Class<?> type) {
        return List.of(method.getParameterTypes()).contains(type);
    }

    static boolean takesFunction(Method method) {
        return Stream.of(method.getParameterTypes()).anyMatch(FutureMethods::isFunction);
    }

    static boolean isFunction(Class<?> type) {
        return type == Runnable.class || type.getPackageName().equals("java.util.function");
    }

    static boolean composes(Method method) {
        return method.getName().contains("Compose");
    }

    /** Returns a function of this type that passes its arguments to {@code body}. */
    static Object function(Class<?> type, Function<List<Object>, Object> body) {
        return Proxy.newProxyInstance(
                FutureMethods.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, called, arguments) -> body.apply(arguments == null ? List.of() : Arrays.asList(arguments)));
    }

    private static String signature(Method method) {
        return Stream.of(method.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(", ", method.getName() + "(", ")"));
    }
}
