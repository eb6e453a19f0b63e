package dev.bobbin.spring;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.Bobbin;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.BeanNotOfRequiredTypeException;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.support.CompositeTaskDecorator;

/** Hands out the pools of a context's Bobbin as Spring's executors, with that context's {@link TaskDecorator} beans. */
final class Pools {
    static final String DEFAULT = "io";

    private final BeanFactory beans;

    Pools(BeanFactory beans) {
        this.beans = beans;
    }

    BobbinTaskExecutor executor(String pool) {
        return new BobbinTaskExecutor(() -> target(pool));
    }

    BobbinTaskScheduler scheduler(String pool) {
        return new BobbinTaskScheduler(() -> target(pool));
    }

    /** The scheduler on the pool that {@code spring.task.scheduling} defines, and without one on the default pool. */
    BobbinTaskScheduler defaultScheduler() {
        return new BobbinTaskScheduler(() -> target(
                bobbin().pools().stream().anyMatch(pool -> pool.name().equals(TaskProperties.SCHEDULING_POOL))
                        ? TaskProperties.SCHEDULING_POOL
                        : DEFAULT));
    }

    /** Resolves the name in {@code @Async("name")} or {@code @Scheduled(scheduler = "name")}. A bean comes first. */
    <T> T beanOrPool(String name, Supplier<T> bean, Function<BobbinTaskScheduler, T> pool) {
        try {
            return bean.get();
        } catch (NoUniqueBeanDefinitionException e) {
            throw e;
        } catch (NoSuchBeanDefinitionException | BeanNotOfRequiredTypeException e) {
            List<String> names = bobbin().pools().stream().map(ThreadPool::name).toList();
            if (!names.contains(name)) {
                throw new IllegalArgumentException(
                        "There is neither an executor bean nor a pool " + Spelling.quote(name)
                                + "." + Spelling.didYouMean(name, names) + " The pools are " + String.join(", ", names)
                                + "; define another with @Pool, or with bobbin.pool.<name>.workload.");
            }
            return pool.apply(scheduler(name));
        }
    }

    private Bobbin bobbin() {
        return beans.getBean(Bobbin.class);
    }

    private BobbinTaskExecutor.Target target(String pool) {
        List<TaskDecorator> decorators =
                beans.getBeanProvider(TaskDecorator.class).orderedStream().toList();
        return new BobbinTaskExecutor.Target(
                bobbin().pool(pool), decorators.isEmpty() ? null : new CompositeTaskDecorator(decorators));
    }
}
