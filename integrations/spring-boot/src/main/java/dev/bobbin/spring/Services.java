package dev.bobbin.spring;

import dev.bobbin.runtime.Bobbin;
import dev.bobbin.spring.Generated.Kind;
import dev.bobbin.spring.GeneratedBeans.Wrapper;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;

/**
 * Sees the services as they are made, and starts their jobs when the application is ready. A {@code @Bean} method may
 * declare an interface, so only now is the class known, and with it any proxy or schedule that has no bean.
 */
final class Services
        implements BeanPostProcessor, SmartInitializingSingleton, ApplicationListener<ApplicationReadyEvent> {
    private final ConfigurableListableBeanFactory beans;
    private final GeneratedBeans generated;

    /** By the service's name: the proxies that are to replace it, and the schedules that are to be made for it. */
    private final Map<String, Generated> proxies = new ConcurrentHashMap<>();

    private final Map<String, Generated> schedules = new ConcurrentHashMap<>();
    private final Map<String, Object> unproxied = new ConcurrentHashMap<>();

    Services(ConfigurableListableBeanFactory beans, GeneratedBeans generated) {
        this.beans = beans;
        this.generated = generated;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        Class<?> type = bean.getClass();
        if (!beans.containsBeanDefinition(name)
                || generated.index().stream()
                        .noneMatch(one -> one.kind() != Kind.POOLS
                                && !one.source().isInterface()
                                && one.source().isInstance(bean))) {
            return bean;
        }
        BeanDefinition definition = beans.getMergedBeanDefinition(name);
        if (!Modifier.isFinal(type.getModifiers())) {
            // Generated code needs the class, which a JDK proxy would hide.
            definition.setAttribute(AutoProxyUtils.PRESERVE_TARGET_CLASS_ATTRIBUTE, true);
            beans.getBeanDefinition(name).setAttribute(AutoProxyUtils.PRESERVE_TARGET_CLASS_ATTRIBUTE, true);
        }
        Generated proxy = Generated.nearest(generated.index(), Kind.PROXY, type);
        if (proxy != null
                && lacksBean(proxy, name)
                && definition.getResolvableType().toClass().isInterface()) {
            proxies.put(name, proxy);
        }
        Generated schedule = Generated.nearest(generated.index(), Kind.SCHEDULE, type);
        if (schedule != null && lacksBean(schedule, name) && definition.isSingleton()) {
            schedules.put(name, schedule);
        }
        return bean;
    }

    private boolean lacksBean(Generated wanted, String service) {
        for (String name : beans.getBeanNamesForType(wanted.type(), true, false)) {
            if (!generated.wrappers().containsKey(name)) {
                return false; // The application has taken charge.
            }
        }
        return !generated.wrappers().containsValue(new Wrapper(wanted, service));
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (schedules.containsKey(name)) {
            unproxied.put(name, bean);
        }
        Generated proxy = proxies.get(name);
        return proxy == null ? bean : proxy.create(bean, beans.getBean(Bobbin.class));
    }

    /** A lazy facade would not find out until somebody asked for it. */
    @Override
    public void afterSingletonsInstantiated() {
        Bobbin bobbin = beans.getBean(Bobbin.class);
        generated.wrappers().values().forEach(wrapper -> wrapper.generated().checkPools(bobbin));
        schedules.values().forEach(schedule -> schedule.checkPools(bobbin));
    }

    @Override
    public void onApplicationEvent(ApplicationReadyEvent event) {
        if (!event.getApplicationContext().getBeanFactory().equals(beans)) {
            return;
        }
        generated.wrappers().forEach((name, wrapper) -> {
            // A subclass's schedule covers the inherited jobs too.
            if (wrapper.generated().kind() == Kind.SCHEDULE && !schedules.containsKey(wrapper.target())) {
                wrapper.generated().start(beans.getBean(name));
            }
        });
        unproxied.forEach((name, service) -> {
            Generated schedule = schedules.get(name);
            if (schedule != null) {
                schedule.start(schedule.create(service, beans.getBean(Bobbin.class)));
            }
        });
    }

    @Override
    public boolean supportsAsyncExecution() {
        return false;
    }
}
