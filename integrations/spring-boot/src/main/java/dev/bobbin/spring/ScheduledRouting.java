package dev.bobbin.spring;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.core.Ordered;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.config.ScheduledTaskRegistrar;
import org.springframework.scheduling.config.TaskSchedulerRouter;

/** Lets {@code @Scheduled(scheduler = "name")} name a pool. It comes first, so an application's own configurer wins. */
final class ScheduledRouting implements SchedulingConfigurer, Ordered, DisposableBean {
    private final TaskSchedulerRouter router;

    ScheduledRouting(BeanFactory beans) {
        Pools pools = new Pools(beans);
        router = new TaskSchedulerRouter() {
            @Override
            protected TaskScheduler determineQualifiedScheduler(String name) {
                return pools.beanOrPool(name, () -> super.determineQualifiedScheduler(name), pool -> pool);
            }
        };
        router.setBeanFactory(beans);
    }

    @Override
    public void configureTasks(ScheduledTaskRegistrar registrar) {
        if (registrar.getScheduler() instanceof TaskSchedulerRouter) {
            registrar.setTaskScheduler(router);
        }
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public void destroy() {
        router.destroy();
    }
}
