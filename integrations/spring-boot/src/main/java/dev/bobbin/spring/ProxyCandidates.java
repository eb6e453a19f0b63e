package dev.bobbin.spring;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.BeanDefinitionHolder;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ContextAnnotationAutowireCandidateResolver;
import org.springframework.util.ClassUtils;

/**
 * Has a generated proxy injected wherever its service would have been by interface. Being primary is not enough: a list
 * would hold both, a qualifier would pick the service, and the proxy would win over unrelated implementations.
 */
final class ProxyCandidates extends ContextAnnotationAutowireCandidateResolver {
    /** @param alone whether the service is the only bean of the proxy's interfaces */
    private record Standin(String name, Class<?> type, Class<?> service, boolean alone) {}

    private final DefaultListableBeanFactory beans;
    private final Map<String, Standin> byService = new HashMap<>();
    private final Map<String, Standin> byName = new HashMap<>();

    ProxyCandidates(DefaultListableBeanFactory beans) {
        this.beans = beans;
    }

    /** Completes the definition of a proxy. */
    void add(String name, RootBeanDefinition proxy, Generated generated, String service, Class<?> serviceType) {
        // The service has had its callbacks and its advice, and must not get them again through the proxy.
        proxy.setSynthetic(true);
        proxy.setDestroyMethodName("");
        List<Class<?>> own = Stream.of(generated.type().getInterfaces())
                .filter(type -> !isCallback(type))
                .toList();
        Class<?> type = generated.type();
        if (own.size() < type.getInterfaces().length) {
            type = ClassUtils.createCompositeInterface(
                    own.toArray(Class<?>[]::new), generated.source().getClassLoader());
            Supplier<?> whole = requireNonNull(proxy.getInstanceSupplier());
            proxy.setTargetType(type);
            proxy.setInstanceSupplier(() -> narrow(requireNonNull(whole.get()), own));
        }
        Supplier<?> plain = requireNonNull(proxy.getInstanceSupplier());
        proxy.setInstanceSupplier(() -> spiedIfAsked(requireNonNull(plain.get()), name));
        boolean alone = own.stream()
                .filter(one -> !one.getName().startsWith("java.io.") && one != AutoCloseable.class)
                .flatMap(one -> Stream.of(beans.getBeanNamesForType(one, true, false)))
                .allMatch(other -> other.equals(service) || other.equals("scopedTarget." + service));
        if (alone || proxy.isPrimary()) {
            proxy.setPrimary(true);
            beans.getBeanDefinition(service).setPrimary(false);
            ((RootBeanDefinition) beans.getMergedBeanDefinition(service)).setPrimary(false);
        }
        Standin standin = new Standin(name, type, serviceType, alone);
        byService.put(service, standin);
        byName.put(name, standin);
    }

    /** A synthetic bean passes no post-processor, but {@code @MockitoSpyBean} works through one of the test framework's. */
    private Object spiedIfAsked(Object proxy, String name) {
        Object result = proxy;
        for (BeanPostProcessor processor : beans.getBeanPostProcessors()) {
            if (processor.getClass().getName().startsWith("org.springframework.test.")) {
                result = requireNonNull(processor.postProcessAfterInitialization(result, name));
            }
        }
        return result;
    }

    /** The container finds listeners, runners, filters and the like by their interfaces, and would find two. */
    private static boolean isCallback(Class<?> type) {
        return type.getName().startsWith("org.springframework.")
                || type.getName().startsWith("jakarta.");
    }

    private static Object narrow(Object whole, List<Class<?>> interfaces) {
        return Proxy.newProxyInstance(
                whole.getClass().getClassLoader(),
                interfaces.toArray(Class<?>[]::new),
                (self, method, arguments) -> method.getName().equals("equals") && arguments[0] == self
                        ? true
                        : AopUtils.invokeJoinpointUsingReflection(whole, method, arguments));
    }

    /** Takes over from Spring's resolver, if there is any proxy. */
    void install() {
        if (!byName.isEmpty()) {
            beans.setAutowireCandidateResolver(this);
        }
    }

    @Override
    public boolean isAutowireCandidate(BeanDefinitionHolder candidate, DependencyDescriptor point) {
        Standin instead = byService.get(candidate.getBeanName());
        if (instead != null && point.getDependencyType().isAssignableFrom(instead.type())) {
            return false;
        }
        // A decorator that injects its own interface means another implementation.
        Standin proxy = byName.get(candidate.getBeanName());
        if (proxy != null && !proxy.alone() && isInside(point, proxy.service())) {
            return false;
        }
        return super.isAutowireCandidate(candidate, point);
    }

    private static boolean isInside(DependencyDescriptor point, Class<?> service) {
        return (point.getField() != null || point.getMethodParameter() != null)
                && point.getMember().getDeclaringClass() == service;
    }

    /** Lets a parameter that is named after the service pick its proxy. */
    @Override
    public @Nullable String getSuggestedName(DependencyDescriptor point) {
        String qualified = super.getSuggestedName(point);
        Standin proxy = byService.get(qualified != null ? qualified : point.getDependencyName());
        return proxy != null ? proxy.name() : qualified;
    }
}
