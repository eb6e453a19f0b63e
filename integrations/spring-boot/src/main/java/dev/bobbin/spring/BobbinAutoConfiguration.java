package dev.bobbin.spring;

import dev.bobbin.micrometer.BobbinMetrics;
import dev.bobbin.runtime.Bobbin;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.SearchStrategy;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Role;
import org.springframework.core.env.ConfigurableEnvironment;

/** Gives an application a Bobbin, runs Spring's tasks on it, and makes beans of what the processor has generated. */
@AutoConfiguration(
        afterName = {
            "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration",
            "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration"
        })
@Import(DurableConfiguration.class)
public final class BobbinAutoConfiguration {
    BobbinAutoConfiguration() {}

    @Bean
    BobbinFactory bobbinFactory(ListableBeanFactory beans, ConfigurableEnvironment environment) {
        return new BobbinFactory(beans, environment);
    }

    @Bean
    @ConditionalOnMissingBean(search = SearchStrategy.CURRENT)
    Bobbin bobbin(BobbinFactory factory) {
        return factory.build();
    }

    @Bean
    BobbinLifecycle bobbinLifecycle(Bobbin bobbin, ConfigurableApplicationContext context) {
        return new BobbinLifecycle(bobbin, context);
    }

    /** Not injected with the first step, since Spring stops a bean's dependents before it whatever their phase. */
    @Bean
    SmartLifecycle bobbinLastStep(BeanFactory beans) {
        return beans.getBean(BobbinLifecycle.class).lastStep();
    }

    @Bean(FailedStart.NAME)
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static FailedStart bobbinFailedStart(ConfigurableListableBeanFactory beans) {
        return new FailedStart(beans);
    }

    /** Does nothing until Actuator binds it to a registry. */
    @Bean
    @ConditionalOnMissingBean
    BobbinMetrics bobbinMetrics(Bobbin bobbin) {
        return new BobbinMetrics(bobbin);
    }

    @Bean
    ScheduledRouting bobbinScheduledRouting(BeanFactory beans) {
        return new ScheduledRouting(beans);
    }

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static BootExecutors bobbinBootExecutors() {
        return new BootExecutors();
    }

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static AsyncRouting bobbinAsyncRouting(ListableBeanFactory beans) {
        return new AsyncRouting(beans);
    }

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static GeneratedBeans bobbinGeneratedBeans(ConfigurableListableBeanFactory beans) {
        return new GeneratedBeans((DefaultListableBeanFactory) beans);
    }

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static Services bobbinServices(ConfigurableListableBeanFactory beans, GeneratedBeans generated) {
        return new Services(beans, generated);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(Endpoint.class)
    static class Actuator {
        @Bean
        BobbinEndpoint bobbinEndpoint(Bobbin bobbin) {
            return new BobbinEndpoint(bobbin);
        }

        /** A fallback, so that whoever injects Spring's own holder still gets it. */
        @Bean
        @Fallback
        ActuatorJobs bobbinJobs(Bobbin bobbin) {
            return new ActuatorJobs(bobbin);
        }
    }
}
