package dev.bobbin.spring;

import dev.bobbin.runtime.dispatch.RouteBuilder;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Pointcut;
import org.springframework.core.BridgeMethodResolver;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** The advice of one class's {@code @Async} methods. It decides once for each whether a pool or Spring runs it. */
final class AsyncMethods implements MethodInterceptor {
    private final Class<?> type;
    private final AsyncRules rules;
    private final List<Method> declared;
    private final Map<Method, MethodInterceptor> senders = new ConcurrentHashMap<>();

    AsyncMethods(Class<?> type, Pointcut pointcut, AsyncRules rules) {
        this.type = type;
        this.rules = rules;
        this.declared = Stream.of(ReflectionUtils.getUniqueDeclaredMethods(type, ReflectionUtils.USER_DECLARED_METHODS))
                .filter(method -> (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0)
                .filter(method -> AsyncMethod.canRoute(method)
                        && pointcut.getMethodMatcher().matches(method, type))
                .toList();
    }

    /** Decides now, so that a misspelt name stops the start, and settings find their methods before the first call. */
    void resolveAll() {
        declared.forEach(this::senderOf);
    }

    @Override
    public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
        return senderOf(invocation.getMethod()).invoke(invocation);
    }

    private MethodInterceptor senderOf(Method invoked) {
        MethodInterceptor sender = senders.get(invoked);
        if (sender == null) {
            // Outside the map's lock, since it may create beans. Two threads make two routes to one registered method.
            sender = resolve(BridgeMethodResolver.getMostSpecificMethod(invoked, type));
            senders.put(invoked, sender);
        }
        return sender;
    }

    private MethodInterceptor resolve(Method method) {
        // A repository's methods are its interface's, which the class behind the proxy knows nothing of.
        Class<?> owner = method.getDeclaringClass().isAssignableFrom(type) ? type : method.getDeclaringClass();
        String typeName = ClassUtils.getShortName(owner);
        BobbinTaskExecutor executor;
        try {
            executor = rules.poolOf(method);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "@Async method " + typeName + "." + method.getName() + "() cannot run. " + e.getMessage(), e);
        }
        if (executor == null || !AsyncMethod.canRoute(method)) {
            return rules;
        }
        RouteBuilder route = new RouteBuilder(executor.pool(), owner.getPackageName(), typeName, method.getName());
        if (declared.stream()
                        .filter(other -> other.getName().equals(method.getName()))
                        .count()
                > 1) {
            route.overload(Stream.of(method.getParameterTypes())
                    .map(Class::getTypeName)
                    .toArray(String[]::new));
        }
        return new AsyncMethod(method, route, executor, rules);
    }
}
