package dev.bobbin.spring;

import dev.bobbin.rules.Spelling;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.scheduling.config.TaskSchedulerRouter;

/**
 * Puts Bobbin's executor and scheduler in place of those that Boot has auto-configured. So Boot's own conditions decide
 * when an application's bean is left alone, and all that Boot wires to those two names finds Bobbin's.
 */
final class BootExecutors implements BeanDefinitionRegistryPostProcessor {
    private static final String EXECUTOR = TaskExecutionAutoConfiguration.APPLICATION_TASK_EXECUTOR_BEAN_NAME;
    private static final String SCHEDULER = TaskSchedulerRouter.DEFAULT_TASK_SCHEDULER_BEAN_NAME;

    static boolean replacedExecutor(ListableBeanFactory beans) {
        return beans.containsBeanDefinition(EXECUTOR) && beans.isTypeMatch(EXECUTOR, BobbinTaskExecutor.class);
    }

    static boolean replacedScheduler(ListableBeanFactory beans) {
        return beans.containsBeanDefinition(SCHEDULER) && beans.isTypeMatch(SCHEDULER, BobbinTaskScheduler.class);
    }

    @Override
    public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
        DefaultListableBeanFactory beans = (DefaultListableBeanFactory) registry;
        Pools pools = new Pools(beans);
        replace(beans, EXECUTOR, BobbinTaskExecutor.class, () -> pools.executor(Pools.DEFAULT), false);
        // A scheduler that the application never asked for must not make its executor ambiguous.
        boolean unasked =
                beans.getBeanNamesForType(EnableAnnotationsAutoConfiguration.Scheduling.class, false, false).length > 0;
        replace(beans, SCHEDULER, BobbinTaskScheduler.class, pools::defaultScheduler, unasked);
    }

    private static <T> void replace(
            DefaultListableBeanFactory beans, String name, Class<T> type, Supplier<T> bean, boolean fallback) {
        if (!beans.containsBeanDefinition(name)) {
            return;
        }
        BeanDefinition present = beans.getBeanDefinition(name);
        String factory = present.getFactoryBeanName();
        if (factory == null || !factory.startsWith(TaskExecutionAutoConfiguration.class.getPackageName())) {
            return;
        }
        RootBeanDefinition definition = new RootBeanDefinition(type, bean);
        definition.setFallback(fallback);
        beans.removeBeanDefinition(name);
        beans.registerBeanDefinition(name, definition);
        keepIfInjected(beans, name, present);
    }

    /** A bean that injects Spring's class, and not an interface, goes on getting what it got. */
    private static void keepIfInjected(DefaultListableBeanFactory beans, String name, BeanDefinition original) {
        if (!(original instanceof AnnotatedBeanDefinition annotated) || annotated.getFactoryMethodMetadata() == null) {
            return;
        }
        String type = annotated.getFactoryMethodMetadata().getReturnTypeName();
        for (String user : beans.getBeanDefinitionNames()) {
            Class<?> userType = beans.getType(user, false);
            if (userType != null
                    && !userType.getName().startsWith("org.springframework.")
                    && Injections.typesIn(userType)

                            // It may be inside a provider, an Optional or a list.
                            .flatMap(injected -> Stream.of(injected, injected.getGeneric(0)))
                            .anyMatch(injected -> injected.toClass().getName().equals(type))) {
                original.setFallback(true);
                ((AbstractBeanDefinition) original).addQualifier(new AutowireCandidateQualifier(Qualifier.class, name));
                beans.registerBeanDefinition(name + ".spring", original);
                LogFactory.getLog(BootExecutors.class)
                        .warn("The bean " + Spelling.quote(user) + " injects a " + type
                                + ", and is given Spring's. To use Bobbin's pool, inject an AsyncTaskExecutor or a"
                                + " TaskScheduler.");
                return;
            }
        }
    }
}
