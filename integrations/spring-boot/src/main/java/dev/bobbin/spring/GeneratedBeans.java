package dev.bobbin.spring;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.Bobbin;
import dev.bobbin.spring.Generated.Kind;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.target.AbstractLazyCreationTargetSource;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionReaderUtils;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.util.ClassUtils;

/**
 * Defines a bean for each class that was generated from the type of another bean, unless the application defines that
 * itself. The service is found by its type, so it makes no difference how or in which package it became a bean.
 */
final class GeneratedBeans implements BeanDefinitionRegistryPostProcessor {
    /** A generated class, and the bean that it wraps. */
    record Wrapper(Generated generated, String target) {}

    private final DefaultListableBeanFactory beans;
    private final List<Generated> index;
    private final Map<String, Wrapper> wrappers = new LinkedHashMap<>();

    GeneratedBeans(DefaultListableBeanFactory beans) {
        this.beans = beans;
        this.index = Generated.findAll(beans.getBeanClassLoader());
    }

    /** All that was generated on the class path. */
    List<Generated> index() {
        return index;
    }

    /** The facades, proxies and schedules that this has defined, by their beans' names. */
    Map<String, Wrapper> wrappers() {
        return wrappers;
    }

    @Override
    public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
        // All are looked up first, since a proxy that has been defined would itself be found as a service.
        Map<Generated, List<String>> targets = new LinkedHashMap<>();
        for (Generated generated : index) {
            if (namesOf(generated.type()).isEmpty()) {
                targets.put(generated, namesOf(generated.source()));
            }
        }
        ProxyCandidates proxies = new ProxyCandidates(beans);
        targets.forEach((generated, names) -> {
            if (generated.kind() == Kind.POOLS) {
                if (!names.isEmpty() || isPlainClassOfTheApplication(generated.source())) {
                    beans.registerBeanDefinition(generated.type().getName(), new RootBeanDefinition(generated.type()));
                }
            } else {
                names.forEach(name -> define(generated, name, names, proxies));
            }
        });
        proxies.install();
    }

    /** Leaves out the target behind a scoped proxy, which is no candidate for injection either. */
    private List<String> namesOf(Class<?> type) {
        return Stream.of(beans.getBeanNamesForType(type, true, false))
                .filter(name -> beans.containsBeanDefinition(name)
                        && beans.getBeanDefinition(name).isAutowireCandidate())
                .toList();
    }

    /** A component that is no bean has been switched off, by a profile or a condition, and its pools with it. */
    private boolean isPlainClassOfTheApplication(Class<?> type) {
        return type.getEnclosingClass() == null
                && !AnnotatedElementUtils.isAnnotated(type, Component.class)
                && AutoConfigurationPackages.has(beans)
                && AutoConfigurationPackages.get(beans).stream()
                        .anyMatch(name -> name.isEmpty() || type.getName().startsWith(name + "."));
    }

    private void define(Generated generated, String target, List<String> siblings, ProxyCandidates proxies) {
        Class<?> targetType = ClassUtils.getUserClass(requireNonNull(beans.getType(target, false)));
        boolean nearest = generated.equals(Generated.nearest(index, generated.kind(), targetType));
        // A stored call names only its type, so it could not find its way back to one bean of several.
        boolean ambiguous = generated.durable() && siblings.size() > 1;
        if (!nearest && (generated.kind() != Kind.FACADE || ambiguous)) {
            return;
        }
        if (ambiguous) {
            throw new IllegalStateException(generated.source().getName() + " has @Durable methods, and is the type of"
                    + " the beans " + siblings + ". A stored call could run on any of them. Give each a subclass.");
        }
        RootBeanDefinition of = (RootBeanDefinition) beans.getMergedBeanDefinition(target);
        Supplier<Object> service = wrapsItself(generated, targetType)
                ? () -> lazily(generated.source(), target)
                : () -> beans.getBean(target);
        String suffix = switch (generated.kind()) {
            case PROXY -> "Proxy";
            case SCHEDULE -> "Schedule";
            default -> nearest ? "Async" : "." + generated.type().getSimpleName();
        };
        String name = beans.isBeanNameInUse(target + suffix)
                ? BeanDefinitionReaderUtils.uniqueBeanName(target + suffix, beans)
                : target + suffix;

        RootBeanDefinition definition = new RootBeanDefinition();
        definition.setTargetType(typeOf(generated, of));
        definition.setInstanceSupplier(() -> generated.create(service.get(), beans.getBean(Bobbin.class)));
        definition.setResourceDescription("Bobbin, for the bean '" + target + "'");
        inherit(definition, of, target, targetType);
        if (generated.kind() == Kind.SCHEDULE || generated.durable()) {
            // Nobody may ever ask for these, and a node runs only the stored calls whose facades it has made.
            definition.setScope(BeanDefinition.SCOPE_SINGLETON);
            definition.setLazyInit(false);
        } else if (of.isLazyInit() || (!nearest && siblings.size() > 1)) {
            definition.setLazyInit(true);
        }
        if (generated.kind() == Kind.PROXY) {
            proxies.add(name, definition, generated, target, targetType);
        }
        beans.registerBeanDefinition(name, definition);
        wrappers.put(name, new Wrapper(generated, target));
    }

    /** Whatever picks the service among several of its type picks its wrapper too. */
    private void inherit(RootBeanDefinition definition, RootBeanDefinition of, String target, Class<?> targetType) {
        definition.setScope(of.getScope());
        definition.setPrimary(of.isPrimary());
        definition.setFallback(of.isFallback());
        definition.setDefaultCandidate(of.isDefaultCandidate());
        Method factory = of.getResolvedFactoryMethod();
        definition.setQualifiedElement(factory != null ? factory : targetType);
        Qualifier qualifier = beans.findAnnotationOnBean(target, Qualifier.class, false);
        definition.addQualifier(new AutowireCandidateQualifier(
                Qualifier.class, qualifier == null || qualifier.value().isEmpty() ? target : qualifier.value()));
        Order order = beans.findAnnotationOnBean(target, Order.class, false);
        if (order != null) {
            definition.setAttribute(AbstractBeanDefinition.ORDER_ATTRIBUTE, order.value());
        }
    }

    /** A generated class has its source's type parameters. */
    private static ResolvableType typeOf(Generated generated, RootBeanDefinition of) {
        ResolvableType source = of.getResolvableType().as(generated.source());
        ResolvableType[] arguments = source.getGenerics();
        return arguments.length == generated.type().getTypeParameters().length && !source.hasUnresolvableGenerics()
                ? ResolvableType.forClassWithGenerics(generated.type(), arguments)
                : ResolvableType.forRawClass(generated.type());
    }

    private static boolean wrapsItself(Generated generated, Class<?> service) {
        return !Modifier.isFinal(generated.source().getModifiers())
                && Injections.typesIn(service)
                        .map(ResolvableType::toClass)
                        .anyMatch(injected -> injected != Object.class && injected.isAssignableFrom(generated.type()));
    }

    /** Breaks the cycle of a service that injects its own facade, by finding the service at the first call. */
    private Object lazily(Class<?> type, String target) {
        ProxyFactory proxy = new ProxyFactory();
        proxy.setProxyTargetClass(true);
        proxy.setTargetSource(new AbstractLazyCreationTargetSource() {
            @Override
            public Class<?> getTargetClass() {
                return type;
            }

            @Override
            protected Object createObject() {
                return beans.getBean(target);
            }
        });
        return proxy.getProxy(beans.getBeanClassLoader());
    }
}
