package dev.bobbin.spring;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.scheduling.annotation.AsyncAnnotationAdvisor;
import org.springframework.scheduling.annotation.ProxyAsyncConfiguration;
import org.springframework.util.ClassUtils;

/**
 * Puts {@link AsyncMethods} in place of the advice that {@code @EnableAsync} gives a bean. Which methods are advised, by
 * what kind of proxy and in what order stays Spring's decision. Having no order, this runs after Spring's post-processor.
 */
final class AsyncRouting implements BeanPostProcessor, SmartInitializingSingleton {
    private final AsyncRules rules;
    private final Map<Class<?>, AsyncMethods> byClass = new ConcurrentHashMap<>();

    /** A post-processor that the application has set up by hand has executors that only it knows. */
    private final boolean enabled;

    AsyncRouting(ListableBeanFactory beans) {
        rules = new AsyncRules(beans);
        enabled = beans.getBeanNamesForType(ProxyAsyncConfiguration.class, false, false).length > 0;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (enabled && bean instanceof Advised proxy && !proxy.isFrozen()) {
            for (Advisor advisor : proxy.getAdvisors()) {
                if (advisor instanceof AsyncAnnotationAdvisor async) {
                    AsyncMethods methods = byClass.computeIfAbsent(
                            ClassUtils.getUserClass(AopUtils.getTargetClass(bean)),
                            type -> new AsyncMethods(type, async.getPointcut(), rules));
                    proxy.replaceAdvisor(async, new DefaultPointcutAdvisor(async.getPointcut(), methods));
                }
            }
        }
        return bean;
    }

    @Override
    public void afterSingletonsInstantiated() {
        byClass.values().forEach(AsyncMethods::resolveAll);
    }
}
