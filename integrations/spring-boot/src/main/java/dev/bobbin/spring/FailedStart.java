package dev.bobbin.spring;

import dev.bobbin.runtime.Bobbin;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextRefreshedEvent;

/**
 * Drains before any bean is destroyed when the start fails, which stops nothing in phases. It counts as depending on
 * every singleton, so Spring destroys it before whichever comes first.
 */
final class FailedStart implements BeanPostProcessor, DisposableBean, ApplicationListener<ContextRefreshedEvent> {
    static final String NAME = "bobbinFailedStart";

    private final ConfigurableListableBeanFactory beans;
    private volatile @Nullable Bobbin bobbin;
    private volatile boolean started;

    FailedStart(ConfigurableListableBeanFactory beans) {
        this.beans = beans;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (!started
                && beans.containsBeanDefinition(name)
                && beans.getMergedBeanDefinition(name).isSingleton()) {
            beans.registerDependentBean(name, NAME);
            if (bean instanceof Bobbin made) {
                bobbin = made;
            }
        }
        return bean;
    }

    @Override
    public void onApplicationEvent(ContextRefreshedEvent event) {
        if (event.getApplicationContext().getAutowireCapableBeanFactory().equals(beans)) {
            started = true;
        }
    }

    @Override
    public void destroy() {
        Bobbin made = bobbin;
        if (!started && made != null) {
            made.close();
        }
    }
}
